"""The speed of the generated code, on programs that others wrote."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

from tests.benchmarks import programs
from tests.benchmarks.measure import Workspace, best, row
from tests.conformance.corpus import ROOTS
from tests.conformance.projects import PROJECTS

CORE = "func arith math scf memref cf tensor vector affine linalg".split()
WORKLOAD = Path(__file__).with_name("workload.py")
OWN = "xDSL's own dialects"
DENSE_BYTES = 50_000_000
OPT = ["mlir-opt-22", "--allow-unregistered-dialect"]
STEPS = ("Parse", "Verify", "Print")


def _build(space, files, folders, *flags):
    space.time(space.build_command(files, folders, *flags), runs=1)
    subprocess.run([sys.executable, "-m", "compileall", "-q", space.output], check=True)


def _build_project(space, name, dialects):
    project = PROJECTS[name]
    files = [file for dialect in dialects for file in project.roots[dialect]]
    folders = [*project.include_dirs, *(file.parent for file in files)]
    _build(space, files, folders, "--cpp", project.folder)


def _work(space, package, job, texts):
    (listing := space.folder / "texts.json").write_text(json.dumps(texts))
    command = [sys.executable, "-c", WORKLOAD.read_text(), package, job, listing]
    return json.loads(subprocess.check_output(command, cwd=space.folder))


def _handled(space, package, texts, has_dialects=True):
    """Those that it reads, verifies and prints."""
    counts = _work(space, package, "unregistered_ops", texts)
    pairs = zip(texts, counts, strict=True)
    return [t for t, n in pairs if (n == 0 if has_dialects else n is not None)]


def _rows(space, subject, steps, texts, peer, theirs):
    ours = _work(space, "out", "timings", texts)
    for step in steps:
        row(f"{step}: {subject}", ours[step], peer, theirs[step])


def _beside_unregistered(space, subject, steps, texts, peer_texts):
    # xDSL looks for symbols in every op that it does not know, and so refuses some calls.
    theirs = _work(space, "xdsl", "unverified_timings", peer_texts)
    _rows(space, subject, steps, texts, "xDSL, unregistered", theirs)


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
    roots = [ROOTS[f"mlir_{name}"] for name in CORE]
    files = [file for root in roots for file in root.files]
    _build(space, files, [folder for root in roots for folder in root.include_dirs])
    translated = Workspace(space.folder / "translated")
    translated.folder.mkdir()
    _build_project(translated, "mlir", CORE)
    tests = _handled(space, "out", programs.mlir_tests())
    tests = _handled(space, "xdsl", _handled(translated, "out", tests))
    for subject, texts in {
        f"{len(tests)} of MLIR's tests": programs.joined(tests),
        f"{programs.FUNCTION_COUNT} small functions": programs.small_functions(),
    }.items():
        theirs = _work(space, "xdsl", "timings", texts)
        steps = [*STEPS, "Print new ops"]
        _rows(space, subject, [*steps, "Print before verifying"], texts, OWN, theirs)
        whole = _work(space, "out", "whole_time", texts)
        row(
            f"`parse` and `to_text`: {subject}", whole, OWN, sum(map(theirs.get, STEPS))
        )
        _rows(translated, "the same, with `--cpp`", steps, texts, OWN, theirs)
    _dense(space)
    _start(space)


def jax(space):
    """xDSL has no StableHLO, so it gets the generic form, whose ops it does not know."""
    _build_project(space, "stablehlo", ["func", "stablehlo", "chlo"])
    for subject, has_locations, steps in (
        ("JAX's programs", False, ["Parse", "Print"]),
        ("JAX's programs that have locations", True, ["Parse", "Print with locations"]),
    ):
        texts = programs.jax_programs(has_locations)
        generic = _work(space, "out", "generic_forms", texts)
        # Nor does it read the end of a range.
        generic = [re.sub(r"(?<=\d) to \d*:\d+", "", text) for text in generic]
        _beside_unregistered(space, subject, steps, texts, generic)


def tensorflow(space):
    _build_project(space, "tensorflow", ["func", "arith", "tf"])
    tests = _handled(space, "out", programs.tensorflow_tests())
    tests = _handled(space, "xdsl", tests, has_dialects=False)
    subject = f"{len(tests)} of TensorFlow's tests"
    texts = programs.joined(tests)
    _beside_unregistered(space, subject, ["Parse", "Print"], texts, texts)
