"""The syntax of the `amx` dialect's one type."""

from ... import native
from ..builtin.type_syntax import Shaped


@native.syntax("!amx.tile")
class Tile(Shaped):
    """`<16x32xbf16>`"""
