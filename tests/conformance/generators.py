"""Asks mlir-tblgen's generators and tdgen which definitions they refuse."""

import os
import re
import subprocess

from tdgen import tablegen
from tdgen.driver.pipeline import load_model
from tdgen.ods.formats.op_reader import read_format
from tdgen.ods.model.ops import LATEST_RELEASE
from tdgen.ods.readers.constraints import ConstraintReader
from tdgen.ods.readers.definitions import read_definition
from tdgen.ods.readers.enums import EnumReader
from tdgen.ods.readers.interfaces import InterfaceReader
from tdgen.ods.readers.ledger import Ledger
from tdgen.ods.readers.ops import read_op
from tdgen.ods.readers.predicates import PredicateReader
from tdgen.ods.readers.traits import TraitReader
from tdgen.support.diagnostics import TdgenError
from tests.conformance.corpus import MLIR_22

GENERATORS = ("op", "typedef", "attrdef", "enum", "dialect", "op-interface")
# A crash need not be explained.
_QUIET = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"}
_REFUSAL = re.compile(r"error: (.*)(?s:.*?):(\d+):\d+: note: in custom assembly format")


def _generate(file, generator, *flags):
    command = ["mlir-tblgen-22", f"-gen-{generator}-defs", f"-I{MLIR_22}", *flags, file]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=60, env=_QUIET
    )


def file_verdicts(file, *defines):
    """mlir-tblgen's error for a whole file, and ours. Either is None if there is none."""
    runs = (_generate(file, g, *(f"-D{d}" for d in defines)) for g in GENERATORS)
    theirs = next(
        (run.stderr.partition("\n")[0] for run in runs if run.returncode), None
    )
    try:
        for op in load_model([file], [MLIR_22], defines).ops:
            read_format(op)
    except TdgenError as error:
        assert error.location, error
        return theirs, error.message
    return theirs, None


def format_verdicts(file, generator):
    """The same for each def of `file`, by its name. None if mlir-tblgen crashes."""
    run = _generate(file, generator, "-asmformat-error-is-fatal=false", "-o=/dev/null")
    if run.returncode < 0:
        return None
    assert run.returncode == 0, run.stderr[-2000:]
    theirs = {
        int(line): message for message, line in _REFUSAL.findall(run.stderr)[::-1]
    }
    predicates = PredicateReader(ledger := Ledger())
    readers = (
        ConstraintReader(ledger, predicates, EnumReader(ledger)),
        TraitReader(ledger, predicates, InterfaceReader(ledger)),
    )
    return {
        name: (theirs.get(record.location.line), _our_error(record, readers))
        for name, record in tablegen.load(file, [MLIR_22]).defs.items()
        if record.is_a("Op" if generator == "op" else "AttrOrTypeDef")
        and record.location.source.included_from is None
    }


def surviving_verdicts(file, generator, prelude, lines):
    """`format_verdicts` of all the defs in `lines` that do not crash mlir-tblgen."""
    file.write_text(prelude + "".join(lines))
    verdicts = format_verdicts(file, generator)
    if verdicts is not None or len(lines) == 1:
        return verdicts or {}
    halves = lines[: len(lines) // 2], lines[len(lines) // 2 :]
    first, second = (surviving_verdicts(file, generator, prelude, h) for h in halves)
    return first | second


def _our_error(record, readers):
    try:
        if record.is_a("Op"):
            read_format(read_op(record, *readers, LATEST_RELEASE))
        else:
            read_definition(record, *readers)
    except TdgenError as error:
        assert error.location, error
        return error.message
    return None


def disagreements(verdicts):
    return {
        name: f"only mlir-tblgen: {theirs}" if theirs else f"only tdgen: {ours}"
        for name, (theirs, ours) in verdicts.items()
        if bool(theirs) != bool(ours)
    }
