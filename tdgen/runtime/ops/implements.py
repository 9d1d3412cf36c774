"""Puts the checks of an interface in their place among an op's traits."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from xdsl.ir import Operation
from xdsl.traits import OpTrait

from .traits import Trait


@dataclass(frozen=True)
class Implements(Trait):
    """Brings the trait that the interface's `_trait` makes."""

    interface: Any

    def implied(self) -> Iterable[OpTrait]:
        return (self.interface._trait(),)


@dataclass(frozen=True)
class Verifier(Trait):
    """The trait of an interface whose verifier is a function."""

    check: Callable[[Any], object]

    def verify(self, op: Operation) -> None:
        self.check(op)
