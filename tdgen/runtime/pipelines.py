"""The passes that a pipeline can name, and the pipeline that a text stands for."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass, PassPipeline
from xdsl.traits import IsolatedFromAbove

from .compat.implicit import no_implicit_builder
from .registry import packages

Passes = dict[str, Callable[[], type[ModulePass]]]

_PIECE = re.compile(r""""(?:\\.|[^"\\])*"|"[^"]*"|'[^']*'|.""", re.DOTALL)
_NESTED = re.compile(r"([\w.]+)\s*\((.*)\)", re.DOTALL)
_WITH_OPTIONS = re.compile(r"([\w.-]+)\s*(?:\{(.*)\})?", re.DOTALL)
# Any other pass of xDSL's may count on being given a module.
_FOR_ANY_OP = ("canonicalize", "cse", "dce")


def own_passes(package: str) -> Passes:
    """Those of the `.td` files and the natives of `package`, over those that it uses."""
    found: Passes = {}
    for name in packages(package):
        if find_spec(".passes", name):
            table = import_module(".passes", name).PASSES
            found |= {key: partial(table.__getitem__, key) for key in table}
        for key, cls in getattr(import_module(name), "USER_PASSES", {}).items():
            found[key] = partial(getattr, import_module("._natives", name), cls)
    return found


@no_implicit_builder()
def run(package: str, context: Context, module: ModuleOp, pipeline: str) -> None:
    from xdsl.transforms import get_all_passes

    known = get_all_passes() | own_passes(package)
    PassPipeline(tuple(passes_in(pipeline, known))).apply(context, module)


@dataclass(frozen=True)
class _Anchored(ModulePass):
    """Runs a pass on each op of one name, or `any` isolated one, that an op directly holds."""

    name = "anchored"
    needs_module = False

    anchor: str
    inner: ModulePass

    def apply(self, ctx: Context, op: Any) -> None:
        held = [each for r in op.regions for block in r.blocks for each in block.ops]
        for each in held:
            if self._is_anchor(each):
                self.inner.apply(ctx, each)

    def _is_anchor(self, op: Operation) -> bool:
        if self.anchor == "any":
            return op.has_trait(IsolatedFromAbove, value_if_unregistered=False)
        return op.name == self.anchor


def passes_in(
    pipeline: str, known: Passes, is_outermost: bool = True
) -> Iterator[ModulePass]:
    """The text is xDSL's, or a `pipeline_text`. A generated pass reads its own options."""
    for item in filter(None, split(pipeline, ",")):
        if nested := _NESTED.fullmatch(item):
            for each in passes_in(nested[2], known, is_outermost=False):
                yield _within(nested[1], each, is_outermost)
            continue
        named = _WITH_OPTIONS.fullmatch(item)
        cls = known[named[1]]() if named and named[1] in known else None
        if named and (read := getattr(cls, "from_options", None)):
            yield read(named[2] or "")
        else:
            yield from PassPipeline.parse_spec(known, item).passes


def _within(anchor: str, inner: ModulePass, is_outermost: bool) -> ModulePass:
    if is_outermost and anchor in ("builtin.module", "any"):
        return inner
    needs_module = getattr(inner, "needs_module", inner.name not in _FOR_ANY_OP)
    if needs_module and anchor != "builtin.module":
        raise ValueError(f"'{inner.name}' runs on the whole module, not in '{anchor}'")
    # That is how `pipeline_text` writes a pass that MLIR runs on certain ops.
    is_whole = anchor == "any" and not getattr(inner, "runs_on_module", True)
    return inner if is_whole else _Anchored(anchor, inner)


def split(text: str, separators: str) -> list[str]:
    """At each separator that is in no quotes and no brackets."""
    parts, depth = [""], 0
    for piece in _PIECE.findall(text):
        depth += (piece in "{([") - (piece in "})]")
        if depth == 0 and piece in separators:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts]
