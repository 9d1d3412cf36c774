"""Mends xDSL's lexer."""

import re

from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.utils.mlir_lexer import MLIRLexer, MLIRTokenKind

from .mends import mend, replace

_DIMENSIONS = (MLIRTokenKind.INTEGER_LIT, MLIRTokenKind.QUESTION)


@mend(AttrParser)
def parse_ranked_shape(self: AttrParser) -> tuple[list[int], Attribute]:
    """xDSL's own loses its place at the blanks in `4 x i32`."""
    sizes = []
    while self._current_token.kind in _DIMENSIONS:
        sizes.append(self.parse_shape_dimension())
        self.parse_shape_delimiter()
    return sizes, self.expect(self.parse_optional_type, "Expected shape type.")


# xDSL's own pattern takes exponential time to refuse a string that is never closed.
replace(
    MLIRLexer,
    "_unescaped_characters_regex",
    re.compile(MLIRLexer._unescaped_characters_regex.pattern.replace("]+|", "]++|")),
)
