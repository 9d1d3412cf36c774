"""Makes up for a range of operands being a copy here, where in C++ it is a view.

The translator watches only a local variable that a call on an op initialises. A pattern that
holds another such range while it replaces and erases a value goes on to use that value. C++
would have seen its heir, which thus gets those uses in the end.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from xdsl.ir import Block, IRNode, Operation, SSAValue
from xdsl.pattern_rewriter import PatternRewriter

_HEIRS = ContextVar[dict[SSAValue, SSAValue] | None]("heirs", default=None)


def note_heirs(old: Iterable[SSAValue], new: Iterable[SSAValue]) -> None:
    if (heirs := _HEIRS.get()) is not None:
        heirs.update(zip(old, new, strict=False))


@contextmanager
def passing_on(op: Operation, rewriter: PatternRewriter) -> Iterator[None]:
    """Around a pattern that rewrites `op`."""
    heirs: dict[SSAValue, SSAValue] = {}
    token, top = _HEIRS.set(heirs), op.get_toplevel_object()
    try:
        yield
    finally:
        _HEIRS.reset(token)
    for old in [old for old in heirs if old.first_use]:
        heir, ahead = old, dict(heirs)
        while heir in ahead and _is_gone(heir, top):
            heir = ahead.pop(heir)
        rewriter.replace_all_uses_with(old, heir)


def _is_gone(value: SSAValue, top: IRNode) -> bool:
    is_dropped = isinstance(owner := value.owner, Block) and value not in owner.args
    return is_dropped or owner.get_toplevel_object() is not top
