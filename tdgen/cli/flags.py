"""The flags that give a build's settings, and a quick reading of a plain command line.

Starting typer takes a fifth of a small build's time. So a line that is plainly right is
read here, and typer, which has the same table, gets all others: help, and every mistake.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..driver.config import kind_of
from ..driver.settings import TARGETS


class Flag(NamedTuple):
    setting: str
    # The last is the long one.
    spellings: tuple[str, ...]
    # Empty for a switch, which has a negation too.
    metavar: str
    help: str

    @property
    def negation(self) -> str:
        return f"--no-{self.spellings[-1][2:]}"


def _flag(setting: str, spellings: str, metavar: str, help: str) -> Flag:
    return Flag(setting, tuple(spellings.split()), metavar, help)


READING = (
    _flag("include_dirs", "-I --include-dir", "DIR", "Look for includes here."),
    _flag("defines", "-D --define", "NAME", "Define a macro."),
    _flag("quiet", "-q --quiet", "", "Print no progress and no summary."),
)
GENERATING = (
    _flag("dialects", "--dialect", "NAME", "Take only this dialect."),
    _flag("natives", "--natives", "FILE.py", "A module of natives."),
    _flag("templates", "--templates", "DIR", "Templates that replace tdgen's own."),
    _flag("target", "--target", "|".join(TARGETS), "For xDSL, or MLIR's own bindings."),
    _flag("dialect_extension", "--dialect-extension", "NAME", "For --target mlir."),
    _flag("config", "--config", "FILE.toml", "Read [tool.tdgen] from this file."),
)
WRITING = (
    _flag("output", "-o --output", "DIR", "Write here, not to 'generated'."),
    _flag("check", "--check", "", "Write nothing; if stale, print a diff and exit 1."),
    _flag("strict", "--strict", "", "Fail if any check exists only in C++."),
    _flag("depfile", "-d --depfile", "FILE", "List the inputs for Make or Ninja."),
    _flag("stamp", "--stamp", "FILE", "Touch this file, the depfile's target."),
)
BUILDING = (*READING, *GENERATING, *WRITING)


def is_repeatable(flag: Flag) -> bool:
    return flag.setting != "config" and kind_of(flag.setting).is_list


def read_plain(
    arguments: Sequence[str], flags: Iterable[Flag]
) -> dict[str, Any] | None:
    """The settings that `arguments` give, or None if typer must look at them."""
    by_spelling = {spelling: flag for flag in flags for spelling in flag.spellings}
    negations = {f.negation: f for f in by_spelling.values() if not f.metavar}
    given: dict[str, Any] = {}
    words = iter(arguments)
    for word in words:
        if not word.startswith("-"):
            given.setdefault("files", []).append(word)
            continue
        if word in negations:
            given[negations[word].setting] = False
            continue
        is_long = word.startswith("--")
        name, value = word.partition("=")[::2] if is_long else (word[:2], word[2:])
        flag = by_spelling.get(name)
        if flag and not flag.metavar and word == name:
            given[flag.setting] = True
            continue
        value = next(words, "") if word == name else value
        if not (flag and flag.metavar and value):
            return None
        if is_repeatable(flag):
            given.setdefault(flag.setting, []).append(value)
        else:
            given[flag.setting] = value
    return given if given.get("target", TARGETS[0]) in TARGETS else None
