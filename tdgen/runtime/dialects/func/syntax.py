"""The syntax that the `func` dialect has in C++."""

from ... import native
from ..builtin.functions import FunctionSyntax


@native.syntax("func.func")
class Func(FunctionSyntax):
    pass
