"""How each op is made in Python, for documents."""

from msgspec.structs import replace

from ....ods.model.dialects import Model
from ....ods.model.ops import Op
from ...output import Options
from ...python.code import Symbol
from ...python.layout import Layout
from .parts import Parts
from .top import new_context


def constructors(model: Model, options: Options) -> dict[Op, str]:
    """The signature of each op's class, such as `toy.AddOp(lhs: Value, ...)`."""
    if not any(d.ops and d.name != "builtin" for d in model.select(options.dialects)):
        return {}
    context = new_context(model, options)
    ops, layout = Parts.alone(context).ops, Layout(_spelling)
    found = {}
    for dialect in context.dialects.values():
        for op in dialect.ops:
            init = next(m for m in ops.op_class(op).methods if m.name == "__init__")
            shown = replace(
                init,
                name=_spelling(context.names.symbol(op)),
                parameters=init.parameters[1:],
            )
            header = layout.function_header(shown, 0)
            found[op] = header.removeprefix("def ").removesuffix(" -> None:")
    return found


def _spelling(symbol: Symbol) -> str:
    """A dialect's class through the dialect's package, and any other by its name alone."""
    package = symbol.module.split(".")[1] if symbol.module.startswith(".") else ""
    is_qualified = symbol.qualified and package not in ("", "_runtime")
    return f"{package}.{symbol.name}" if is_qualified else symbol.name
