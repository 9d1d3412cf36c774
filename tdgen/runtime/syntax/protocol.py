"""What the natives for `custom<>` and `hasCustomAssemblyFormat` look like."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from ..compat.builtin.ops import Unprintable as Unprintable

if TYPE_CHECKING:
    from xdsl.ir import Operation
    from xdsl.parser import Parser
    from xdsl.printer import Printer

_Value = TypeVar("_Value")


class Out(Generic[_Value]):
    """Where a directive's parser leaves one argument, as C++ does in a reference.

    `value` starts as an empty list for a variadic, an empty dict for `attr-dict`, and
    otherwise as None.
    """

    __slots__ = ("value",)

    def __init__(self, value: _Value) -> None:
        self.value = value


class Directive(Protocol):
    """A class with the two halves of `custom<Name>(a, b)` as static methods.

    `parse(parser, a, b)` gets an `Out` for each argument, but the value itself for a
    `ref(...)` and the C++ text for a string. If it opens an optional group, it returns
    False when the group is absent. `print(printer, a, b)` gets the values.
    """

    def parse(self, parser: Any, /, *args: Any, **kwargs: Any) -> bool | None: ...

    def print(self, printer: Printer, /, *args: Any, **kwargs: Any) -> None: ...


class OpSyntax(Protocol):
    """A class whose static or class methods handle all that follows an op's name."""

    def parse(self, parser: Parser, op_class: Any, /) -> Operation: ...

    def print(self, printer: Printer, op: Any, /) -> None: ...
