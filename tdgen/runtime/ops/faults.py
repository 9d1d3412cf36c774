"""Where translated C++ fails without a message, and where C++ itself would have crashed."""

import re
import sys
from collections.abc import Callable
from functools import partial, wraps
from traceback import walk_tb
from typing import Any, Never, ParamSpec

from xdsl.utils.exceptions import DiagnosticException, ParseError, VerifyException

from ..mlir_api.opaque import Undecided

# To see the traceback of such a crash, set this to False.
EXCUSES_CRASHES = True

_P = ParamSpec("_P")
_GENERATED = re.compile(
    r"\._(cpp|runtime)\.|\.runtime\.compat\."
    r"|\.(attribute_checks|attrs|constraints|enums|interfaces|ops|traits|types)$"
)


def require(succeeded: bool) -> None:
    if not succeeded:
        raise VerifyException("failed to verify")


def ask(subject: Any, method: str, *arguments: object) -> Any:
    """Calls an interface's method for translated C++, which cannot tell without it."""
    try:
        return (getattr(subject, method, None) or partial(_lacking, method))(*arguments)
    except NotImplementedError as error:
        raise Undecided(str(error)) from None


def _lacking(method: str, *arguments: object) -> Never:
    raise NotImplementedError(f"a class that was not generated here has no {method}")


def unless_undecided(check: Callable[_P, None]) -> Callable[_P, None]:
    """For a verifier that is no op's: a type's, an attribute's or a dialect's."""

    @wraps(check)
    def lenient(*arguments: _P.args, **keywords: _P.kwargs) -> None:
        try:
            check(*arguments, **keywords)
        except Exception as error:
            if not is_undecided(error):
                raise

    return lenient


def is_undecided(error: Exception) -> bool:
    """Whether a check that ended so tells nothing about the IR.

    C++ takes for granted what other checks have made sure of, and some of those are
    unknown here. A mistake in the user's own natives is not excused.
    """
    if isinstance(error, Undecided):
        return True
    if isinstance(error, DiagnosticException | ParseError) or not EXCUSES_CRASHES:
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
