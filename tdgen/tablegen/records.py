"""Records: classes and defs, how they inherit, and how a def's fields settle."""

from __future__ import annotations

import sys

from msgspec import Struct

from ..support.diagnostics import Location, Note, TdgenError
from .conversions import FAILED, as_int, conversion_steps, stored
from .limits import MAX_DEPTH, STEPS_PER_RECORD, Budget
from .types import STRING, BitsType, RecordType, Type, record_type
from .values import (
    BitOf,
    Bits,
    Code,
    Node,
    Open,
    Resolver,
    Value,
    Variable,
    described,
    make_bits,
    show,
    type_of,
)


class FieldDeclaration(Struct, frozen=True):
    type: Type
    # Declared with `field`, so it need not be resolved.
    may_stay_open: bool = False


class Parameter(Struct, frozen=True):
    """A template argument. Its variable's name is qualified by its owner's."""

    variable: Variable
    default: Value
    required: bool
    location: Location


def bind(
    parameters: dict[str, Parameter], arguments: dict[str, Value]
) -> dict[str, Value]:
    """The value of each parameter's variable, with defaults filled in."""
    return {
        p.variable.name: arguments.get(name, p.default)
        for name, p in parameters.items()
    }


class Check(Struct, frozen=True):
    """An `assert`, or with `is_dump` a `dump`."""

    location: Location
    condition: Value
    message: Value
    is_dump: bool = False

    def resolve(self, resolver: Resolver) -> Check:
        condition, message = resolver.each((self.condition, self.message))
        return Check(self.location, condition, message, self.is_dump)

    def run(self) -> None:
        message, holds = self.message, as_int(self.condition)
        if holds is None:
            found = described(self.condition)
            raise TdgenError(f"expected a bit or an int, found {found}", self.location)
        if not holds:
            text = message if isinstance(message, str) else show(message)
            raise TdgenError(f"assertion failed: {text}", self.location)
        if self.is_dump:
            if not isinstance(message, str):
                found = described(message)
                raise TdgenError(f"expected a string, found {found}", self.location)
            print(f"{self.location}: note: {message}", file=sys.stderr)


