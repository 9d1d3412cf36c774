"""The patterns of TensorFlow, StableHLO and CIRCT run, and keep their tests' IR valid."""

import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from xdsl.utils.exceptions import DiagnosticException, ParseError

from tests.conformance.known import assert_known
from tests.conformance.projects import PROJECTS
from tests.conformance.rewriting import fired, functions_of, idle, patterns_of
from tests.support import import_package, write_package

_TF = "tensorflow/compiler/mlir"
SIMPLIFICATION = "StablehloAggressiveSimplificationPatterns"
# For each project: each root file of patterns, with the test whose inputs it rewrites.
SETS = {
    "tensorflow": {
        f"{_TF}/tensorflow/transforms/canonicalize.td": f"{_TF}/tensorflow/tests/canonicalize.mlir",
        f"{_TF}/tensorflow/transforms/lower_tf.td": f"{_TF}/tensorflow/tests/lower_tf.mlir",
        f"{_TF}/tfr/passes/decompose_patterns.td": f"{_TF}/tfr/tests/decompose.mlir",
    },
    "stablehlo": {
        f"stablehlo/transforms/optimization/{SIMPLIFICATION}.td": "stablehlo/tests/transforms/stablehlo_aggressive_simplification.mlir",
    },
    "circt": {
        "include/circt/Dialect/FIRRTL/FIRRTLCanonicalization.td": "test/Dialect/FIRRTL/canonicalization.mlir",
    },
}
_MODULE = re.compile(
    r"^firrtl\.module (?:private )?@(\w+)\s*\((.*?)\)\s*\{$(.*?)^\}", re.M | re.S
)
_CONSTANT = re.compile(
    r"firrtl\.constant (-?\d+)\s*: (!firrtl\.(?:const\.)?([us])int(?:<(\d+)>)?)"
)
DIALECTS = {
    "tensorflow": ["func"],
    "stablehlo": ["func", "chlo"],
    "circt": ["firrtl", "hw"],
}


@pytest.fixture(scope="module")
def package_of(tmp_path_factory):
    @cache
    def package_of(name):
        project, folder = PROJECTS[name], tmp_path_factory.mktemp(name)
        roots = [project.folder / root for root in SETS[name]]
        roots += (file for dialect in DIALECTS[name] for file in project.roots[dialect])
        includes = dict.fromkeys([*project.include_dirs, *(r.parent for r in roots)])
        output = write_package(folder, roots, includes, cpp=(project.folder,))
        package = import_package(folder)
        package.output = output
        return package

    return package_of


def _generic_constant(match):
    value, type, sign, width = match.groups()
    attribute = f"{value} : {sign}i{width or int(value).bit_length() + 1}"
    return f'"firrtl.constant"() <{{value = {attribute}}}> : () -> {type}'


def inputs_of(path):
    """Each function, or the body of each FIRRTL module in an op of no dialect."""
    text, bodies = re.sub(r"//.*", "", path.read_text(encoding="utf-8")), {}
    for name, ports, body in _MODULE.findall(text):
        arguments = re.sub(r"\b(?:in|out) %", "%", ports)
        body = _CONSTANT.sub(_generic_constant, body)
        bodies[name] = f'"any.module"() ({{\n^entry({arguments}):\n{body}}}) : () -> ()'
    return bodies or functions_of(path)


@pytest.mark.parametrize("name", SETS)
def test_the_patterns_run_and_leave_valid_ir(name, package_of):
    package = package_of(name)
    patterns, failures = patterns_of(package), idle(package.output)
    context = package.new_context(allow_unregistered=True)
    for root, test in SETS[name].items():
        chosen, texts = patterns.SETS[Path(root).stem], inputs_of(
            PROJECTS[name].folder / test
        )
        loaded = 0
        with fired(package) as seen:
            for function, text in texts.items():
                try:
                    module = package.parse(text, context)
                except (ParseError, DiagnosticException):
                    continue
                loaded += 1
                try:
                    patterns.apply(module, chosen)
                    module.verify()
                except DiagnosticException as error:
                    failures[f"{Path(test).name}@{function}"] = str(error)
        count = sum(pattern.name in seen for pattern in chosen)
        print(
            f"{Path(root).name}: {len(chosen)} patterns run, and {count} fire on the"
            f" {loaded} of {len(texts)} inputs that load"
        )
        if not count:
            failures[Path(root).name] = "no pattern fires"
    print(f"{len(idle(package.output))} patterns cannot run")
    assert_known(f"{name}-patterns", failures)


# Other files of patterns whose helpers' C++ is among the sources.
OTHERS = {
    "catalyst": ["mlir/include/hlo-extensions/Transforms/*_patterns.td"],
    "circt": ["include/circt/Dialect/H*/*Canonicalization*.td", "**/LTLFolds.td"],
    "stablehlo": [
        "stablehlo/transforms/Stablehlo*Patterns.td",
        "stablehlo/transforms/ChloDecompositionPatterns.td",
    ],
    "tensorflow": [
        f"{_TF}/tensorflow/transforms/decompose_resource_ops.td",
        f"{_TF}/tosa/transforms/*_legalize_patterns.td",
        f"{_TF}/lite/transforms/*quantize*_patterns.td",
    ],
}


def test_other_patterns_run(tmp_path):
    failures, running = {}, 0
    for name, globs in OTHERS.items():
        project = PROJECTS[name]
        roots = sorted(root for each in globs for root in project.folder.glob(each))
        includes = [*project.include_dirs, PROJECTS["stablehlo"].folder]
        output = write_package(tmp_path / name, roots, includes, cpp=(project.folder,))
        sets = patterns_of(import_package(tmp_path / name)).SETS
        running += len({type(each) for patterns in sets.values() for each in patterns})
        failures |= idle(output)
    print(f"{running} of {running + len(failures)} other patterns run")
    assert running > 100
    assert_known("other-patterns", failures)


def test_simplified_jax_programs_compute_the_same(package_of):
    package = package_of("stablehlo")
    patterns = patterns_of(package)
    program = [sys.executable, Path(__file__).with_name("jax_rewritten.py")]
    texts = json.loads(subprocess.check_output(program))
    with fired(package) as seen:
        for name, text in texts.items():
            patterns.apply(module := package.parse(text), patterns.SETS[SIMPLIFICATION])
            texts[name] = package.to_text(module, generic=True)
    print(f"{len(seen)} patterns fire on {len(texts)} programs")
    assert len(seen) >= 10
    wrong = subprocess.check_output([*program, "-"], input=json.dumps(texts), text=True)
    assert json.loads(wrong) == []
