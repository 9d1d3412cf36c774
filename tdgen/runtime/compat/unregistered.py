"""Mends what xDSL assumes of an op that it does not know."""

from xdsl.dialects.builtin import UnregisteredOp
from xdsl.traits import Commutative, ConstantLike, OpTrait, Pure

from .mends import replace

# These permit a rewrite, so that "it may have the trait" is the unsafe answer.
_PERMITTING = (Commutative, ConstantLike, Pure)


def _has_trait(
    cls: type, trait: type | OpTrait, *, value_if_unregistered: bool = True
) -> bool:
    """xDSL takes it for a constant, and its `canonicalize` moves it out of a loop."""
    wanted = trait if isinstance(trait, type) else type(trait)
    return value_if_unregistered and not issubclass(wanted, _PERMITTING)


replace(UnregisteredOp, "has_trait", classmethod(_has_trait))
