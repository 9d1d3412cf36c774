"""Spares Python's collector from searching IR that cannot be garbage yet."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """The search would take a third of the time that reading a text does."""
    # Another thread may enable it between the two calls.
    if was_enabled := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def lasting() -> Iterator[None]:
    """For what lives on, such as modules: it starts in the generation searched least."""
    with uncollected():
        yield
        # Thawing would also undo a program's own `freeze`.
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()
