"""Finds the C++ files that include the code which mlir-tblgen writes for a `.td` file."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from operator import eq

from .files import File, Files, stem_of

# A namespace that more files than this include generated code into is no one dialect's.
_MAX_HOMES = 24
_GENERATED_SOURCES = (".cpp.inc", ".cc.inc", ".cxx.inc", ".inc")


def of_generated(files: Files, path: str, namespace: str) -> list[File]:
    """The likeliest first. `namespace` is the one that the code goes into."""
    stem = stem_of(path)
    named = [
        file
        for file in files.including(stem)
        if any(s == stem and r in _GENERATED_SOURCES for s, r in file.includes)
    ]
    homes = _including_into(files, namespace) or named
    # One that spells the folders too need not open the namespace to be meant.
    spelled = os.fsencode("/".join([*path.split(os.sep)[-3:-1], f"{stem}."]))
    homes = [*homes, *(f for f in named if f not in homes and spelled in f.data)]
    ranked = sorted(homes, key=lambda f: (f not in named, -nearness(f.path, path)))
    return ranked[:_MAX_HOMES]


def includer(files: Files, path: str, stem: str, words: Iterable[str]) -> File | None:
    """That of the code that is generated from `path`, and calls `words`.

    It is likely to be named `stem`, but a build may name it as it likes.
    """
    called = {word.encode() for word in words}
    clues = {*called, stem.encode(), f"generated_{stem}".encode()}

    def rank(file: File) -> tuple[bool, int, int, int]:
        stems = (s for s, rest in file.includes if rest.endswith(".inc"))
        shared = [
            os.path.commonprefix([s.removeprefix("generated_"), stem]) for s in stems
        ]
        is_named = any(len(part) * 2 >= len(stem) > 0 for part in shared)
        near = nearness(file.path, path)
        return (
            stem in shared and bool(stem),
            near if is_named else 0,
            len(called & file.words),
            near,
        )

    sources = [
        file
        for file in files.all
        if not file.is_header
        and any(r.endswith(".inc") for _, r in file.includes)
        and clues & file.words
    ]
    return max(sources, key=rank, default=None)


def main_namespace(file: File) -> str:
    entries = (e for group in file.outline.entries.values() for e in group)
    namespaces = Counter(entry.item.namespace for entry in entries).most_common(1)
    return namespaces[0][0] if namespaces else ""


def _including_into(files: Files, namespace: str) -> list[File]:
    last = namespace.rpartition("::")[2]
    opens = re.compile(rb"namespace\s+[\w:]*\b%s\s*[;{]" % re.escape(last.encode()))
    sources = [
        file
        for file in files.within(namespace)
        if not file.is_header
        and any(rest in _GENERATED_SOURCES for _, rest in file.includes)
        and opens.search(file.data)
    ]
    return sources if len(sources) <= _MAX_HOMES else []


def nearness(path: str, other: str) -> int:
    parts = (os.path.abspath(each).split(os.sep) for each in (path, other))
    return sum(takewhile(bool, map(eq, *parts)))
