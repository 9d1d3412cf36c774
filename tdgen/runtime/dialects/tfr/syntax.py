"""The syntax that the `tfr` dialect has in C++."""

from ... import native
from ..builtin.functions import FunctionSyntax


@native.syntax("tfr.func")
class FuncSyntax(FunctionSyntax):
    """That of `func.func`."""
