"""Builds the model from TableGen units. What several units define counts once."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping

from msgspec.structs import replace

from ...support.diagnostics import Note, TdgenError
from ...tablegen import Record, Records
from ..model.code import cpp_name
from ..model.constraints import Constraint
from ..model.definitions import Definition
from ..model.dialects import Dialect, Model
from ..model.enums import EnumDef
from ..model.ops import LATEST_RELEASE, Op
from ..model.passes import Pass
from . import fields
from .constraints import ConstraintReader, kind_of
from .definitions import is_definition, read_definition
from .discardable import read_discardable
from .enums import EnumReader, is_enum
from .interfaces import InterfaceReader, interface_kind
from .ledger import Ledger, Table
from .ops import read_op
from .passes import read_pass
from .patterns import PatternReader
from .predicates import PredicateReader
from .releases import release_of
from .traits import TraitReader


def read_model(units: Iterable[Records]) -> Model:
    reader = ModelReader()
    for unit in units:
        reader.add(unit)
    return reader.finish()


class ModelReader:
    """Whatever one unit passes on to the next is in the `ledger`."""

    def __init__(self) -> None:
        self.ledger = ledger = Ledger()
        predicates = PredicateReader(ledger)
        self._enums = EnumReader(ledger)
        self._interfaces = InterfaceReader(ledger)
        self._constraints = ConstraintReader(ledger, predicates, self._enums)
        self._traits = TraitReader(ledger, predicates, self._interfaces)
        self._patterns = PatternReader(ledger, self._op, self._constraints, predicates)
        self._passes: Table[tuple[str, str], Pass] = ledger.table("passes")
        # Without their members.
        self._dialects: Table[str, Dialect] = ledger.table("dialects")
        self._ops: Table[tuple[str, str], Op] = ledger.table("ops")
        self._definitions: Table[Hashable, Definition] = ledger.table("definitions")
        self._named_constraints: Table[Constraint, None] = ledger.table("named")
        # Each enum, with the dialect defined last before it.
        self._enum_neighbours: Table[EnumDef, str] = ledger.table("neighbours")
        self._last_dialect = ""
        self._release = LATEST_RELEASE
        self._add_once = ledger.once(self._add)

    def add(self, unit: Records) -> None:
        self._last_dialect, self._release = "", release_of(unit)
        by_cpp_name: dict[str, list[Definition]] = defaultdict(list)
        for member in filter(None, map(self._add_once, unit.defs.values())):
            if isinstance(member, Dialect):
                self._last_dialect = member.name
            elif isinstance(member, Op):
                _check_unambiguous(member, by_cpp_name)
            else:
                by_cpp_name[member.cpp_name].append(member)
        self._traits.declare(unit)
        self._patterns.add(unit)

    def _add(self, record: Record) -> Dialect | Op | Definition | None:
        member: Dialect | Op | Definition | None = None
        if record.is_a("Dialect"):
            member = self._dialects.read(record, self._dialect)
        elif record.is_a("Op"):
            member = op = read_op(
                record, self._constraints, self._traits, self._release
            )
            _check_same(self._ops.setdefault((op.dialect, op.mnemonic), op), op)
        elif is_definition(record):
            member = new = read_definition(record, self._constraints, self._traits)
            key = (new.dialect, new.is_type, new.cpp_name, new.name)
            self._definitions.setdefault(key, new)
        elif record.is_a("PassBase"):
            found = read_pass(record)
            self._passes.setdefault((record.name, found.argument), found)
        if is_enum(record):
            enum = self._enums.read(record)
            self._enum_neighbours.setdefault(enum, self._last_dialect)
        if not record.is_anonymous:
            self._add_named(record)
        return member

    def _op(self, record: Record) -> Op:
        dialect = fields.text(fields.required_child(record, "opDialect"), "name")
        return self._ops[dialect, fields.text(record, "opName")]

    def _add_named(self, record: Record) -> None:
        if interface_kind(record):
            # Ahead of any `DeclareOpInterfaceMethods`, which copies only part of it.
            self._interfaces.read(record)
        if kind_of(record):
            self._named_constraints.setdefault(self._constraints.read(record), None)

    def _dialect(self, record: Record) -> tuple[str, Dialect]:
        if not (name := fields.text(record, "name")):
            raise TdgenError(f"dialect '{record.name}' has no name", record.location)
        return name, self._dialects.get(name) or Dialect(
            origin=fields.origin(record),
            name=name,
            cpp_namespace=cpp_name(fields.text(record, "cppNamespace")),
            summary=fields.prose(record, "summary"),
            description=fields.prose(record, "description"),
            ops=(),
            types=(),
            attrs=(),
            enums=(),
            undeclared="".join(
                sigil
                for sigil, kind in (("!", "Type"), ("#", "Attribute"))
                if not fields.flag(record, f"useDefault{kind}PrinterParser")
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

    def finish(self) -> Model:
        members: dict[str, list[Op | Definition]] = defaultdict(list)
        for table in (self._ops, self._definitions):
            for member in table.contents().values():
                members[member.dialect].append(member)
        bare = self._dialects.contents().values()
        dialects = [_with_members(each, members[each.name]) for each in bare]
        enums = _place_enums(self._enum_neighbours.contents(), dialects)
        return Model(
            dialects=tuple(replace(d, enums=tuple(enums[d.name])) for d in dialects),
            traits=tuple(self._traits.named.contents().values()),
            interfaces=tuple(self._interfaces.known.contents().values()),
            constraints=tuple(self._named_constraints.contents()),
            loose_enums=tuple(enums[""]),
            pattern_sets=self._patterns.sets,
            passes=tuple(self._passes.contents().values()),
        )


def _with_members(dialect: Dialect, members: list[Op | Definition]) -> Dialect:
    definitions = [each for each in members if isinstance(each, Definition)]
    types = tuple(each for each in definitions if each.is_type)
    attrs = tuple(each for each in definitions if not each.is_type)
    # With none in ODS, it may have any in C++.
    sigils = (("!", types), ("#", attrs))
    return replace(
        dialect,
        ops=tuple(each for each in members if isinstance(each, Op)),
        types=types,
        attrs=attrs,
        undeclared="".join(
            s for s, own in sigils if s in dialect.undeclared or not own
        ),
    )


def _place_enums(
    neighbours: Mapping[EnumDef, str], dialects: list[Dialect]
) -> dict[str, list[EnumDef]]:
    """By the name of a dialect, or by none if there is none."""
    enums: dict[str, list[EnumDef]] = defaultdict(list)
    users = _enum_users(neighbours, dialects)
    first = next((d.name for d in dialects if d.name != "builtin"), "")
    for enum, neighbour in neighbours.items():
        user = users.get(enum)
        owner = _namespace_owner(enum, user, dialects) or user or neighbour
        enums[first if owner in ("", "builtin") else owner].append(enum)
    return enums


def _enum_users(
    enums: Iterable[EnumDef], dialects: list[Dialect]
) -> dict[EnumDef, str]:
    users: dict[EnumDef, str] = {}
    for dialect in dialects:
        for attr in dialect.attrs:
            if attr.enum:
                users.setdefault(attr.enum, dialect.name)
    for dialect in dialects:
        for op in dialect.ops:
            for attribute in op.attributes:
                if attribute.constraint.enum:
                    users.setdefault(attribute.constraint.enum, dialect.name)
    by_cpp_name = {enum.cpp_name: enum for enum in enums}
    for dialect in dialects:
        for owner in (*dialect.types, *dialect.attrs):
            for parameter in owner.parameters:
                if enum := by_cpp_name.get(cpp_name(parameter.cpp_type)):
                    users.setdefault(enum, dialect.name)
    return users


def _namespace_owner(
    enum: EnumDef, preferred: str | None, dialects: list[Dialect]
) -> str | None:
    """The dialect whose C++ namespace holds `enum` most closely."""
    within = f"{enum.cpp_namespace}::"
    candidates = [
        (len(namespace), dialect.name == preferred, dialect.name)
        for dialect in dialects
        if (namespace := dialect.cpp_namespace) not in ("", "mlir")
        and within.startswith(f"{namespace}::")
    ]
    return max(candidates)[-1] if candidates else None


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


def _check_same(first: Op, op: Op) -> None:
    if first.origin.record != op.origin.record:
        note = Note("the first definition is here", first.origin.location)
        raise TdgenError(f"'{op.name}' is defined twice", op.origin.location, [note])
