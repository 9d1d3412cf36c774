"""The command line: a thin typer layer over the library."""

import sys

from . import process, receipts


def main() -> None:
    process.run(lambda: receipts.replay(sys.argv[1:]) or _run(sys.argv[1:]))


def _run(arguments: list[str]) -> object:
    from .app import app

    return app(arguments, prog_name="tdgen", obj=arguments)
