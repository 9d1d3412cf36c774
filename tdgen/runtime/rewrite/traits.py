"""The traits through which an op folds and is canonicalized.

To xDSL each is a source of canonicalization patterns. Its own folders may not change an op
in place, and need a dialect interface to make a constant. Nothing is imported until then.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from xdsl import traits
from xdsl.ir import Attribute, Operation, Region

if TYPE_CHECKING:
    from xdsl.pattern_rewriter import RewritePattern


class Folds(traits.HasCanonicalizationPatternsTrait):
    def folders(self, op: type[Operation]) -> Sequence[RewritePattern]:
        """These apply in any rewriting, and not only in `canonicalize`."""
        return self.get_canonicalization_patterns()

    @classmethod
    def get_canonicalization_patterns(cls) -> tuple[RewritePattern, ...]:
        return ()


@dataclass(frozen=True)
class Canonicalized(Folds):
    """The op has a folder or patterns in its package's `canonical` module."""

    # The module that defines the op.
    module: str

    @property
    def rules(self) -> Any:
        """A `folding.Rules`. To name it would copy that module into every package."""
        return import_module("...canonical", self.module).RULES

    def folders(self, op: type[Operation]) -> Sequence[RewritePattern]:
        return tuple(self.rules.folders_of(op.name))

    def get_patterns(self, op: type[Operation]) -> tuple[RewritePattern, ...]:
        return (*self.folders(op), *self.rules.patterns_of(op.name))


def folders_of(cls: type[Operation]) -> list[RewritePattern]:
    """The op's own folder, and then those of its traits."""
    # By their members, since another package has `Folds` and `Canonicalized` of its own.
    found: list[Any] = [trait for trait in cls.traits if hasattr(trait, "folders")]
    found.sort(key=lambda trait: not hasattr(type(trait), "rules"))
    return [folder for trait in found for folder in trait.folders(cls)]


@dataclass(frozen=True)
class MayKeepConstants(traits.OpTrait):
    """Its dialect tells which of its regions constants must not be moved out of."""

    keeps: Callable[[Region], bool]


class FoldsToConstant(traits.HasFolder):
    """A `ConstantLike` op whose value is what its own folder gives."""

    @classmethod
    def fold(cls, op: Operation) -> Sequence[Attribute] | None:
        trait = op.get_trait(Canonicalized)
        value = trait.rules.constant(op) if trait else None
        return None if value is None else [value]


class FoldsInvolution(Folds):
    @classmethod
    def get_canonicalization_patterns(cls) -> tuple[RewritePattern, ...]:
        from .algebra import CancelInvolution

        return (CancelInvolution(),)


class FoldsIdempotent(Folds):
    @classmethod
    def get_canonicalization_patterns(cls) -> tuple[RewritePattern, ...]:
        from .algebra import DropRepetition

        return (DropRepetition(),)


class FoldsCommutative(Folds, traits.Commutative):
    @classmethod
    def get_canonicalization_patterns(cls) -> tuple[RewritePattern, ...]:
        from .algebra import MoveConstantsRight

        return (MoveConstantsRight(),)


class FoldsCast(Folds):
    """What `CastOpInterface` brings."""

    @classmethod
    def get_canonicalization_patterns(cls) -> tuple[RewritePattern, ...]:
        from .algebra import DropIdleCast

        return (DropIdleCast(),)
