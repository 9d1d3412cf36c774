"""What MLIR says of affine maps."""

import pytest
from xdsl.context import Context
from xdsl.parser import Parser

from tdgen.runtime.mlir_api import affine


@pytest.mark.parametrize(
    ("text", "is_identity"),
    [("(d0)[s0] -> (d0)", True), ("(d0)[s0] -> (s0)", False), ("(d0) -> (d0)", False)],
)
def test_a_symbol_identity_gives_the_first_operands(text, is_identity):
    map = Parser(Context(), text).parse_affine_map()
    assert affine.is_symbol_identity(map) == is_identity
