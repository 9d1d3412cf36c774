"""The hooks through which an op is verified. `checks.py` has what they run."""

from __future__ import annotations

from typing import Any, ClassVar

from xdsl.traits import (
    OpTrait,
)

from ..compat.plans import Plan
from . import generic
from .base import OpBase
from .checks import Checks
from .traits import OrderedTraits


class _Traits(OrderedTraits):
    def verification_plan(self) -> Plan:
        """What `verify` runs, in compat/verification.py."""
        return checks_of(self._owner).plan


class VerifiedOp(OpBase):
    _ordered_traits: ClassVar[OrderedTraits]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.traits = cls._ordered_traits = _Traits(cls)

    @classmethod
    def has_trait(
        cls, trait: type | OpTrait, *, value_if_unregistered: bool = True
    ) -> bool:
        """As in xDSL, but `trait` may also be an interface or a list of traits."""
        traits = cls._ordered_traits
        answer = traits.answers.get(trait)
        return traits.includes(trait) if answer is None else answer

    @classmethod
    def __generic_maker__(cls) -> type:
        return generic.maker(cls)

    def verify_invariants(self) -> None:
        """Run the checks of this op alone, without the cost of showing where it fails."""
        checks_of(type(self)).check_alone(self, set())

    def verify_regions(self) -> None:
        """As `verify_`, a hook for the op's own checks. It runs after the nested ops."""


def _override(cls: type, name: str) -> Any:
    own = getattr(cls, name)
    return None if own is getattr(VerifiedOp, name) else own


def checks_of(cls: Any) -> Checks:
    checks: Checks | None = cls._ordered_traits.checks
    if checks is None:
        hooks = (_override(cls, name) for name in ("verify_", "verify_regions"))
        checks = cls._ordered_traits.checks = Checks(cls, *hooks)
    return checks
