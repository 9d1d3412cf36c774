"""TensorFlow's own IR tests, on packages built from its own `.td` files."""

import re
from collections import Counter

import pytest
from xdsl.utils.exceptions import DiagnosticException, ParseError

from tests.conformance.corpus import INPUTS, ROOTS, built
from tests.conformance.known import assert_known
from tests.support import parse

_EXPECTED = re.compile(r"expected-error *@\S* *\{\{(.*)\}\}")

# How MLIR words what ODS states: constraints, counts, and the traits of MLIR and tf_op_base.
_ODS_ERROR = re.compile(
    r"must be (variadic of )?(\dD )?tensor of|failed to satisfy constraint"
    r"|failed to verify that|requires attribute '(?!explicit_paddings)|with (at least|less than) \d elements$"
    r"|expected \d (or more operands|regions)|expects parent op|block with no terminator"
    r"|compatible element|the same element type for all|broadcast-compatible shapes"
    r"|region #\d should have no arguments"
)


def cases(path):
    """Each test of a file as its line, its text and the errors that it expects."""
    line = 1
    for text in re.split(r"(?m)^// -----$", path.read_text()):
        yield line, text, _EXPECTED.findall(text)
        line += text.count("\n")


def failure(package, text):
    """Why `text` is refused, or nothing."""
    try:
        parse(package, text, allow_unregistered=True).verify()
    except ParseError as error:
        return error.msg
    except DiagnosticException as error:
        return str(error.args[0])
    return ""


def test_tf_ops():
    folder = INPUTS / "tensorflow-2025/tensorflow/compiler/mlir/tensorflow"
    package = built(ROOTS["tensorflow_2025_tf_ops"])
    counts, wrong = Counter(), {}
    for line, text, expected in cases(folder / "tests/tf-ops.mlir"):
        found = failure(package, text)
        kind = "valid" if not expected else "with a C++ error"
        if any(map(_ODS_ERROR.search, expected)):
            kind = "with an ODS error"
        is_right = any(e in found for e in expected) if expected else not found
        counts[kind, is_right] += 1
        if not is_right:
            wrong[f"tf-ops.mlir:{line}"] = f"{kind}: {found or 'accepted'}"
    print(f"\ntf-ops.mlir, by kind and by whether as in TensorFlow: {dict(counts)}")
    assert_known("tf-ops", wrong)


@pytest.mark.parametrize(
    "name",
    [n for n, root in ROOTS.items() if root.dialect in ("tf", "tfr")],
)
def test_every_constraint_and_trait_is_checked(name):
    left = [
        u
        for u in built(ROOTS[name]).output.unchecked
        if u.dialect in ("tf", "tfr") and u.topic in ("check", "inference")
    ]
    in_cpp = ("verifier", "region verifier", "interface", "inferred result types")
    stated = [u for u in left if not u.subject.startswith(in_cpp)]
    assert stated == []
    print(f"\n{name}: {len(left)} verifiers, interface checks and inferences are left")
