"""The shipped natives of StableHLO and CHLO, on StableHLO's own tests and without `--cpp`."""

import re
from types import SimpleNamespace

from tests.conformance.corpus import ROOTS, SOURCES, built
from tests.conformance.known import assert_known
from tests.conformance.pieces import Outcome, Piece, judge, pieces_of
from tests.conformance.syntax import top_level_ops

_FILES = (
    "ops_chlo_r",
    "ops_stablehlo_b",
    "ops_stablehlo_q",
    "ops_stablehlo_r",
    "print_r",
    "print_w",
)


def test_valid_pieces_verify_and_round_trip():
    names = "stablehlo_StablehloOps", "stablehlo_ChloOps", "mlir_func"
    package = built(*map(ROOTS.get, names))
    tests = SimpleNamespace(folder=SOURCES / "stablehlo/stablehlo", tests=["tests"])
    pieces = [p for p in pieces_of(tests) if p.name.startswith(_FILES) and not p.errors]
    # One fault in this file would hide all its other functions.
    text = (tests.folder / "tests/print_stablehlo.mlir").read_text()
    pieces += (Piece(re.search(r"@\w+", op)[0], op) for op in top_level_ops(text))
    results = {piece.name: judge(package, piece) for piece in pieces}
    print(f"\n{len(results)} valid pieces")
    wrong = {n: r.detail for n, r in results.items() if r.outcome is not Outcome.RIGHT}
    assert_known("stablehlo-natives", wrong)
