"""Uses of bang operators, and the open values that they are until their operands are known."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import is_
from sys import getsizeof
from typing import TYPE_CHECKING, Any

from ..support.diagnostics import Location, Note, TdgenError
from .conversions import FAILED, Failure, as_int
from .limits import STEPS_PER_OPERATION, check_characters
from .types import ListType, Type
from .values import (
    Bits,
    Compound,
    List,
    Open,
    Resolver,
    ShadowingResolver,
    Value,
    brief,
    make_list,
    show,
)

if TYPE_CHECKING:
    from .database import Database

Folded = Value | Failure
# Takes the operator, the resolver and the operands. Returns `FAILED` while it has to wait.
Fold = Callable[..., Folded]

_BYTES_PER_STEP = 32


class Operator:
    """One use of a bang operator, apart from its operands."""

    __slots__ = (
        "argument",
        "fold",
        "location",
        "name",
        "database",
        "type",
        "variables",
    )

    def __init__(
        self, name: str, fold: Fold, type: Type, database: Database, location: Location
    ) -> None:
        self.name = name
        self.fold = fold
        self.type = type
        self.database = database
        self.location = location
        # The type in angle brackets.
        self.argument = type
        # The variables that it binds in its last operand.
        self.variables: tuple[str, ...] = ()

    def apply(self, operands: tuple[Value, ...], resolver: Resolver) -> Value:
        try:
            result = self.fold(self, resolver, *operands)
            steps = STEPS_PER_OPERATION
            if result is FAILED:
                result = _OPERATIONS.get(self.name, Operation)(self, operands)
            elif isinstance(result, str):
                if len(result) >= _BYTES_PER_STEP:
                    check_characters(len(result))
                    steps += getsizeof(result) // _BYTES_PER_STEP
            elif isinstance(result, Compound) and self.name not in _SELECTORS:
                steps += len(result.items)
            resolver.budget.spend(steps)
        except TdgenError as error:
            if error.location is None:
                self._place(error, resolver)
            raise
        return result

    def _place(self, error: TdgenError, resolver: Resolver) -> None:
        """The record's arguments are to blame, so llvm-tblgen points at the record."""
        error.location = self.location
        if resolver.record and not resolver.record.location.shares_line(self.location):
            error.location = resolver.record.location
            error.notes.append(Note("while evaluating this", self.location))

    def list(self, items: Iterable[Value]) -> List:
        assert isinstance(self.type, ListType)
        return make_list(tuple(items), self.type.element)


def when(kinds: tuple[Any, ...], function: Callable[..., Folded]) -> Fold:
    """A fold that runs once each operand is of its Python class in `kinds`."""

    def fold(op: Operator, resolver: Resolver, *operands: Value) -> Folded:
        ready = all(map(isinstance, operands, kinds))
        return function(op, *operands) if ready else FAILED

    return fold


class Operation(Open):
    __slots__ = ("operator",)

    def __init__(self, operator: Operator, operands: tuple[Value, ...]) -> None:
        super().__init__(operands, operator.type)
        self.operator = operator

    def resolve(self, resolver: Resolver) -> Value:
        operands = resolver.each(self.items)
        if operands is self.items and self.operator.name not in _WAITING:
            return self
        return self.operator.apply(operands, resolver)

    def _with(self, operands: tuple[Value, ...], resolver: Resolver) -> Value:
        is_same = all(map(is_, operands, self.items))
        return self if is_same else self.operator.apply(operands, resolver)

    def __str__(self) -> str:
        name, shown = self.operator.name, [show(item) for item in self.items]
        if name in ("cast", "exists", "getdagarg", "instances", "isa"):
            name += f"<{self.operator.argument}>"
        elif name == "cond":
            shown = [": ".join(shown[i : i + 2]) for i in range(0, len(shown), 2)]
        else:
            at = 2 if name == "foldl" else 0
            shown[at:at] = self.operator.variables
        return f"!{name}({', '.join(shown)})"


class _Subscript(Operation):
    __slots__ = ()

    def obstacle(self) -> str:
        items, index = self.items
        if isinstance(items, List) and not isinstance(index, Open):
            return f"index {brief(index)} is out of range for {brief(items)}"
        return super().obstacle()

    def __str__(self) -> str:
        return f"{show(self.items[0])}[{show(self.items[1])}]"


class Concatenation(Operation):
    """A whole chain, `a # b # c`, which llvm-tblgen nests to the right."""

    __slots__ = ()

    def __str__(self) -> str:
        *first, last = map(show, self.items)
        opened = "".join(f"!strconcat({each}, " for each in first)
        return f"{opened}{last}{')' * len(first)}"


class _Span(Operation):
    __slots__ = ()

    def __str__(self) -> str:
        return f"{show(self.items[0])}...{show(self.items[1])}"


class _If(Operation):
    __slots__ = ()

    def resolve(self, resolver: Resolver) -> Value:
        condition = resolver.one(self.items[0])
        number = as_int(condition)
        if number is not None:
            return resolver.one(self.items[1 if number else 2])
        return self._with((condition, *resolver.each(self.items[1:])), resolver)


class _ShortCircuit(Operation):
    """`!and` and `!or` are bitwise, so only no bit or every bit set decides them."""

    __slots__ = ()

    def resolve(self, resolver: Resolver) -> Value:
        first = resolver.one(self.items[0])
        decisive = 0 if self.operator.name == "and" else -1
        if as_int(first) == decisive:
            return decisive
        resolver.budget.spend(1)
        return self._with((first, resolver.one(self.items[1])), resolver)


class _Binding(Operation):
    __slots__ = ()

    def resolve(self, resolver: Resolver) -> Value:
        inner = ShadowingResolver(resolver, self.operator.variables)
        operands = (*resolver.each(self.items[:-1]), inner.one(self.items[-1]))
        return self.operator.apply(operands, resolver)


def is_incomplete(value: Value) -> bool:
    """Whether llvm-tblgen holds `value` unfit to be a template argument's default."""
    name = value.operator.name if isinstance(value, Operation) else None
    if isinstance(value, Compound) and (
        isinstance(value, (Bits, List)) or name in _COMPLETE_WITH_OPERANDS
    ):
        return any(map(is_incomplete, value.items))
    return value is None or name in ("exists", "foldl", "instances", "isa")


_COMPLETE_WITH_OPERANDS = "cond dag filter find foreach if range setdagarg setdagname sort subst substr".split()
# These may come to a value with the same operands, once more has been defined.
_WAITING = {"cast", "cond", "exists", "instances", "isa"}
# These build nothing.
_SELECTORS = {"if", "cond", "[]", "head", "getdagarg"}
_OPERATIONS: dict[str, type[Operation]] = {
    "[]": _Subscript,
    "[,]": _Subscript,
    "...": _Span,
    "if": _If,
    **dict.fromkeys(("and", "or"), _ShortCircuit),
    **dict.fromkeys(("filter", "foldl", "foreach", "sort"), _Binding),
}
