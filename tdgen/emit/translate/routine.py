"""The Python function that is being written: its statements, variables and returns.

Some statements are only known later, such as a declaration that turns out to need an
annotation. Each has a slot, an `if True:` whose body is filled in and then unwrapped.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager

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
from .library import expressions_in
from .sorts import AUTO, Sort
from .terms import Untranslatable, leaves, negated

Block = list[Statement]

# Far above any real function. They bound the time that hostile C++ can take, and keep
# the output within what Python compiles.
_MAX_STEPS = 40_000
_MAX_BLOCKS = 60
_NODES_A_STEP = 25
# Neither a member nor a keyword argument.
_VARIABLE = re.compile(r"(?<![.\w])\w+\b(?!=)")
_PASS = Line("pass")
_EXITS = ("return", "raise")


class NeedsStatements(Exception):
    """What was to be one Python expression cannot be."""


class Loop(Struct):
    """A loop or a `switch` that is being written."""

    # Writes what must happen ahead of `continue`. None for a switch.
    before_next: Callable[[], None] | None
    is_continued: bool = False


class Frame(Struct, eq=False):
    """One `def`, which may be a lambda's."""

    result: Sort = AUTO
    # The slot of each `return`, and its value.
    returns: list[tuple[Block, Expr | None]] = []
    # The annotation of each variable, if another of that annotation may take its name.
    names: dict[str, Expr | None] = {}
    nonlocals: dict[str, None] = {}
    loops: list[Loop] = []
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
        self._written: tuple[cpp.Function, ...] = ()
        self._node_count = 0
        # By the name of a view or a reference, the places that it refers to.
        self.sources: dict[str, list[tuple[str, ...]]] = {}
        # The C++ variables that something assigns.
        self.assigned: Collection[str] = ()
        # The blocks that end at a gap.
        self.stops: list[Block] = []
        # All that it names, and of those its nested functions.
        self.names: set[str] = set()
        self.functions: set[str] = set()
        self._steps = self._depth = self._links = 0

    @property
    def is_outermost(self) -> bool:
        return self.frame is self._outermost

    @property
    def is_exhausted(self) -> bool:
        return self._steps > _MAX_STEPS

    def add_code(self, function: cpp.Function) -> None:
        self._written += (function,)
        self._node_count = 0

    @property
    def code(self) -> tuple[cpp.Function, ...]:
        """Its C++, for a search. That counts as steps, or many would take quadratic time."""
        self._node_count = self._node_count or len(cpp.walk(self._written))
        self._steps += self._node_count // _NODES_A_STEP
        self.step()
        return self._written

    def step(self) -> None:
        self._steps += 1
        if self._steps > _MAX_STEPS:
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
    def nested(
        self, block: Block | None = None, is_link: bool = False
    ) -> Iterator[Block]:
        """What is emitted meanwhile goes into a block of its own.

        With `is_link`, it only goes on with what C++ writes as a chain, such as `else if`.
        """
        if self._depth > _MAX_BLOCKS:
            if self._links > _MAX_BLOCKS // 2:
                raise Untranslatable(f"a chain of more than {_MAX_BLOCKS} conditions")
            raise Untranslatable("statements that nest this deeply")
        outer, self.block = self.block, [] if block is None else block
        self._depth += 1
        self._links += is_link
        try:
            yield self.block
        finally:
            self.block = outer
            self._depth -= 1
            self._links -= is_link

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
    if not block:
        return False
    last = block[-1]
    if type(last) is Line:
        return last.keyword in _EXITS or last.value in ("return", "break", "continue")
    if type(last) is If:
        return ends(last.then) and (last.test == "True" or ends(last.otherwise))
    if type(last) is While:
        return last.test == "True" and not breaks(last.body)
    return type(last) is With and ends(last.body)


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
    for each in block:
        if type(each) is Line:
            done.append(each)
        elif type(each) is If and each.test == "True":
            done += finished(each.then)
        elif type(each) is If:
            done.append(
                branch(each.test, finished(each.then), finished(each.otherwise))
            )
        elif type(each) is Assign:
            if each.target != each.value or each.annotation is not None:
                done.append(each)
        elif isinstance(each, (For, While, With, Function)):
            done.append(replace(each, body=finished(each.body)))
        else:
            done.append(each)
    return done


def whole_body(block: Sequence[Statement], shared: Collection[str] = ()) -> Block:
    """A function's `finished` statements, less the variables that nothing reads.

    `shared` are those of the function around it.
    """
    done = finished(block)
    while targets := _targets(done):
        if leaves(expressions_in(done)).issuperset(targets):
            break  # Each is read as a text of its own, which spares the search.
        stored = Counter(targets)
        named = Counter(_VARIABLE.findall(" ".join(_texts(done))))
        unread = {n for n in stored if named[n] == stored[n] and n not in shared}
        if not unread:
            break
        done = _without(unread, done)
    return done


def _targets(block: Sequence[Statement]) -> list[str]:
    """The variables that it assigns, but for those of a tuple, which all stay."""
    found, pending = [], list(block)
    for each in pending:
        if type(each) is Assign:
            found += [each.target] * ("," not in each.target)
        elif type(each) is If:
            pending += (*each.then, *each.otherwise)
        elif type(each) is not Line and isinstance(each, (For, While, With)):
            pending += each.body
    return found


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
