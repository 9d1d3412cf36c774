"""MLIR's `AsmParser`, with its words for what is wrong."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, TypeVar

from xdsl.dialects.builtin import NoneType, StringAttr, f64, i64
from xdsl.ir import Attribute
from xdsl.parser import Parser

from ..compat import parsing
from ..compat.parser.dialects import closing
from ..compat.parsing import peek, seek
from . import making
from .apint import APInt
from .attributes import float_value
from .named import Entry
from .opaque import NULL
from .parameters import ap_int
from .types import is_float

_T = TypeVar("_T")
_Test = Callable[[Attribute], bool]

# Where a parser keeps the position after the name of the op that it is reading.
OP_START = "__op_start__"
# How an op may start, or what else follows one.
AT_VALUE, AT_BLOCK, AT_STRING, AT_LOCATION = "%", r"\^", '"', r"loc\b"
AT_WORD, AT_WORD_OR_STRING = r"\w", r'[\w"]'
_SYMBOL_HEAD = re.compile(r"[!#]\w+(?:\.([\w.]+))?<")
_REACH = 1 << 10
_DIGITS = re.compile(r"-?\d+")


def fail(parser: Parser, message: str, position: int | None = None) -> NoReturn:
    parser.raise_error(message, position)


def required(parser: Parser, value: _T | None, message: str) -> _T:
    return fail(parser, message) if value is None else value


def sought(parser: Parser, value: _T | None, start: str) -> _T | None:
    """Of something optional that may start as an op does, or as what follows one."""
    if value is None:
        parsing.mended(parser).note_absent(start)
    return value


def name_position(parser: Parser) -> int:
    position: int = vars(parser).get(OP_START, parser.pos)
    return position


def accept(parser: Parser, token: str) -> bool:
    return parser.parse_optional_characters(token) is not None


def expect(parser: Parser, token: str, reason: str = "") -> None:
    if parser.parse_optional_characters(token) is None:
        fail(parser, f"expected '{token}'{reason}")


def parse_list(
    parser: Parser, brackets: str, parse: Callable[[], object], reason: str = ""
) -> None:
    """`brackets` end in `?` if the whole may be absent. `parse` fails by giving False."""
    if brackets.endswith("?") and peek(parser) != brackets[0]:
        return
    if brackets:
        expect(parser, brackets[0], reason)
        if accept(parser, brackets[1]):
            return
    while True:
        if parse() is False:
            fail(parser, "expected an item of the list")
        if not accept(parser, ","):
            break
    if brackets:
        expect(parser, brackets[1], reason)


def collect(
    parser: Parser, brackets: str, parse: Callable[[], _T], reason: str = ""
) -> list[_T]:
    items: list[_T] = []
    parse_list(parser, brackets, lambda: items.append(parse()), reason)
    return items


# Words and numbers.


def parse_keyword(parser: Parser) -> str:
    return required(
        parser, parser.parse_optional_identifier(), "expected valid keyword"
    )


def parse_op_name(parser: Parser) -> str:
    """The dialect of the op that is being read needs no prefix."""
    name, stack = parse_keyword(parser), parsing.mended(parser).dialect_stack
    return name if "." in name or not stack else f"{stack[-1]}.{name}"


def parse_base64(parser: Parser) -> str:
    start = parser.pos
    try:
        return b64decode(parse_string(parser).strip(), validate=True).decode("latin-1")
    except ValueError:
        fail(parser, "expected a string in base 64", start)


def parse_string(parser: Parser) -> str:
    return required(parser, parser.parse_optional_str_literal(), "expected string")


def parse_keyword_or_string(parser: Parser) -> str:
    found = parser.parse_optional_identifier_or_str_literal()
    return required(parser, found, "expected valid keyword or string")


def parse_symbol_name(parser: Parser) -> StringAttr:
    found = parser.parse_optional_symbol_name()
    return required(parser, found, "expected valid '@'-identifier for symbol name")


def parse_optional_integer(parser: Parser, bits: int = 0) -> int | None:
    """`bits` is the width of the C++ type, and negative if that is signed."""
    start, number = parser.pos, parser.parse_optional_integer()
    if number is None or not bits:
        return number
    size = 1 << abs(bits)
    if not -size // 2 <= number < (size // 2 if bits < 0 else size):
        fail(parser, "integer value too large", start)
    return number if bits < 0 else number % size


def parse_integer(parser: Parser, bits: int = 0) -> int:
    return required(
        parser, parse_optional_integer(parser, bits), "expected integer value"
    )


def parse_optional_ap_int(parser: Parser) -> APInt | None:
    number = parser.parse_optional_integer()
    return None if number is None else ap_int(number)


def parse_optional_decimal(parser: Parser) -> int | None:
    """Of `0x4`, this is the `0`."""
    if digits := _DIGITS.match(parsing.mended(parser).source, parser.pos):
        seek(parser, digits.end())
    return int(digits[0]) if digits else None


def parse_float(parser: Parser) -> float:
    if not (peek(parser)[:1].isdigit() or peek(parser) == "-"):
        fail(parser, "expected floating point literal")
    return float_value(parsing.parse_attribute(parser, f64))


def expect_x(parser: Parser) -> None:
    if not peek(parser).startswith("x"):
        fail(parser, "expected 'x' in dimension list")
    seek(parser, parser.pos + 1)


def parse_dimensions(
    parser: Parser, allows_dynamic: bool, ends_in_x: bool
) -> list[int]:
    sizes = []
    while parsing.mended(parser).sees_dimension():
        if not allows_dynamic and peek(parser) == "?":
            fail(parser, "expected static shape")
        sizes.append(parser.parse_shape_dimension())
        if not (ends_in_x or peek(parser).startswith("x")):
            break
        expect_x(parser)
    return sizes


def parse_shape(parser: Parser) -> Attribute:
    """`2x?`, or `[]` for no dimensions."""
    if accept(parser, "["):
        expect(parser, "]")
        return making.dense_array(i64, [])
    if not (sizes := parse_dimensions(parser, True, False)):
        fail(
            parser,
            'Failed parsing dimension list. Did you mean an empty list? It must be denoted by "[]".',
        )
    return making.dense_array(i64, sizes)


# Types.


def parse_type(parser: Parser, test: _Test | None = None) -> Attribute:
    start = parser.pos
    found = required(parser, parser.parse_optional_type(), "expected non-function type")
    if test and not test(found):
        fail(parser, f"invalid kind of type specified: {found}", start)
    return found


def parse_colon_type(parser: Parser, test: _Test | None = None) -> Attribute:
    expect(parser, ":")
    return parse_type(parser, test)


def parse_types(parser: Parser) -> list[Attribute]:
    return collect(parser, "", lambda: parse_type(parser))


def parse_result_types(parser: Parser) -> list[Attribute]:
    if peek(parser) != "(":
        return [parse_type(parser)]
    return collect(parser, "()", lambda: parse_type(parser))


def parse_parameters(parser: Parser, cls: Any) -> Attribute:
    """What follows the mnemonic of a generated class."""
    found: Attribute = cls.parse_stripped(parser)
    return found


def parse_type_or(parser: Parser, parse_own: Callable[[], Attribute]) -> Attribute:
    """A type in full or an alias, or else as its class spells it."""
    found = parse_type(parser) if peek(parser).startswith("!") else parse_own()
    return required(parser, None if found is NULL else found, "expected a type")


def parse_stripped_type(parser: Parser, cls: Any, test: _Test) -> Attribute:
    return parse_parameters(parser, cls) if cls else parse_type(parser, test)


# Attributes.


def parse_attribute(
    parser: Parser, test: _Test | None = None, type: Attribute = NULL
) -> Attribute:
    start, first = parser.pos, peek(parser)
    if isinstance(type, NoneType) and first[:1] in "-0123456789":
        fail(parser, "integer literal not valid for specified type")
    found: Attribute = parsing.parse_attribute(parser, None if type is NULL else type)
    if test and not test(found):
        fail(parser, "invalid kind of attribute specified", start)
    return found


def parse_optional_attribute(
    parser: Parser, test: _Test, type: Attribute, first: str
) -> Attribute | None:
    """`first` is how one of the class starts, if MLIR looks ahead for that."""
    if first in ("", AT_STRING):
        parsing.mended(parser).note_absent(first or f"{AT_STRING}|{AT_LOCATION}")
    if not peek(parser).startswith(first):
        return None
    if type is NULL:
        found = parsing.mended(parser).parse_optional_typed_attribute()
        # MLIR does not look at the class here, and leaves it to the verifier.
        return found
    takes_type = peek(parser)[:1] in tuple('#-0123456789"')
    if not takes_type and peek(parser) not in ("dense", "dense_resource", "sparse"):
        return parse_optional_attribute(parser, test, NULL, first)
    return parse_attribute(parser, test, type)


def parse_array(parser: Parser, element: Attribute, brackets: str = "[]") -> Attribute:
    parse: Any = parse_float if is_float(element) else parse_integer
    return making.dense_array(element, collect(parser, brackets, lambda: parse(parser)))


def parse_stripped_attribute(
    parser: Parser, cls: Any, test: _Test, type: Attribute
) -> Attribute:
    """`cls` is a generated class, the type of a dense array's items, or None."""
    if cls is None or peek(parser).startswith("#"):
        return parse_attribute(parser, test, type)
    return (
        parse_array(parser, cls)
        if isinstance(cls, Attribute)
        else parse_parameters(parser, cls)
    )


