"""tdgen refuses the definitions that mlir-tblgen 22's generators refuse, and no others."""

import re

import pytest

from tests.conformance.corpus import SOURCES
from tests.conformance.generators import (
    disagreements,
    file_verdicts,
    format_verdicts,
    surviving_verdicts,
)
from tests.conformance.known import assert_known
from tests.conformance.random_formats import PRELUDE, definitions
from tests.ods.malformed import MALFORMED
from tests.support import PRELUDE as DEMO

TESTS = SOURCES / "llvm" / "mlir" / "test" / "mlir-tblgen"
FORMAT_TESTS = {
    "op-format-invalid.td": "op",
    "op-format-verify.td": "op",
    "op-format-spec.td": "op",
    "op-format.td": "op",
    "attr-or-type-format-invalid.td": "typedef",
}
_TYPE = 'def T : TypeDef<Demo_Dialect, "T"> { let mnemonic = "t"; %s }'
# mlir-tblgen refuses these for the C++ that it would write, or older releases took them.
TOLERATED = {
    "an accessor that hides one of C++'s Op": (
        'def A : Demo_Op<"a"> { let arguments = (ins I32:$attributes); }'
    ),
    "no builder at all": 'def A : Demo_Op<"a"> { let skipDefaultBuilders = 1; }',
    "a format without C++ accessors": _TYPE
    % 'let parameters = (ins "int":$n); let assemblyFormat = "$n"; let genAccessors = 0;',
    "parameters and no stated syntax": _TYPE % 'let parameters = (ins "int":$n);',
    "an APInt without a comparator": _TYPE
    % 'let parameters = (ins "APInt":$n); let hasCustomAssemblyFormat = 1;',
}


def report(title, verdicts):
    refused = sum(bool(theirs) for theirs, _ in verdicts.values())
    agreed = len(verdicts) - len(disagreements(verdicts))
    print(f"\n{title}: the same for {agreed} of {len(verdicts)}; it refuses {refused}")


def test_the_formats_of_mlirs_own_tests():
    verdicts = {
        f"{name}:{record}": verdict
        for name, generator in FORMAT_TESTS.items()
        for record, verdict in format_verdicts(TESTS / name, generator).items()
    }
    report("formats of mlir-tblgen's tests", verdicts)
    assert len(verdicts) == 188
    assert disagreements(verdicts) == {}


def test_the_ops_of_mlirs_own_error_test():
    file = TESTS / "op-error.td"
    macros = re.findall(r"#ifdef (\w+)", file.read_text())
    verdicts = {macro: file_verdicts(file, macro) for macro in macros}
    assert [macro for macro, verdict in verdicts.items() if all(verdict)] == macros
    assert len(macros) == 13


@pytest.mark.parametrize(("generator", "count"), [("op", 600), ("attrdef", 400)])
def test_random_formats(generator, count, tmp_path):
    lines = list(definitions(generator, count).values())
    verdicts = surviving_verdicts(tmp_path / "random.td", generator, PRELUDE, lines)
    report(f"random formats of {generator}s", verdicts)
    if generator == "op":
        assert_known("random-op-formats", disagreements(verdicts))
    else:
        assert disagreements(verdicts) == {}


@pytest.mark.parametrize("message", MALFORMED)
def test_it_refuses_what_our_unit_tests_do(message, tmp_path):
    (file := tmp_path / "demo.td").write_text(DEMO + MALFORMED[message])
    theirs, ours = file_verdicts(file)
    assert theirs and ours == message


@pytest.mark.parametrize("case", TOLERATED)
def test_only_it_refuses(case, tmp_path):
    (file := tmp_path / "demo.td").write_text(DEMO + TOLERATED[case])
    theirs, ours = file_verdicts(file)
    assert theirs and not ours
