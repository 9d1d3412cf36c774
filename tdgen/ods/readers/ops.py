"""Reads an `Op` record into the model, and refuses one that MLIR would."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...support.diagnostics import TdgenError
from ...tablegen import Record, Value
from ..model.code import cpp_name
from ..model.constraints import ConstraintKind
from ..model.ops import Arity, Attribute, DerivedAttribute, Group, Op
from ..model.traits import Effect, has_native_trait
from . import fields
from .builders import read_builders
from .constraints import ConstraintReader, instances_of, kind_of
from .op_checks import check_op
from .traits import TraitReader, read_effect

_ARITIES = {
    "VariadicOfVariadic": Arity.VARIADIC_OF_VARIADIC,
    "Variadic": Arity.VARIADIC,
    "VariadicRegion": Arity.VARIADIC,
    "VariadicSuccessor": Arity.VARIADIC,
    "Optional": Arity.OPTIONAL,
}

# For some months, dialects had both `OpTrait` and C++ as the defaults of strings.
_CPP_STRING = re.compile(r'["({]|::|^k[A-Z]|^nullptr$')

_OPERAND_SIZES = ("operandSegmentSizes", "operand_segment_sizes")
_RESULT_SIZES = ("resultSegmentSizes", "result_segment_sizes")

# For each dag of an op: the kinds of constraint that it takes, and those in words.
_DAGS = {
    "arguments": (
        (ConstraintKind.TYPE, ConstraintKind.ATTRIBUTE, ConstraintKind.PROPERTY),
        "a type, attribute or property",
    ),
    "results": ((ConstraintKind.TYPE,), "a type"),
    "regions": ((ConstraintKind.REGION,), "a region"),
    "successors": ((ConstraintKind.SUCCESSOR,), "a successor"),
}


def read_op(
    record: Record, constraints: ConstraintReader, traits: TraitReader, release: int
) -> Op:
    def groups(dag: str) -> tuple[Group, ...]:
        return tuple(
            f for f in _read_dag(record, dag, constraints) if isinstance(f, Group)
        )

    op_traits = traits.of(record)
    has_sized_operands = has_native_trait(op_traits, "AttrSizedOperandSegments")
    has_sized_results = has_native_trait(op_traits, "AttrSizedResultSegments")
    # Older ops list the attributes that those two traits bring.
    implied = _OPERAND_SIZES * has_sized_operands + _RESULT_SIZES * has_sized_results
    declared = list(_read_dag(record, "arguments", constraints))
    row_sizes = {a.segment_attribute for a in declared if isinstance(a, Group)} - {""}
    arguments = tuple(
        _as_dense_array(argument) if argument.name in row_sizes else argument
        for argument in declared
        if not (isinstance(argument, Attribute) and argument.name in implied)
    )
    dialect = fields.required_child(record, "opDialect")
    namespace = fields.text(record, "cppNamespace") or fields.text(
        dialect, "cppNamespace"
    )
    assembly_format = record.fields.get("assemblyFormat")
    op = Op(
        origin=fields.origin(record),
        dialect=fields.text(dialect, "name"),
        mnemonic=fields.text(record, "opName"),
        class_name=_class_name(record),
        cpp_namespace=cpp_name(namespace),
        classes=frozenset(record.superclasses),
        summary=fields.prose(record, "summary"),
        description=fields.prose(record, "description"),
        arguments=arguments,
        operands=tuple(a for a in arguments if isinstance(a, Group)),
        attributes=tuple(a for a in arguments if isinstance(a, Attribute)),
        derived=tuple(_derived_attributes(record)),
        results=groups("results"),
        regions=groups("regions"),
        successors=groups("successors"),
        traits=op_traits,
        has_sized_operands=has_sized_operands,
        has_sized_results=has_sized_results,
        builders=read_builders(record),
        skips_default_builders=fields.flag(record, "skipDefaultBuilders"),
        declarations=fields.code(record, "extraClassDeclaration"),
        definitions=fields.code(record, "extraClassDefinition"),
        declared_methods=traits.declared_methods(record),
        verifier_body=fields.code(record, "verifier"),
        parser_body=fields.code(record, "parser"),
        printer_body=fields.code(record, "printer"),
        has_folder=fields.flag(record, "hasFolder"),
        has_canonicalizer=fields.flag(record, "hasCanonicalizer"),
        has_canonicalize_method=fields.flag(record, "hasCanonicalizeMethod"),
        uses_properties=_uses_properties(dialect, arguments, release),
        release=release,
        has_verifier=fields.flag(record, "hasVerifier")
        or fields.flag(record, "verifier"),
        has_region_verifier=fields.flag(record, "hasRegionVerifier"),
        assembly_format=str(assembly_format) if assembly_format else None,
        format_location=fields.place(record, "assemblyFormat"),
        has_custom_format=fields.flag(record, "hasCustomAssemblyFormat")
        or fields.flag(record, "parser"),
    )
    check_op(record, op)
    traits.check_order(record)
    return op


def _uses_properties(
    dialect: Record, arguments: Sequence[Group | Attribute], release: int
) -> bool:
    return bool(dialect.fields.get("usePropertiesForAttributes", release >= 17)) or any(
        isinstance(argument, Attribute) and argument.is_property
        for argument in arguments
    )


def _as_dense_array(sizes: Group | Attribute) -> Group | Attribute:
    """Before MLIR 16, a variadic of variadics kept its sizes in an elements attribute."""
    if isinstance(sizes, Group) or "Elements" not in sizes.constraint.cpp_type:
        return sizes
    place = sizes.constraint.location
    return replace(sizes, constraint=instances_of("::mlir::DenseI32ArrayAttr", place))


def _class_name(op: Record) -> str:
    if op.is_anonymous:
        words = re.split(r"[\W_]+", fields.text(op, "opName"))
        return "".join(word[:1].upper() + word[1:] for word in words) + "Op"
    prefix, _, rest = op.name.partition("_")
    return rest if prefix and rest else op.name


def _read_dag(
    op: Record, dag: str, constraints: ConstraintReader
) -> Iterator[Group | Attribute]:
    kinds, wanted = _DAGS[dag]
    for index, (value, name) in enumerate(fields.dag(op, dag)):
        record, description, effects = _undecorated(value)
        kind = record and kind_of(record)
        if record is None or kind not in kinds:
            message = (
                f"item #{index} of '{dag}' in '{op.name}' must be {wanted} constraint"
            )
            raise TdgenError(message, fields.place(op, dag))
        if kind in (ConstraintKind.ATTRIBUTE, ConstraintKind.PROPERTY):
            if not name:
                message = f"attribute #{index} of '{op.name}' needs a name"
                raise TdgenError(message, fields.place(op, dag))
            if record.is_a("DerivedAttr"):
                message = f"'{name}' is derived, so it is a field of '{op.name}', not an argument"
                raise TdgenError(message, fields.place(op, dag))
            attribute = read_attribute(record, name, constraints, description, effects)
            yield _with_quoted_default(attribute, op)
            continue
        wrapper = next(filter(record.superclasses.__contains__, _ARITIES), "")
        arity = _ARITIES.get(wrapper, Arity.SINGLE)
        base = arity is not Arity.SINGLE and fields.child(record, "baseType")
        yield Group(
            name=name,
            constraint=constraints.read(base or record),
            arity=arity,
            summary=str(record.fields.get("summary") or ""),
            description=description,
            effects=effects,
            segment_attribute=fields.text(record, "segmentAttrName"),
        )


def _with_quoted_default(attribute: Attribute, op: Record) -> Attribute:
    """Before MLIR 14, when traits were an `OpTrait`, a string's default was bare text."""
    text, constraint = attribute.default, attribute.constraint
    is_string = constraint.cpp_type == "mlir::StringAttr" and not constraint.enum
    if not (text and is_string) or _CPP_STRING.search(text):
        return attribute
    parameters = (
        p for cls in op.superclasses.values() for p in cls.parameters.values()
    )
    if not any(str(p.variable.type) == "list<OpTrait>" for p in parameters):
        return attribute
    return replace(attribute, default=f'"{text}"')


