"""Folders, and the table of what canonicalizes each op of a package."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from xdsl.builder import Builder
from xdsl.dialects.builtin import NoneAttr
from xdsl.ir import Attribute, Block, Operation, SSAValue
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern
from xdsl.rewriter import InsertPoint
from xdsl.traits import ConstantLike
from xdsl.utils.exceptions import VerifyException

from ..mlir_api.builders import replace
from ..mlir_api.folders import is_absent
from ..mlir_api.locations import UNKNOWN
from ..mlir_api.matchers import constant_of, constants
from ..mlir_api.op_names import CONTEXT
from ..mlir_api.opaque import Undecided, is_null, same_type
from .functions import Canonicalizer, context_around
from .pattern import Pattern, attempt, may_give_up

# What stands in for one result. An op is one that is in no block yet.
Folded: TypeAlias = SSAValue | Attribute | Operation
# None if the op stays as it is. Its own results, or none, if it was changed in place.
Folder: TypeAlias = Callable[[Any], Folded | Sequence[Folded] | None]
# From a value and a type to an op that is in no block yet.
Materializer: TypeAlias = Callable[[Attribute, Attribute], Operation | None]


def from_cpp(fold: Callable[..., Any], takes_adaptor: bool = True) -> Folder:
    """`OpFoldResult fold(FoldAdaptor)`. An op is its own adaptor."""
    return lambda op: fold(op, op if takes_adaptor else constants(op))


def from_cpp_results(fold: Callable[..., Any], takes_adaptor: bool = True) -> Folder:
    """`LogicalResult fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &)`."""

    def folder(op: Operation) -> Sequence[Folded] | None:
        results: list[Folded] = []
        status = fold(op, op if takes_adaptor else constants(op), results)
        return None if status is False else results

    return folder


def from_cpp_materializer(make: Callable[..., Operation | None]) -> Materializer:
    """`materializeConstant`, whose builder inserts into a block that nothing else sees."""

    def materialize(value: Attribute, type: Attribute) -> Operation | None:
        block, outer = Block(), CONTEXT.set(context_around(make.__module__))
        try:
            op = make(None, Builder(InsertPoint.at_end(block)), value, type, UNKNOWN)
        finally:
            CONTEXT.reset(outer)
        return block.detach_op(op) if op is not None and len(block.ops) == 1 else None

    return materialize


def constant_op(cls: type[Operation], attribute: str) -> Materializer:
    """Makes a dialect's one `ConstantLike` op, if that verifies and has the value."""

    def materialize(value: Attribute, type: Attribute) -> Operation | None:
        op = cls.create(result_types=[type], properties={attribute: value})
        return op if _verifies(op) and constant_of(op) == value else None

    return materialize


def _verifies(op: Operation) -> bool:
    try:
        op.verify()
    except VerifyException:
        return False
    return True


class Fold(RewritePattern):
    def __init__(
        self, op_name: str, folder: Folder, materialize: Materializer | None
    ) -> None:
        self.name = f"the folder of '{op_name}'"
        self._folder, self._materialize = folder, materialize

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        if not op.has_trait(ConstantLike):
            attempt(self._fold, op, rewriter)

    def _fold(self, op: Operation, rewriter: PatternRewriter) -> None:
        found = self._folder(op)
        if found is None or is_absent(found):
            return
        items = [found] if isinstance(found, Folded) else list(found)
        if not items or items == list(op.results):
            rewriter.notify_op_modified(op)
            return
        if len(items) != len(op.results):
            raise ValueError(
                f"{self.name} gave {len(items)} values for {len(op.results)} results"
            )
        pairs = zip(items, op.result_types, strict=True)
        replace(rewriter, op, [self._value(*pair, op, rewriter) for pair in pairs])

    def _value(
        self, item: Folded, wanted: Attribute, op: Operation, rewriter: PatternRewriter
    ) -> SSAValue:
        if isinstance(item, Attribute):
            make = None if type(item) is NoneAttr else self._materialize
            made = make and make(item, wanted)
            if made is None:
                raise Undecided(f"no op of its dialect holds {item}")
            item = made
        if isinstance(item, Operation):
            if item.parent is None:
                item.location = op.location
                # C++ asserts that the value suits the type.
                if not _verifies(rewriter.insert(item)):
                    raise Undecided(f"{self.name} would make an invalid op")
            item = item.results[0]
        if not same_type(item.type, wanted):
            raise Undecided(f"{self.name} would change a type")
        return item


class Rules:
    """`folders` go by the name of an op, and `materializers` by that of a dialect."""

    def __init__(
        self,
        folders: Mapping[str, Folder],
        materializers: Mapping[str, Materializer],
        patterns: Iterable[Pattern[Any]],
    ) -> None:
        self.folders, self.materializers = folders, materializers
        distinct = {p if isinstance(p, Canonicalizer) else type(p): p for p in patterns}
        self.patterns = sorted(distinct.values(), key=lambda p: -p.benefit)
        self._by_root: dict[str, list[RewritePattern]] = defaultdict(list)
        for pattern in self.patterns:
            self._by_root[pattern.root.name].append(pattern)

    def folders_of(self, op_name: str) -> Sequence[RewritePattern]:
        if op_name not in self.folders:
            return ()
        materialize = self.materializers.get(op_name.partition(".")[0])
        return [Fold(op_name, self.folders[op_name], materialize)]

    def patterns_of(self, op_name: str) -> Sequence[RewritePattern]:
        return self._by_root.get(op_name, ())

    def constant(self, op: Operation) -> Attribute | None:
        try:
            value = self.folders[op.name](op)
        except Exception as error:
            if not may_give_up(error):
                raise
            return None
        return value if isinstance(value, Attribute) and not is_null(value) else None
