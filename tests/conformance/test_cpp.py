"""Five projects, built from their own `.td` files and C++, on their own IR tests.

docs/conformance.md has the figures. `python -m tests.conformance.survey` ranks the causes.
"""

import inspect
import json
import subprocess
import sys
from collections import Counter
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from tests.conformance.known import assert_known
from tests.conformance.pieces import Outcome, agreed, confirmed, judge, pieces_of
from tests.conformance.projects import PROJECTS
from tests.conformance.test_every_root import run as tool
from tests.conformance.transformed import pass_faults
from tests.support import import_package

# The project, and whether the shipped dialect natives are on.
BUILDS = {
    "mlir": ("mlir", True),
    "circt": ("circt", True),
    "stablehlo": ("stablehlo", True),
    "catalyst": ("catalyst", True),
    "tensorflow": ("tensorflow", True),
    "mlir-alone": ("mlir", False),
}


@cache
def pieces(name):
    """Each with its generic form, where mlir-opt can tell."""
    found = list(pieces_of(PROJECTS[name]))
    return agreed(found) if name == "mlir" else dict.fromkeys(found)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    @cache
    def package_and_results(build):
        name, has_natives = BUILDS[build]
        folder = tmp_path_factory.mktemp(name) / "out"
        output = PROJECTS[name].build(folder, has_shipped_natives=has_natives)
        if not has_natives:
            copied = {path.name for path in folder.glob("_runtime/dialects/*/")}
            assert copied - {"__init__.py"} == {"builtin"}
        package = import_package(folder)
        within = [piece for piece in pieces(name) if piece.is_within(output.dialects)]
        results = {piece: judge(package, piece) for piece in within}
        return package, confirmed(results, pieces(name)) if name == "mlir" else results

    return package_and_results


def assert_known_outcomes(name, results):
    """A piece's outcome is part of its name, so a refusal never passes for another failure."""
    print(name, len(results), dict(Counter(str(r.outcome) for r in results.values())))
    failures = [
        f"{piece.name} {result.outcome}"
        for piece, result in results.items()
        if result.outcome is not Outcome.RIGHT
    ]
    assert_known(name, failures)


@pytest.mark.parametrize("kind", ["valid", "invalid"])
@pytest.mark.parametrize("build", BUILDS)
def test_valid_pieces_read_back_and_invalid_ones_are_refused(run, build, kind):
    _, results = run(build)
    chosen = {p: r for p, r in results.items() if bool(p.errors) == (kind == "invalid")}
    assert_known_outcomes(f"cpp-{build}-{kind}", chosen)


@pytest.mark.parametrize("build", PROJECTS)
def test_valid_pieces_still_verify_after_a_pass(run, build):
    package, results = run(build)
    valid = [piece for piece, result in results.items() if result.printed]
    faults = pass_faults(package, valid, has_peer=build == "mlir")
    print(build, len({piece for piece, _ in faults}), "of", len(valid), "have a fault")
    named = {f"{piece.name} {name}": why for (piece, name), why in faults.items()}
    assert_known(f"cpp-{build}-passes", named)


@pytest.mark.parametrize("build", PROJECTS)
def test_the_package_is_clean(run, build):
    folder = Path(run(build)[0].__file__).parent
    tool("mypy", "--strict", "--cache-dir=/dev/null", folder.name, cwd=folder.parent)
    tool("ruff", "check", "--select=F", "--output-format=concise", ".", cwd=folder)
    # Black is slow, and dialects share much of what they translate.
    distinct = {path.name: path for path in sorted(folder.rglob("_cpp/*.py"))}
    is_small = build in ("catalyst", "stablehlo")
    files = [folder] if is_small else distinct.values()
    tool("black", "--diff", "--check", "--fast", "-q", *files, cwd=folder.parent)


def test_stablehlo_prints_the_same_ir_to_jaxlib(run):
    _, results = run("stablehlo")
    printed = {piece: r.printed for piece, r in results.items() if r.printed}
    answers = subprocess.run(
        [sys.executable, Path(__file__).with_name("jaxlib_reader.py")],
        input=json.dumps([t for p, text in printed.items() for t in (p.text, text)]),
        capture_output=True,
        text=True,
        check=True,
    )
    forms = json.loads(answers.stdout)
    pairs = zip(printed, forms[::2], forms[1::2], strict=True)
    same = {piece.name: theirs == ours for piece, theirs, ours in pairs if theirs}
    print("jaxlib reads", len(same), "of", len(printed))
    assert_known("cpp-stablehlo-jaxlib", [name for name in same if not same[name]])


def test_stablehlo_constructors_infer_their_result_types(run):
    package, _ = run("stablehlo")
    classes = vars(import_module(f"{package.__name__}.stablehlo.ops")).values()
    ops = [
        op for op in classes if str(getattr(op, "name", "")).startswith("stablehlo.")
    ]
    needing = [
        op.name
        for op in ops
        for name, parameter in inspect.signature(op.__init__).parameters.items()
        if parameter.kind is parameter.KEYWORD_ONLY
        and name.endswith(("_type", "_types"))
        and parameter.default is not None
    ]
    print(len(ops) - len(set(needing)), "of", len(ops))
    assert_known("cpp-stablehlo-inference", needing)
