"""One build: generate in memory, then compare with the disk or write to it."""

import os
from collections import Counter
from itertools import groupby
from pathlib import Path

from ..emit.output import Topic, Unchecked, tally
from ..emit.targets import TARGETS
from ..support.diagnostics import Note, TdgenError
from ..support.disk import PARTIAL
from . import depfile, folder
from .generation import Generated, Progress, generate
from .observations import Observations, dependencies, observe
from .ownership import PACKAGE, RECORD, Claim
from .result import BuildResult
from .settings import Settings

_MOST_GAPS_NAMED = 10


def run(
    settings: Settings, progress: Progress | None = None, may_fork: bool = False
) -> BuildResult:
    generated = generate(settings, progress, may_fork)
    if generated.used:
        from .uses import refuse_namesake

        refuse_namesake(settings.output, generated.used)
    output = generated.output
    topics = settings.strict_on or (Topic if settings.strict else ())
    if refused := [gap for gap in output.unchecked if gap.topic in topics]:
        raise _strictness_error(refused)
    seen = settings.observations | generated.observations
    inputs = tuple(map(Path, dependencies(seen)))
    files = tuple(settings.output / name for name in sorted(output.files))
    if settings.check:
        seen |= observe(*files, settings.output / RECORD)
        plan = folder.plan(settings.output, output.files, _claim(settings, generated))
        seen |= plan.observations
    else:
        try:
            plan = _write(settings, generated, inputs, seen)
        except OSError as error:
            path = error.filename2 or error.filename or settings.output
            raise TdgenError(f"cannot write '{path}': {error.strerror}") from None
    return BuildResult(
        output=settings.output,
        files=files,
        changes=plan.changes,
        dialects=tuple(output.dialects),
        op_count=generated.op_count,
        unchecked=tuple(output.unchecked),
        dependencies=inputs,
        observations=seen,
    )


def _write(
    settings: Settings,
    generated: Generated,
    inputs: tuple[Path, ...],
    seen: Observations,
) -> folder.Plan:
    top, files = settings.output, generated.output.files
    first = "__init__.py" if "__init__.py" in files else next(iter(files), "")
    target = settings.stamp or top / first
    if settings.depfile:
        depfile.check_names([target, *inputs])
        written = {os.path.realpath(top / name) for name in (*files, RECORD)}
        if os.path.realpath(settings.depfile) in written:
            raise TdgenError(f"the depfile '{settings.depfile}' is a generated file")
    if os.path.lexists(top) and not top.is_dir():
        raise TdgenError(f"cannot write into '{top}', which is not a folder")
    with folder.locked(top):
        plan = folder.plan(top, files, _claim(settings, generated))
        paths = (change.path for change in plan.changes)
        for _, neighbours in groupby(paths, os.path.dirname):
            folder.check_writable(next(neighbours))
        if settings.stamp and not os.access(settings.stamp, os.W_OK):
            folder.check_writable(settings.stamp)
        if settings.depfile:
            depfile.write(settings.depfile, target, inputs)
            seen |= observe(settings.depfile)
        if settings.stamp:
            settings.stamp.parent.mkdir(parents=True, exist_ok=True)
        folder.apply(plan)
        seen |= observe(
            *(os.path.join(top, name) for name in (*files, RECORD, PARTIAL))
        )
    if settings.stamp:
        settings.stamp.touch()
    return plan


def _claim(settings: Settings, generated: Generated) -> Claim:
    """What tells this build from the others that write to the same folder."""
    roots = sorted(file.name for file in settings.files)
    words = " ".join(filter(None, [*roots, settings.dialect_extension]))
    files, dialects = frozenset(generated.output.files), generated.dialect_records
    if TARGETS[settings.target].is_package:
        return Claim(PACKAGE, files, dialects)
    return Claim(words, files, dialects, generated.passes)


def _strictness_note(gap: Unchecked) -> Note:
    native = f"needs the {gap.kind} native '{gap.member or gap.name}'"
    return Note(f"{gap.owner}: {gap.subject} {native if gap.kind else 'is left out'}")


def _strictness_error(unchecked: list[Unchecked]) -> TdgenError:
    notes = list(map(_strictness_note, unchecked[:_MOST_GAPS_NAMED]))
    if len(unchecked) > _MOST_GAPS_NAMED:
        notes.append(Note("'tdgen report' lists them all"))
    gaps = tally(Counter(gap.topic for gap in unchecked))
    verb = "exists" if len(unchecked) == 1 else "exist"
    return TdgenError(
        f"the build is strict, and {gaps} {verb} only in C++", notes=notes
    )
