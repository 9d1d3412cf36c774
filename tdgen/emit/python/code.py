"""Python expressions and statements, as trees that `layout` turns into text.

A plain `str` in a tree is Python source. Text from a `.td` file enters only through
`string`, a docstring, or a name from `names`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple


class Symbol(Struct, frozen=True, order=True):
    """A name that a module defines. Rendering it records the import."""

    # With a leading dot, from the top of the output package: `.tfr.types`.
    module: str
    name: str
    # Reached through its module, `types.Foo`, which also survives an import cycle.
    qualified: bool = False


class Bracketed(Struct, frozen=True, cache_hash=True):
    """A call, subscript or display: `head`, then `items` in `brackets`."""

    head: Expr
    brackets: str
    items: tuple[Expr, ...]


class Chain(Struct, frozen=True, cache_hash=True):
    """Operands joined by one operator, such as `and` or `|`.

    An operand that binds less tightly than the operator must be in a `group`.
    """

    operator: str
    operands: tuple[Expr, ...]


class Joined(Struct, frozen=True, cache_hash=True):
    """Parts side by side. Only the last may break across lines."""

    parts: tuple[Expr, ...]


Expr: TypeAlias = str | Symbol | Bracketed | Chain | Joined


class Assign(Struct, frozen=True):
    target: str
    value: Expr
    annotation: Expr | None = None
    doc: str = ""


class Line(Struct, frozen=True):
    """An expression statement, or with `keyword` a `return` or a `raise`."""

    value: Expr
    keyword: str = ""


class Parameter(Struct, frozen=True):
    name: str
    annotation: Expr | None = None
    default: Expr | None = None


class Function(Struct, frozen=True):
    name: str
    parameters: Sequence[Parameter]
    returns: Expr
    body: Sequence[Statement]
    decorators: Sequence[Expr] = ()
    doc: str = ""


class Store(Struct, frozen=True):
    """An assignment to an item or a member, or one with an operator such as `+=`."""

    target: Expr
    operator: str
    value: Expr


class If(Struct, frozen=True):
    test: Expr
    then: Sequence[Statement]
    otherwise: Sequence[Statement] = ()


class For(Struct, frozen=True):
    target: str
    source: Expr
    body: Sequence[Statement]
    otherwise: Sequence[Statement] = ()


class While(Struct, frozen=True):
    test: Expr
    body: Sequence[Statement]


class With(Struct, frozen=True):
    manager: Expr
    body: Sequence[Statement]


class Class(Struct, frozen=True):
    name: str
    bases: Sequence[Expr]
    body: Sequence[Statement]
    doc: str = ""


Statement: TypeAlias = (
    Assign | Line | Function | Store | If | For | While | With | Class
)


def call(function: Expr, /, *arguments: Expr, **keywords: Expr) -> Bracketed:
    for name, value in keywords.items():
        arguments += (Joined((f"{name}=", value)),)
    return Bracketed(function, "()", arguments)


def subscript(generic: Expr, *arguments: Expr) -> Bracketed:
    return Bracketed(generic, "[]", arguments)


def list_of(items: Iterable[Expr]) -> Bracketed:
    return Bracketed("", "[]", tuple(items))


def dict_of(pairs: Iterable[tuple[Expr, Expr]]) -> Bracketed:
    return Bracketed(
        "", "{}", tuple(Joined((key, ": ", value)) for key, value in pairs)
    )


def tuple_of(items: Iterable[Expr]) -> Bracketed:
    parts = tuple(items)
    return Bracketed("", "()", (Joined((*parts, ",")),) if len(parts) == 1 else parts)


def group(inner: Expr) -> Bracketed:
    """`inner` in parentheses."""
    return Bracketed("", "()", (inner,))


def conditional(then: Expr, condition: Expr, otherwise: Expr) -> Chain:
    return Chain("if", (then, condition, otherwise))


def generator(item: Expr, variable: str, source: Expr) -> Chain:
    """`item for variable in source`, to be the only item of a call or a list."""
    return Chain("for", (item, Joined((f"{variable} in ", source))))


def lambda_(parameters: str, body: Expr) -> Joined:
    return Joined((f"lambda {parameters}: " if parameters else "lambda: ", body))


def member(owner: Expr, name: str) -> Joined:
    return Joined((owner, f".{name}"))


def union(*options: Expr) -> Expr:
    flat = (
        part
        for option in options
        for part in (option.operands if isinstance(option, Chain) else (option,))
    )
    distinct = tuple(dict.fromkeys(flat))
    return distinct[0] if len(distinct) == 1 else Chain("|", distinct)


def string(text: str) -> str:
    """A literal for `text`, with the quotes that black would choose."""
    if text.isidentifier() and text.isascii():  # Most are.
        return f'"{text}"'
    quote = "'" if text.count('"') > text.count("'") else '"'
    return quote + escape(text).replace(quote, "\\" + quote) + quote


def escape(text: str) -> str:
    """`text` with backslashes and all that is not plainly visible escaped."""
    text = text.replace("\\", "\\\\")
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def symbols_within(tree: object) -> list[Symbol]:
    """Those in any code, or in any structs, tuples, lists and dicts of it."""
    found, pending = [], [tree]
    while pending:
        if isinstance(part := pending.pop(), Symbol):
            found.append(part)
        elif isinstance(part, Struct):
            pending += astuple(part)[::-1]
        elif isinstance(part, (tuple, list)):
            pending += part[::-1]
        elif isinstance(part, dict):
            pending += reversed(part.values())
    return found


def renamed(tree: Any, symbols: Mapping[Symbol, Symbol]) -> Any:
    if isinstance(tree, Symbol):
        return symbols.get(tree, tree)
    if isinstance(tree, Struct):
        return type(tree)(*renamed(astuple(tree), symbols))
    if isinstance(tree, tuple | list):
        return type(tree)([renamed(part, symbols) for part in tree])
    return tree
