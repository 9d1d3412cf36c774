"""The text of `_NAME_enum_gen.py`: enums, and the builders of their attributes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec import Struct

from ...ods.model.definition_formats import Text
from ...ods.model.definitions import Definition
from ...ods.model.dialects import Model
from ...ods.model.enums import EnumCase, EnumDef
from ..docs import class_doc
from ..python.code import (
    Assign,
    Expr,
    Function,
    Line,
    Parameter,
    Statement,
    call,
    dict_of,
    string,
)
from ..python.layout import docstring
from ..python.modules import Module
from ..python.names import Namespace
from ..python.rendering import Templates
from .names import binding_enum_members, binding_enum_names, integer_builder_name


@dataclass(frozen=True)
class EnumView:
    """What the template gets for an enum, as laid-out Python."""

    header: str
    docstring: str
    members: str
    methods: str


class _Builder(Struct, frozen=True):
    # The type of `x`, and what to make of it.
    taken: str
    value: Expr
    # The name to register it by, if another dialect has taken its record's.
    qualified: str


def enums_module(
    enums: Sequence[EnumDef],
    attrs: Sequence[Definition],
    model: Model,
    source: str,
    templates: Templates,
) -> str:
    module = Module(".enums")
    names = binding_enum_names(enums)
    namespace = Namespace(names)
    builders = (
        Function(
            namespace.claim(f"_{record.lower()}"),
            [Parameter("x", builder.taken), Parameter("context", "_ods_ir.Context")],
            "_ods_ir.Attribute",
            [Line(builder.value, "return")],
            [call("_ods_register", string(record), string(builder.qualified))],
        )
        for record, builder in dict(_builders(enums, attrs, model)).items()
    )
    return templates.render(
        "enums.py.jinja",
        source=source,
        enums=[
            _view(enum, name, module) for enum, name in zip(enums, names, strict=True)
        ],
        builders=[module.statement(builder, 0) for builder in builders],
    )


def _view(enum: EnumDef, name: str, module: Module) -> EnumView:
    numbers = [str(case.value) for case in enum.cases]
    base = "IntFlag" if enum.is_bit_enum else "IntEnum"
    spell = Function("__str__", [Parameter("self")], "builtins.str", _spelling(enum))
    return EnumView(
        header=module.class_header(name, [base]),
        docstring=docstring(class_doc(enum.summary, "", enum.origin), 1),
        members=module.block(map(Assign, binding_enum_members(enum), numbers), 1),
        methods=module.statement(spell, 1),
    )


def _spelling(enum: EnumDef) -> list[Statement]:
    """The body of `__str__`, which gives what MLIR prints."""

    def rank(case: EnumCase) -> int:
        is_group = enum.is_bit_enum and case.value.bit_count() > 1
        return is_group * (-case.value.bit_count() if enum.prints_groups else 1)

    # Of two cases with one value, the first gives the keyword.
    keywords: dict[Expr, Expr] = {}
    for case in sorted(enum.cases, key=rank):
        keywords.setdefault(str(case.value), string(case.keyword))
    value: Expr = "keywords[self]"
    if enum.is_bit_enum:
        words = call("_ods_keywords", "self._value_", "keywords")
        value = call(f"{string(enum.separator)}.join", words)
    annotation = None if keywords else "builtins.dict[builtins.int, builtins.str]"
    table = Assign("keywords", dict_of(keywords.items()), annotation)
    return [table, Line(value, "return")]


def _builders(
    enums: Sequence[EnumDef], attrs: Sequence[Definition], model: Model
) -> Iterator[tuple[str, _Builder]]:
    """By each attribute's record or else C++ name."""
    used = (attribute.constraint for op in model.ops for attribute in op.attributes)
    for constraint in dict.fromkeys([*model.constraints, *used]):
        enum = constraint.enum
        if enum and enum in enums and "EnumAttrInfo" in constraint.classes:
            name = enum.cpp_name if constraint.is_anonymous else constraint.name
            value = call("_ods_integer", "x", str(enum.width), "context")
            yield name, _Builder("builtins.int", value, integer_builder_name(enum))
    for attr in attrs:
        if around := _around_value(attr):
            name = attr.origin.record or attr.cpp_name
            text = call("_ods_text", string(around[0]), "x", string(around[1]))
            value = call("_ods_parse", text, "context")
            yield name, _Builder("_OdsCase", value, attr.cpp_name)


def _around_value(attr: Definition) -> tuple[str, str] | None:
    """The text before and after the keyword of an `EnumAttr`."""
    elements = attr.format or ()
    values = [
        index for index, each in enumerate(elements) if not isinstance(each, Text)
    ]
    if not attr.enum or len(values) != 1:
        return None
    before, after = (
        "".join(each.text for each in part if isinstance(each, Text))
        for part in (elements[: values[0]], elements[values[0] :])
    )
    gap = "" if before.startswith(("<", " ")) else " "
    return f"#{attr.name.replace('.', '<', 1)}{gap}{before}", f"{after}>"
