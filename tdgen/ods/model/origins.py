"""Where a part of the model comes from."""

from typing import NamedTuple

from ...support.diagnostics import Location


class Origin(NamedTuple):
    """The def behind a part of the model."""

    # None for an anonymous def.
    record: str | None
    location: Location
