"""The Python function that is being written: its statements, variables and returns.

Some statements are only known later, such as a declaration that turns out to need an
annotation. Each has a slot, an `if True:` whose body is filled in and then unwrapped.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import astuple, replace

from ...cpp import nodes as cpp
from ..python.code import (
    Assign,
    Expr,
    For,
    Function,
    If,
    Joined,
    Line,
    Statement,
    While,
    With,
)
from .sorts import AUTO, Sort
from .terms import Untranslatable, negated

Block = list[Statement]

# Far above any real function. They bound the time that hostile C++ can take, and keep
# the output within what Python compiles.
_MAX_STEPS = 40_000
_MAX_BLOCKS = 60
# Neither a member nor a keyword argument.
_VARIABLE = re.compile(r"(?<![.\w])\w+\b(?!=)")
_PASS = Line("pass")
_EXITS = ("return", "raise")


class NeedsStatements(Exception):
    """What was to be one Python expression cannot be."""


@dataclass
class Loop:
    """A loop or a `switch` that is being written."""

    # Writes what must happen ahead of `continue`. None for a switch.
    before_next: Callable[[], None] | None
    is_continued: bool = False


@dataclass(eq=False)
class Frame:
    """One `def`, which may be a lambda's."""

    result: Sort = AUTO
    # The slot of each `return`, and its value.
    returns: list[tuple[Block, Expr | None]] = field(default_factory=list)
    # The annotation of each variable, if another of that annotation may take its name.
    names: dict[str, Expr | None] = field(default_factory=dict)
    nonlocals: dict[str, None] = field(default_factory=dict)
    loops: list[Loop] = field(default_factory=list)
    # Whether it returns a reference, and so no copy.
    shares_result: bool = False


class Routine:
    def __init__(self, reserved: Collection[str], is_expression: bool = False) -> None:
        """No variable takes a name in `reserved`."""
        self.reserved = reserved
        self.is_expression = is_expression
        self.frame = self._outermost = Frame()
        self.block: Block = []
        self.gaps: list[Untranslatable] = []
        # Whether a check that has no translation may be left out.
        self.may_skip = False
        # The C++ that it is made from.
        self.code: tuple[cpp.Node, ...] = ()
        # The C++ variables that something assigns.
        self.assigned: Collection[str] = ()
        # The blocks that end at a gap.
        self.stops: list[Block] = []
        # All that it names, and of those its nested functions.
        self.names: set[str] = set()
        self.functions: set[str] = set()
        self._steps = self._depth = 0

    @property
    def is_outermost(self) -> bool:
        return self.frame is self._outermost

    @property
    def is_exhausted(self) -> bool:
        return self._steps > _MAX_STEPS

    def step(self) -> None:
        self._steps += 1
        if self.is_exhausted:
            raise Untranslatable("a function of this size")

    def emit(self, *statements: Statement) -> None:
        if self.is_expression and self.is_outermost and statements:
            raise NeedsStatements
        self.block += statements

    def slot(self, *statements: Statement) -> Block:
        block = list(statements)
        self.emit(If("True", block))
        return block

    @contextmanager
    def nested(self, block: Block | None = None) -> Iterator[Block]:
        """What is emitted meanwhile goes into a block of its own."""
        if self._depth > _MAX_BLOCKS:
            raise Untranslatable("statements that nest this deeply")
        outer, self.block = self.block, [] if block is None else block
        self._depth += 1
        try:
            yield self.block
        finally:
            self.block = outer
            self._depth -= 1

    @contextmanager
    def inside(self, frame: Frame) -> Iterator[Block]:
        outer, self.frame = self.frame, frame
        try:
            with self.nested() as block:
                yield block
        finally:
            self.frame = outer

    def leave(self, value: Expr | None) -> None:
        self.frame.returns.append((self.slot(Line("return")), value))


