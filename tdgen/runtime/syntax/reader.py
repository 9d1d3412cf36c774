"""What has been parsed of one op."""

from __future__ import annotations

import re
from typing import Any, NoReturn, TypeAlias

from xdsl.ir import Attribute
from xdsl.parser import Parser

from ..mlir_api.opaque import is_builtin

# By field, or for `operands` and its kin by the layout's `Groups`.
Table: TypeAlias = dict[object, list[Any]]

WORD_END = r"(?![\w$.])"
TYPE_START = (
    r"[!(]|(?:[su]?i\d+|[bt]?f\d+(?:E\w+)?|index|none|complex|memref|tensor|tuple|vector)"
    + WORD_END
)


def literal_pattern(text: str) -> str:
    if text[0].isalpha() or text[0] == "_":
        return re.escape(text) + WORD_END
    return re.escape(text) + {"-": "(?!>)", "{": "(?!-#)"}.get(text, "")


class Reader:
    __slots__ = "attributes items parser properties start types".split()

    def __init__(self, parser: Any) -> None:
        self.parser = parser
        self.start: int = parser.pos
        self.items: Table = {}
        self.types: Table = {}
        self.properties: dict[str, Attribute] = {}
        self.attributes: dict[str, Attribute] = {}

    def fail(self, message: str, at: int | None = None) -> NoReturn:
        parser: Parser = self.parser
        parser.raise_error(message, at)

    def sees(self, pattern: re.Pattern[str]) -> bool:
        return pattern.match(self.parser.source, self.parser.pos) is not None

    def adopted(self, type: Attribute) -> Attribute:
        """A type that we have built, in the class that the parser gives it when spelt.

        The context may hold xDSL's own dialect for one of which we have only the types.
        """
        if is_builtin(type):
            return type
        if self.parser.ctx.get_optional_type(type.name) in (type.__class__, None):
            return type
        return Parser(self.parser.ctx, str(type)).parse_type()
