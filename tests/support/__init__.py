"""Builds packages from `.td` text, imports them, and runs IR through them."""

import importlib.util
import itertools
import py_compile
import sys
from io import StringIO
from pathlib import Path

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.ir import Block
from xdsl.parser import Parser
from xdsl.printer import Printer

from tdgen.driver.pipeline import generate_files
from tdgen.emit.output import Options
from tdgen.support.stack import with_room

REPOSITORY = Path(__file__).parents[2]
CASES = REPOSITORY / "tests" / "cases"

PRELUDE = """
include "mlir/IR/OpBase.td"
def Demo_Dialect : Dialect { let name = "demo"; let cppNamespace = "::demo"; }
class Demo_Op<string mnemonic, list<Trait> traits = []> : Op<Demo_Dialect, mnemonic, traits>;
"""

_serial = itertools.count()
# By its text, since compiling each copy of the runtime would take most of a test's time.
_bytecode = {}
_BY_CONTENT = py_compile.PycInvalidationMode.CHECKED_HASH


def write_package(folder, files, include_dirs=(), **options):
    """Generate `folder` from root `files`, and return the `Output`."""
    inputs = list(files), list(include_dirs), Options(**options)
    output = with_room(lambda: generate_files(*inputs))
    for name, text in output.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return output


def import_package(folder):
    """Import a generated package under a fresh name."""
    for path in folder.glob("_runtime/**/*.py"):
        cached = Path(importlib.util.cache_from_source(path))
        cached.parent.mkdir(exist_ok=True)
        if (text := path.read_bytes()) not in _bytecode:
            py_compile.compile(path, cached, invalidation_mode=_BY_CONTENT)
            _bytecode[text] = cached.read_bytes()
        cached.write_bytes(_bytecode[text])
    name = f"package_{next(_serial)}"
    spec = importlib.util.spec_from_file_location(name, folder / "__init__.py")
    package = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
    for subpackage in package.DIALECTS.values():
        importlib.import_module(f"{name}.{subpackage}")
    return package


def context_for(package, allow_unregistered=False):
    """A context with xDSL's dialects, and the package's ahead of them."""
    context = Context(allow_unregistered=allow_unregistered)
    for name, factory in get_all_dialects().items():
        context.register_dialect(name, factory)
    package.register(context)
    return context


def parse(package, text, allow_unregistered=False):
    return Parser(context_for(package, allow_unregistered), text).parse_module()


def printed(op, generic=False):
    stream = StringIO()
    Printer(stream, print_generic_format=generic).print_op(op)
    return stream.getvalue()


def values(*types):
    """An SSA value of each type."""
    return Block(arg_types=types).args


def calls_made(work):
    """A measure of work that does not depend on the machine."""
    count = 0

    def note(frame, event, argument):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        work()
    finally:
        sys.setprofile(None)
    return count
