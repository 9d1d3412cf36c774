"""Custom syntax, against mlir-opt: on generated ops, and on MLIR's own IR tests."""

import os
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from tdgen.driver.pipeline import load_model
from tests.conformance.corpus import INPUTS, MLIR_ROOTS, built
from tests.conformance.instances import corpus
from tests.conformance.mlir_opt import mlir_opt
from tests.conformance.syntax import as_generic, read, top_level_ops
from tests.support import context_for

IR_TESTS = INPUTS / "llvm/mlir/test/Dialect"
OWN_IR = Path(__file__).parent / "ir"
SHARE_NEEDED = dict.fromkeys(["Arith", "Complex", "Index", "Math"], 0.95)
INSTANCES_PER_OP = 3

# What xDSL's parser of builtin syntax lacks, and how to tell from an error.
XDSL_LIMITS = {
    "dense elements of a dialect's type": r"Expected memref, vector or tensor type",
    "a memref's defaults are kept": r"defined with type memref<.*, 0 : i64>",
    "semi-affine maps": r"\(semi-affine\) is not supported",
}


def show(title, entries):
    print(f"\n{title}: {len(entries)}")
    for entry in entries[: int(os.environ.get("SHOW", 5))]:
        print(entry)


@cache
def declarative_instances():
    """The valid instances, with their meaning, of the ops whose format has no `custom<>`."""
    _, context, cases = corpus()
    files = [file for root in MLIR_ROOTS for file in root.files]
    folders = dict.fromkeys(f for root in MLIR_ROOTS for f in root.include_dirs)
    names = {
        op.name
        for op in load_model(files, list(folders)).ops
        if op.assembly_format and "custom<" not in op.assembly_format
    }
    taken, chosen = Counter(), []
    for instance, verdict in cases:
        if verdict.output and instance.name in names:
            taken[instance.name] += 1
            if taken[instance.name] <= INSTANCES_PER_OP:
                chosen.append((instance.name, verdict.output))
    return context, chosen


def test_we_read_what_mlir_opt_prints():
    context, instances = declarative_instances()
    texts = [verdict.output for verdict in mlir_opt([text for _, text in instances])]
    # mlir-opt cannot read all that it prints, and loses some of what it can.
    pairs = [
        (t, m)
        for t, m in zip(texts, as_generic(t or "" for t in texts), strict=True)
        if t and m
    ]
    readings = [read(context, text) for text, _ in pairs]
    meanings = as_generic(reading.generic for reading in readings)
    refused, changed = [], []
    for (text, wanted), reading, meaning in zip(pairs, readings, meanings, strict=True):
        if reading.error:
            refused.append(reading.missing_native or str(reading.error))
        elif meaning != wanted:
            changed.append(f"{text}{reading.generic}\n{wanted}")
    show("refused", sorted(set(refused)))
    show("changed", changed)
    share = 1 - (len(refused) + len(changed)) / len(pairs)
    print(f"we read {share:.2%} of the {len(pairs)} that mlir-opt reads back itself")
    assert not changed and share >= 0.97


def test_mlir_opt_reads_what_we_print():
    context, instances = declarative_instances()
    readings = [read(context, text) for _, text in instances]
    meanings = as_generic(reading.custom for reading in readings)
    refused, changed, generic = [], [], []
    for (name, wanted), reading, meaning in zip(
        instances, readings, meanings, strict=True
    ):
        if reading.error or meaning is None:
            refused.append(str(reading.error or reading.custom))
        elif meaning != wanted or read(context, reading.custom) != reading:
            changed.append(f"{wanted}{reading.custom}\n")
        elif f'"{name}"' in reading.custom:
            generic.append(name)
    show("refused", refused)
    show("changed", changed)
    show("ops printed in generic form", sorted(set(generic)))
    share = 1 - (len(refused) + len(changed)) / len(instances)
    in_custom_form = share - len(generic) / len(instances)
    print(
        f"mlir-opt reads {share:.2%} of {len(instances)}; {in_custom_form:.2%} custom"
    )
    assert not changed and share >= 0.97 and in_custom_form >= 0.9


@cache
def full_context():
    return context_for(built(*MLIR_ROOTS), allow_unregistered=True)


def cause(reading):
    """The named reason for an error, or None."""
    if reading.missing_native:
        return f"no {reading.missing_native}"
    report = str(reading.error)
    if "builtin.unregistered does not have a custom format" in report:
        return "an op that is not in the .td files"
    limits = (name for name, sign in XDSL_LIMITS.items() if re.search(sign, report))
    return next((f"xDSL: {name}" for name in limits), None)


@pytest.mark.parametrize("folder", sorted(path.name for path in IR_TESTS.iterdir()))
def test_ir_tests_round_trip(folder):
    files = sorted((IR_TESTS / folder).rglob("*.mlir"))
    texts = [op for file in files for op in top_level_ops(file.read_text())]
    originals = as_generic(texts)
    # A few old tests hold attributes that mlir-opt 22 drops, to leave an unstable op.
    again = as_generic(original or "" for original in originals)
    pairs = [
        (t, a) for t, a, b in zip(texts, originals, again, strict=True) if a and a == b
    ]
    readings = [read(full_context(), text) for text, _ in pairs]
    meanings = as_generic(reading.custom for reading in readings)
    causes, unexplained = Counter(), []
    for (_, wanted), reading, meaning in zip(pairs, readings, meanings, strict=True):
        if reading.error and (named := cause(reading)):
            causes[named] += 1
        elif reading.error:
            unexplained.append(str(reading.error))
        elif meaning != wanted:
            unexplained.append(
                difference(wanted, meaning) if meaning else reading.custom
            )
    passed = len(pairs) - causes.total() - len(unexplained)
    print(
        f"\n{folder}: {passed} of {len(pairs)} round-trip; {dict(causes.most_common())}"
    )
    show("unexplained", unexplained)
    assert not unexplained
    assert passed >= SHARE_NEEDED.get(folder, 0) * len(pairs)


@pytest.mark.parametrize("file", sorted(OWN_IR.iterdir()), ids=lambda path: path.stem)
def test_syntax_natives_agree_with_mlir_opt(file):
    """Generic form shows what a native has filled in, such as a body that has no text."""
    written = list(top_level_ops(file.read_text()))
    texts = [*written, *(verdict.output for verdict in mlir_opt(written))]
    readings = [read(full_context(), text) for text in texts]
    assert [str(reading.error) for reading in readings if reading.error] == []
    wanted = as_generic(texts)
    assert as_generic(reading.generic for reading in readings) == wanted
    assert as_generic(reading.custom for reading in readings) == wanted
    for reading in readings:
        assert set(re.findall(r'"(\w+)\.[\w.]+"\(', reading.custom)) <= {"some", "a"}


def test_llvm_needs_no_other_dialect_to_define_its_types():
    package = built(*(root for root in MLIR_ROOTS if root.dialect == "llvm"))
    text = "llvm.func @f(%a: !llvm.array<2 x ptr>) { llvm.return }"
    reading = read(context_for(package), text)
    assert as_generic([reading.custom]) == as_generic([text]) != [None]


def difference(wanted, got):
    lines = zip(wanted.splitlines(), got.splitlines(), strict=False)
    return next((f"wanted {a}\n   got {b}" for a, b in lines if a != b), got)
