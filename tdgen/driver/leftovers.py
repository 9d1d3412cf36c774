"""Finds what an earlier build wrote into a folder whose record has been lost.

The first line alone is not enough: a copy has it too, and so has another package that
lies below the output folder. So a file counts only in a place where tdgen puts one.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path

from ..emit.exports import INCLUDE_FOLDER
from ..emit.python.marker import is_marked
from ..support.disk import read_text_if_present
from .observations import Observations, observe

# The modules that a package, or a dialect in it, has only if its input calls for them.
_OPTIONAL_MODULES = frozenset("""
    _natives _uses attribute_checks attrs canonical constraints discardable enums functions
    interfaces natives ops passes patterns syntax traits types
    """.split())
# The folders that hold nothing but tdgen's modules, whatever their names.
_PRIVATE_FOLDERS = ("_cpp", "_runtime")
_SOURCE_LINES = ("# From ", "<!-- From ")


def of_package(folder: Path, files: Mapping[str, str], seen: Observations) -> set[str]:
    """`files` are those of the package that is to be written."""
    # An output folder that was never a package has no leftovers of one.
    if not is_marked(read_text_if_present(folder / "__init__.py") or ""):
        return set()
    known = _OPTIONAL_MODULES | {Path(name).stem for name in files}
    found = [*folder.glob("*.py")]
    private = [folder / name for name in _PRIVATE_FOLDERS]
    for child in _subfolders(folder):
        if child.name not in _PRIVATE_FOLDERS and not (child / "__main__.py").exists():
            found += child.glob("*.py")
            private.append(child / "_cpp")
    found = [path for path in found if path.stem in known]
    for each in private:
        found += each.rglob("*.py")
    found += (folder / INCLUDE_FOLDER).rglob("*.td")
    seen |= observe(folder, *dict.fromkeys(path.parent for path in found))
    return {
        path.relative_to(folder).as_posix()
        for path in found
        if is_marked(read_text_if_present(path) or "")
    }


def of_loose_files(
    folder: Path, files: Mapping[str, str], seen: Observations
) -> set[str]:
    """Other builds share the folder, so a file must name the same def as one of ours."""
    sources = {_source(text) for text in files.values()} - {None}
    seen |= observe(folder)
    return {
        path.name
        for path in (*folder.glob("_*_gen.py"), *folder.glob("*.md"))
        if _source(read_text_if_present(path) or "") in sources
    }


def _subfolders(folder: Path) -> Iterator[Path]:
    for path in folder.glob("*/__init__.py"):
        if path.parent.name.isidentifier() and not path.parent.is_symlink():
            yield path.parent


def _source(text: str) -> str | None:
    """The second line of a generated file, if that says which def it is of."""
    line = text.split("\n", 2)[1] if is_marked(text) else ""
    return line if line.startswith(_SOURCE_LINES) else None
