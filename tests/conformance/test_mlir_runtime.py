"""The `mlir` target's modules on a real MLIR: jaxlib's."""

import shutil
import subprocess
import sys
from pathlib import Path

import jaxlib
import pytest

import tdgen
from tdgen.driver.pipeline import load_model
from tests.conformance.bindings import (
    OURS,
    UPSTREAM,
    observe_every_op,
    run_program,
    write_modules,
)
from tests.conformance.corpus import MLIR_22, ROOTS
from tests.support import CASES


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    folder = tmp_path_factory.mktemp("core")
    return write_modules(OURS, folder / "ours"), write_modules(
        UPSTREAM, folder / "theirs"
    )


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    """A copy of jaxlib's stubs, with the modules of every case among its dialects."""
    top = tmp_path_factory.mktemp("cases")
    ignored = shutil.ignore_patterns("*.so", "*_gen.py", "__pycache__")
    shutil.copytree(
        Path(jaxlib.__path__[0], "mlir"), top / "jaxlib/mlir", ignore=ignored
    )
    folder = top / "jaxlib/mlir/dialects"
    for package in (folder, *folder.parents[:2]):
        (package / "__init__.py").touch()
    files = sorted(CASES.glob("*.td"))
    tdgen.build(files, include_dirs=[MLIR_22], target="mlir", output=folder)
    return folder


@pytest.mark.parametrize(
    ("program", "op"), [("core", "stablehlo.concatenate"), ("handwritten", "scf.if")]
)
def test_ops_print_as_through_upstreams_modules(core, program, op):
    ours, theirs = (run_program(folder, program)[0] for folder in core)
    assert op in ours
    assert ours == theirs


@pytest.mark.parametrize(
    "name", ["mlir_gpu", "mlir_memref", "circt_SeqOps", "llvm_TestOps"]
)
def test_every_op_and_accessor_behaves_as_upstreams(name, tmp_path):
    root = ROOTS[name]
    (dialect,) = load_model(root.files[-1:], root.include_dirs).select([root.dialect])
    ours, theirs = (
        observe_every_op(write_modules(tool, tmp_path / side, [name], ["op"]), dialect)
        for side, tool in (("ours", OURS), ("theirs", UPSTREAM))
    )
    assert ours and all(isinstance(seen, dict) for seen in ours.values())
    # Upstream fails on an omitted optional result with segment sizes.
    working = {op: seen for op, seen in theirs.items() if "result segments" not in seen}
    assert {op: ours[op] for op in working} == working


def test_a_native_property_is_set(tmp_path):
    folder = write_modules(OURS, tmp_path / "ours", ["mlir_arith", "mlir_llvm"])
    text, _ = run_program(folder, "properties")
    assert text.split("\n")[2:4] == [
        "  %0 = llvm.add %c1_i32, %c1_i32 : i32",
        "  %1 = llvm.add %c1_i32, %c1_i32 overflow<nuw> : i32",
    ]
    assert "llvm.getelementptr nuw %3[3] : (!llvm.ptr) -> !llvm.ptr, i32" in text


def test_the_cases_run(cases):
    program = Path(__file__).with_name("jaxlib_cases.py")
    subprocess.run([sys.executable, "-W", "error", program, cases], check=True)


def test_mypy_takes_the_modules_with_jaxlibs_stubs(cases):
    modules = sorted(cases.glob("*_gen.py"))
    command = [sys.executable, "-m", "mypy", "--strict", *modules]
    result = subprocess.run(
        command, cwd=cases.parents[2], capture_output=True, text=True
    )
    assert f" {len(modules)} source files" in result.stdout, result.stdout
    # jaxlib's own files have errors.
    assert [line for line in result.stdout.split("\n") if "_gen.py:" in line] == []


SAME_NAMES = """
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
def D : Dialect {{ let name = "{0}"; }}
let cppNamespace = "{0}" in {{
  def Level : I{1}EnumAttr<"Level", "", [I{1}EnumAttrCase<"Low", 1>]>;
  def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"On", 0, "on">]>;
}}
def ModeAttr : EnumAttr<D, Mode, "mode">;
def RunOp : Op<D, "run"> {{ let arguments = (ins Level:$level, ModeAttr:$mode); }}
"""
USE_BOTH = """
import sys
from jaxlib.mlir import dialects, ir
dialects.__path__ = [sys.argv[1], *dialects.__path__]
from jaxlib.mlir.dialects import _oven_enum_gen, _oven_ops_gen, _pump_enum_gen, _pump_ops_gen
with ir.Context() as context, ir.Location.unknown():
    context.allow_unregistered_dialects = True
    for ops in (_oven_ops_gen, _pump_ops_gen):
        op = ops.RunOp(1, "on")
        print(op.level, op.mode)
"""


@pytest.mark.parametrize("builds", [[["oven", "pump"]], [["oven"], ["pump"]]])
def test_two_dialects_keep_their_own_enums_of_one_name(tmp_path, builds):
    for name, width in {"oven": 32, "pump": 64}.items():
        (tmp_path / f"{name}.td").write_text(SAME_NAMES.format(name, width))
    for names in builds:
        files = [tmp_path / f"{name}.td" for name in names]
        tdgen.build(files, target="mlir", output=tmp_path / "out")
    command = [sys.executable, "-c", USE_BOTH, tmp_path / "out"]
    assert subprocess.check_output(command, text=True).splitlines() == [
        "1 : i32 #oven<mode on>",
        "1 : i64 #pump<mode on>",
    ]
