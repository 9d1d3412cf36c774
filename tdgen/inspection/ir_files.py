"""Tries the user's IR on the package that a build would write."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from ..driver.settings import Settings
from ..emit.python.names import import_name
from ..support.diagnostics import Note, TdgenError

_SEPARATOR = re.compile(r"^(?=// -----\s*$)", re.MULTILINE)
_EXPECTS_ERROR = re.compile(r"//\s*expected-error")
# A string or a comment, which is passed over; or else a bare name with a dot.
_OP_NAME = re.compile(
    r'"(?:[^"\\\n]|\\.)*"|//.*|(?<![\w$.#!%@^-])([A-Za-z_][\w$]*\.[\w$.]+)'
)


class Verdict(Struct, frozen=True):
    path: str
    # The first line of what kept it from loading; empty if it loads.
    error: str
    # The names in it that may be those of ops in custom form.
    custom_ops: frozenset[str]


def try_ir(
    paths: Sequence[Path], files: Mapping[str, str], settings: Settings
) -> list[Verdict]:
    """`files` are those of the package. It runs in a process of its own."""
    pieces = {str(path): _pieces(_read(path)) for path in _ir_files(paths)}
    errors = _load(pieces, files, settings)
    return [
        Verdict(path, errors[path], frozenset(_OP_NAME.findall("".join(texts))))
        for path, texts in pieces.items()
    ]


def _ir_files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        found = [path]
        if path.is_dir():
            found = sorted(filter(Path.is_file, path.rglob("*.mlir")))
        if not found:
            raise TdgenError(f"there is no .mlir file in '{path}'")
        yield from found


def _read(path: Path) -> str:
    try:  # A string in IR may hold any bytes.
        return path.read_text(encoding="utf-8-sig", errors="surrogateescape")
    except OSError as error:
        raise TdgenError(f"cannot read '{path}': {error.strerror}") from None


def _pieces(text: str) -> list[str]:
    """As `--split-input-file` has them, but those meant to fail. Each keeps its lines."""
    pieces, line = [], 0
    for piece in _SEPARATOR.split(text):
        if not _EXPECTS_ERROR.search(piece):
            pieces.append("\n" * line + piece)
        line += piece.count("\n")
    return pieces


def _load(
    pieces: Mapping[str, list[str]], files: Mapping[str, str], settings: Settings
) -> dict[str, str]:
    modules = [settings.output, *settings.natives]
    modules += filter(Path.is_dir, settings.uses)
    with TemporaryDirectory() as scratch:
        package, answer = Path(scratch, "package"), Path(scratch, "errors.json")
        for name, text in files.items():
            (package / name).parent.mkdir(parents=True, exist_ok=True)
            (package / name).write_text(text, encoding="utf-8")
        request = {
            "name": import_name(settings.output),
            # The user's natives may lie in the output folder.
            "folders": [str(package), str(settings.output)],
            "search": [str(_import_root(module)) for module in modules],
            "pieces": pieces,
            "answer": str(answer),
        }
        process = subprocess.run(
            [sys.executable, "-B", "-P", Path(__file__).with_name("loader.py")],
            input=json.dumps(request),
            capture_output=True,
            text=True,
            errors="replace",
        )
        if not answer.exists():
            notes = [Note(line) for line in process.stderr.strip().splitlines()[-1:]]
            raise TdgenError("cannot load the generated package", notes=notes)
        errors: dict[str, str] = json.loads(answer.read_bytes())
    return errors


def _import_root(module: Path) -> Path:
    depth = import_name(module).count(".") + (module.stem == "__init__")
    return module.resolve().parents[depth]
