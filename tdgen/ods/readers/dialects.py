"""Builds the model from TableGen units. What several units define counts once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import filterfalse

from ...support.diagnostics import Note, TdgenError
from ...tablegen import Record, Records
from ..model.code import cpp_name
from ..model.constraints import Constraint
from ..model.definitions import Definition
from ..model.dialects import Dialect, Model
from ..model.enums import EnumDef
from ..model.ops import Op
from ..model.passes import Pass
from . import fields
from .constraints import ConstraintReader, kind_of
from .definitions import is_definition, read_definition, undeclared_sigils
from .discardable import read_discardable
from .enums import EnumReader, is_enum
from .interfaces import InterfaceReader, interface_kind
from .ops import read_op
from .passes import read_pass
from .patterns import PatternReader
from .predicates import PredicateReader
from .traits import TraitReader


def read_model(units: Iterable[Records]) -> Model:
    reader = _Reader()
    for unit in units:
        reader.add(unit)
    return reader.finish()


@dataclass
class _Members:
    record: Record
    ops: dict[str, Op] = field(default_factory=dict)
    types: dict[tuple[str, str], Definition] = field(default_factory=dict)
    attrs: dict[tuple[str, str], Definition] = field(default_factory=dict)


class _Reader:
    def __init__(self) -> None:
        predicates = PredicateReader()
        self._enums = EnumReader()
        self._interfaces = InterfaceReader()
        self._constraints = ConstraintReader(predicates, self._enums)
        self._traits = TraitReader(predicates, self._interfaces)
        self._patterns = PatternReader(self._op, self._constraints, predicates)
        self._passes: dict[tuple[str, str], Pass] = {}
        self._dialects: dict[str, _Members] = {}
        self._named_constraints: dict[Constraint, None] = {}
        # Each enum, with the dialect defined last before it.
        self._enum_neighbours: dict[EnumDef, str] = {}
        # Roots share most records, and these add nothing a second time.
        self._done: set[Record] = set()

    def add(self, unit: Records) -> None:
        dialect = ""
        by_cpp_name: dict[str, list[Definition]] = defaultdict(list)
        for record in filterfalse(self._done.__contains__, unit.defs.values()):
            if record.is_a("Dialect"):
                dialect = fields.text(record, "name")
                if not dialect:
                    raise TdgenError(
                        f"dialect '{record.name}' has no name", record.location
                    )
                self._dialects.setdefault(dialect, _Members(record))
            elif record.is_a("Op"):
                op = read_op(record, self._constraints, self._traits)
                _check_unambiguous(op, by_cpp_name)
                _merge(self._dialects[op.dialect].ops, op)
            elif is_definition(record):
                definition = read_definition(record, self._constraints, self._traits)
                by_cpp_name[definition.cpp_name].append(definition)
                members = self._dialects[definition.dialect]
                table = members.types if definition.is_type else members.attrs
                table.setdefault((definition.cpp_name, definition.name), definition)
            elif record.is_a("PassBase"):
                found = read_pass(record)
                self._passes.setdefault((record.name, found.argument), found)
            else:
                self._done.add(record)
            if is_enum(record):
                self._enum_neighbours.setdefault(self._enums.read(record), dialect)
            if not record.is_anonymous:
                self._add_named(record)
        self._traits.declare(unit)
        self._patterns.add(unit)

    def _op(self, record: Record) -> Op:
        dialect = fields.text(fields.required_child(record, "opDialect"), "name")
        return self._dialects[dialect].ops[f"{dialect}.{fields.text(record, 'opName')}"]

    def _add_named(self, record: Record) -> None:
        if interface_kind(record):
            # Ahead of any `DeclareOpInterfaceMethods`, which copies only part of it.
            self._interfaces.read(record)
        if kind_of(record):
            self._named_constraints[self._constraints.read(record)] = None

    def finish(self) -> Model:
        enums: dict[str, list[EnumDef]] = {name: [] for name in ("", *self._dialects)}
        users = self._enum_users()
        first = next((name for name in self._dialects if name != "builtin"), "")
        for enum, neighbour in self._enum_neighbours.items():
            user = users.get(enum)
            owner = self._namespace_owner(enum, user) or user or neighbour
            enums[first if owner in ("", "builtin") else owner].append(enum)
        return Model(
            dialects=tuple(self._dialect(name, enums[name]) for name in self._dialects),
            traits=tuple(self._traits.named.values()),
            interfaces=tuple(self._interfaces.known.values()),
            constraints=tuple(self._named_constraints),
            loose_enums=tuple(enums[""]),
            pattern_sets=self._patterns.sets,
            passes=tuple(self._passes.values()),
        )

    def _enum_users(self) -> dict[EnumDef, str]:
        users: dict[EnumDef, str] = {}
        for name, members in self._dialects.items():
            for attr in members.attrs.values():
                if attr.enum:
                    users.setdefault(attr.enum, name)
        for name, members in self._dialects.items():
            for op in members.ops.values():
                for attribute in op.attributes:
                    if attribute.constraint.enum:
                        users.setdefault(attribute.constraint.enum, name)
        by_cpp_name = {enum.cpp_name: enum for enum in self._enum_neighbours}
        for name, members in self._dialects.items():
            for owner in (*members.types.values(), *members.attrs.values()):
                for parameter in owner.parameters:
                    if enum := by_cpp_name.get(cpp_name(parameter.cpp_type)):
                        users.setdefault(enum, name)
        return users

    def _namespace_owner(self, enum: EnumDef, preferred: str | None) -> str | None:
        """The dialect whose C++ namespace holds `enum` most closely."""
        candidates = [
            (len(namespace), name == preferred, name)
            for name, members in self._dialects.items()
            if (namespace := _namespace(members.record)) not in ("", "mlir")
            and f"{enum.cpp_namespace}::".startswith(f"{namespace}::")
        ]
        return max(candidates)[-1] if candidates else None

    def _dialect(self, name: str, enums: list[EnumDef]) -> Dialect:
        members = self._dialects[name]
        record = members.record
        return Dialect(
            origin=fields.origin(record),
            name=name,
            cpp_namespace=_namespace(record),
            summary=fields.prose(record, "summary"),
            description=fields.prose(record, "description"),
            ops=tuple(members.ops.values()),
            types=tuple(members.types.values()),
            attrs=tuple(members.attrs.values()),
            enums=tuple(enums),
            undeclared=undeclared_sigils(
                record, bool(members.types), bool(members.attrs)
            ),
            discardable=tuple(read_discardable(record, self._constraints)),
            dependencies=tuple(
                map(cpp_name, fields.texts(record, "dependentDialects"))
            ),
            class_name=record.name.replace("_", ""),
            declarations=fields.code(record, "extraClassDeclaration"),
            has_canonicalizer=fields.flag(record, "hasCanonicalizer"),
            has_constant_materializer=fields.flag(record, "hasConstantMaterializer"),
            verifies_op_attributes=fields.flag(record, "hasOperationAttrVerify"),
            verifies_argument_attributes=fields.flag(record, "hasRegionArgAttrVerify"),
            verifies_result_attributes=fields.flag(record, "hasRegionResultAttrVerify"),
        )


def _namespace(dialect: Record) -> str:
    return cpp_name(fields.text(dialect, "cppNamespace"))


def _check_unambiguous(op: Op, by_cpp_name: Mapping[str, list[Definition]]) -> None:
    """A constraint knows a type or an attribute only by its C++ class."""
    for user in (*op.arguments, *op.results):
        cpp_class = user.constraint.cpp_type
        found = {d.spelling: d for d in by_cpp_name.get(cpp_class, ())}
        if len(found) > 1:
            message = (
                f"'{op.name}' cannot tell {' from '.join(found)}: their C++ class is"
                f" '{cpp_class}'; set 'cppClassName' or the dialect's 'cppNamespace'"
            )
            notes = [Note(f"{s} is here", d.origin.location) for s, d in found.items()]
            raise TdgenError(message, op.origin.location, notes)


def _merge(ops: dict[str, Op], op: Op) -> None:
    first = ops.setdefault(op.name, op)
    if first.origin.record != op.origin.record:
        note = Note("the first definition is here", first.origin.location)
        raise TdgenError(f"'{op.name}' is defined twice", op.origin.location, [note])
