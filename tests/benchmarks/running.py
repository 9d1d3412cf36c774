"""The speed of the generated code, on programs that others wrote."""

import json
import random
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

from tests.benchmarks import programs
from tests.benchmarks.measure import MANY_RUNS, Workspace, in_turns, once
from tests.benchmarks.table import Result
from tests.conformance.corpus import ROOTS
from tests.conformance.projects import PROJECTS

CORE = "func arith math scf memref cf tensor vector affine linalg".split()
WORKLOAD = Path(__file__).with_name("workload.py")
OWN = "xDSL's own dialects"
DENSE_BYTES = 50_000_000
OPT = ["mlir-opt-22", "--allow-unregistered-dialect"]
STEPS = ("Parse", "Verify", "Print", "Print new ops")


def _build(space, files, folders, *flags):
    space.time(space.build_command(files, folders, *flags))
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


def _timings(space, package, job, texts):
    return partial(_work, space, package, job, texts)


def _of(step, rounds):
    return [seconds[step] for seconds in rounds]


def _beside_unregistered(space, subject, printing, texts, peer_texts):
    # xDSL looks for symbols in every op that it does not know, and so refuses some calls.
    sides = in_turns(
        _timings(space, "out", "timings", texts),
        _timings(space, "xdsl", "unverified_timings", peer_texts),
    )
    for work, step in (("Parse", "Parse"), ("Print", printing)):
        times = (_of(step, rounds) for rounds in sides)
        yield Result(work, subject, "xDSL, unregistered", *times)


def _commands(space, *commands):
    trials = (partial(once, command, cwd=space.folder) for command in commands)
    return in_turns(*trials, runs=MANY_RUNS)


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
    times = _commands(space, command, [*OPT, *command[3:]])
    subject = f"50 MB, in {share:.1f} times that memory"
    return Result("Read and print dense constants", subject, "mlir-opt", *times)


def _start(space):
    path = space.folder / "small.mlir"
    path.write_text(
        "func.func @f(%m: memref<8xf32>, %i: index, %c: i1) {\n"
        "  %x = memref.load %m[%i] : memref<8xf32>\n"
        "  %y = arith.addf %x, %x : f32\n"
        "  scf.if %c { memref.store %y, %m[%i] : memref<8xf32> }\n"
        "  return\n}\n"
    )
    times = _commands(
        space,
        [sys.executable, "-m", "out", path],
        [Path(sys.executable).with_name("xdsl-opt"), path],
        [*OPT, path],
    )
    return Result("`python -m PACKAGE`", "A small file", "xdsl-opt", *times)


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
        plain, theirs, given = in_turns(
            _timings(space, "out", "timings", texts),
            _timings(space, "xdsl", "timings", texts),
            _timings(translated, "out", "timings", texts),
        )
        for name, ours in ((subject, plain), ("with `--cpp`", given)):
            for step in STEPS:
                yield Result(step, name, OWN, _of(step, ours), _of(step, theirs))
    yield _dense(space)
    yield _start(space)


def jax(space):
    """xDSL has no StableHLO, so it gets the generic form, whose ops it does not know."""
    _build_project(space, "stablehlo", ["func", "stablehlo", "chlo"])
    for subject, has_locations, printing in (
        ("JAX's programs", False, "Print"),
        ("with locations", True, "Print with locations"),
    ):
        texts = programs.jax_programs(has_locations)
        generic = _work(space, "out", "generic_forms", texts)
        # Nor does it read the end of a range.
        generic = [re.sub(r"(?<=\d) to \d*:\d+", "", text) for text in generic]
        yield from _beside_unregistered(space, subject, printing, texts, generic)


def tensorflow(space):
    _build_project(space, "tensorflow", ["func", "arith", "tf"])
    tests = _handled(space, "out", programs.tensorflow_tests())
    tests = _handled(space, "xdsl", tests, has_dialects=False)
    subject = f"{len(tests)} of TensorFlow's tests"
    texts = programs.joined(tests)
    yield from _beside_unregistered(space, subject, "Print", texts, texts)
