"""TableGen lets records nest far deeper than the later stages can follow."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..support.diagnostics import Location, TdgenError


@contextmanager
def refusing_depth() -> Iterator[None]:
    try:
        yield
    except RecursionError as error:
        raise TdgenError(
            "the input's constraints, predicates or traits nest too deeply for tdgen",
            _last_place(error),
        ) from None


def _last_place(error: RecursionError) -> Location | None:
    """That of the innermost record or constraint in hand, whichever stage overflowed."""
    from traceback import walk_tb

    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    held = (value for frame in reversed(frames) for value in frame.f_locals.values())
    places = (getattr(value, "location", None) for value in held)
    return next((place for place in places if isinstance(place, Location)), None)
