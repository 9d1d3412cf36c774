"""How a failed check is put into MLIR's words."""

import re
from typing import NoReturn

from xdsl.ir import Operation
from xdsl.utils.exceptions import VerifyException

_NAMES_AN_OP = re.compile(r"'[^']+' op |invalid properties \{")


def bare(message: str) -> VerifyException:
    """An error that MLIR gives without the name of the op, as `emitError` does."""
    error = VerifyException(message)
    vars(error)["is_bare"] = True
    return error


def name_op(op: Operation, error: VerifyException) -> None:
    """Start the message with `'dialect.name' op`, unless it names an op already."""
    message, is_final = str(error), vars(error).keys() & {"is_bare", "__notes__"}
    if not (is_final or _NAMES_AN_OP.match(message)):
        # xDSL's own traits name the op in their way.
        prefix = f"'{op.name}' "
        error.args = (f"{prefix}op {message.removeprefix(prefix)}",)


def report(op: Operation, error: VerifyException) -> NoReturn:
    """Raise `error` as that of `op`, with a note that shows the op in its module."""
    name_op(op, error)
    if hasattr(error, "__notes__"):
        raise error
    try:
        op.emit_error(str(error), error)
    except Exception as other:
        # Invalid IR may be more than a printer can show.
        if other is error:
            raise
        raise error from None
