"""TFR's own IR tests, on the committed package and on packages of TensorFlow's files."""

import re
from types import SimpleNamespace

import pytest

import generated
from tests.conformance.corpus import INPUTS, ROOTS, SOURCES, built
from tests.conformance.known import assert_known
from tests.conformance.pieces import Outcome, judge, pieces_of

_TFR = "tensorflow/compiler/mlir/tfr"
TREES = {"2022": INPUTS / "tensorflow-2022", "2025": SOURCES / "tensorflow"}


def wrong_pieces(package, year, pattern=""):
    tree = SimpleNamespace(folder=TREES[year] / _TFR, tests=["tests", "resources"])
    pieces = [piece for piece in pieces_of(tree) if re.match(pattern, piece.name)]
    results = {piece.name: judge(package, piece) for piece in pieces}
    print(f"\n{year}: {len(pieces)} pieces, {sum(not p.errors for p in pieces)} valid")
    assert any(name.startswith("decomposition_lib") for name in results)
    return {n: r.detail for n, r in results.items() if r.outcome is not Outcome.RIGHT}


@pytest.mark.parametrize("year", TREES)
def test_the_committed_package_takes_every_file(year):
    """With no unregistered dialect, as `python -m generated` reads them."""
    strict = SimpleNamespace(
        new_context=lambda allow_unregistered: generated.new_context(),
        parse=generated.parse,
        to_text=generated.to_text,
    )
    assert_known(f"tfr-{year}", wrong_pieces(strict, year))


@pytest.mark.parametrize("year", TREES)
def test_tensorflows_own_definitions_take_them(year):
    names = [f"tensorflow_{year}_tfr_ops", "mlir_func", "mlir_scf", "mlir_shape"]
    tfr, others = built(ROOTS[names[0]]), built(*map(ROOTS.get, names[1:]))

    def new_context(allow_unregistered):
        others.register(context := tfr.new_context(allow_unregistered))
        return context

    both = SimpleNamespace(
        new_context=new_context, parse=tfr.parse, to_text=tfr.to_text
    )
    assert_known(f"tfr-{year}", wrong_pieces(both, year))


def test_only_an_op_with_no_syntax_prints_in_generic_form():
    text = (TREES["2025"] / _TFR / "resources/decomposition_lib.mlir").read_text()
    quoted = set(
        re.findall(r'"tfr\.(\w+)"\(', generated.to_text(generated.parse(text)))
    )
    assert quoted <= {"cast", "constant_tensor", "build_list"}
