"""A parameter of a type or attribute."""

from .code import NO_CODE, Code
from .constraints import Constraint
from .parts import Part


class Parameter(Part, frozen=True):
    name: str
    cpp_type: str
    summary: str = ""
    # A C++ expression; empty if the parameter is required.
    default: str = ""
    # An attribute's own type, which the IR writes after it: `#demo.tag<1> : i32`.
    is_self_type: bool = False
    constraint: Constraint | None = None
    # The directive that stands for the parameter's own C++ parser, if it has one.
    parser: str = ""
    # Whether a bit enum's cases are listed without quotes.
    joins_bits: bool = False
    # What the C++ parser gives and the accessor returns; empty for `cpp_type`.
    storage_type: str = ""
    accessor_type: str = ""
    # Its own `parser` and `printer`, in terms of `$_parser`, `$_printer` and `$_self`.
    parser_code: Code = NO_CODE
    printer_code: Code = NO_CODE
    # Whether its `printer` is set, but empty.
    prints_nothing: bool = False
