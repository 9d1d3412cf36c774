"""What the names in a piece of C++ stand for, and how its variables are declared."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import count
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...cpp.index import Scope as Where
from ...cpp.parser import parse_expression
from ...ods.model.predicates import Predicate
from ..python.code import (
    Assign,
    Bracketed,
    Chain,
    Expr,
    Statement,
    Store,
    Symbol,
    call,
    subscript,
)
from ..python.names import identifier, snake_case
from .catalog import Catalog, Context
from .library import Compiled, Library
from .names import Names
from .routine import Block, Frame, Routine
from .sorts import Sort
from .terms import Term, Untranslatable, may_act, opaque, operand, pieces, ungrouped
from .untyped import is_untyped

_SHARED_ANNOTATIONS = ("bool", "float", "int", "str")


class Engine(Protocol):
    """The ways in which one part of the translator comes back to another."""

    catalog: Catalog
    library: Library
    names: Names

    def term(self, node: cpp.Expression, scope: Scope) -> Term: ...

    def call(
        self,
        callee: Term,
        arguments: Sequence[Term],
        scope: Scope,
    ) -> Term:
        """A call of a lambda, or of a function that was named as a value."""

    def function_value(self, closure: Closure, wanted: Sort, scope: Scope) -> Term:
        """A Python function, with what is open in `wanted` deduced."""

    def kept(self, closure: Closure, scope: Scope) -> Closure:
        """As it is stored, to be called when the variables around it have changed."""

    def require_apart(
        self,
        callee: cpp.Function | cpp.Lambda,
        arguments: Sequence[Term],
        written: Sequence[Sequence[Term]],
        this: Term | None,
        scope: Scope,
    ) -> None:
        """Raises if a change through one parameter may show through another."""

    def construct(
        self, sort: Sort, arguments: Sequence[Term], scope: Scope
    ) -> Term: ...

    def compile(self, instance: Instance) -> Compiled: ...


class Instance(Struct, frozen=True, cache_hash=True):
    """A function, with all that it leaves open filled in."""

    found: Found
    parameters: tuple[Sort, ...]
    # The class that it is a member of, even if it is static.
    owner: Sort | None = None
    bindings: tuple[tuple[str, Sort], ...] = ()


class Closure(Struct, eq=False):
    """A lambda, or the name of a function. It is translated where it is used."""

    node: cpp.Lambda | cpp.Name
    scope: Scope
    # For one that a variable holds: its name, and where its definitions go.
    name: str = ""
    slot: Block | None = None
    # What its caller takes it to give, if that is known.
    result: Sort | None = None
    instances: dict[tuple[Sort, ...], Compiled | None] = {}

    @property
    def term(self) -> Term:
        return Term("None", Sort("lambda", origin=self))


class Variable(Struct, eq=False):
    name: str
    cpp_name: str
    annotation: Expr
    routine: Routine
    frame: Frame
    # Its declaration, and the block that holds that. A parameter has none.
    slot: Block = []
    home: Block | None = None
    is_assigned: bool = False
    # Whether it is a reference parameter, or has no value of its own yet.
    may_be_out: bool = False
    # How often C++ has named it, counted while its first value may go unread.
    mentions: int = 0

    def store(self, value: Expr) -> None:
        routine, statement = self.routine, Assign(self.name, value)
        self.is_assigned = True
        is_first = self.mentions == 1 and self.name not in pieces(value)
        if self.home is routine.block and is_first:
            self.slot.clear()
            self.slot, self.home = routine.slot(statement), None
            self.is_assigned = False
            return
        self.annotate()
        if routine.frame is not self.frame:
            routine.frame.nonlocals[self.name] = None
        routine.emit(augmented(self.name, value) or statement)

    def annotate(self) -> None:
        match self.slot:
            case [Assign(_, value, None) as declaration]:
                is_plain = (
                    isinstance(value, str)
                    and not value.isidentifier()
                    and value != "()"
                )
                if not (is_plain or (self.annotation == "bool" and value != "None")):
                    self.slot[0] = replace(declaration, annotation=self.annotation)


def augmented(target: Expr, value: Expr) -> Statement | None:
    """`x += y` for `x = x + y`."""
    match value:
        case Chain(operator, (first, second)) if (
            operator in "+-*|&^" and first == target
        ):
            return Store(target, f"{operator}=", ungrouped(second))
    return None


class Scope(Struct, eq=False):
    engine: Engine
    catalog: Catalog
    routine: Routine
    where: Where
    # Placeholders and variables. What failed is an error only where it is used.
    names: dict[str, Term | Untranslatable] = {}
    types: dict[str, Sort] = {}
    # The class whose members need no qualifier. `this` is among `names`, if there is one.
    owner: Sort | None = None
    # The Python variables that are in use, by name.
    variables: dict[str, Variable | None] = {}
    # From a line of the C++ to `file:line`.
    locate: Callable[[int], str] = lambda _: ""
    # The predicate that stands between a `Concat`'s prefix and suffix.
    hole: Predicate | None = None

    @property
    def namespace(self) -> str:
        return self.where.namespace

    def child(self) -> Scope:
        inner = replace(self)
        inner.names, inner.variables = self.names.copy(), self.variables.copy()
        inner.types = self.types.copy()
        return inner

    def bind(self, name: str, meaning: Term | Untranslatable) -> Scope:
        inner = self.child()
        inner.names[name] = meaning
        return inner

    def with_hole(self, hole: Predicate | None) -> Scope:
        return replace(self, hole=hole)

    def find(self, name: str) -> Term | None:
        meaning = self.names.get(name)
        if isinstance(meaning, Untranslatable):
            raise meaning.again()
        if meaning and (variable := self.variable_of(meaning)):
            variable.mentions += 1
        return meaning

    def variable_of(self, term: Term) -> Variable | None:
        return self.variables.get(term.expr) if isinstance(term.expr, str) else None

    def term(self, node: cpp.Expression) -> Term:
        return self.engine.term(node, self)

    def sort(self, type: cpp.TemplateArgument) -> Sort:
        if isinstance(type, cpp.Type) and type.name == "auto":
            match type.arguments:
                case (cpp.Unknown(text),) if text != "auto":
                    with self.routine.nested():
                        return self.child().term(parse_expression(text)).sort
        return self.catalog.sort(type, Context(self.where, self.types))

    def annotation(self, sort: Sort) -> Expr:
        return self.engine.library.annotation(sort)

    def emit(self, *statements: Statement) -> None:
        self.routine.emit(*statements)

    def unused(self, wanted: str, shared: Expr | None = None) -> str:
        """A name that hides nothing. One of the annotation `shared` may be used again."""
        routine = self.routine
        stem, taken = _stem(wanted), routine.frame.names
        for number in count(1):
            name = stem if number == 1 else f"{stem.rstrip('_')}_{number}"
            while name in routine.reserved:
                name += "_"
            is_free = name not in taken or (shared and taken[name] == shared)
            if is_free and name not in self.variables and name not in routine.functions:
                break
        routine.names.add(name)
        return name

    def binder(self) -> Callable[[str], str]:
        """The `bound` of a child, which is made only if that is called."""
        inner: list[Scope] = []

        def bound(wanted: str) -> str:
            inner[:] = inner or [self.child()]
            return inner[0].bound(wanted)

        return bound

    def bound(self, wanted: str) -> str:
        """A variable of a comprehension or a Python lambda, in use until the scope ends."""
        name = self.unused(wanted)
        self.variables[name] = None
        return name

    def variable(self, wanted: str, sort: Sort) -> Variable:
        """A new one, which the caller gives its first value."""
        routine, annotation = self.routine, self.annotation(sort)
        is_plain = sort.kind != "enum" and annotation in _SHARED_ANNOTATIONS
        name = self.unused(wanted, annotation if is_plain else None)
        made = Variable(name, wanted, annotation, routine, routine.frame)
        routine.frame.names[name] = annotation if is_plain else None
        self.variables[name] = made
        return made

    def declare(
        self, wanted: str, sort: Sort, value: Expr, is_blank: bool = False
    ) -> Term:
        """With `is_blank`, the value is only what C++ gives a variable that has none."""
        count = len(taken := self.routine.frame.names)
        made = self.variable(wanted, sort)
        slot = self.routine.slot(Assign(made.name, value))
        if len(taken) == count:  # It shares an earlier variable's name.
            return Term(made.name, sort, store=made.store)
        made.slot, made.home = slot, self.routine.block if is_blank else None
        made.may_be_out = is_blank or isinstance(value, str) or value == opaque("NULL")
        is_new = isinstance(value, Bracketed) and value.head == ""
        if (
            value == "None"
            or is_new
            or self.catalog.is_mutable(sort)
            or sort.is_address
            or is_untyped(value)
        ) and not _is_constructed(value, made.annotation):
            made.annotate()
        return Term(made.name, sort, store=made.store)

    def stable(self, term: Term, wanted: str = "value") -> Term:
        """One that can be evaluated twice."""
        if self.routine.is_expression or not may_act(term.expr):
            return term
        return self.declare(wanted, term.sort, term.expr)

    def assignable(self, expr: Expr, sort: Sort) -> Term:
        """An item or a member."""

        def store(value: Expr) -> None:
            self.emit(augmented(expr, value) or Store(expr, "=", value))

        return Term(expr, sort, store=store)

    def item(self, items: Expr, index: Expr) -> Expr:
        """A predicate must not fail for an index that is out of range."""
        if self.routine.is_expression:
            return call(opaque("at"), items, index)
        return subscript(operand(items), index)


@cache
def _stem(wanted: str) -> str:
    if wanted[:1] == "$" and wanted[1:].isdigit():
        return f"arg{wanted[1:]}"
    return identifier(snake_case(wanted.lstrip("$_") or "unused"))


def _is_constructed(value: Expr, annotation: Expr) -> bool:
    return isinstance(annotation, Symbol) and getattr(value, "head", None) == annotation
