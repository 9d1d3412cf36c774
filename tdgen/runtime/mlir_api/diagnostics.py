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

    def add(self, *parts: object) -> Diagnostic:
        self.args = (self.args[0] + spelled(*parts, quote="'"),)
        return self

    def note(self) -> Diagnostic:
        """What is added from here on belongs to a note."""
        return self.add("\nnote: ")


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


def fail_at(location: Attribute | None, *parts: object) -> bool:
    """`emitOptionalError`: without a location, the failure is silent."""
    if location is not None:
        raise error(*parts)
    return False


def no_value(status: bool) -> Any:
    """A failure as a `FailureOr`."""
    return None
