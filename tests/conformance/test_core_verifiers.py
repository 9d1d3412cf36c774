"""The shipped verifiers of MLIR's core dialects and of the IR itself, with mlir-opt as judge."""

import re
from collections import Counter
from functools import cache
from types import SimpleNamespace

import pytest
from xdsl.context import Context
from xdsl.dialects.builtin import Builtin
from xdsl.rewriter import Rewriter
from xdsl.utils.exceptions import ParseError, VerifyException

from tests.conformance.corpus import INPUTS, MLIR_INCLUDES, ROOTS, SOURCES, Root, built
from tests.conformance.known import assert_known
from tests.conformance.mlir_opt import SEPARATOR, mlir_opt
from tests.conformance.mutants import mutants
from tests.conformance.pieces import Outcome, judge, pieces_of
from tests.runtime.dialects.core_cases import CASES

FOLDERS = {
    "arith": "Arith",
    "cf": "ControlFlow",
    "complex": "Complex",
    "func": "Func",
    "index": "Index",
    "math": "Math",
    "memref": "MemRef",
    "scf": "SCF",
    "tensor": "Tensor",
}


def core():
    return built(*(ROOTS[f"mlir_{name}"] for name in FOLDERS))


@cache
def pieces():
    """Those on which the test and mlir-opt agree, each with its generic form if valid."""
    found = {}
    for top in (INPUTS, SOURCES):
        for folder in ("IR", *(f"Dialect/{f}" for f in ("Builtin", *FOLDERS.values()))):
            tests = SimpleNamespace(folder=top / "llvm/mlir/test", tests=[folder])
            found |= {f"{folder}/{piece.name}": piece for piece in pieces_of(tests)}
    texts = [piece.text for piece in found.values()]
    verdicts = zip(
        found.items(), mlir_opt(texts, "--mlir-print-op-generic"), strict=True
    )
    # Unlike `agreed`, this keeps the pieces that MLIR's parser refuses.
    return {
        name: (piece, output)
        for (name, piece), (output, error) in verdicts
        if (output and not piece.errors)
        or (error and any(re.search(pattern, error) for pattern, _ in piece.errors))
    }


def read(package, text):
    """Ops of other dialects are unregistered, so that xDSL's have no say."""
    context = Context(allow_unregistered=True)
    context.load_dialect(Builtin)
    package.register(context)
    return package.parse(text, context, verify=False)


def failure(package, text):
    try:
        read(package, text).verify()
    except ParseError as error:
        return error.msg
    except VerifyException as error:
        return str(error)
    return None


def test_no_check_is_left_to_cpp():
    left = [gap for gap in core().output.unchecked if gap.topic == "check"]
    assert left == []


def test_no_valid_piece_is_refused():
    valid = {name: text for name, (piece, text) in pieces().items() if not piece.errors}
    found = {name: failure(core(), text) for name, text in valid.items()}
    print(f"\n{len(valid)} valid pieces")
    assert {name: message for name, message in found.items() if message} == {}


def test_invalid_pieces_are_refused():
    results = {
        name: judge(core(), piece)
        for name, (piece, _) in pieces().items()
        if piece.errors and piece.is_within(FOLDERS)
    }
    print(
        f"\n{len(results)} invalid pieces: {Counter(r.outcome for r in results.values())}"
    )
    wrong = {n: r for n, r in results.items() if r.outcome is not Outcome.RIGHT}
    reworded = {
        n: r.detail for n, r in wrong.items() if r.outcome is Outcome.OTHER_WORDS
    }
    assert_known("core-invalid-reworded", reworded)
    assert_known("core-invalid-accepted", wrong.keys() - reworded.keys())


def test_each_fault_is_refused_with_its_place():
    texts = (INPUTS / "faults/invalid.mlir").read_text().split(SEPARATOR)
    for text in texts:
        with pytest.raises((ParseError, VerifyException), match=r":\d+:\d+"):
            core().parse(text, core().new_context(allow_unregistered=True))


def test_the_unit_tests_expect_what_mlir_opt_says():
    for (text, expected), verdict in zip(
        CASES.items(), mlir_opt(list(CASES)), strict=True
    ):
        assert expected in (verdict.error or "") if expected else verdict.output, text


@cache
def valid_modules():
    return [read(core(), text) for piece, text in pieces().values() if not piece.errors]


def test_inference_gives_the_types_that_were_written():
    """Or one that says the same otherwise: an op may drop dimensions, or restate a layout."""
    same = Counter()
    for op in (op for module in valid_modules() for op in module.walk()):
        if entries := getattr(op, "_infer_result_types", list)():
            groups = (e if isinstance(e, list | tuple) else [e] for e in entries)
            inferred = [type for group in groups for type in group]
            copy = op.clone()
            for result, type in zip(copy.results, inferred, strict=True):
                Rewriter.replace_value_with_new_type(result, type)
            copy.verify_invariants()
            same[op.name] += tuple(inferred) == op.result_types
    assert [name for name, count in same.items() if not count] == []


def test_mutants_get_mlir_opts_verdict():
    texts = [
        text for _, each in mutants(valid_modules(), {*FOLDERS}, 200) for text in each
    ]
    counts, wrong = Counter(), {}
    for text, (output, error) in zip(texts, mlir_opt(texts), strict=True):
        if output is None and error is None:
            continue
        message = failure(core(), text)
        counts["valid" if output else "invalid"] += 1
        counts["in the same words"] += bool(error and message == error)
        if bool(message) != bool(error):
            wrong[text] = message or error
    print(f"\nmutants: {dict(counts)}")
    assert wrong == {}


@pytest.mark.parametrize("release", ["15", "16", "19"])
def test_the_natives_fit_the_definitions_of_older_releases(release):
    """Their ops differ, so a refusal may be right. A traceback never is."""
    top = MLIR_INCLUDES / release
    names = (ROOTS[f"mlir_{name}"].files[0] for name in FOLDERS)
    paths = [str(path.relative_to(MLIR_INCLUDES / "22")) for path in names]
    paths += [re.sub("Arith", "Arithmetic", path) for path in paths[:1]]
    files = tuple(top / path for path in paths if (top / path).is_file())
    package, verified = built(Root(release, files, (), release, "", 0)), Counter()
    for piece, text in pieces().values():
        if not piece.errors:
            verified[failure(package, text) is None] += 1
    print(f"\nMLIR {release}'s definitions take {verified[True]} of {verified.total()}")
    assert verified[True]
