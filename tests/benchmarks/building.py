"""The speed of `tdgen build` on whole projects, and of the modules of `--target mlir`."""

import itertools
import shlex
import shutil
import sys

from tests.benchmarks.measure import RUNS, best, row
from tests.conformance.bindings import OURS, UPSTREAM, run_program, write_modules
from tests.conformance.corpus import INPUTS, MLIR_ROOTS, PROJECT_ROOTS, ROOTS, SOURCES

PEER = "mlir-tblgen \\| black"
# What takes under a second is too noisy to run once.
SHORT_RUNS = max(RUNS, 5)

CATALYST, CIRCT = (
    [root for root in PROJECT_ROOTS if root.id.startswith(f"{name}_")]
    for name in ("catalyst", "circt")
)
TF = [ROOTS["tensorflow_2025_tf_ops"]]
# Each with the number of times to run the peer.
PROJECTS = {
    "arith": ([ROOTS["mlir_arith"]], SHORT_RUNS),
    "spirv": ([ROOTS["mlir_spirv"]], 1),
    "tf": (TF, 1),
    "Catalyst": (CATALYST, 1),
    "CIRCT": (CIRCT, 1),
    "all of MLIR 22": (MLIR_ROOTS, 1),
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
    return sum(best(command, runs=3) for command in _tblgen_commands(roots))


def _through_black(roots, runs):
    black = f"{shlex.quote(sys.executable)} -m black --fast -q -"
    lines = (f"{shlex.join(command)} | {black}" for command in _tblgen_commands(roots))
    shell = ["bash", "-o", "pipefail", "-c"]
    return sum(best([*shell, line], runs=runs) for line in lines)


def cold(space):
    for name, (roots, peer_runs) in PROJECTS.items():
        ours = space.time(_build(space, roots), space.clear, max(RUNS, peer_runs))
        count = sum(len(root.files) for root in roots)
        size = f" ({count} roots)" * (count > 1)
        theirs = _through_black(roots, peer_runs)
        row(f"Cold build, {name}{size}", ours, PEER, theirs, _alone(roots))


def rebuilds(space):
    """Cold and edited builds take turns, so each edit is the first since a cold build."""
    original, copy = INPUTS / "circt", space.folder / "circt"
    shutil.copytree(original, copy, copy_function=shutil.copyfile)
    edited = copy / "include/circt/Dialect/Comb/Combinational.td"
    before, op, after = edited.read_text().partition('def MuxOp : CombOp<"mux')
    assert op
    numbers = itertools.count()

    def edit():
        edited.write_text(f"{before}{op}{next(numbers)}{after}")

    def moved(path):
        is_own = path.is_relative_to(original)
        return copy / path.relative_to(original) if is_own else path

    def cold_and_edited(command):
        pairs = [
            [space.time(command, step, runs=1) for step in (space.clear, edit)]
            for _ in range(max(RUNS, 2))
        ]
        return map(min, zip(*pairs, strict=True))

    command = _build(space, CIRCT, moved=moved)
    first, second = cold_and_edited(command)
    row("One op edited, CIRCT", second, "our cold build", first)
    idle = space.time(command, runs=SHORT_RUNS)
    row("Nothing changed, CIRCT", idle, "mlir-tblgen alone", _alone(CIRCT))
    _, given = cold_and_edited([*command, "--cpp", SOURCES / CPP["CIRCT"]])
    row("One op edited with `--cpp`, CIRCT", given, "ours without", second)


def with_cpp(space):
    for name, folder in CPP.items():
        without, given = (
            space.time(_build(space, PROJECTS[name][0], *flags), space.clear)
            for flags in ([], ["--cpp", SOURCES / folder])
        )
        row(f"Cold build with `--cpp`, {name}", given, "ours without", without)


def bindings(space):
    folders = [
        write_modules(tool, space.folder / name)
        for name, tool in (("ours", OURS), ("theirs", UPSTREAM))
    ]
    pairs = [
        [run_program(folder, "core", "5000")[1] for folder in folders]
        for _ in range(SHORT_RUNS)
    ]
    ours, theirs = map(min, zip(*pairs, strict=True))
    work = "Construct 100,000 ops on jaxlib, `--target mlir`"
    row(work, ours, "mlir-tblgen's modules", theirs)
