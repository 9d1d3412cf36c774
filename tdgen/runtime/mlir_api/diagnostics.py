"""MLIR's diagnostics. To report one is to raise it."""

from __future__ import annotations

from typing import Any

from xdsl.ir import Attribute, Operation
from xdsl.utils.exceptions import VerifyException

from .strings import spelled


class Diagnostic(VerifyException):
    def __init__(
        self, op: Operation | None = None, position: int | None = None
    ) -> None:
        """It is about `op`, or the text at `position`, or else whatever is being checked."""
        super().__init__("")
        self.op, self.position = op, position
        # Its message is as MLIR's, with or without the name of the op.
        self.is_bare = True
        # The error and its notes. C++ goes on with any of them, and reports them all.
        self._own = ""
        self._family: list[Diagnostic] = [self]

    def __reduce__(self) -> tuple[Any, ...]:
        # It crosses processes with its message, and leaves the IR behind.
        kept = {"args": self.args, "op": None}
        return Diagnostic, (), vars(self) | kept

    def add(self, *parts: object) -> Diagnostic:
        self._own += spelled(*parts, quote="'")
        whole = "\nnote: ".join(each._own for each in self._family)
        for each in self._family:
            each.args = (whole,)
        return self

    def note(self) -> Diagnostic:
        made = Diagnostic(self.op, self.position)
        made._family = self._family
        self._family.append(made)
        return made.add()


def error(*parts: object) -> Diagnostic:
    return Diagnostic().add(*parts)


def error_at(op: Operation, *parts: object) -> Diagnostic:
    return Diagnostic(op).add(*parts)


def op_error(op: Operation, *parts: object) -> Diagnostic:
    return Diagnostic(op).add(f"'{op.name}' op ", *parts)


def syntax_error(position: int, *parts: object) -> Diagnostic:
    return Diagnostic(position=position).add(*parts)


def fail(diagnostic: Diagnostic) -> Any:
    raise diagnostic


def report(diagnostic: Diagnostic | None) -> None:
    if diagnostic is not None:
        raise diagnostic


def fail_at(location: Attribute | None, *parts: object) -> bool:
    """`emitOptionalError`: without a location, the failure is silent."""
    if location is not None:
        raise error(*parts)
    return False


def no_value(status: bool) -> Any:
    """A failure as a `FailureOr`."""
    return None
