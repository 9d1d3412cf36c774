"""A pytest plugin that fails the run unless the code of every shipped native has run.

`make conformance` loads it. Each function in `runtime/dialects` then notes its calls.
"""

import ast
from importlib.machinery import SourceFileLoader

import pytest

from tdgen.emit.natives import shipped

_FOLDER = "runtime.dialects."
RAN = set()
_get_code = SourceFileLoader.get_code


def _functions(tree, module):
    """Each function, with the name of the top-level definition that holds it."""
    for definition in tree.body:
        for node in ast.walk(definition):
            if isinstance(node, ast.FunctionDef):
                yield node, f"{module.partition(_FOLDER)[2]}.{definition.name}"


def _noting_code(loader, name):
    if _FOLDER not in name or name.startswith("tests."):
        return _get_code(loader, name)
    tree = ast.parse(loader.get_source(name))
    for function, key in list(_functions(tree, name)):
        note = f"__import__('sys').modules[{__name__!r}].RAN.add({key!r})"
        function.body[:0] = ast.parse(note).body
    return compile(tree, loader.path, "exec")


def with_code():
    """The natives that have any. Others only name a class or a base class."""
    symbols = {native.symbol for native in shipped.natives() if native.symbol}
    bound = {f"{s.module.partition(_FOLDER)[2]}.{s.name}" for s in symbols}
    for module in {symbol.module for symbol in symbols}:
        path = shipped.FOLDER.joinpath(*module.partition(_FOLDER)[2].split("."))
        tree = ast.parse(path.with_suffix(".py").read_text(encoding="utf-8"))
        yield from bound.intersection(key for _, key in _functions(tree, module))


def pytest_configure():
    SourceFileLoader.get_code = _noting_code


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    RAN.update(node.workeroutput["natives"])


def pytest_sessionfinish(session):
    if hasattr(session.config, "workeroutput"):
        session.config.workeroutput["natives"] = sorted(RAN)
    elif idle := sorted(set(with_code()) - RAN):
        print(f"\nNo test ran these shipped natives: {' '.join(idle)}")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
