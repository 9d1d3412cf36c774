"""How tdgen's programs behave as processes, whatever their streams are joined to."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from io import TextIOWrapper


def run(program: Callable[[], object]) -> None:
    gc.disable()
    # End at once and in silence, as other tools do. A build is safe to kill.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # The caller has closed it.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Python would free each object in turn before it ends. This hook runs last.
    atexit.register(succeed := partial(os._exit, 0))
    try:
        _run(program)
    except BaseException as end:
        if not isinstance(end, SystemExit) or end.code:
            atexit.unregister(succeed)
        raise


def _run(program: Callable[[], object]) -> None:
    try:
        try:
            program()
        finally:
            sys.stdout.flush()
    except OSError as error:  # Such as a full disk under standard output.
        del sys.stdout  # Or Python would try to flush it again.
        sys.exit(f"error: {error}")
    finally:
        gc.freeze()  # Spares the interpreter its last search for garbage.
