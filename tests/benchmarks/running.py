"""The speed of the generated code, on programs that others wrote."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.measure import best, row
from tests.conformance.corpus import INPUTS, ROOTS, SOURCES
from tests.conformance.mlir_opt import mlir_opt

CORE = "func arith math scf memref cf tensor vector affine linalg".split()
FOLDERS = "Affine Arith ControlFlow Func Linalg Math MemRef SCF Tensor Vector".split()
WORKLOAD = Path(__file__).with_name("workload.py")
JAX_COPIES = 10
DENSE_BYTES = 50_000_000
OPT = ["mlir-opt-22", "--allow-unregistered-dialect"]


def _build(space, names):
    roots = [ROOTS[name] for name in names]
    files = [file for root in roots for file in root.files]
    folders = [folder for root in roots for folder in root.include_dirs]
    space.time(space.build_command(files, folders), runs=1)
    subprocess.run([sys.executable, "-m", "compileall", "-q", space.output], check=True)


def _work(space, *arguments):
    command = [sys.executable, "-c", WORKLOAD.read_text(), *arguments]
    return json.loads(subprocess.check_output(command, cwd=space.folder))


def _joined(space, name, texts):
    """One module of those that both sides read, verify and print."""
    listing = space.folder / "pieces.json"
    listing.write_text(json.dumps(texts))
    verdicts = [_work(space, side, "--pieces", listing) for side in ("xdsl", "out")]
    kept = [text for text, *takes in zip(texts, *verdicts, strict=True) if all(takes)]
    path = space.folder / f"{name}.mlir"
    path.write_text("".join(f"module {{\n{text}}}\n" for text in kept))
    return path, len(kept)


def _mlir_tests():
    """As mlir-opt prints them, so with no comments."""
    tests = SOURCES / "llvm/mlir/test/Dialect"
    files = sorted(file for name in FOLDERS for file in (tests / name).rglob("*.mlir"))
    pieces = [piece for file in files for piece in file.read_text().split("// -----")]
    pieces = [
        p for p in pieces if not re.search(r"transform\.|test\.|\"\w+\.\w+\"\(", p)
    ]
    return [verdict.output for verdict in mlir_opt(pieces) if verdict.output]


def _jax_programs(space):
    """xDSL has no StableHLO, so they are generic, and it takes the ops as unregistered."""
    command = [sys.executable, "-m", "out", OPT[1], "--print-op-generic"]
    return [
        subprocess.check_output([*command, file], cwd=space.folder, text=True)
        for file in sorted((INPUTS / "jax").glob("*.mlir"))
        if "locations" not in file.name
    ]


def _compare(space, path, subject, steps):
    ours, theirs = (_work(space, side, path, *steps) for side in ("out", "xdsl"))
    for step in steps:
        row(f"{step} {subject}", ours[step], "xDSL's own dialects", theirs[step])


def _dense(space):
    path, data = space.folder / "dense.mlir", random.Random(0).randbytes(
        DENSE_BYTES // 2
    )
    type = f"tensor<{len(data) // 4}xf32>"
    path.write_text(f'%c = arith.constant dense<"0x{data.hex()}"> : {type}\n')
    # A child's peak memory starts at that of its parent, so a small one stands between.
    peak = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-m", "out", path, "-o", space.folder / "dense.out"]
    used = subprocess.check_output(
        [sys.executable, "-c", peak, *command], cwd=space.folder
    )
    share = int(used) * 1024 / DENSE_BYTES
    ours = best(command, cwd=space.folder, runs=3)
    theirs = best([*OPT, *command[3:]], runs=3)
    work = f"Read and print 50 MB of dense constants, in {share:.1f}x that memory"
    row(work, ours, "mlir-opt", theirs)


def _start(space):
    path = space.folder / "small.mlir"
    path.write_text(
        "func.func @f(%m: memref<8xf32>, %i: index, %c: i1) {\n"
        "  %x = memref.load %m[%i] : memref<8xf32>\n"
        "  %y = arith.addf %x, %x : f32\n"
        "  scf.if %c { memref.store %y, %m[%i] : memref<8xf32> }\n"
        "  return\n}\n"
    )
    ours = best([sys.executable, "-m", "out", path], cwd=space.folder)
    theirs = best([Path(sys.executable).with_name("xdsl-opt"), path])
    limit = best([*OPT, path])
    row("`python -m PACKAGE` on a small file", ours, "xdsl-opt", theirs, limit)


def generated_code(space):
    _build(space, [f"mlir_{name}" for name in CORE])
    path, count = _joined(space, "tests", _mlir_tests())
    _compare(space, path, f"{count} of MLIR's tests", ("Parse", "Print", "Verify"))
    _dense(space)
    _start(space)
    _build(space, ["mlir_func", "stablehlo_StablehloOps", "stablehlo_ChloOps"])
    path = space.folder / "jax.mlir"
    programs = _jax_programs(space)
    path.write_text("".join(f"module {{\n{p}}}\n" for p in programs) * JAX_COPIES)
    _compare(space, path, "JAX's programs in generic form", ("Parse",))
