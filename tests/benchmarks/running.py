"""The speed of the generated code."""

import json
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.measure import RUNS, row
from tests.conformance.corpus import ROOTS

IMPORTS = """
import time
start = time.perf_counter()
import xdsl.context, xdsl.dialects.builtin, xdsl.ir, xdsl.irdl, xdsl.parser, xdsl.printer
core = time.perf_counter()
from out import tf
assert len(list(tf.DIALECT.operations)) == 824
print('{"core": %f, "tf": %f}' % (core - start, time.perf_counter() - core))
"""


def _least(*arguments, cwd=None):
    """For each step that a program reports, its least time over several runs."""
    command = [sys.executable, *arguments]
    runs = [json.loads(subprocess.check_output(command, cwd=cwd)) for _ in range(RUNS)]
    return {step: min(run[step] for run in runs) for step in runs[0]}


def _build(space, *names):
    roots = [ROOTS[name] for name in names]
    files = [file for root in roots for file in root.files]
    folders = [folder for root in roots for folder in root.include_dirs]
    space.time(space.build_command(files, folders), space.clear, runs=1)


def generated_code(space):
    _build(space, "mlir_arith", "mlir_math")
    workload = Path(__file__).with_name("workload.py")
    ours, theirs = _least(workload, space.folder), _least(workload, "xdsl")
    for step in ("Verify", "Parse", "Print", "Construct"):
        row(f"{step} 50,000 ops", ours[step], "xDSL's own dialects", theirs[step])

    _build(space, "tensorflow_2025_tf_ops")
    subprocess.run([sys.executable, "-m", "compileall", "-q", space.output], check=True)
    seconds = _least("-c", IMPORTS, cwd=space.folder)
    row("Import tf (824 ops)", seconds["tf"], "importing xDSL's core", seconds["core"])
