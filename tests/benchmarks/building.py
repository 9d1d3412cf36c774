"""The speed of `tdgen build` on whole projects, and of the modules of `--target mlir`."""

import itertools
import shlex
import shutil
import sys
from functools import partial

from tests.benchmarks.measure import FEW_RUNS, MANY_RUNS, in_turns, once
from tests.benchmarks.table import Result
from tests.conformance.bindings import OURS, UPSTREAM, run_program, write_modules
from tests.conformance.corpus import INPUTS, MLIR_ROOTS, PROJECT_ROOTS, ROOTS, SOURCES

PEER = "mlir-tblgen \\| black"
WITHOUT = "Ours without"

CATALYST, CIRCT = (
    [root for root in PROJECT_ROOTS if root.id.startswith(f"{name}_")]
    for name in ("catalyst", "circt")
)
TF = [ROOTS["tensorflow_2025_tf_ops"]]
# Each with its number of rounds.
PROJECTS = {
    "arith": ([ROOTS["mlir_arith"]], MANY_RUNS),
    "spirv": ([ROOTS["mlir_spirv"]], FEW_RUNS),
    "tf": (TF, FEW_RUNS),
    "Catalyst": (CATALYST, FEW_RUNS),
    "CIRCT": (CIRCT, FEW_RUNS),
    "all of MLIR 22": (MLIR_ROOTS, FEW_RUNS),
}
# Where each has its C++.
CPP = {
    "arith": "llvm/mlir",
    "spirv": "llvm/mlir",
    "Catalyst": "catalyst/mlir",
    "CIRCT": "circt",
}


def _build(space, roots, *flags, moved=lambda path: path):
    files = [moved(file) for root in roots for file in root.files]
    folders = [moved(folder) for root in roots for folder in root.include_dirs]
    return space.build_command(files, folders, *flags)


def _tblgen_commands(roots):
    for root in roots:
        flags = ["-gen-python-op-bindings", f"-bind-dialect={root.dialect}"]
        flags += [f"-I{folder}" for folder in root.include_dirs]
        yield from ([*UPSTREAM, *flags, str(file)] for file in root.files)


def _alone(roots):
    return sum(map(once, _tblgen_commands(roots)))


def _through_black(roots):
    black = f"{shlex.quote(sys.executable)} -m black --fast -q -"
    lines = (f"{shlex.join(command)} | {black}" for command in _tblgen_commands(roots))
    return sum(once(["bash", "-o", "pipefail", "-c", line]) for line in lines)


def cold(space):
    for name, (roots, runs) in PROJECTS.items():
        times = in_turns(
            partial(space.time_cold, _build(space, roots)),
            partial(_through_black, roots),
            partial(_alone, roots),
            runs=runs,
        )
        if (count := sum(len(root.files) for root in roots)) > 1:
            yield Result("Cold build, many roots", f"{name} ({count})", PEER, *times)
        else:
            yield Result("Cold build, one dialect", name, PEER, *times)


def rebuilds(space):
    """Each edit is the first since a cold build."""
    original, copy = INPUTS / "circt", space.folder / "circt"
    shutil.copytree(original, copy, copy_function=shutil.copyfile)
    edited = copy / "include/circt/Dialect/Comb/Combinational.td"
    before, op, after = edited.read_text().partition('def MuxOp : CombOp<"mux')
    assert op
    numbers = itertools.count()

    def after_edit(command):
        edited.write_text(f"{before}{op}{next(numbers)}{after}")
        return space.time(command)

    def moved(path):
        is_own = path.is_relative_to(original)
        return copy / path.relative_to(original) if is_own else path

    plain = _build(space, CIRCT, moved=moved)
    given = [*plain, "--cpp", SOURCES / CPP["CIRCT"]]
    first, second, idle, alone, _, second_given = in_turns(
        partial(space.time_cold, plain),
        partial(after_edit, plain),
        partial(space.time, plain),
        partial(_alone, CIRCT),
        partial(space.time_cold, given),
        partial(after_edit, given),
    )
    yield Result("One op edited", "CIRCT", "Our cold build", second, first)
    yield Result("Nothing changed", "CIRCT", "mlir-tblgen alone", idle, alone)
    yield Result("One op edited, `--cpp`", "CIRCT", WITHOUT, second_given, second)


def with_cpp(space):
    for name, folder in CPP.items():
        plain = _build(space, PROJECTS[name][0])
        given = [*plain, "--cpp", SOURCES / folder]
        times = in_turns(*(partial(space.time_cold, each) for each in (given, plain)))
        yield Result("Cold build, `--cpp`", name, WITHOUT, *times)


def bindings(space):
    def constructing(name, tool):
        folder = write_modules(tool, space.folder / name)
        return lambda: run_program(folder, "core", "5000")[1]

    sides = constructing("ours", OURS), constructing("theirs", UPSTREAM)
    work, subject = "Construct ops, `--target mlir`", "100,000 on jaxlib"
    times = in_turns(*sides, runs=MANY_RUNS)
    yield Result(work, subject, "mlir-tblgen's modules", *times)
