"""What all commands do alike towards the terminal: errors, progress and wording."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..driver.config import NoInputError
from ..support.diagnostics import TdgenError


@contextmanager
def running(quiet: bool = False) -> Iterator[Callable[[str], None]]:
    """Gives a way to show progress, and turns a `TdgenError` into the exit status."""
    is_live = sys.stderr.isatty() and not quiet
    width = 0

    def show(step: str) -> None:
        nonlocal width
        if is_live and (step or width):
            step = step[: (os.get_terminal_size(2).columns or 80) - 1]
            print(f"\r{step:{width}}\r", end="", file=sys.stderr, flush=True)
            width = len(step)

    try:
        try:
            yield show
        finally:
            show("")
    except TdgenError as error:
        print(error, file=sys.stderr)
        sys.exit(2 if isinstance(error, NoInputError) else 1)
