"""Writes MLIR's Python modules with either generator, and runs programs on them."""

import json
import subprocess
import sys
from pathlib import Path

from tdgen.emit.mlir.names import binding_names
from tdgen.emit.mlir.result_types import ResultTypes, result_types
from tests.conformance.corpus import ROOTS

OURS = [sys.executable, "-c", "from tdgen.cli.tblgen import main; main()"]
UPSTREAM = ["mlir-tblgen-22"]
CORE = ("mlir_arith", "mlir_func", "mlir_scf", "stablehlo_StablehloOps")


def write_modules(tool, folder, roots=CORE, kinds=("op", "enum")):
    folder.mkdir()
    for root in map(ROOTS.get, roots):
        for kind in kinds:
            suffix = "ops" if kind == "op" else kind
            flags = [f"-gen-python-{kind}-bindings", f"-bind-dialect={root.dialect}"]
            flags += [f"-I{include}" for include in root.include_dirs]
            output = folder / f"_{root.dialect}_{suffix}_gen.py"
            subprocess.run([*tool, *flags, root.files[-1], "-o", output], check=True)
    return folder


def run_program(folder, *arguments):
    """The IR that it builds, and the seconds that building took."""
    program = Path(__file__).with_name("jaxlib_program.py")
    command = [sys.executable, program, folder, *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout, float(result.stderr)


def observe_every_op(folder, dialect):
    """What `jaxlib_every_op.py` sees of the ops that have no native property."""
    fields = {
        op.name: _fields(op, names)
        for op, names in zip(dialect.ops, binding_names(dialect.ops), strict=True)
        if not any(attribute.is_property for attribute in op.attributes)
    }
    program = Path(__file__).with_name("jaxlib_every_op.py")
    command = [sys.executable, program, folder, dialect.name]
    result = subprocess.run(
        command, input=json.dumps(fields), capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def _fields(op, names):
    fields = {"results": ("value", None), names.region_count: ("value", 2)}
    for kind in ("operand", "result", "successor"):
        for group in getattr(op, f"{kind}s"):
            fields[names.fields[group]] = kind, group.arity.name
    for attribute in op.attributes:
        kind = "unit" if attribute.is_unit else "attribute"
        arity = "SINGLE" if attribute.is_required else "OPTIONAL"
        fields[names.fields[attribute]] = kind, arity
    if result_types(op, True) is ResultTypes.RUNTIME:
        fields["results"] = "types", len(op.results)
    return fields
