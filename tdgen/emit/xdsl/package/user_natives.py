"""Writes `native.py`, which the user's natives import, and `_natives.py`, which reaches them."""

import ast
import re
from collections.abc import Iterator
from types import EllipsisType

from ...natives.bindings import CLASSES, KINDS
from ...natives.lookup import USER_MODULE, Native
from ...python.code import (
    Assign,
    Expr,
    Symbol,
    call,
    dict_of,
    list_of,
    string,
    subscript,
    union,
)
from ...python.modules import Module
from ...symbols import ATTRIBUTE, SEQUENCE, runtime
from ..context import Context
from ..files import Files
from ..mapping.signatures import ANY

_GLOBALS = Symbol("builtins", "globals")
# Generated code names these outside any function. There, within an import cycle, mypy
# cannot work out the type of a decorated function, so `_natives.py` states it.
_NAMED_AT_TOP_LEVEL = ("derived", "helper", "isa")


def write(context: Context, files: Files) -> None:
    """Call this last: by then, a native that nothing has asked for is a mistake."""
    natives = context.natives
    natives.refuse_unused(is_partial=bool(context.options.dialects))
    module = Module(".native")
    homes = CLASSES | dict.fromkeys(KINDS, "native")
    names = [module.flat(runtime(home, name)) for name, home in homes.items()]
    exports = module.statement(Assign("__all__", list_of(map(string, names))), 0)
    files.write(module, "native.py.jinja", exports=exports)
    if natives.user_symbols:
        _write_deferred(natives.user_symbols, natives.user, files)


def _write_deferred(
    symbols: dict[str, Symbol], user: list[Native], files: Files
) -> None:
    natives = {n.symbol.name: n for n in user if n.symbol}
    module = Module(USER_MODULE, symbols)
    tables = {
        keyword: dict_of(
            (string(name), string(f"{symbol.module}:{symbol.name}"))
            for name, symbol in symbols.items()
            if natives[name].is_class == (keyword == "classes")
        )
        for keyword in ("functions", "classes")
    }
    loader = call(runtime("deferred", "deferred"), call(_GLOBALS), **tables)
    restated = {
        native.symbol.name: _callable(native.returns)
        for native in user
        if native.symbol and native.kind in _NAMED_AT_TOP_LEVEL
    }
    imported = {name: s for name, s in symbols.items() if name not in restated}
    declarations = [module.line(f"{name}: ", t, "", 1) for name, t in restated.items()]
    exports = list_of(map(string, sorted(symbols)))
    files.write(
        module,
        "user_natives.py.jinja",
        condition=module.flat(Symbol("typing", "TYPE_CHECKING")),
        typed="\n\n".join(
            filter(None, map("\n".join, (_imports(imported), declarations)))
        ),
        loader=module.statement(Assign("__getattr__", loader), 1),
        exports=module.statement(Assign("__all__", exports), 0),
    )


def _imports(symbols: dict[str, Symbol]) -> Iterator[str]:
    entries: dict[str, list[str]] = {}
    for name, own in sorted(symbols.items(), key=lambda item: item[1]):
        entries.setdefault(own.module, []).append(
            name if name == own.name else f"{own.name} as {name}"
        )
    for source, names in entries.items():
        yield f"    from {source} import ("
        yield from (f"        {name}," for name in names)
        yield "    )"


def _callable(returns: str | None) -> Expr:
    result = _annotation(ast.parse(returns or "Any", mode="eval").body)
    return subscript(Symbol("collections.abc", "Callable"), "...", result)


def _annotation(node: ast.expr) -> Expr:
    """A user's annotation, in names that need none of the user's imports."""
    match node:
        case ast.Name("bool" | "int" | "float" | "str" as name):
            return name
        case ast.Constant(None):
            return "None"
        case ast.BinOp(left, ast.BitOr(), right):
            return union(_annotation(left), _annotation(right))
        case ast.Subscript(ast.Name("Sequence" | "list"), item) | ast.Subscript(
            ast.Name("tuple"), ast.Tuple([item, ast.Constant(EllipsisType())])
        ):
            return subscript(SEQUENCE, _annotation(item))
    is_attribute = re.match(r"[\w.]*(Type|Attr|Attribute)\b", ast.unparse(node))
    return ATTRIBUTE if is_attribute else ANY
