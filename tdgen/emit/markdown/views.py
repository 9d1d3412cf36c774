"""What the templates get. All text is plain: a filter makes Markdown of it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ...ods.model.definitions import Definition
from ...ods.model.enums import EnumDef
from ...ods.model.interfaces import Interface, Method
from ...ods.model.ops import Arity, Attribute, Group, Op
from ...ods.model.passes import Option, Pass
from ...ods.model.traits import (
    Effect,
    EffectsTrait,
    NativeTrait,
    PlainTrait,
    PredicateTrait,
    Trait,
    TraitList,
)
from .links import Link, Links, anchor, title
from .syntax import definition_syntax, op_syntax

_ARITIES = {
    Arity.SINGLE: "",
    Arity.OPTIONAL: "optional",
    Arity.VARIADIC: "variadic",
    Arity.VARIADIC_OF_VARIADIC: "variadic of variadics",
}


class Row(Struct, frozen=True):
    """An operand, attribute, result, region, successor, parameter or option."""

    name: str
    # What it may be: a constraint's summary, or a C++ type.
    summary: str
    links: list[Link]
    description: str = ""
    # "optional", "variadic" and the like; empty for a single required one.
    arity: str = ""
    # As C++ spells it.
    default: str = ""


class OpView(Struct, frozen=True):
    name: str
    anchor: str
    cpp_name: str
    summary: str
    description: str
    syntax: str
    has_custom_syntax: bool
    constructor: str
    operands: list[Row]
    attributes: list[Row]
    results: list[Row]
    regions: list[Row]
    successors: list[Row]
    traits: list[str]
    interfaces: list[Link]
    effects: list[str]
    conditions: list[str]


class DefinitionView(Struct, frozen=True):
    name: str
    anchor: str
    cpp_name: str
    summary: str
    description: str
    syntax: str
    parameters: list[Row]
    traits: list[str]
    interfaces: list[Link]


class CaseView(Struct, frozen=True):
    name: str
    value: int
    keyword: str


class EnumView(Struct, frozen=True):
    name: str
    anchor: str
    summary: str
    description: str
    is_bit_enum: bool
    cases: list[CaseView]


class MethodView(Struct, frozen=True):
    # In C++.
    signature: str
    description: str


class InterfaceView(Struct, frozen=True):
    name: str
    anchor: str
    description: str
    methods: list[MethodView]


class PassView(Struct, frozen=True):
    name: str
    anchor: str
    summary: str
    description: str
    runs_on: str
    options: list[Row]


def op_view(op: Op, constructor: str, links: Links) -> OpView:
    def rows(fields: Iterable[Group | Attribute]) -> list[Row]:
        return [_field(n, f, op.cpp_namespace, links) for n, f in enumerate(fields)]

    derived = [Row(d.name, d.return_type, [], arity="derived") for d in op.derived]
    return OpView(
        name=op.name,
        anchor=anchor(op),
        cpp_name=op.cpp_name,
        summary=op.summary,
        description=op.description,
        syntax=op_syntax(op),
        has_custom_syntax=op.has_custom_format,
        constructor=constructor,
        operands=rows(op.operands),
        attributes=rows(op.attributes) + derived,
        results=rows(op.results),
        regions=rows(op.regions),
        successors=rows(op.successors),
        traits=_trait_names(op.traits),
        interfaces=[links.to(t) for t in op.traits if isinstance(t, Interface)],
        effects=list(dict.fromkeys(_effects(op))),
        conditions=[t.summary for t in op.traits if isinstance(t, PredicateTrait)],
    )


def _field(index: int, field: Group | Attribute, namespace: str, links: Links) -> Row:
    constraint = field.constraint
    row = Row(
        field.name or f"#{index}",
        constraint.summary,
        links.of_constraint(constraint, namespace),
        field.description,
    )
    if isinstance(field, Group):
        return replace(row, arity=_ARITIES[field.arity])
    default = "" if field.is_unit else field.default
    is_optional = not (field.is_required or default)
    return replace(row, arity="optional" if is_optional else "", default=default)


def _trait_names(traits: Iterable[Trait]) -> list[str]:
    names = (_trait_name(t) for t in traits if not isinstance(t, Interface))
    return sorted(set(filter(None, names)))


def _trait_name(trait: PlainTrait) -> str:
    """Empty for one that is shown as an effect, as a condition or by its members."""
    if trait.origin.record:
        return trait.origin.record
    if isinstance(trait, NativeTrait):
        arguments = ", ".join(trait.arguments)
        name = trait.cpp_name.removeprefix("mlir::").removeprefix("OpTrait::")
        return f"{name}<{arguments}>" if arguments else name
    if (
        isinstance(trait, TraitList)
        and (made := trait.instantiation)
        and not made.words
    ):
        return made.trait_class.origin.record or ""
    return ""


def _effects(op: Op) -> Iterator[str]:
    for trait in op.traits:
        if isinstance(trait, EffectsTrait):
            yield from map(_effect, trait.effects)
            if trait.is_about_memory and not trait.effects:
                yield "none on memory"
    for field in (*op.arguments, *op.results):
        for effect in field.effects:
            yield f"{_effect(effect)}, through {field.name or 'a value'}"


def _effect(effect: Effect) -> str:
    kind, resource = (n.rpartition("::")[2] for n in (effect.kind, effect.resource))
    return f"{kind} on {resource}"


def definition_view(definition: Definition, links: Links) -> DefinitionView:
    namespace = definition.cpp_namespace
    parameters = [
        Row(
            parameter.name,
            parameter.cpp_type,
            links.of_cpp(parameter.cpp_type, namespace),
            parameter.summary,
            default=parameter.default,
        )
        for parameter in definition.parameters
    ]
    return DefinitionView(
        name=title(definition),
        anchor=anchor(definition),
        cpp_name=definition.cpp_name,
        summary=definition.summary,
        description=definition.description,
        syntax=definition_syntax(definition),
        parameters=parameters,
        traits=_trait_names(definition.traits),
        interfaces=[links.to(t) for t in definition.traits if isinstance(t, Interface)],
    )


def enum_view(enum: EnumDef) -> EnumView:
    cases = [CaseView(case.symbol, case.value, case.keyword) for case in enum.cases]
    return EnumView(
        enum.name, anchor(enum), enum.summary, enum.description, enum.is_bit_enum, cases
    )


def interface_view(interface: Interface) -> InterfaceView:
    methods = [MethodView(_signature(m), m.description) for m in interface.methods]
    return InterfaceView(
        interface.name, anchor(interface), interface.description, methods
    )


def _signature(method: Method) -> str:
    parameters = ", ".join(f"{type} {name}" for name, type in method.parameters)
    static = "static " if method.is_static else ""
    return f"{static}{method.return_type} {method.name}({parameters})"


def pass_view(pass_: Pass) -> PassView:
    return PassView(
        name=pass_.argument,
        anchor=anchor(pass_),
        summary=pass_.summary,
        description=pass_.description,
        runs_on=pass_.anchor,
        options=list(map(_option, pass_.options)),
    )


def _option(option: Option) -> Row:
    choices = " or ".join(choice.text for choice in option.choices)
    arity = "list" if option.is_list else ""
    summary = choices or option.cpp_type
    return Row(option.argument, summary, [], option.description, arity, option.default)
