"""A constraint: a summary for messages, and a test."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from xdsl.ir import Attribute, Block, Region

from ..mlir_api.opaque import Undecided

_Subject = TypeVar("_Subject")
Accepted_co = TypeVar("Accepted_co", bound=Attribute, covariant=True)
Plain_contra = TypeVar("Plain_contra", contravariant=True)


class Constraint(Generic[_Subject]):
    def __init__(
        self, summary: str, test: Callable[[_Subject], bool] | None = None
    ) -> None:
        self.summary = summary
        # For use within another test, since it may raise `Undecided`.
        self.test: Callable[[_Subject], bool] = test or _anything
        # None if there is nothing that it could refuse.
        self.accepts = test and _unless_undecided(test)


def _anything(subject: object) -> bool:
    return True


def _unless_undecided(test: Callable[[_Subject], bool]) -> Callable[[_Subject], bool]:
    def accepts(subject: _Subject) -> bool:
        try:
            return test(subject)
        except Undecided:
            return True

    return accepts


def satisfies_any(subject: _Subject, *constraints: Constraint[_Subject]) -> bool:
    for constraint in constraints:
        if constraint.test(subject):
            return True
    return False


class TypeConstraint(Constraint[Attribute], Generic[Accepted_co]):
    """A constraint on the type of an operand or result."""


class AttrConstraint(Constraint[Attribute], Generic[Accepted_co, Plain_contra]):
    """A constraint on an attribute, for which a plain Python value can stand.

    `stored_as` is the class that C++ keeps it in, or a test for that, if it is wider.
    """

    def __init__(
        self,
        summary: str,
        test: Callable[[Attribute], bool] | None = None,
        *,
        convert: Callable[[Any], Attribute | None] | None = None,
        stored_as: type | Callable[[Attribute], bool] | None = None,
    ) -> None:
        super().__init__(summary, test)
        self.convert = convert
        self._stored_as = stored_as

    def can_store(self, attribute: Attribute) -> bool:
        if isinstance(self._stored_as, type):
            return isinstance(attribute, self._stored_as)
        return _unless_undecided(self._stored_as or self.test)(attribute)


class RegionConstraint(Constraint[Region]):
    pass


class SuccessorConstraint(Constraint[Block]):
    pass