class Record(Node):
    """A def or a class. `record[name]` is a field's value."""

    __slots__ = (
        "_heritage",
        "_type",
        "arguments",
        "assigned_at",
        "checks",
        "declarations",
        "expanded_at",
        "fields",
        "is_anonymous",
        "is_class",
        "location",
        "name",
        "open_name",
        "parameters",
        "parents",
        "superclasses",
        "types",
    )

    def __init__(
        self,
        name: str,
        location: Location,
        *,
        is_class: bool = False,
        is_anonymous: bool = False,
    ) -> None:
        self.name = name
        # The name while it waits for a loop variable, a multiclass's NAME or a number.
        self.open_name: Open | None = None
        self.location = location
        # Each `defm` that led here, innermost first.
        self.expanded_at: tuple[Location, ...] = ()
        self.is_class = is_class
        self.is_anonymous = is_anonymous
        self.fields: dict[str, Value] = {}
        # Shared with a parent or a copy until one is added.
        self.declarations: dict[str, FieldDeclaration] = {}
        self.assigned_at: dict[str, Location] = {}
        self.parameters: dict[str, Parameter] = {}
        # What `Class<...>` was given, if that made this record.
        self.arguments: dict[str, Value] = {}
        self.parents: tuple[Record, ...] = ()
        # By name, each after its own superclasses.
        self.superclasses: dict[str, Record] = {}
        self.checks: tuple[Check, ...] = ()
        self.types: dict[tuple[Record, ...], RecordType] = {}
        self._type: RecordType | None = None
        self._heritage: dict[str, Record] | None = None

    def __getitem__(self, name: str) -> Value:
        return self.fields[name]

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{'class' if self.is_class else 'def'} {self.name}>"

    def is_a(self, class_name: str) -> bool:
        return class_name in self.superclasses

    def origin(self, name: str) -> Location | None:
        """The declaration or `let` that last set the field `name`."""
        record: Record | None = self
        while record and name not in record.assigned_at:
            record = next((p for p in record.parents[::-1] if name in p.fields), None)
        return record.assigned_at[name] if record else None

    def lineage(self, budget: Budget) -> list[str]:
        """The superclasses as llvm-tblgen lists them: once for each path to one."""
        names = [name for p in self.parents for name in (*p.lineage(budget), p.name)]
        budget.spend(len(names))
        return names

    def listing(self, budget: Budget) -> str:
        """What `!repr` gives."""
        lines = []
        for name, value in self.fields.items():
            declared = self.declarations[name]
            kind = "code" if isinstance(value, Code) else declared.type
            lines.append(
                "field " * declared.may_stay_open + f"{kind} {name} = {show(value)};"
            )
        lines.sort(key=lambda line: not line.startswith("field "))
        comment = "\t// " + " ".join(self.lineage(budget)) if self.parents else ""
        return "\n  ".join([f"{self.name} {{{comment}", *lines]) + "\n}\n"

    @property
    def type(self) -> RecordType:  # type: ignore[override]
        """A def's type, or the type of a class's defs."""
        if self._type is None:
            self._type = record_type((self,) if self.is_class else self.parents)
        return self._type

    @property
    def name_value(self) -> Value:
        if self.is_class:
            return Variable(f"{self.name}:NAME", STRING)
        return self.open_name or self.name

    def rename(self, name: Value) -> None:
        if isinstance(name, str):
            self.name, self.open_name = str(name), None
        elif isinstance(name, Open) and name.type is STRING:
            self.name, self.open_name = str(name), name
        else:
            message = f"a record's name must be a string, found {described(name)}"
            raise TdgenError(message, self.location)

    def copy(self, budget: Budget) -> Record:
        budget.spend(STEPS_PER_RECORD + len(self.fields))
        twin = Record(self.name, self.location, is_anonymous=self.is_anonymous)
        twin.open_name, twin.parents = self.open_name, self.parents
        twin.fields, twin.assigned_at = dict(self.fields), dict(self.assigned_at)
        twin.declarations, twin.superclasses = self.declarations, self.superclasses
        twin.checks, twin.expanded_at = self.checks, self.expanded_at
        return twin

    def declare(self, name: str, declaration: FieldDeclaration, budget: Budget) -> None:
        unset = None
        if name not in self.declarations:
            if self.parents and self.declarations is self.parents[0].declarations:
                self.declarations = dict(self.declarations)
            self.declarations[name] = declaration
        elif isinstance(declaration.type, BitsType):
            # The first declaration's type stays, and has to hold this one's unset bits.
            unset = make_bits([None] * declaration.type.width)
        self.set(name, unset, budget)

    def set(self, name: str, value: Value, budget: Budget) -> None:
        target = self.declarations[name].type
        if type_of(value) is target and type(target) is not BitsType:  # Most are.
            self.fields[name] = value
            return
        converted = stored(value, target)
        if converted is FAILED:
            message = (
                f"field '{name}' of type '{target}' cannot hold {described(value)}"
            )
            raise TdgenError(message)
        if converted is not value:
            budget.spend(conversion_steps(converted))
        self.fields[name] = converted

    def inherit(self, parent: Record, resolver: Resolver) -> None:
        """Add `parent`, whose template arguments `resolver` binds."""
        if parent.name in self.superclasses:
            raise TdgenError(f"'{self.name}' is already a subclass of '{parent.name}'")
        if self.is_class and parent.heritage().get(self.name) is self:
            raise TdgenError(f"class '{self.name}' cannot derive from itself")
        resolver.budget.spend(len(parent.fields) + len(parent.checks))
        if self.parents or self.fields:
            self.declarations = {**parent.declarations, **self.declarations}
            for name, value in parent.fields.items():
                self.set(name, value, resolver.budget)
        elif parent.fields:
            self.fields, self.declarations = dict(parent.fields), parent.declarations
        self.checks += parent.checks
        self.resolve(resolver)
        heritage = parent.heritage()
        self.superclasses = self.superclasses | heritage if self.parents else heritage
        if len(self.superclasses) > MAX_DEPTH:
            raise TdgenError(f"'{self.name}' has more than {MAX_DEPTH:,} superclasses")
        self.parents += (parent,)
        self._type = self._heritage = None

    def heritage(self) -> dict[str, Record]:
        """The superclasses that this class gives to its heirs, which share the dict."""
        if self._heritage is None:
            self._heritage = {**self.superclasses, self.name: self}
        return self._heritage

    def resolve(self, resolver: Resolver) -> None:
        if self.open_name:
            name = self.open_name.resolve(resolver)
            if name is not self.open_name:
                self.rename(name)
        for name, value in self.fields.items():
            if isinstance(value, Open):
                resolved = value.resolve(resolver)
                if resolved is not value:
                    try:
                        self.set(name, resolved, resolver.budget)
                    except TdgenError as error:
                        error.location = self.location
                        raise
        if self.checks:
            self.checks = tuple([check.resolve(resolver) for check in self.checks])

    def settle(self, budget: Budget) -> None:
        """Resolve the fields against one another."""
        self.resolve(_FieldResolver(self, budget))

    def require_resolved(self) -> None:
        for name, value in self.fields.items():
            if isinstance(value, Open) and not self._may_stay_open(name, value):
                notes = [Note(f"'{name}' is set here", self.origin(name))]
                message = f"'{name}' of '{self.name}' could not be fully resolved"
                raise TdgenError(f"{message}: {value.obstacle()}", self.location, notes)
        if self.open_name:
            message = "this record's name could not be fully resolved"
            raise TdgenError(f"{message}: {self.open_name.obstacle()}", self.location)

    def _may_stay_open(self, name: str, value: Open) -> bool:
        if self.declarations[name].may_stay_open:
            return True
        # Instruction encodings refer to the bits of operands, which are unset fields.
        return isinstance(value, Bits) and all(
            isinstance(bit.items[0] if isinstance(bit, BitOf) else bit, Variable)
            for bit in value.items
            if isinstance(bit, Open)
        )


def explain(error: TdgenError, record: Record) -> None:
    """Add to `error` the def in which it arose, and each `defm` that led there."""
    error.within(f"in the definition of '{record.name}'", record.location)
    for location in record.expanded_at:
        error.within("instantiated from this multiclass", location)


class _FieldResolver(Resolver):
    __slots__ = ("_name", "_placeholder")

    def __init__(self, record: Record, budget: Budget) -> None:
        super().__init__(record.fields, budget, record, final=True)
        self._name = record.name
        self._placeholder = record.open_name if record.is_anonymous else None

    def lookup(self, variable: Variable) -> Value:
        if variable is self._placeholder:
            return self._name
        value = super().lookup(variable)
        is_unset = value is None and self.bindings[variable.name] is None
        return variable if is_unset else value