def ends(block: Sequence[Statement]) -> bool:
    """Whether control never reaches what follows."""
    match block[-1] if block else None:
        case Line(value, keyword):
            return keyword in _EXITS or value in ("return", "break", "continue")
        case If("True", then) | With(_, then):
            return ends(then)
        case If(_, then, otherwise):
            return ends(then) and ends(otherwise)
        case While("True", body):
            return not breaks(body)
    return False


def breaks(block: Sequence[Statement]) -> bool:
    return any(map(_breaks, block))


def _breaks(statement: Statement) -> bool:
    if isinstance(statement, If):
        return breaks([*statement.then, *statement.otherwise])
    if isinstance(statement, With):
        return breaks(statement.body)
    return statement == Line("break")


def without_last(word: str, block: Sequence[Statement]) -> Block:
    """Without the `break` or `return` that the end of the block makes needless."""
    # The slot of a `return` is filled in later, so it must not be copied.
    if word == "break" and not breaks(block[-1:]):
        return list(block)
    match block[-1] if block else None:
        case Line(value, "") if value == word:
            return list(block[:-1])
        case If("True", then) if word == "break":
            return [*block[:-1], *without_last(word, then)]
        case If(test, then, otherwise):
            branches = without_last(word, then), without_last(word, otherwise)
            return [*block[:-1], branch(test, *branches)]
    return list(block)


def branch(test: Expr, then: Block, otherwise: Block) -> If:
    if not then and otherwise:
        return If(negated(test), otherwise)
    return If(test, then, otherwise)


def finished(block: Sequence[Statement]) -> Block:
    """With each slot unwrapped."""
    done: Block = []
    for statement in block:
        match statement:
            case If("True", then):
                done += finished(then)
            case If(test, then, otherwise):
                done.append(branch(test, finished(then), finished(otherwise)))
            case For() | While() | With() | Function():
                done.append(replace(statement, body=finished(statement.body)))
            case Assign(name, value, None) if name == value:
                pass
            case _:
                done.append(statement)
    return done


def whole_body(block: Sequence[Statement], shared: Collection[str] = ()) -> Block:
    """A function's `finished` statements, less the variables that nothing reads.

    `shared` are those of the function around it.
    """
    done = finished(block)
    while stored := Counter(_targets(done)):
        alone = Counter(texts := _texts(done))
        if all(alone[name] > count for name, count in stored.items()):
            break  # Each is read as a text of its own, which spares the search.
        named = Counter(_VARIABLE.findall(" ".join(texts)))
        unread = {n for n in stored if named[n] == stored[n] and n not in shared}
        if not unread:
            break
        done = _without(unread, done)
    return done


def _targets(block: Sequence[Statement]) -> Iterator[str]:
    for statement in block:
        if isinstance(statement, Assign):
            yield statement.target
        elif isinstance(statement, If):
            yield from _targets([*statement.then, *statement.otherwise])
        elif isinstance(statement, For | While | With):
            yield from _targets(statement.body)


def _without(unread: Collection[str], block: Sequence[Statement]) -> Block:
    kept: Block = []
    for statement in block:
        match statement:
            case Assign(name, value) if name in unread:
                # A call may refuse, or make an op.
                kept += [Line(value)] * (not _is_plain_read(value))
            case If(test, then, otherwise):
                first, second = _without(unread, then), _without(unread, otherwise)
                kept.append(branch(test, first if first or second else [_PASS], second))
            case For() | While() | With():
                body = _without(unread, statement.body) or [_PASS]
                kept.append(replace(statement, body=body))
            case _:
                kept.append(statement)
    return kept


def _texts(block: Block) -> list[str]:
    """Each name and other text within it, but for string literals."""
    found, pending = [], list[object](block)
    for item in pending:
        if isinstance(item, str):
            found += [item] * (not item.startswith(('"', "'")))
        elif isinstance(item, Struct):
            pending += astuple(item)
        elif isinstance(item, (tuple, list)):
            pending += item
    return found


def _is_plain_read(value: Expr) -> bool:
    parts = value.parts if isinstance(value, Joined) else (value,)
    return all(isinstance(part, str) and "(" not in part for part in parts)
