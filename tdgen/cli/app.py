"""The commands."""

from typing import Annotated

import typer

from .. import __version__
from ..driver.settings import Settings
from . import building
from .dumping import dump
from .flags import BUILDING, GENERATING, READING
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


def build(settings: Settings) -> None:
    """Generate a Python package from .td files."""
    building.build(settings)


_OneFile = Annotated[str, typer.Argument(metavar="FILE.td", help="The root file.")]

app.command("build")(with_settings(build, BUILDING))
app.command("list")(with_settings(list_, READING + GENERATING))
app.command("show")(with_settings(show, READING + GENERATING))
app.command("report")(with_settings(report, READING + GENERATING))
app.command("dump")(with_settings(dump, READING, files=_OneFile))
