"""Brings an output folder up to date, and loses nothing on the way.

Only a file whose first line says that it is generated is overwritten, and only one that
an earlier run of this build wrote is removed. All new text is staged before the first
file changes, and each file then changes in one step.
"""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..emit.python.marker import MARKER, is_marked
from ..support.diagnostics import Note, TdgenError
from ..support.disk import PARTIAL, read_text_if_present
from . import leftovers, ownership
from .observations import Observations, observe
from .ownership import PACKAGE, RECORD, Claim
from .result import Change

# No dialect's name is in these, so builds that share a folder may each want them.
_PASS_FILES = frozenset({"passes.py", "passes.md"})
_PASS_SUPPORT = frozenset({"_pass_options.py"})


class Plan(Struct, frozen=True):
    folder: Path
    changes: tuple[Change, ...]
    # What was looked at, besides the build's own files and the record.
    observations: Observations
    # The record while files change, which lists the old and the new, and afterwards.
    interim_record: bytes
    final_record: bytes


def plan(folder: Path, files: Mapping[str, str], claim: Claim) -> Plan:
    """What it takes for `folder` to hold `files`, in place of what `claim` replaces."""
    claims = [_yielding(other, claim, folder) for other in ownership.read(folder)]
    others = [other for other in claims if other.files and not claim.replaces(other)]
    earlier = {name for old in claims if claim.replaces(old) for name in old.files}
    seen: Observations = {}
    if not earlier:
        is_package = claim.owner == PACKAGE
        find = leftovers.of_package if is_package else leftovers.of_loose_files
        earlier = find(folder, files, seen).difference(*(o.files for o in others))
    stale = earlier.difference(files, *(other.files for other in others))
    seen |= observe(*(folder / name for name in stale))
    changes, foreign = [], []
    for name in [*sorted(stale), *sorted(files)]:
        path = folder / name
        old, new = read_text_if_present(path), files.get(name)
        if old is None and os.path.lexists(path):
            foreign.append(path)
        elif old != new:
            changes.append(Change(path, old, new))
            if old is not None and not _is_ours(old, name in earlier, files):
                foreign.append(path)
    if foreign:
        raise _refusal(foreign)
    interim = replace(claim, files=claim.files | earlier)
    records = (ownership.render([*others, ours]) for ours in (interim, claim))
    return Plan(folder, tuple(changes), seen, *records)


def apply(plan: Plan) -> None:
    """Carry out `plan`. Raises `OSError`."""
    record = plan.folder / RECORD
    steps = [(c.path, None if c.new is None else c.new.encode()) for c in plan.changes]
    if read_text_if_present(record) != plan.final_record.decode():
        steps = [(record, plan.interim_record), *steps, (record, plan.final_record)]
    staging = plan.folder / PARTIAL
    _discard(staging)
    if not steps:
        return
    staging.mkdir()
    # Where there are no locks, two builds must not take each other's text.
    staged = [staging / f"{os.getpid()}{n:06}" for n in range(len(steps))]
    try:
        for scratch, (_, data) in zip(staged, steps, strict=True):
            if data is not None:
                scratch.write_bytes(data)
        _forget_bytecode(change.path for change in plan.changes)
        for scratch, (path, data) in zip(staged, steps, strict=True):
            if data is None:
                _remove(path, plan.folder)
            else:
                if not os.path.isdir(os.path.dirname(path)):
                    path.parent.mkdir(parents=True, exist_ok=True)
                os.replace(scratch, path)
    finally:
        _discard(staging)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make `folder`, and keep other builds out of it meanwhile."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            with suppress(OSError):  # Some network file systems have no locks.
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def _yielding(earlier: Claim, claim: Claim, folder: Path) -> Claim:
    """`earlier`, without a file of passes that `claim` is free to take from it."""
    contested = earlier.files & claim.files & _PASS_FILES
    if not (contested and claim.passes and claim.has_other_passes_than(earlier)):
        return earlier
    for path in (folder / name for name in contested if (folder / name).exists()):
        advice = "build all the passes at once, or delete it if those passes are gone"
        message = f"will not overwrite '{path}', which has the passes of another build"
        raise TdgenError(message, notes=[Note(advice)])
    left = earlier.files - contested - _PASS_SUPPORT
    return replace(earlier, files=left, passes=frozenset())


def _is_ours(text: str, is_listed: bool, files: Mapping[str, str]) -> bool:
    if is_marked(text):
        return True
    # An empty file in place of ours is what a power cut leaves. And tdgen 0.1 left its
    # line wherever a header template had it, below text that this build writes too.
    header, marker, _ = text.partition(f"{MARKER}\n")
    has_our_header = bool(marker and header.strip()) and any(
        new.startswith(marker + header) for new in files.values()
    )
    return is_listed and (not text or has_our_header)


def _refusal(paths: list[Path]) -> TdgenError:
    notes = [Note(f"nor '{path}'") for path in paths[1:]]
    notes.append(Note("move it away, or choose another output folder"))
    message = f"will not overwrite or remove '{paths[0]}', which tdgen did not write"
    return TdgenError(message, notes=notes)


def check_writable(path: Path) -> None:
    """Refuse before anything changes what would fail halfway."""
    parent = next(parent for parent in path.parents if os.path.lexists(parent))
    if not parent.is_dir():
        raise _refusal([parent])
    if not os.access(parent, os.W_OK):
        raise TdgenError(f"cannot write '{path}': its folder is read-only")


def _forget_bytecode(paths: Iterable[Path]) -> None:
    """Python would take it for fresh, after an edit of the same size in the same second."""
    modules = set(map(os.path.split, paths))
    for parent in {parent for parent, _ in modules}:
        with suppress(OSError):
            for bytecode in Path(parent, "__pycache__").glob("*.pyc"):
                if (parent, bytecode.name.partition(".")[0] + ".py") in modules:
                    bytecode.unlink()


def _remove(path: Path, top: Path) -> None:
    """Remove `path`, and the folders below `top` that this empties."""
    path.unlink()
    for parent in path.relative_to(top).parents[:-1]:
        for folder in (top / parent / "__pycache__", top / parent):
            with suppress(OSError):
                folder.rmdir()


def _discard(staging: Path) -> None:
    if not os.path.lexists(staging):
        return
    if staging.is_symlink() or not staging.is_dir():
        raise _refusal([staging])
    for path in staging.iterdir():
        if not path.name.isdigit():
            raise _refusal([path])
        path.unlink()
    staging.rmdir()
