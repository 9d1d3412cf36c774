"""Where translated C++ fails without a message, and where C++ itself would have crashed."""

import re
import sys
from traceback import walk_tb

from xdsl.utils.exceptions import DiagnosticException, ParseError, VerifyException

from ..mlir_api.opaque import Undecided

_GENERATED = re.compile(
    r"\._(cpp|runtime)\.|\.(attrs|constraints|enums|interfaces|ops|traits|types)$"
)


def require(succeeded: bool) -> None:
    if not succeeded:
        raise VerifyException("failed to verify")


def is_undecided(error: Exception) -> bool:
    """Whether a check that ended so tells nothing about the IR.

    C++ takes for granted what other checks have made sure of, and some of those are
    unknown here. A mistake in the user's own natives is not excused.
    """
    if isinstance(error, Undecided):
        return True
    if isinstance(error, DiagnosticException | ParseError):
        return False
    return is_from_translation(error)


def is_from_translation(error: Exception) -> bool:
    """Whether it arose in translated C++ or a generated pattern, not in a user's Python."""
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    for frame in reversed(frames):
        module = frame.f_globals.get("__name__", "")
        is_patterns = module.endswith(".patterns") and "SETS" in frame.f_globals
        if is_patterns or "._cpp." in module:
            return True
        top = module.partition(".")[0]
        if not (_GENERATED.search(module) or top in {"xdsl", *sys.stdlib_module_names}):
            return False
    return False
