"""TensorFlow's own IR tests, on packages built from its own `.td` files."""

import re
from types import SimpleNamespace

import pytest
from xdsl.utils.exceptions import DiagnosticException, ParseError

from tests.conformance.corpus import INPUTS, ROOTS, Root, built
from tests.support import REPOSITORY, parse, printed

_EXPECTED = re.compile(r"expected-error *@\S* *\{\{(.*)\}\}")

# How MLIR words what ODS states: constraints, counts, and the traits of MLIR and tf_op_base.
_ODS_ERROR = re.compile(
    r"must be (variadic of )?(\dD )?tensor of|failed to satisfy constraint"
    r"|failed to verify that|requires attribute '(?!explicit_paddings)|with (at least|less than) \d elements$"
    r"|expected \d (or more operands|regions)|expects parent op|with no terminator"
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
    """Why `text` is refused, or nothing. `tf` allows ops that it does not define."""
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
    outcomes = {"valid": [], "with an ODS error": [], "with a C++ error": []}
    print()
    for line, text, expected in cases(folder / "tests/tf-ops.mlir"):
        found = failure(package, text)
        kind = "valid" if not expected else "with a C++ error"
        if any(map(_ODS_ERROR.search, expected)):
            kind = "with an ODS error"
        is_right = any(e in found for e in expected) if expected else not found
        outcomes[kind].append(is_right)
        if not is_right and (found or kind == "with an ODS error"):
            print(f"line {line}, {kind}: expected {expected}, found {found!r}")
    for kind, right in outcomes.items():
        print(f"tf-ops.mlir, {kind}: {sum(right)} of {len(right)} as in TensorFlow")
    for kind, share in (("valid", 0.90), ("with an ODS error", 0.95)):
        assert sum(outcomes[kind]) >= share * len(outcomes[kind]) > 0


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


def tfr_package(source):
    """With MLIR's `shape`, which xDSL lacks, and `scf`, whose syntax it has only in part."""
    if source == "defs":
        # With no release, it builds on the bundled library.
        root = Root("defs", (REPOSITORY / "defs/tfr_ops.td",), (), "", "tfr", 17)
    else:
        root = ROOTS[f"tensorflow_{source}_tfr_ops"]
    packages = built(root), built(ROOTS["mlir_shape"], ROOTS["mlir_scf"])
    return SimpleNamespace(register=lambda ctx: [p.register(ctx) for p in packages])


def assert_round_trips(package, text):
    module = parse(package, text)
    module.verify()
    generic = printed(module, generic=True)
    for again in (printed(module), generic):
        assert printed(parse(package, again), generic=True) == generic
    # Only an op that has no syntax of its own falls back on the generic form.
    quoted = set(re.findall(r'"tfr\.(\w+)"\(', printed(module)))
    assert quoted <= {"cast", "constant_tensor", "build_list"}


@pytest.mark.parametrize("source", ["defs", "2022", "2025"])
def test_tfr_ops(source):
    package = tfr_package(source)
    folder = INPUTS / "tensorflow-2022/tensorflow/compiler/mlir/tfr"
    valid = invalid = 0
    for line, text, expected in cases(folder / "tests/ops.mlir"):
        if expected:
            found = failure(package, text)
            # xDSL has its own words for brackets that do not match.
            assert found and (expected[0] in found or "unbalanced" in expected[0]), line
            invalid += 1
        else:
            assert_round_trips(package, text)
            valid += 1
    assert_round_trips(
        package, (folder / "resources/decomposition_lib.mlir").read_text()
    )
    print(f"\ntfr of {source}: {valid} tests round-trip, and {invalid} are refused")
    assert valid and invalid
