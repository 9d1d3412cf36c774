"""The rows of `tdgen list`."""

from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    DIALECT = auto()
    OP = auto()
    TYPE = auto()
    ATTR = auto()
    ENUM = auto()
    TRAIT = auto()
    INTERFACE = auto()
    PATTERN = auto()
    PASS = auto()


class Entry(NamedTuple):
    kind: Kind
    name: str
    dialect: str | None
    record: str | None
    location: str
    summary: str
    # The names of its traits and interfaces, and of the lists that hold them.
    traits: tuple[str, ...]
