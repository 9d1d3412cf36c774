"""The C++ inside ODS strings, as trees. What the grammar lacks is `Unknown`, no error.

Spellings that mean the same are one node: `x.isa<T>()` and `::llvm::isa<T>(x)`, `.` and
`->`. No name keeps a leading `::`.
"""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ..support.grammars import load_grammar
from ..support.memo import memoized

if TYPE_CHECKING:
    from lark import Lark


@dataclass(frozen=True)
class Name:
    name: str
    template_arguments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Placeholder:
    # With its sigil: `$_self`, `$0`, `$lhs`.
    name: str


@dataclass(frozen=True)
class Literal:
    # None for `nullptr` and `std::nullopt`.
    value: bool | int | float | str | None


@dataclass(frozen=True)
class Call:
    callee: Node
    arguments: tuple[Node, ...]


@dataclass(frozen=True)
class Method:
    """A call of a method or, if `arguments` is None, a read of a data member."""

    receiver: Node
    name: str
    arguments: tuple[Node, ...] | None
    template_arguments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Cast:
    # `isa`, `cast`, `dyn_cast` or `static_cast`.
    kind: str
    types: tuple[str, ...]
    operand: Node


@dataclass(frozen=True)
class Unary:
    operator: str
    operand: Node


@dataclass(frozen=True)
class Binary:
    # `[]` for a subscript.
    operator: str
    left: Node
    right: Node


@dataclass(frozen=True)
class Logic:
    # `&&` or `||`.
    operator: str
    operands: tuple[Node, ...]


@dataclass(frozen=True)
class Conditional:
    condition: Node
    then: Node
    otherwise: Node


@dataclass(frozen=True)
class Braces:
    """`{a, b}`, or with a type `T{a, b}`."""

    type: Name | None
    items: tuple[Node, ...]


@dataclass(frozen=True)
class Lambda:
    parameters: tuple[str, ...]
    body: Node


@dataclass(frozen=True)
class Let:
    """A local variable, and the rest of the body that declares it."""

    name: str
    value: Node
    body: Node


@dataclass(frozen=True)
class Unknown:
    text: str


Node: TypeAlias = (
    Name
    | Placeholder
    | Literal
    | Call
    | Method
    | Cast
    | Unary
    | Binary
    | Logic
    | Conditional
    | Braces
    | Lambda
    | Let
    | Unknown
)

# Those who walk a tree recurse, so a deeper one is `Unknown`.
MAX_DEPTH = 64

_CONSTANTS = {
    "true": True,
    "false": False,
    "nullptr": None,
    "std::nullopt": None,
    "llvm::None": None,
}
_CAST = re.compile(
    r"(?:llvm::|mlir::)?(isa|cast|dyn_cast|static_cast)"
    r"(?:_and_nonnull|_and_present|_or_null|_if_present)?"
)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "0": "\0"}


def parse_expression(text: str) -> Node:
    return _parse(text, "expression")


def parse_body(text: str) -> Node:
    """The value that statements return: declarations, `if` and `return`."""
    return _parse(text, "body")


@memoized
def _parse(text: str, start: str) -> Node:
    from lark import LarkError

    with suppress(LarkError, ValueError):
        node: Node = _parser().parse(text, start)  # type: ignore[assignment]
        if _is_shallow(node):
            return node
    return Unknown(" ".join(text.split()))


def _is_shallow(root: Node) -> bool:
    level: list[object] = [root]
    for _ in range(MAX_DEPTH):
        fields = (field for node in level for field in vars(node).values())
        parts = (p for f in fields for p in (f if isinstance(f, tuple) else (f,)))
        if not (level := [part for part in parts if isinstance(part, Node)]):
            return True
    return False


@cache
def _parser() -> Lark:
    path = Path(__file__).with_name("cpp.lark")
    return load_grammar(path, start=["expression", "body"], transformer=_Builder())


