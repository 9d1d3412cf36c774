"""How the copies of the runtime share xDSL, and that only compat/ looks inside it."""

import ast
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import xdsl
from xdsl.context import Context

import tdgen
from generated._runtime.compat import mends
from generated._runtime.compat.contexts import one_per_thread
from tests.support import REPOSITORY

RUNTIME = REPOSITORY / "tdgen" / "runtime"
XDSL_CORE = "context.py printer.py ir/core.py dialects/builtin.py utils/base_printer.py"


def python(folder, program):
    command = [sys.executable, "-c", program]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    """The packages `old` and `new`, whose runtime is of a later release."""
    folder = tmp_path_factory.mktemp("copies")
    for name in ("old", "new"):
        shutil.copytree(REPOSITORY / "generated", folder / name)
    path = folder / "new/_runtime/compat/mends.py"
    path.write_text(path.read_text().replace("RELEASE = (", "RELEASE = (99, "))
    return folder


def test_the_runtime_knows_its_release():
    assert tuple(map(int, tdgen.__version__.split("."))) == mends.RELEASE


@pytest.mark.parametrize("order", ["old, new", "new, old"])
def test_the_newest_mends_apply_and_classes_are_shared(copies, order):
    result = python(
        copies,
        f"""
from xdsl.context import Context
from xdsl.parser import Parser
early = Parser(Context(), "distinct[0]<>")
import {order}
from old._runtime.compat.builtin.attributes import DistinctAttr
value = early.parse_attribute()
print(Parser.parse_module.__module__[:3], type(value) is DistinctAttr, value)
""",
    )
    assert result.stdout == "new True distinct[0]<>\n", result.stderr


def test_another_xdsl_is_refused_by_name(copies):
    result = python(copies, "import xdsl; xdsl.__version__ = '0.750.1'; import old")
    assert "ImportError: 'old' needs xDSL 0.75, but found 0.750.1" in result.stderr


def private_names(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    for node in ast.walk(tree):
        name = getattr(node, "attr", None) or getattr(node, "name", None)
        if isinstance(name, str) and name.startswith("_") and not name.endswith("__"):
            yield name, node


def test_only_compat_uses_the_private_names_of_xdsl():
    core = Path(xdsl.__file__).parent
    sources = [*(core / name for name in XDSL_CORE.split()), *core.glob("parser/*.py")]
    private = {name for path in sources for name, _ in private_names(path)}
    uses = [
        f"{path.relative_to(RUNTIME)}: {name}"
        for path in RUNTIME.rglob("*.py")
        if "compat" not in path.parts
        for name, node in private_names(path)
        if name in private
        # A class of ours may have a member of the same name.
        and isinstance(node, ast.Attribute | ast.alias)
        and ast.unparse(getattr(node, "value", node)) not in ("self", "cls", "view")
    ]
    assert uses == []


def test_each_thread_has_a_context_of_its_own():
    context_of = one_per_thread(lambda name: Context())
    with ThreadPoolExecutor() as pool:
        other = pool.submit(context_of, "a").result()
    assert context_of("a") is context_of("a") is not other
