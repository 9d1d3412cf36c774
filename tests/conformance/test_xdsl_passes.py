"""xDSL's passes give on generated ops what they give on xDSL's own."""

import json
import subprocess
import sys
import warnings
from pathlib import Path

from tests.conformance.corpus import ROOTS, SOURCES, built
from tests.conformance.known import assert_known
from tests.conformance.mlir_opt import SEPARATOR, mlir_opt

TESTS = SOURCES / "llvm/mlir/test/Dialect"
FOLDERS = ("Arith", "ControlFlow", "MemRef", "SCF")
DIALECTS = ("arith", "cf", "func", "memref", "scf")
PASSES = (
    *("canonicalize", "cse", "dce", "licm"),
    *("convert-scf-to-cf", "convert-scf-to-openmp", "convert-scf-to-riscv-scf"),
    *("convert-arith-to-riscv", "convert-arith-to-varith"),
    *("convert-memref-to-ptr", "convert-memref-to-riscv"),
)


def pieces():
    """Those that mlir-opt accepts, in generic form."""
    texts = {
        f"{path.relative_to(TESTS)}#{number}": text
        for folder in FOLDERS
        for path in sorted((TESTS / folder).glob("*.mlir"))
        for number, text in enumerate(path.read_text().split(SEPARATOR))
    }
    verdicts = mlir_opt(list(texts.values()), "--mlir-print-op-generic")
    return {name: v.output for name, v in zip(texts, verdicts, strict=True) if v.output}


def by_xdsl_alone(texts):
    program = [sys.executable, Path(__file__).with_name("xdsl_alone.py")]
    given = json.dumps([texts, PASSES])
    return json.loads(subprocess.check_output(program, input=given, text=True))


def test_results_equal_those_on_hand_written_classes():
    package = built(*(ROOTS[f"mlir_{name}"] for name in DIALECTS))
    context = package.new_context(allow_unregistered=True)

    def after(pipeline, module):
        package.run_passes(module, pipeline, context)
        return package.to_text(module, generic=True)

    texts = pieces()
    failures, runs, changes = {}, 0, 0
    answers = dict(zip(texts, by_xdsl_alone(list(texts.values())), strict=True))
    for name, results in answers.items():
        for pipeline in filter((results or {}).get, PASSES):
            runs, changes = runs + 1, changes + (results[pipeline] != results[""])
            try:
                # Read by the generated classes, xDSL's result gains their default properties.
                wanted = package.parse(results[pipeline], context, verify=False)
                with warnings.catch_warnings(action="ignore"):
                    found = after(pipeline, package.parse(texts[name], context, False))
                if found != package.to_text(wanted, generic=True):
                    failures[f"{name} {pipeline}"] = "another result"
            except Exception as error:
                failures[f"{name} {pipeline}"] = repr(error)
    read = sum(map(bool, answers.values()))
    print(f"xDSL reads {read} of {len(texts)} pieces; {runs} runs of a pass succeed,")
    print(
        f"{changes} of them change the IR, and {len(failures)} differ on generated ops"
    )
    assert changes
    assert_known("xdsl-passes", failures)
