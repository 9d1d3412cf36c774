"""The commands."""

from typing import Annotated

import typer

from .. import __version__
from ..driver.settings import Step
from .building import build
from .dumping import dump
from .listing import list_
from .options import with_settings
from .reporting import report
from .showing import show

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"tdgen {__version__}")
        raise typer.Exit


@app.callback()
def tdgen(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Print the version.",
        ),
    ] = False,
) -> None:
    """Compile MLIR's TableGen op definitions into typed Python."""


_GENERATING = (Step.READ, Step.GENERATE)
_OneFile = Annotated[str, typer.Argument(metavar="FILE.td", help="The root file.")]

app.command("build")(with_settings(build, *_GENERATING, Step.PLACE, Step.WRITE))
app.command("list")(with_settings(list_, *_GENERATING))
app.command("show")(with_settings(show, *_GENERATING))
app.command("report")(with_settings(report, *_GENERATING, Step.PLACE, Step.REPORT))
app.command("dump")(with_settings(dump, Step.READ, files=_OneFile))
