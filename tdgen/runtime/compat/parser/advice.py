"""Tells the user when xDSL's own dialects, which read less than MLIR, may be at fault."""

import re
from traceback import walk_tb

from xdsl.context import Context
from xdsl.ir import Operation

from ..contexts import is_generated_dialect
from ..twins import hand_written, is_twin

_NESTED = re.compile(r"parse_(optional_)?(type|attribute|region)")
_STEP = "add the .td file of its ops to the build"


def on_missing(name: str, context: Context) -> str:
    """What to add to the error that there is no op of this name."""
    dialect = name.rpartition(".")[0].partition(".")[0]
    is_xdsls = dialect != "builtin" and dialect in hand_written()
    if not is_xdsls or is_generated_dialect(context, dialect):
        return ""
    return f"; xDSL's own '{dialect}' lacks it, so {_STEP}"


def on_refusal(error: Exception, op_class: type[Operation]) -> str:
    """Only for the op's own text, and not for a type, attribute or region within it."""
    called = (frame.f_code.co_name for frame, _ in walk_tb(error.__traceback__))
    if not is_twin(op_class) or any(map(_NESTED.fullmatch, called)):
        return ""
    dialect = op_class.dialect_name()
    return f"; xDSL's own '{dialect}' read this op. If MLIR accepts it, {_STEP}"
