"""Custom syntax, against mlir-opt: on generated ops, and on MLIR's own IR tests."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from tdgen.driver.pipeline import load_model
from tests.conformance.corpus import MLIR_ROOTS, built
from tests.conformance.instances import corpus
from tests.conformance.known import assert_known
from tests.conformance.mlir_opt import mlir_opt
from tests.conformance.syntax import as_generic, read, top_level_ops
from tests.support import context_for

OWN_IR = Path(__file__).parent / "ir"
INSTANCES_PER_OP = 3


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
    meanings = as_generic(text or "" for text in texts)
    # mlir-opt cannot read all that it prints, and loses some of what it can.
    cases = [
        (name, read(context, text), meaning)
        for (name, _), text, meaning in zip(instances, texts, meanings, strict=True)
        if text and meaning
    ]
    ours = as_generic(reading.generic for _, reading, _ in cases)
    refused = [(n, r.missing_native or r.error.msg) for n, r, _ in cases if r.error]
    changed = [
        name
        for (name, reading, wanted), meaning in zip(cases, ours, strict=True)
        if not reading.error and meaning != wanted
    ]
    print(f"\nwe read {len(cases) - len(refused)} of {len(cases)} custom forms")
    assert changed == []
    assert_known("custom-forms-unread", dict(refused))


def test_mlir_opt_reads_what_we_print():
    context, instances = declarative_instances()
    readings = [read(context, text) for _, text in instances]
    meanings = as_generic(reading.custom for reading in readings)
    wrong, generic = [], []
    for (name, wanted), reading, meaning in zip(
        instances, readings, meanings, strict=True
    ):
        if meaning != wanted or read(context, reading.custom) != reading:
            wrong.append(f"{wanted}{reading.error or reading.custom}")
        elif f'"{name}"' in reading.custom:
            generic.append(name)
    print(f"\nmlir-opt reads {len(instances)} instances; {len(generic)} are generic")
    assert wrong == []
    assert_known("printed-generically", set(generic))


@cache
def full_context():
    return context_for(built(*MLIR_ROOTS), allow_unregistered=True)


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
        generic = re.findall(r'(?<!wraps )"(\w+)\.[\w.]+"\(', reading.custom)
        assert set(generic) <= {"some", "a"}


@pytest.mark.parametrize("file", sorted(OWN_IR.iterdir()), ids=lambda path: path.stem)
def test_syntax_natives_take_the_locations_that_mlir_opt_prints(file):
    written, package = list(top_level_ops(file.read_text())), built(*MLIR_ROOTS)
    located = [v.output for v in mlir_opt(written, "--mlir-print-debuginfo")]
    modules = (package.parse(text, full_context(), verify=False) for text in located)
    ours = [package.to_text(module, locations=True) for module in modules]
    assert as_generic(ours) == as_generic(written)


def test_llvm_needs_no_other_dialect_to_define_its_types():
    package = built(*(root for root in MLIR_ROOTS if root.dialect == "llvm"))
    text = "llvm.func @f(%a: !llvm.array<2 x ptr>) { llvm.return }"
    reading = read(context_for(package), text)
    assert as_generic([reading.custom]) == as_generic([text]) != [None]
