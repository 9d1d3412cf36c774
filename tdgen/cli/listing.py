"""`tdgen list`."""

from fnmatch import fnmatchcase
from typing import Annotated

from typer import Option

from ..driver.generation import Progress, remembered
from ..driver.observations import Observations
from ..driver.settings import Settings
from ..inspection.entries import Entry, Kind
from ..support.diagnostics import TdgenError, did_you_mean
from . import display, options
from .terminal import running


def list_(
    settings: Settings,
    kinds: Annotated[
        list[Kind] | None, Option("--kind", help="Only this kind. Repeatable.")
    ] = None,
    pattern: Annotated[
        str,
        Option(
            "--match",
            metavar="GLOB",
            show_default=False,
            help="Only names that contain this, in any case.",
        ),
    ] = "",
    traits: Annotated[
        list[str] | None,
        Option(
            "--trait", metavar="NAME", help="Only what has this trait or interface."
        ),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """List the dialects, ops, types, attributes, enums, traits, interfaces, patterns and passes."""
    with running(settings.quiet) as progress:
        everything = _entries(settings, progress)
        known = {e.name for e in everything if e.kind in (Kind.TRAIT, Kind.INTERFACE)}
        known.update(*(entry.traits for entry in everything))
        for name in traits or ():
            if name not in known:
                hint = did_you_mean(name, known)
                raise TdgenError(f"there is no trait or interface '{name}' here{hint}")
    entries = [
        entry
        for entry in everything
        if (not kinds or entry.kind in kinds)
        and fnmatchcase(entry.name.lower(), f"*{pattern.lower()}*")
        and set(traits or ()) <= set(entry.traits)
    ]
    if as_json:
        display.print_json([entry._asdict() for entry in entries])
        return
    rows = [(e.kind, e.name, e.record or "", e.summary) for e in entries]
    heading, *lines = display.table([("KIND", "NAME", "RECORD", "SUMMARY"), *rows])
    display.print_lines([display.bold(heading), *lines])


def _entries(settings: Settings, progress: Progress) -> list[Entry]:
    def compute(seen: Observations) -> list[Entry]:
        from ..driver.pipeline import Pipeline
        from ..inspection.catalog import catalog

        model = Pipeline(settings.inputs, seen, progress).model()
        return [item.entry() for item in catalog(model, settings.dialects)]

    return remembered(("list", settings.inputs, settings.dialects), compute)