def split_template(text: str) -> Name:
    """A C++ name or type, apart from the template arguments that end it."""
    text = re.sub(r"\s*(::|[<>,])\s*", r"\1", text.strip()).removeprefix("::")
    if not text.endswith(">"):
        return Name(text)
    arguments, depth, end = [], 0, len(text) - 1
    for index in reversed(range(len(text))):
        depth += (text[index] == ">") - (text[index] == "<")
        if depth == 0 or (depth == 1 and text[index] == ","):
            arguments.append(text[index + 1 : end].removeprefix("::"))
            end = index
        if depth == 0:
            break
    return Name(text[:end], tuple(filter(None, reversed(arguments))))


def _last_word(declaration: str) -> str:
    return str(re.findall(r"\w+", declaration)[-1])


class _Builder:
    """The grammar's callbacks."""

    def name(self, children: tuple[str]) -> Node:
        name = split_template(children[0])
        return Literal(_CONSTANTS[name.name]) if name.name in _CONSTANTS else name

    def placeholder(self, children: tuple[str]) -> Node:
        return Placeholder(str(children[0]))

    def number(self, children: tuple[str]) -> Node:
        text = children[0].lower().rstrip("ul")
        if text.startswith(("0x", "0b")):
            return Literal(int(text, 0))
        if text.isdigit():
            return Literal(int(text, 8 if text[0] == "0" else 10))
        return Literal(float(text.rstrip("f")))

    def string(self, pieces: list[str]) -> Node:
        text = "".join(piece[1:-1] for piece in pieces)
        return Literal(re.sub(r"\\(.)", lambda m: _ESCAPES.get(m[1], m[1]), text))

    def items(self, children: list[Node]) -> tuple[Node, ...]:
        return tuple(children)

    def braces(self, children: tuple[str | None, tuple[Node, ...]]) -> Node:
        name, items = children
        return Braces(split_template(name) if name else None, items)

    def lambda_(self, children: tuple[str, Node]) -> Node:
        head, body = children
        declared = re.sub(r"<.*?>", "", head.partition("(")[2].partition(")")[0])
        names = (_last_word(d) for d in declared.split(",") if re.search(r"\w", d))
        return Lambda(tuple(names), body)

    def member(self, children: tuple[Node, str]) -> Node:
        name = split_template(children[1])
        return Method(children[0], name.name, None, name.template_arguments)

    def call(self, children: tuple[Node, tuple[Node, ...]]) -> Node:
        match children:
            case Method(x, name, None, types), () if cast := _CAST.fullmatch(name):
                return Cast(cast[1], types, x)
            case Name(name, types), (x,) if cast := _CAST.fullmatch(name):
                return Cast(cast[1], types, x)
            case Method(receiver, name, None, types), arguments:
                return Method(receiver, name, arguments, types)
        return Call(*children)

    def c_cast(self, children: tuple[str, Node]) -> Node:
        return Cast("static_cast", (_last_word(children[0]),), children[1])

    def index(self, children: tuple[Node, Node]) -> Node:
        return Binary("[]", *children)

    def unary(self, children: tuple[str, Node]) -> Node:
        match children:
            case "-", Literal(int() | float() as value):
                return Literal(-value)
        return Unary(str(children[0]), children[1])

    def binary(self, children: tuple[Node, str, Node]) -> Node:
        return Binary(str(children[1]), children[0], children[2])

    def logic(self, children: tuple[Node, str, Node]) -> Node:
        left, operator, right = children
        if isinstance(left, Logic) and left.operator == operator:
            return Logic(left.operator, (*left.operands, right))
        return Logic(str(operator), (left, right))

    def conditional(self, children: tuple[Node, Node, Node]) -> Node:
        return Conditional(*children)

    def let(self, children: tuple[str, Node, Node]) -> Node:
        return Let(_last_word(children[0]), children[1], children[2])

    def let_constructed(self, children: tuple[str, tuple[Node, ...], Node]) -> Node:
        declaration, arguments, body = children
        cls, name = declaration.rsplit(maxsplit=1)
        return Let(name, Call(split_template(cls), arguments), body)

    def if_let(self, children: tuple[str, Node, Node, Node]) -> Node:
        name = _last_word(children[0])
        return Let(name, children[1], Conditional(Name(name), *children[2:]))
