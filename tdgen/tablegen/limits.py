"""The limits that turn a runaway input into a quick error. docs/tablegen.md lists them."""

import sys
from contextlib import AbstractContextManager

from ..support.diagnostics import TdgenError
from ..support.stack import deeper

# Characters in all of a root's files, counting each time that one is included.
MAX_INPUT = 256_000_000
MAX_FILE = 64_000_000
MAX_INCLUDES = 20_000
MAX_INCLUDE_DEPTH = 100
# Of values, of statements, of superclasses, and of instances that make instances.
MAX_DEPTH = 1_000
# The elements of one value, nested ones too.
MAX_ELEMENTS = 1_000_000
CHARACTERS_PER_ELEMENT = 16
MAX_BITS = 65_536
MAX_DUMP = 256_000_000

# A step stands for a fraction of a microsecond, or a few dozen bytes that stay in use.
BASE_STEPS = 16_000_000
STEPS_PER_CHARACTER = 10
STEPS_PER_RECORD = 40
STEPS_PER_OPERATION = 6
EXHAUSTED = (
    f"evaluation takes more than {BASE_STEPS:,} steps;"
    " look for a loop or a recursion that runs away"
)

_FRAMES_PER_LEVEL = 20


def too_deep(what: str) -> str:
    return f"{what} nest more than {MAX_DEPTH:,} deep"


def check_elements(count: int) -> None:
    if count > MAX_ELEMENTS:
        raise TdgenError(f"this value would have more than {MAX_ELEMENTS:,} elements")


def check_characters(count: int) -> None:
    if count > (limit := MAX_ELEMENTS * CHARACTERS_PER_ELEMENT):
        raise TdgenError(f"this string would have more than {limit:,} characters")


class Budget:
    """The work that one root may cause.

    Each top-level statement has `BASE_STEPS`, so a runaway stops as soon in a large input
    as in a small one. The total grows with the text.
    """

    __slots__ = ("_reserve", "left")

    def __init__(self, characters: int = 0) -> None:
        self.left = BASE_STEPS
        self._reserve = STEPS_PER_CHARACTER * characters

    def refill(self) -> None:
        steps = min(BASE_STEPS - self.left, self._reserve)
        self.left += steps
        self._reserve -= steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TdgenError(EXHAUSTED)


def room_to_recurse() -> AbstractContextManager[None]:
    """Let Python recurse as far as `MAX_DEPTH` needs."""
    return deeper(max(MAX_DEPTH * _FRAMES_PER_LEVEL - sys.getrecursionlimit(), 0))