def parse_attributes_with_keyword(parser: Parser) -> Iterable[Entry]:
    if not accept(parser, "attributes"):
        return ()
    if peek(parser) != "{":
        fail(parser, "expected '{' in attribute dictionary")
    return parser.parse_optional_dictionary_attr_dict().items()


def noted(value: Attribute | None, name: str, entries: list[Entry]) -> Attribute | None:
    if value is not None:
        entries.append((name, value))
    return value


def parse_defined(
    parser: Parser, dialect: str, known: str, word: str
) -> Attribute | None:
    """What follows the mnemonic `word`, if that is among those `known` in `!d` or `#d`."""
    if word not in known.split():
        return None
    name = f"{dialect[1:]}.{word}"
    find = parser.ctx.get_type if dialect[0] == "!" else parser.ctx.get_attr
    return parse_parameters(parser, find(name))


def symbol_text(parser: Parser, start: int | None = None) -> str:
    """That of the dialect's type or attribute that is being read, or its rest from `start`."""
    scanner, here = parsing.mended(parser), parser.pos
    source = scanner.source
    heads = list(_SYMBOL_HEAD.finditer(source, max(here - _REACH, 0), here + 1))
    for head in reversed(heads):
        if (end := closing(scanner, head.end())) >= here:
            first = head.start(1) if head[1] else head.end()
            return source[first if start is None else start : end + bool(head[1])]
    # Its mnemonic has been left out.
    return source[here : here + _REACH].partition("\n")[0]
