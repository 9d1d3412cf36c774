"""Turns the table of flags into the options of typer's commands."""

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

from typer import Argument, Option

from ..driver.settings import Target
from .flags import Flag, is_repeatable
from .terminal import settle

Json = Annotated[bool, Option("--json", help="Print JSON.")]

_FILES_HELP = "Root files. With none, the nearest pyproject.toml has the settings."
_Files = Annotated[list[str] | None, Argument(metavar="FILE.td", help=_FILES_HELP)]


def with_settings(
    command: Callable[..., None], flags: Sequence[Flag], files: object = _Files
) -> Callable[..., None]:
    """`command`, with `files` and `flags` in place of its parameter `settings`."""
    annotations = {"files": files} | {flag.setting: _annotation(flag) for flag in flags}
    parameters = []
    for parameter in signature(command).parameters.values():
        if parameter.name != "settings":
            parameters.append(parameter)
            continue
        for name, annotation in annotations.items():
            is_required = name == "files" and files is not _Files
            default = Parameter.empty if is_required else None
            parameters.append(
                parameter.replace(name=name, annotation=annotation, default=default)
            )

    @wraps(command)
    def wrapper(**arguments: Any) -> None:
        settings = settle({name: arguments.pop(name) for name in annotations})
        command(settings=settings, **arguments)

    wrapper.__dict__["__signature__"] = Signature(parameters)
    wrapper.__annotations__ = {p.name: p.annotation for p in parameters}
    return wrapper


def _annotation(flag: Flag) -> object:
    *short, long = flag.spellings
    if not flag.metavar:
        option = Option(f"{long}/{flag.negation}", *short, help=flag.help)
        return Annotated[bool | None, option]
    kind: Any = str
    text = flag.help
    if is_repeatable(flag):
        kind, text = list[str], f"{text} Repeatable."
    elif flag.setting == "target":
        kind = Target
    option = Option(*flag.spellings, metavar=flag.metavar, help=text)
    return Annotated[kind | None, option]
