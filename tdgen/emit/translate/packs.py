"""Writes a function's parameter pack out, for the number of arguments that a call has."""

import re
from functools import cache, partial, reduce
from typing import Any

from msgspec.structs import asdict, replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...cpp.parser import parse_expression
from .effects import mentioned
from .sorts import Sort

_FOLD = re.compile(
    r"\(\s*(?:(?P<left>.+?)\s*(?P<first>,|&&|\|\||<<|\+)\s*)?\.\.\."
    r"(?:\s*(?P<second>,|&&|\|\||<<|\+)\s*(?P<right>.+))?\s*\)",
    re.DOTALL,
)


def expanded(found: Found, count: int) -> Found:
    """`found`, unless its last parameter is a pack. `count` is of all the arguments."""
    node = found.node
    if not (
        isinstance(node, cpp.Function)
        and node.parameters
        and node.parameters[-1].type.is_pack
    ):
        return found
    size = max(count - len(node.parameters) + 1, 0)
    return Found(
        found.name, _function(node, size), found.scope, f"{found.signature} * {size}"
    )


@cache
def _function(node: cpp.Function, size: int) -> cpp.Function:
    *others, pack = node.parameters
    is_deduced = any(p.name == pack.type.name for p in node.template_parameters)
    type = replace(
        pack.type, name="auto" if is_deduced else pack.type.name, is_pack=False
    )
    names = [f"{pack.name}{index}" for index in range(size)]
    parameters = (*others, *(cpp.Parameter(name, type) for name in names))
    return replace(
        node,
        parameters=parameters,
        body=_written_out(node.body and tuple(node.body), pack.name, names),
    )


def _written_out(node: Any, pack: str, names: list[str]) -> Any:
    if isinstance(node, tuple):
        items: list[object] = []
        for item in node:
            match item:
                case cpp.Unary("...", pattern) if pack in mentioned(pattern):
                    items += (_renamed(pattern, pack, name) for name in names)
                case _:
                    items.append(_written_out(item, pack, names))
        return tuple(items)
    if isinstance(node, cpp.Unknown):
        return _folded(node, pack, names)
    return _rebuilt(node, lambda part: _written_out(part, pack, names))


def _folded(node: cpp.Unknown, pack: str, names: list[str]) -> cpp.Expression:
    if node.text.startswith("sizeof..."):
        return cpp.Literal(len(names))
    return _unfolded(node, pack, names)


def over_types(node: cpp.Unknown, types: dict[str, Sort]) -> cpp.Expression:
    """A fold over a pack of types. Each of those gets a name in `types`."""
    for pack, sort in list(types.items()):
        if sort.name == "pack" and re.search(rf"\b{pack}\b", node.text):
            if node.text.startswith("sizeof..."):
                return cpp.Literal(len(sort.items))
            named = {f"{pack}${n}": item for n, item in enumerate(sort.items)}
            types.update(named)
            return _unfolded(node, pack, list(named))
    return node


def _unfolded(node: cpp.Unknown, pack: str, names: list[str]) -> cpp.Expression:
    fold = _FOLD.fullmatch(node.text)
    if fold is None:
        return node
    parts: list[cpp.Expression] = []
    for side in map(parse_expression, filter(None, (fold["left"], fold["right"]))):
        is_pattern = _renamed(side, pack, "") != side
        parts += [_renamed(side, pack, n) for n in names] if is_pattern else [side]
    symbol = fold["first"] or fold["second"]
    if symbol in ("&&", "||"):
        return cpp.Logic(symbol, tuple(parts))
    if symbol != ",":
        return reduce(partial(cpp.Binary, symbol), parts) if parts else node
    whole: cpp.Expression = cpp.Literal(0)
    for part in reversed(parts):
        whole = cpp.Binary(",", part, whole)
    return whole


def _renamed(node: Any, old: str, new: str) -> Any:
    if isinstance(node, tuple):
        return tuple(_renamed(item, old, new) for item in node)
    if node in (cpp.Name(old), cpp.Type(old)):
        return type(node)(new)
    return _rebuilt(node, lambda part: _renamed(part, old, new))


def _rebuilt(node: Any, change: Any) -> Any:
    if not isinstance(node, cpp.Node):
        return node
    return replace(node, **{name: change(part) for name, part in asdict(node).items()})
