"""The syntax that the `cf` dialect has in C++."""

from ... import native
from ..builtin.switches import DefaultAndCases


@native.directive("mlir::cf::SwitchOpCases")
class Cases(DefaultAndCases):
    pass
