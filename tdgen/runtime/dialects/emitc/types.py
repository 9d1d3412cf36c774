"""The syntax of the `emitc` dialect's types."""

from ... import native
from ..builtin.type_syntax import Shaped


@native.syntax("!emitc.array")
class Array(Shaped):
    """`<2x3xf32>`"""
