"""Derived attributes: values that an op works out when asked, and does not store."""

from collections.abc import Callable
from typing import Any, Generic, Never, Self, TypeVar, overload

from xdsl.ir import Attribute, Operation, SSAValue

from ..mlir_api.types import element_type_or_self
from .fields import GroupField

_T = TypeVar("_T")


class Derived(Generic[_T]):
    """What a function of the op gives."""

    def __init__(self, compute: Callable[[Any], _T]) -> None:
        self._compute = compute

    def __set_name__(self, owner: type, accessor: str) -> None:
        self._accessor = accessor

    @overload
    def __get__(self, op: None, owner: type) -> Self: ...
    @overload
    def __get__(self, op: Operation, owner: type) -> _T: ...
    def __get__(self, op: Operation | None, owner: type) -> Self | _T:
        return self if op is None else self._compute(op)

    def __set__(self, op: Operation, value: Never) -> None:
        raise AttributeError(
            f"'{self._accessor}' of '{op.name}' is derived, and cannot be assigned"
        )


class SizeOf(Derived[int]):
    """How many values an operand or result has."""

    def __init__(self, group: GroupField[Any]) -> None:
        super().__init__(lambda op: len(group.items(op)))


class TypeOf(Derived[Attribute]):
    """The type of an operand or result. Of a variadic one, it is the first value's."""

    def __init__(self, group: GroupField[Any]) -> None:
        super().__init__(lambda op: _first_type(op, group))


class ElementTypeOf(Derived[Attribute]):
    """As `TypeOf`, but of a shaped type it is the element type."""

    def __init__(self, group: GroupField[Any]) -> None:
        super().__init__(lambda op: element_type_or_self(_first_type(op, group)))


class Each(Derived[tuple[_T, ...]], Generic[_T]):
    """What a function gives for each value of an operand or result."""

    def __init__(
        self, function: Callable[[SSAValue], _T], group: GroupField[Any]
    ) -> None:
        super().__init__(lambda op: tuple(map(function, group.items(op))))


class Untranslated(Derived[Any]):
    """Exists only in C++. `name` is the one in ODS."""

    def __init__(self, name: str) -> None:
        def refuse(op: Operation) -> Never:
            raise NotImplementedError(
                f"'{name}' of '{op.name}' is derived in C++; supply it with"
                f' @native.derived("{op.name}", "{name}")'
            )

        super().__init__(refuse)


def _first_type(op: Operation, group: GroupField[Any]) -> Attribute:
    values: tuple[SSAValue, ...] = group.items(op)
    if not values:
        raise ValueError(f"'{op.name}' has no '{group.accessor}' to take a type from")
    return values[0].type
