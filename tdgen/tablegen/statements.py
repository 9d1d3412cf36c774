"""Runs statements, which define records."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..support.diagnostics import Location, Note, TdgenError, did_you_mean
from . import syntax
from .assignments import Let, assign, require_field
from .conversions import FAILED, Failure, stored
from .database import Database, SharedClassChanges
from .entries import Entry, Expansion, Loop, Multiclass, records_in
from .expressions import Evaluator
from .limits import too_deep
from .operations import is_incomplete
from .records import Check, FieldDeclaration, Parameter, Record, bind, explain
from .types import INT, STRING, ListType, RecordType, Type, bits_type
from .units import Unit
from .values import (
    Resolver,
    Value,
    Variable,
    described,
    make_list,
    mentions,
    type_of,
)


class _Defset(NamedTuple):
    location: Location
    element: Type
    members: list[Value]


class Interpreter(Evaluator):
    def __init__(self, database: Database, root: Unit) -> None:
        super().__init__(database, root)
        self._multiclass: Multiclass | None = None
        self._loops: list[Loop] = []
        self._lets: list[Let] = []
        self._defsets: list[_Defset] = []
        # What `defvar` has declared in the innermost block. At the top there is none.
        self._declared: set[str] | None = None
        # What each name that the innermost block binds meant outside it.
        self._hidden: dict[str, Value | Failure] = {}

    def run(self, unit: Unit) -> None:
        outer, self.unit = self.unit, unit
        self._block(unit.statements)
        self._raise_reading_error()
        self.unit = outer

    def _raise_reading_error(self) -> None:
        if self.unit.error:
            raise self.unit.error

    def _block(self, statements: Iterable[syntax.Statement]) -> None:
        locate = self.unit.locate
        for statement in statements:
            self.database.budget.refill()
            try:
                _HANDLERS[type(statement)](self, statement)
            except TdgenError as error:
                error.location = error.location or locate(statement.at)
                raise
            except RecursionError:
                message = too_deep("values, statements or class instances")
                raise TdgenError(message, locate(statement.at)) from None

    @contextmanager
    def _scope(self, variables: dict[str, Value]) -> Iterator[None]:
        """Undoes its bindings, since a copy would cost as much as all outer ones."""
        outer = self._hidden, self._declared
        self._hidden, self._declared = {}, set()
        for name, value in variables.items():
            self._bind(name, value)
        yield
        for name, hidden in self._hidden.items():
            if hidden is FAILED:
                del self.variables[name]
            else:
                self.variables[name] = hidden
        self._hidden, self._declared = outer

    def _bind(self, name: str, value: Value) -> None:
        self._hidden.setdefault(name, self.variables.get(name, FAILED))
        self.variables[name] = value

    def _include(self, node: syntax.Include) -> None:
        self.run(self.unit.includes[node.at])

    def _require_top_level(self, what: str) -> None:
        if self._multiclass or (self._loops and what != "defset"):
            place = "a multiclass" if self._multiclass else "'foreach' or 'if'"
            raise TdgenError(f"a {what} cannot be defined inside {place}")

    def _class_hint(self, name: str) -> str:
        if name in self.database.multiclasses:
            return "; it is a multiclass, which needs 'defm'"
        return super()._class_hint(name)

    def _class(self, node: syntax.Class) -> None:
        self._require_top_level("class")
        location = self.unit.locate(node.at)
        if node.name in self.database.type_names:
            raise TdgenError(f"type '{node.name}' is already defined")
        new = Record(node.name, location, is_class=True)
        cls = self.database.classes.setdefault(node.name, new)
        if self.database.yields(cls.location, location):
            cls = self.database.classes[node.name] = new
        elif cls.fields or cls.parents or cls.parameters:
            raise _redefinition(f"class '{node.name}'", cls.location)
        elif cls in self.database.shared_classes:
            raise SharedClassChanges
        cls.location = location
        self.resolver.record = cls
        with self._scope({"NAME": cls.name_value}):
            self._parameters(node.parameters, f"{node.name}:", cls.parameters)
            self._body(cls, node)

    def _def(self, node: syntax.Def) -> None:
        name = self._object_name(node.name)
        record = Record("", self.unit.locate(node.at), is_anonymous=name is None)
        # Each copy that a loop makes of an anonymous def gets its own number.
        record.rename(
            Variable(self.database.anonymous_name(), STRING) if name is None else name
        )
        self.resolver.record = record
        self._body(record, node)
        self._add(record)

    def _object_name(self, node: syntax.Expression | None) -> Value:
        return self._prefixed(self.name(node, STRING), node.at) if node else None

    def _prefixed(self, name: Value, offset: int) -> Value:
        """In a multiclass a name starts with NAME, unless it has NAME elsewhere."""
        prefix = self._multiclass.name_variable if self._multiclass else None
        if prefix is None or mentions(name, prefix):
            return name
        return self.apply("strconcat", STRING, offset, prefix, name)

    def _parameters(
        self,
        nodes: Sequence[syntax.Declaration],
        prefix: str,
        parameters: dict[str, Parameter],
    ) -> None:
        for node in nodes:
            kind = self._declared_type(node)
            if node.name in parameters:
                raise self.error(f"'{node.name}' is already defined", node.at)
            # In its own default, the name still means what it does outside.
            value = self.value(node.value, kind) if node.value else None
            variable = Variable(prefix + node.name, kind)
            self._bind(node.name, variable)
            default = stored(value, kind)
            if default is FAILED:
                message = f"expected a value of type '{kind}', found {described(value)}"
                raise self.error_in(message, node.value or syntax.Literal(node.at, 0))
            location = self.unit.locate(node.at)
            required = is_incomplete(default)
            parameters[node.name] = Parameter(variable, default, required, location)

    def _declared_type(self, node: syntax.Declaration) -> Type:
        kind = self.type(node.type)
        if node.name == "NAME":
            raise self.error("the name 'NAME' is reserved", node.at)
        return kind

    def _body(self, record: Record, node: syntax.Class | syntax.Def) -> None:
        for parent in node.parents:
            self._inherit([record], parent)
        self._apply_lets(record)
        checks = []
        for item in node.body:
            if isinstance(item, syntax.Assignment):
                assign(record, self._let(item, record), self.database)
            elif isinstance(item, syntax.Declaration):
                self._declare(record, item)
            elif isinstance(item, syntax.Defvar):
                self._require_unused(item, self.body_variables, record.fields)
                self.body_variables[item.name] = self.value(item.value)
            elif isinstance(item, syntax.Mistake):
                self._raise_reading_error()
            else:
                checks.append(self._check(item))
        record.checks += tuple(checks)
        self.body_variables.clear()
        self.resolver.record = None

    def _inherit(self, database: Iterable[Record], node: syntax.Instance) -> None:
        cls = self.find_class(node.name, node.at)
        bindings = bind(cls.parameters, self.arguments(node, cls.parameters))
        try:
            for record in database:
                bindings[f"{cls.name}:NAME"] = record.name_value
                record.inherit(cls, Resolver(bindings, self.database.budget, record))
        except TdgenError as error:
            error.within(
                f"while inheriting from '{cls.name}'", self.unit.locate(node.at)
            )
            raise

    def _declare(self, record: Record, node: syntax.Declaration) -> None:
        kind = self._declared_type(node)
        self._require_unused(node, self.body_variables)
        location = self.unit.locate(node.at)
        try:
            declaration = FieldDeclaration(kind, node.may_stay_open)
            record.declare(node.name, declaration, self.database.budget)
        except TdgenError as error:
            error.location = location
            raise
        if node.value is not None:
            start = self.unit.locate(syntax.leftmost(node.value).at)
            let = Let(start, node.name, self.value(node.value, kind))
            assign(record, let, self.database)
        record.assigned_at[node.name] = location

    def _let(self, node: syntax.Assignment, record: Record | None = None) -> Let:
        location, kind = self.unit.locate(node.at), None
        bits = self.indices(node.bits)[::-1] if node.bits else None
        if record:
            require_field(record, node.name, location)
            kind = bits_type(len(bits)) if bits else record.declarations[node.name].type
        return Let(location, node.name, self.value(node.value, kind), node.mode, bits)

    def _let_in(self, node: syntax.LetIn) -> None:
        outer = self._lets
        self._lets = [*outer, *map(self._let, node.assignments)]
        if node.braced:
            with self._scope({}):
                self._block(node.body)
        else:
            self._block(node.body)
        self._lets = outer

    def _apply_lets(self, record: Record) -> None:
        try:
            for let in self._lets:
                assign(record, let, self.database)
        except TdgenError as error:
            explain(error, record)
            raise

    def _require_unused(
        self,
        node: syntax.Defvar | syntax.Deftype | syntax.Declaration,
        *scopes: Container[str],
    ) -> None:
        for scope in scopes:
            if node.name in scope:
                raise self.error(f"'{node.name}' is already defined", node.at)

    def _defvar(self, node: syntax.Defvar) -> None:
        if self._declared is None:
            self._claim_global(node)
            self._set_global(node, self.value(node.value))
        else:
            self._require_unused(node, self._declared)
            self._bind(node.name, self.value(node.value))
            self._declared.add(node.name)

    def _claim_global(self, node: syntax.Defvar | syntax.Defset) -> None:
        record = self.database.defs.get(node.name)
        first = (
            record.location if record else self.database.global_places.get(node.name)
        )
        if first and not self.database.yields(first, self.unit.locate(node.at)):
            raise _redefinition(f"'{node.name}'", first)

    def _set_global(self, node: syntax.Defvar | syntax.Defset, value: Value) -> None:
        location = self.unit.locate(node.at)
        record = self.database.defs.get(node.name)
        if record and self.database.yields(record.location, location):
            del self.database.defs[node.name]
        self.database.globals[node.name] = value
        self.database.global_places[node.name] = location

    def _deftype(self, node: syntax.Deftype) -> None:
        self._require_unused(node, self.database.type_names, self.database.classes)
        kind = self.type(node.type)
        if isinstance(kind, RecordType):
            raise self.error(f"deftype cannot rename the class '{kind}'", node.type.at)
        self.database.type_names[node.name] = kind

    def _defset(self, node: syntax.Defset) -> None:
        self._require_top_level("defset")
        kind = self.type(node.type)
        if not isinstance(kind, ListType):
            raise self.error("a defset must be of a list type", node.type.at)
        self._claim_global(node)
        self._defsets.append(_Defset(self.unit.locate(node.at), kind.element, []))
        self._block(node.body)
        members = tuple(self._defsets.pop().members)
        self._set_global(node, make_list(members, kind.element))

    def _check(self, node: syntax.Assert | syntax.Dump) -> Check:
        location = self.unit.locate(node.at)
        if isinstance(node, syntax.Assert):
            return Check(location, self.value(node.condition), self.value(node.message))
        message = self.value(node.message)
        if isinstance(message, Record):
            message = message.listing(self.database.budget)
        return Check(location, 1, message, is_dump=True)

    def _outer_check(self, node: syntax.Assert | syntax.Dump) -> None:
        check = self._check(node)
        if check.is_dump:  # It tells of now, so it waits for no later def.
            check = check.resolve(Resolver({}, self.database.budget, final=True))
        self._add(check)

    def _foreach(self, node: syntax.Foreach) -> None:
        if isinstance(node.items, list):
            items: Value = make_list(tuple(self.indices(node.items)), INT)
        elif not isinstance(type_of(items := self.value(node.items)), ListType):
            items = make_list((self.index(items, node.items),), INT)
        kind = type_of(items)
        assert isinstance(kind, ListType)
        with self._scope({node.name: Variable(node.name, kind.element)}):
            self._loop(Loop(self.unit.locate(node.at), node.name, items, []), node.body)

    def _if(self, node: syntax.If) -> None:
        condition = self.value(node.condition)
        for truth, body in (True, node.then), (False, node.otherwise):
            if truth or body:
                with self._scope({}):
                    self._loop(
                        Loop(self.unit.locate(node.at), truth, condition, []), body
                    )

    def _loop(self, loop: Loop, body: Sequence[syntax.Statement]) -> None:
        self._loops.append(loop)
        self._block(body)
        self._add(self._loops.pop())

    def _multiclass_statement(self, node: syntax.Multiclass) -> None:
        self._require_top_level("multiclass")
        if first := self.database.multiclasses.get(node.name):
            raise _redefinition(f"multiclass '{node.name}'", first.location)
        name = Variable(f"{node.name}::NAME", STRING)
        multiclass = Multiclass(self.unit.locate(node.at), name, {}, [])
        self._multiclass = self.database.multiclasses[node.name] = multiclass
        with self._scope({"NAME": name}):
            self._parameters(node.parameters, f"{node.name}::", multiclass.parameters)
            for parent in node.parents:
                multiclass.entries.extend(self._expand(parent, name, None))
            self._block(node.body)
        self._multiclass = None

    def _defm(self, node: syntax.Defm) -> None:
        name = self._object_name(node.name)
        if name is None:
            name = self._prefixed(self.database.anonymous_name(), node.at)
        entries: list[Entry] = []
        in_classes = False
        for index, parent in enumerate(node.parents):
            in_classes |= index > 0 and parent.name in self.database.classes
            if in_classes:
                self._inherit(records_in(entries), parent)
            else:
                entries += self._expand(parent, name, self.unit.locate(parent.at))
        for entry in entries:
            for record in records_in([entry]):
                self._apply_lets(record)
            try:
                self._add(entry)
            except TdgenError as error:
                if isinstance(entry, Check):
                    error.within("instantiated from here", self.unit.locate(node.at))
                raise

    def _expand(
        self, node: syntax.Instance, name: Value, defm: Location | None
    ) -> list[Entry]:
        multiclass = self.database.multiclasses.get(node.name)
        if multiclass is None:
            hint = did_you_mean(node.name, self.database.multiclasses)
            if node.name in self.database.classes:
                hint = "; it is a class"
            raise self.error(f"unknown multiclass '{node.name}'{hint}", node.at)
        parameters = multiclass.parameters
        bindings = bind(parameters, self.arguments(node, parameters))
        bindings[multiclass.name_variable.name] = name
        final = not self._multiclass and not self._loops
        expansion = Expansion(self.database.budget, final, defm)
        return list(expansion.of(multiclass.entries, bindings))

    def _add(self, entry: Entry) -> None:
        budget = self.database.budget
        if self._loops:
            self._loops[-1].entries.append(entry)
        elif isinstance(entry, Loop):
            for each in Expansion(budget, not self._multiclass).of([entry], {}):
                self._add_unrolled(each)
        else:
            self._add_unrolled(entry)

    def _add_unrolled(self, entry: Entry) -> None:
        if self._multiclass:
            self._multiclass.entries.append(entry)
        elif isinstance(entry, Check):
            entry.run()
        elif isinstance(entry, Record):
            self.database.define(entry)
            for location, element, members in self._defsets:
                if not entry.type.is_a(element):
                    message = (
                        f"def '{entry.name}' is not of its defset's type '{element}'"
                    )
                    note = Note("the defset is here", location)
                    raise TdgenError(message, entry.location, [note])
                members.append(entry)


def _redefinition(what: str, first: Location) -> TdgenError:
    note = Note("the first definition is here", first)
    return TdgenError(f"{what} is already defined", notes=[note])


_HANDLERS: dict[type, Callable[[Interpreter, Any], None]] = {
    syntax.Include: Interpreter._include,
    syntax.Class: Interpreter._class,
    syntax.Multiclass: Interpreter._multiclass_statement,
    syntax.Def: Interpreter._def,
    syntax.Defm: Interpreter._defm,
    syntax.Defset: Interpreter._defset,
    syntax.Deftype: Interpreter._deftype,
    syntax.Defvar: Interpreter._defvar,
    syntax.Foreach: Interpreter._foreach,
    syntax.If: Interpreter._if,
    syntax.LetIn: Interpreter._let_in,
    syntax.Assert: Interpreter._outer_check,
    syntax.Dump: Interpreter._outer_check,
    syntax.Mistake: lambda interpreter, node: interpreter._raise_reading_error(),
}
