"""IR goes in and comes out with the same meaning, in the eyes of mlir-opt."""

import re
from collections import Counter
from functools import cache

import pytest
from xdsl.utils.exceptions import ParseError

from tests.conformance.builtin_texts import Texts
from tests.conformance.corpus import INPUTS, MLIR_ROOTS, SOURCES, built
from tests.conformance.known import assert_known
from tests.conformance.mlir_opt import mlir_opt

GENERIC = ("--mlir-print-op-generic",)
LOCATED = (*GENERIC, "--mlir-print-debuginfo")
TESTS = SOURCES / "llvm/mlir/test"
OF_A_TEST_DIALECT = re.compile(r"^[^/\n]*\b(test[.<]|test_\w+ )|\.test_", re.M)
DRAWN = 3000


def pieces(path):
    return re.split(r"// -----.*", path.read_text(errors="replace"))


def meanings(texts, flags):
    return [v.output for v in mlir_opt([text or "" for text in texts], *flags)]


@cache
def context():
    return built(*MLIR_ROOTS).new_context(allow_unregistered=True)


def round_trip(texts, flags):
    """By name, the errors of those that we refuse, and those that come back changed."""
    package, refused, printed = built(*MLIR_ROOTS), {}, []
    for (name, text), wanted in zip(
        texts.items(), meanings(texts.values(), flags), strict=True
    ):
        assert wanted, f"mlir-opt refuses {name}"
        try:
            module = package.parse(text, context(), verify=False)
        except ParseError as error:
            refused[name] = error.msg
            continue
        for generic in (False, True):
            ours = package.to_text(module, generic, locations=flags is LOCATED)
            printed.append((name, wanted, ours))
    found = meanings((ours for *_, ours in printed), flags)
    changed = {
        name: ours
        for (name, wanted, ours), meaning in zip(printed, found, strict=True)
        if meaning != wanted
    }
    return refused, changed


def stable(texts, flags):
    """Those that mlir-opt accepts, with what it prints, if it reads that back the same."""
    printed = meanings(texts.values(), flags)
    rows = zip(texts, printed, meanings(printed, flags), strict=True)
    return {name: first for name, first, again in rows if first and first == again}


@cache
def mlir_tests():
    return {
        f"{path.relative_to(TESTS)}:{index}": text
        for path in sorted(TESTS.rglob("*.mlir"))
        for index, text in enumerate(pieces(path))
        if re.search(r"^\s*[^/\s]", text, re.M) and not OF_A_TEST_DIALECT.search(text)
    }


def test_what_once_went_wrong_round_trips():
    texts = dict(enumerate(pieces(INPUTS / "faults/valid.mlir")))
    assert round_trip(texts, GENERIC) == ({}, {})
    located = dict(zip(texts, meanings(texts.values(), LOCATED), strict=True))
    assert round_trip(located, LOCATED) == ({}, {})


@pytest.mark.parametrize("text", pieces(INPUTS / "faults/invalid.mlir")[:5])
def test_what_mlirs_parser_refuses_is_refused(text):
    with pytest.raises(ParseError):
        built(*MLIR_ROOTS).parse(text, context())


def test_mlirs_tests_round_trip_from_generic_form():
    texts = stable(mlir_tests(), LOCATED)
    print(f"\n{len(texts)} pieces of MLIR's tests, in generic form with locations")
    assert len(texts) > 4000 and round_trip(texts, LOCATED) == ({}, {})


def test_mlirs_tests_as_written_are_refused_or_kept():
    texts = {name: mlir_tests()[name] for name in stable(mlir_tests(), GENERIC)}
    refused, changed = round_trip(texts, GENERIC)
    causes = Counter("@native" in message for message in refused.values())
    print(
        f"\n{len(texts) - len(refused)} of {len(texts)} pieces round-trip as written;"
        f" {causes[True]} need a native"
    )
    assert changed == {}
    assert_known("pieces-unread", refused)


def test_generated_builtin_values():
    draw = Texts(seed=0).op
    texts = {n: f"module {{ {draw()} }} loc(unknown)" for n in range(DRAWN)}
    verdicts = dict(zip(texts, mlir_opt([*texts.values()], *LOCATED), strict=True))
    valid = {n: texts[n] for n in texts if verdicts[n].output}
    invalid = [texts[n] for n in texts if verdicts[n].error]
    print(f"\n{len(valid)} valid and {len(invalid)} invalid builtin values")
    assert round_trip(valid, LOCATED) == ({}, {})
    assert round_trip(stable(valid, LOCATED), LOCATED) == ({}, {})
    for text in invalid:
        with pytest.raises(ParseError):
            built(*MLIR_ROOTS).parse(text, context())
