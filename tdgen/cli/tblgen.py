"""`tdgen-tblgen`: takes mlir-tblgen's flags, so that existing build rules keep working.

It uses argparse, which unlike typer reads LLVM's long options with one dash.
"""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from .. import __version__
from ..driver import depfile
from ..driver.depth import refusing_depth
from ..driver.pipeline import Pipeline
from ..driver.settings import Inputs
from ..emit.output import Options
from ..emit.python.marker import marked
from ..ods.model.dialects import Model
from ..ods.readers.dialects import read_model
from ..support.diagnostics import TdgenError
from ..support.disk import read_if_present, write_atomically
from ..tablegen import Records
from . import process

_OPS, _ENUMS, _JSON = "gen-python-op-bindings", "gen-python-enum-bindings", "dump-json"
_DIALECT_DOC, _OP_DOC, _PASS_DOC = "gen-dialect-doc", "gen-op-doc", "gen-pass-doc"
_ACTIONS = {
    _OPS: "write a dialect's op classes",
    _ENUMS: "write a dialect's enums",
    _DIALECT_DOC: "write a dialect's reference page",
    _OP_DOC: "write the ops' part of a page",
    _PASS_DOC: "write the passes' part of a page",
    _JSON: "write every record as JSON",
}
_IGNORED = (
    "allow-hugo-specific-features",
    "color",
    "no-warn-on-unused-template-args",
    "time-phases",
)


def main() -> None:
    process.run(lambda: generate(sys.argv[1:]))


def generate(arguments: Sequence[str]) -> None:
    try:
        _run(_parse(arguments))
    except TdgenError as error:
        sys.exit(str(error))


def _parse(arguments: Sequence[str]) -> Namespace:
    parser = ArgumentParser(
        prog="tdgen-tblgen",
        description="The Python and documentation generators of mlir-tblgen, with no LLVM.",
        allow_abbrev=False,
    )
    actions = parser.add_mutually_exclusive_group()
    for action, purpose in _ACTIONS.items():
        actions.add_argument(
            *_spellings(action),
            dest="action",
            action="store_const",
            const=action,
            help=purpose,
        )
    add = parser.add_argument
    add("file", nargs="?", default="-", help="the root .td file, or standard input")
    add(*_spellings("bind-dialect"), metavar="NAME", help="the dialect to generate")
    add(*_spellings("dialect"), metavar="NAME", help="the dialect to document")
    add(*_spellings("dialect-extension"), metavar="NAME", help="extend that dialect")
    add(
        "-I",
        dest="include_dirs",
        metavar="DIR",
        type=Path,
        action="append",
        default=[],
        help="search DIR for includes",
    )
    add(
        "-D",
        dest="defines",
        metavar="NAME",
        action="append",
        default=[],
        help="define a macro",
    )
    add(
        "-o",
        dest="output",
        metavar="FILE",
        default="-",
        help="write FILE, not standard output",
    )
    add("-d", dest="depfile", metavar="FILE", type=Path, help="write a depfile")
    add(
        *_spellings("write-if-changed"),
        action="store_true",
        help="leave equal output untouched",
    )
    # tdgen has no such warnings, colours or timers, and LLVM's CMake rules pass some.
    for ignored in _IGNORED:
        add(*_spellings(ignored), dest="ignored", action="store_true", help=SUPPRESS)
    add(*_spellings("on-deprecated"), choices=["none", "warn"], help=SUPPRESS)
    add(*_spellings("long-string-literals"), help=SUPPRESS)
    add(*_spellings("version"), action="version", version=f"tdgen-tblgen {__version__}")
    options, unknown = parser.parse_known_args(arguments)
    generators = [
        flag for flag in unknown if flag.lstrip("-").startswith(("gen-", "print-"))
    ]
    if generators or not options.action:
        asked = f"there is no {generators[0]}" if generators else "name a generator"
        parser.error(f"{asked}: tdgen-tblgen has only -{', -'.join(_ACTIONS)}")
    if unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    if options.action == _OPS and not options.bind_dialect:
        parser.error(f"-{_OPS} needs -bind-dialect=NAME")
    if options.depfile and options.output == "-":
        parser.error("-d needs -o")
    return options


def _spellings(name: str) -> tuple[str, str]:
    return f"-{name}", f"--{name}"


def _run(options: Namespace) -> None:
    root = Path("/dev/stdin" if options.file == "-" else options.file)
    inputs = Inputs((root,), tuple(options.include_dirs), tuple(options.defines))
    (unit,) = Pipeline(inputs).units()
    data = _text(unit, options).encode()
    if options.output == "-":
        sys.stdout.buffer.write(data)
        return
    if options.depfile:
        depfile.check_names(map(Path, [options.output, *unit.files]))
        # Unlike `tdgen build`, this replaces any file: mlir-tblgen's depfile may be there.
        _write(options.depfile, depfile.render(options.output, unit.files), True)
    _write(Path(options.output), data, options.write_if_changed)


def _write(path: Path, data: bytes, only_if_changed: bool) -> None:
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe must not be replaced.
        elif not only_if_changed or read_if_present(path) != data:
            write_atomically(os.path.realpath(path), data)
    except OSError as error:
        raise TdgenError(f"cannot write '{path}': {error.strerror}") from None


@refusing_depth()
def _text(unit: Records, options: Namespace) -> str:
    if options.action == _JSON:
        from ..tablegen.dump import dump_json

        return dump_json(unit)
    if options.action in (_DIALECT_DOC, _OP_DOC, _PASS_DOC):
        return _page(unit, options)
    from ..emit.mlir import package

    model, name = read_model([unit]), options.bind_dialect
    is_extension = bool(options.dialect_extension)
    if options.action == _OPS:
        return package.ops_text(model, name, is_extension)
    # With no dialect in the input, as in a file of enums alone, there is none to mistake.
    if name and model.dialects:
        model.select([name])
    dialects = [name] if name else _own_dialects(model, unit)
    return package.enums_text(model, dialects, is_extension)


def _page(unit: Records, options: Namespace) -> str:
    from ..emit.markdown.pages import Pages
    from ..emit.xdsl.package.constructors import constructors

    model = read_model([unit])
    if options.action == _PASS_DOC:
        return marked(Pages(model, (), {}).passes(model.passes, has_title=False), ".md")
    names = [options.dialect] if options.dialect else _own_dialects(model, unit)
    if not names:
        raise TdgenError("the input defines no dialect")
    dialect = max(model.select(names), key=lambda each: len(each.ops))
    pages = Pages(model, [dialect], constructors(model, Options((dialect.name,))))
    is_whole = options.action == _DIALECT_DOC
    return marked(pages.dialect(dialect) if is_whole else pages.ops(dialect.ops), ".md")


def _own_dialects(model: Model, unit: Records) -> list[str]:
    """The dialects that a root is about, even one that only includes other files.

    What a file needs is included before it, so the last file to define anything decides.
    """
    by_file: dict[str, list[str]] = {}
    for dialect in model.dialects:
        for members in ((dialect,), dialect.ops, dialect.attrs, dialect.enums):
            for member in members:
                path = member.origin.location.source.path
                by_file.setdefault(path, []).append(dialect.name)
    paths = (record.location.source.path for record in reversed(unit.defs.values()))
    return next((by_file[path] for path in paths if path in by_file), [])
