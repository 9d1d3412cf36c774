"""Every real dialect builds, loads whole, and passes black, ruff and the type checkers."""

import shutil
import subprocess
import sys

import pytest
from xdsl.context import Context

from tdgen.emit.xdsl.package.runtime_files import RUNTIME
from tdgen.emit.xdsl.uses.shared_runtime import SharedRuntime, module_of
from tests.conformance.corpus import MLIR_ROOTS, PROJECT_ROOTS, built
from tests.support import REPOSITORY


def run(*command, cwd):
    result = subprocess.run(
        [sys.executable, "-m", *command], cwd=cwd, capture_output=True, text=True
    )
    assert result.returncode == 0, (result.stdout + result.stderr)[-30000:]


@pytest.mark.parametrize(
    "root", [*PROJECT_ROOTS, *MLIR_ROOTS], ids=lambda root: root.id
)
def test_a_root_builds_and_loads_with_every_op(root):
    package, context = built(root), Context()
    package.register(context)
    for name in package.DIALECTS:
        context.load_registered_dialect(name)
    ops = [op for op in context.loaded_ops if op.get_irdl_definition().name == op.name]
    # A native supplies the ops that ODS lacks.
    ops = [op for op in ops if "._runtime." not in op.__module__]
    own = [op for op in ops if op.dialect_name() == root.dialect]
    # roots.tsv counts the ops of included dialects too.
    assert root.op_count in (len(own), len(ops))
    assert not any("anonymous_" in text for text in package.output.files.values())


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """A folder with every package, and the distinct files among them.

    The packages share one runtime, as with `--uses`, so that mypy reads it once.
    """
    folder, distinct = tmp_path_factory.mktemp("outputs"), {}
    shutil.copytree(RUNTIME, folder / "common/_runtime")
    (folder / "common/__init__.py").touch()
    copied = (
        path.relative_to(folder / "common") for path in folder.rglob("_runtime/**/*.py")
    )
    homes = {module_of(path.as_posix()): "common" for path in copied}
    for root in (*PROJECT_ROOTS, *MLIR_ROOTS):
        for name, text in SharedRuntime(homes, built(root).output.files).files.items():
            path = folder / root.id / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
            distinct.setdefault(text, path)
    return folder, [path for path in distinct.values() if path.suffix == ".py"]


def test_black_changes_nothing(outputs):
    run("black", "--diff", "--check", "--fast", "-q", *outputs[1], cwd=outputs[0])


def test_ruff_finds_no_unused_or_undefined_name(outputs):
    run(
        "ruff",
        "check",
        "--select=F",
        "--output-format=concise",
        *outputs[1],
        cwd=outputs[0],
    )


def test_mypy_is_clean(outputs):
    run("mypy", "--strict", "--cache-dir=/dev/null", ".", cwd=outputs[0])


def test_pyright_is_clean_on_the_committed_output():
    run("pyright", "--pythonpath", sys.executable, "generated", cwd=REPOSITORY)
