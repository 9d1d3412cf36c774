"""Typed access to the attributes that a dialect may put on any op."""

from typing import Any, Generic, Self, TypeVar, overload

from xdsl.ir import Attribute, Operation

from .constraints import AttrConstraint
from .fields import OptionalAttr

_A = TypeVar("_A", bound=Attribute)
_Plain = TypeVar("_Plain")


class DiscardableView:
    """One op's discardable attributes, as one dialect declares them."""

    def __init__(self, op: Operation, /) -> None:
        self._op = op


class Discardable(Generic[_A, _Plain]):
    """Reads as None while the op lacks the attribute, and assigning None removes it."""

    def __init__(self, name: str, constraint: AttrConstraint[_A, _Plain]) -> None:
        self._field = OptionalAttr(constraint, name=name)

    def __set_name__(self, owner: type, accessor: str) -> None:
        self._field.__set_name__(owner, accessor)

    @overload
    def __get__(self, view: None, owner: type) -> Self: ...
    @overload
    def __get__(self, view: DiscardableView, owner: type) -> _A | None: ...
    def __get__(self, view: DiscardableView | None, owner: type) -> Any:
        if view is None:
            return self
        return self._checked(view._op.attributes.get(self._field.name))

    def __set__(self, view: DiscardableView, value: _A | _Plain | None) -> None:
        attribute = self._checked(self._field.convert(value))
        if attribute is None:
            view._op.attributes.pop(self._field.name, None)
        else:
            view._op.attributes[self._field.name] = attribute

    def _checked(self, attribute: Attribute | None) -> Attribute | None:
        constraint = self._field.constraint
        if attribute is None or not constraint.accepts or constraint.accepts(attribute):
            return attribute
        raise TypeError(
            f"'{self._field.name}' must be {constraint.summary}, not {attribute}"
        )
