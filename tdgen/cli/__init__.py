"""The command line: a thin typer layer over the library."""

import gc
import sys
from io import TextIOWrapper

from . import receipts


def main() -> None:
    gc.disable()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if not receipts.replay(sys.argv[1:]):
            _run(sys.argv[1:])
    except OSError as error:  # Such as a full disk under standard output.
        sys.exit(f"error: {error}")
    finally:
        gc.freeze()  # Spares the interpreter its last search for garbage.


def _run(arguments: list[str]) -> None:
    import signal

    from .app import app

    # End at once and in silence, as other tools do. A build is safe to kill.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    app(arguments, prog_name="tdgen", obj=arguments)