def _undecorated(value: Value) -> tuple[Record | None, str, tuple[Effect, ...]]:
    """The constraint within `Arg<>` or `Res<>`, and what they say of it."""
    if not isinstance(value, Record):
        return None, "", ()
    if not value.is_a("OpVariable"):
        return value, "", ()
    decorators = fields.children(value, "decorators")
    effects = tuple(read_effect(d) for d in decorators if d.is_a("SideEffect"))
    return fields.child(value, "constraint"), fields.prose(value, "summary"), effects


def read_attribute(
    record: Record,
    name: str,
    constraints: ConstraintReader,
    description: str = "",
    effects: tuple[Effect, ...] = (),
) -> Attribute:
    # `OptionalAttr<A>` and its kin constrain just as `A` does.
    inner = record
    while (
        (base := fields.child(inner, "baseAttr") or fields.child(inner, "baseProperty"))
        and base.fields.get("predicate") is inner.fields.get("predicate")
        and base.fields.get("summary") == inner.fields.get("summary")
        and base.fields.get("storageType") == inner.fields.get("storageType")
    ):
        inner = base
    constraint = constraints.read(inner)
    is_unit = constraint.cpp_type == "mlir::UnitAttr" or inner.name in (
        "UnitProp",
        "UnitProperty",
    )
    return Attribute(
        name=name,
        constraint=constraint,
        is_optional=is_unit or fields.flag(record, "isOptional"),
        default="" if is_unit else fields.text(record, "defaultValue"),
        is_unit=is_unit,
        description=description,
        effects=effects,
        record=_builder_record(record),
    )


def _builder_record(attribute: Record) -> str:
    if attribute.is_anonymous:
        while base := fields.child(attribute, "baseAttr"):
            attribute = base
    return "" if attribute.is_anonymous else attribute.name


def _derived_attributes(op: Record) -> Iterator[DerivedAttribute]:
    for name, value in op.fields.items():
        if isinstance(value, Record) and value.is_a("DerivedAttr"):
            yield DerivedAttribute(
                name,
                fields.text(value, "returnType"),
                fields.given_code(value, "body"),
                fields.text(value, "convertFromStorage"),
            )
