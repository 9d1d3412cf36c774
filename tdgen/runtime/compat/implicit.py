"""Keeps the ops that the runtime makes for itself out of a user's `ImplicitBuilder`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from xdsl import builder
from xdsl.builder import Builder, _current_builder, _op_init_callback
from xdsl.ir import Operation

from .mends import mend, original, replace

_post_init = original(Operation, "__post_init__")


@contextmanager
def no_implicit_builder() -> Iterator[Builder | None]:
    """It gives the one that it has set aside."""
    outer, _current_builder.builder = _current_builder.builder, None
    try:
        yield outer
    finally:
        _current_builder.builder = outer


def _post_init_and_insert(op: Operation) -> None:
    _post_init(op)
    _op_init_callback(op)


@mend(builder, "_override_operation_post_init")
def _hook_for_good() -> Callable[[Operation], None]:
    """xDSL adds and removes a hook of all threads for each thread's outermost builder."""
    replace(Operation, "__post_init__", _post_init_and_insert)
    return _post_init_and_insert
