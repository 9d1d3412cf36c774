"""Where a part of the model comes from."""

from itertools import takewhile

from msgspec import Struct

from ...support.diagnostics import Location


class Origin(Struct, frozen=True):
    """The def behind a part of the model."""

    # None for an anonymous def.
    record: str | None
    location: Location

    @property
    def comment(self) -> str:
        """The `//` lines directly above the def, which is all that documents a trait."""
        source = self.location.source
        starts = source.line_starts
        above = (
            source.text[starts[line - 1] : starts[line]].strip()
            for line in range(self.location.line - 1, 0, -1)
        )
        lines = list(takewhile(_is_prose, above))
        return "\n".join(line.lstrip("/").strip() for line in reversed(lines)).strip()


def _is_prose(line: str) -> bool:
    return line.startswith("//") and not line.startswith("//===")
