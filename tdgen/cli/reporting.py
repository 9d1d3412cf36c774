"""`tdgen report`."""

from collections.abc import Iterator
from dataclasses import asdict

from ..driver.generation import generate
from ..driver.settings import Settings
from ..emit.output import Unchecked
from . import display, options
from .terminal import count, running


def report(settings: Settings, as_json: options.Json = False) -> None:
    """List each check that exists only in C++, with the native that would supply it."""
    with running(settings.quiet) as progress:
        gaps = generate(settings, progress).output.unchecked
    if as_json:
        display.print_json([asdict(gap) for gap in gaps])
    else:
        display.print_lines(list(_lines(gaps)))


def _lines(gaps: list[Unchecked]) -> Iterator[str]:
    by_dialect: dict[str, dict[str, list[Unchecked]]] = {}
    for gap in gaps:
        by_dialect.setdefault(gap.dialect, {}).setdefault(gap.owner, []).append(gap)
    for dialect, owners in sorted(by_dialect.items()):
        yield display.bold(
            f"{dialect}: {count(sum(map(len, owners.values())), 'check')}"
        )
        for owner, own in owners.items():
            yield f"  {owner}"
            yield from (f"    {gap.subject}: {gap.kind} {gap.name}" for gap in own)
        yield ""
    names = count(len({(gap.kind, gap.name) for gap in gaps}), "name")
    yield f"{count(len(gaps), 'check')} only in C++; {names} to bind"
