"""`tdgen build`."""

import sys
from collections import Counter

from typer import Context

from ..driver.result import BuildResult
from ..driver.run import run
from ..driver.settings import Settings
from ..emit.output import tally
from ..support import cache
from ..support.words import count
from . import receipts
from .terminal import running


def build(context: Context, settings: Settings) -> None:
    """Generate a Python package, or reference pages, from .td files."""
    if cache.is_shared() and not settings.quiet:
        print(
            f"warning: not using the cache in '{cache.folder()}', which others may write"
            " to; give it mode 700, or set TDGEN_CACHE_DIR",
            file=sys.stderr,
        )
    # The command line, if this process is tdgen's own.
    arguments = context.obj
    with running(settings.quiet) as progress:
        result = run(settings, progress, may_fork=bool(arguments))
    if settings.check and result.changes:
        print(result.diff, end="", flush=True)
        stale = count(len(result.changes), "stale file")
        print(
            f"error: '{result.output}' has {stale}; run 'tdgen build'", file=sys.stderr
        )
        sys.exit(1)
    idle = "" if settings.quiet else _summary(result, "up to date")
    if arguments:
        stamp = "" if settings.check else str(settings.stamp or "")
        receipts.keep(arguments, result.observations, stamp, idle)
    if not settings.quiet:
        print(_summary(result, _work_done(result)) if result.changes else idle)


def _summary(result: BuildResult, outcome: str) -> str:
    contents = [count(len(result.dialects), "dialect"), count(result.op_count, "op")]
    if result.unchecked:
        gaps = tally(Counter(gap.topic for gap in result.unchecked))
        contents.append(f"{gaps} only in C++ (see 'tdgen report')")
    return f"{result.output}: {', '.join(contents)}; {outcome}"


def _work_done(result: BuildResult) -> str:
    removed = sum(change.new is None for change in result.changes)
    tallies = {"wrote": len(result.changes) - removed, "removed": removed}
    return ", ".join(f"{verb} {count(n, 'file')}" for verb, n in tallies.items() if n)
