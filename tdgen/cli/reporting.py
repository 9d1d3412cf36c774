"""`tdgen report`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from textwrap import wrap
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option

from ..driver.generation import generate
from ..driver.settings import Settings
from ..emit.output import Topic, Unchecked, tally
from ..emit.python.code import escape
from ..emit.targets import TARGETS
from ..support.diagnostics import TdgenError
from ..support.words import count
from . import display, options
from .terminal import running

if TYPE_CHECKING:
    from ..inspection.ir_files import Verdict
    from ..inspection.report import Need

_WIDTH = 100
_MOST_PLACES = 3


def report(
    settings: Settings,
    topics: Annotated[
        list[Topic] | None, Option("--topic", help="Only this kind. Repeatable.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """List what exists only in C++, by the native that would supply it."""
    from ..inspection.ir_files import try_ir
    from ..inspection.report import needs

    if as_json and settings.stubs:
        raise BadParameter("--stubs prints Python, not JSON", param_hint="--json")
    with running(settings.quiet) as progress:
        if (settings.ir or settings.stubs) and not TARGETS[settings.target].has_natives:
            raise TdgenError(f"the target '{settings.target}' takes no natives")
        output = generate(settings, progress).output
        gaps = [gap for gap in output.unchecked if not topics or gap.topic in topics]
        progress("loading the IR")
        verdicts = try_ir(settings.ir, output.files, settings) if settings.ir else []
        wanted = needs(gaps, verdicts)
        if settings.stubs:
            from ..inspection.stubs import stubs

            code = stubs(wanted, settings)
    if settings.stubs:
        display.print_python(code)
    elif as_json:
        display.print_json(_as_data(gaps, wanted, verdicts))
    else:
        display.print_lines(list(_lines(gaps, wanted, verdicts)))


def _as_data(
    gaps: list[Unchecked], wanted: Sequence["Need"], verdicts: Sequence["Verdict"]
) -> object:
    if not verdicts:
        return list(map(asdict, gaps))
    return {
        "files": [{"path": v.path, "error": v.error or None} for v in verdicts],
        "unknown": [
            asdict(gap) | {"blocks": need.blocked}
            for need in wanted
            for gap in need.gaps
        ],
    }


def _lines(
    gaps: list[Unchecked], wanted: Sequence["Need"], verdicts: Sequence["Verdict"]
) -> Iterator[str]:
    from ..inspection.report import named_in, totals

    for dialect, topics in totals(gaps).items():
        yield f"{display.bold(dialect or 'no dialect')}: {tally(topics)}"
    if gaps:
        everything = tally(Counter(gap.topic for gap in gaps))
        names = count(sum(bool(need.binding.kind) for need in wanted), "name")
        yield f"{everything} only in C++; {names} to bind"
    else:
        yield "nothing exists only in C++"
    if verdicts:
        loaded = sum(not verdict.error for verdict in verdicts)
        yield from ("", display.bold(f"{loaded} of {len(verdicts)} files load"))
    others = [v.error for v in verdicts if v.error and not named_in(v.error)]
    if others:
        yield f"the first error of {len(others)} names no native; see the end"
    for need in wanted:
        yield from ("", *_need(need))
    if others:
        yield from ("", display.bold("Other errors"))
        yield from (f"  {escape(error)}" for error in others)


def _need(need: "Need") -> Iterator[str]:
    effects = [f"blocks {count(len(need.blocked), 'file')}"] if need.blocked else []
    effects.append(tally(Counter(gap.topic for gap in need.gaps)))
    yield f"{display.bold(str(need.binding))}  {'; '.join(effects)}"
    owners: dict[str, dict[str, None]] = defaultdict(dict)
    for gap in need.gaps:
        owners[gap.subject][gap.owner] = None
    for subject, names in owners.items():
        yield from wrap(
            f"{subject}: {', '.join(names)}",
            _WIDTH,
            initial_indent="  ",
            subsequent_indent="    ",
            break_long_words=False,
            break_on_hyphens=False,
        )
    reasons = [why for why in dict.fromkeys(gap.why for gap in need.gaps) if why]
    yield from (f"  {why}" for why in reasons[:_MOST_PLACES])
    if len(reasons) > _MOST_PLACES:
        yield f"  and {len(reasons) - _MOST_PLACES} more, which --json has"
