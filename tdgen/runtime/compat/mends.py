"""Mends the two faults of xDSL's parser that everyday IR meets. Importing it is enough."""

import re

from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.utils.mlir_lexer import MLIRLexer, MLIRTokenKind

_DIMENSIONS = (MLIRTokenKind.INTEGER_LIT, MLIRTokenKind.QUESTION)


def _parse_ranked_shape(self: AttrParser) -> tuple[list[int], Attribute]:
    """xDSL's own loses its place at the blanks in `4 x i32`."""
    sizes = []
    while self._current_token.kind in _DIMENSIONS:
        sizes.append(self.parse_shape_dimension())
        self.parse_shape_delimiter()
    return sizes, self.expect(self.parse_optional_type, "Expected shape type.")


AttrParser.parse_ranked_shape = _parse_ranked_shape  # type: ignore[method-assign]

# xDSL's own pattern takes exponential time to refuse a string that is never closed.
MLIRLexer._unescaped_characters_regex = re.compile(
    MLIRLexer._unescaped_characters_regex.pattern.replace("]+|", "]++|")
)
