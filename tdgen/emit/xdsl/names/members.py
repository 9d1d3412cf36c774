"""The Python names within an enum, a type or an attribute."""

from collections.abc import Iterable

from ....ods.model.definitions import Definition
from ....ods.model.enums import EnumDef
from ....ods.model.parameters import Parameter
from ...python.names import Namespace, identifier

# What the base classes have. A test holds each of these to the runtime.
ENUM_MEMBERS = frozenset("""
    as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag
    is_integer mro name numerator real to_bytes value
    """.split())
DEFINITION_MEMBERS = frozenset("""
    _abc_impl _body _checked _fields _is_named_as _key _of _print_spelling _self_type _sigil _text _type_suffix
    _parse_as_parameter _verify _written_type from_text get_irdl_definition is_elements is_layout is_shaped is_typed is_undeclared name new
    parameters parse_optional_stripped parse_parameters parse_stripped print_builtin
    print_parameters print_stripped print_without_type syntax verbatim verify
    """.split())
STRUCT_MEMBERS = frozenset("""
    _abc_impl _fields _is_protocol _verify data get matches name new of parse_parameter
    print_builtin print_parameter verify
    """.split())


def enum_members(enum: EnumDef) -> list[str]:
    """The name of each case. Python's enums keep most names in `_` for themselves."""
    names = (identifier(case.symbol) for case in enum.cases)
    return Namespace(ENUM_MEMBERS).claim_all(
        f"Case{name}" if name.startswith("_") else name for name in names
    )


def parameter_names(
    definition: Definition, taken: Iterable[str]
) -> dict[Parameter, str]:
    """`taken` are its methods, and the classes that an annotation may have to name."""
    members = STRUCT_MEMBERS if definition.is_struct else DEFINITION_MEMBERS
    names = Namespace([*members, *taken]).claim_all(
        parameter.name for parameter in definition.parameters
    )
    return dict(zip(definition.parameters, names, strict=True))
