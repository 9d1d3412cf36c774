"""Turns the settings into the options of typer's commands."""

from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

from typer import Argument, Option

from ..driver.config import resolve
from ..driver.settings import FLAGS, KINDS, Step
from ..emit.targets import TARGETS
from .terminal import running

Json = Annotated[bool, Option("--json", help="Print JSON.")]

_Target = StrEnum("_Target", list(TARGETS))  # type: ignore[misc]

_FILES_HELP = "Root files. With none, the nearest pyproject.toml has the settings."
_Files = Annotated[list[str] | None, Argument(metavar="FILE.td", help=_FILES_HELP)]
_CONFIG_HELP = "Read [tool.tdgen] from this file."
_Config = Annotated[
    str | None, Option("--config", metavar="FILE.toml", help=_CONFIG_HELP)
]


def with_settings(
    command: Callable[..., None], *steps: Step, files: object = _Files
) -> Callable[..., None]:
    """`command`, with `files` and the flags of `steps` in place of its `settings`."""
    flagged = [name for name, flag in FLAGS.items() if flag.step in steps]
    annotations = {"files": files} | {name: _annotation(name) for name in flagged}
    if Step.GENERATE in steps:
        annotations["config"] = _Config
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
        with running():
            settings = resolve(**{name: arguments.pop(name) for name in annotations})
        command(settings=settings, **arguments)

    wrapper.__dict__["__signature__"] = Signature(parameters)
    wrapper.__annotations__ = {p.name: p.annotation for p in parameters}
    return wrapper


def _annotation(setting: str) -> object:
    _, usage, text = FLAGS[setting]
    *spellings, last = usage.split()
    if KINDS[setting].item is bool:
        option = Option(f"{last}/--no-{last[2:]}", *spellings, help=text)
        return Annotated[bool | None, option]
    kind: Any = _Target if setting == "target" else str
    if KINDS[setting].is_list:
        kind, text = list[str], f"{text} Repeatable."
    return Annotated[kind | None, Option(*spellings, metavar=last, help=text)]
