"""Which dialects an output package holds."""

import re

from ....ods.model.dialects import Dialect, Model
from ....ods.model.predicates import cpp_text
from ....support.diagnostics import TdgenError
from ..context import Context

_QUALIFIED_NAME = re.compile(r"\w+(?:::\w+)*")


def named(model: Model, names: tuple[str, ...], uses: bool) -> list[Dialect]:
    """Those to generate whole."""
    selected = [d for d in model.select(names) if d.name != "builtin"]
    origins = [i.origin for i in model.interfaces] + [t.origin for t in model.traits]
    is_included = all(origin.location.source.included_from for origin in origins)
    if is_included and not (selected or model.passes or model.pattern_sets):
        new = " that the used packages lack" * uses
        raise TdgenError(f"the input defines no dialect, interface, trait or pass{new}")
    return selected


def still_needed(
    written: list[Dialect], imported: set[str], context: Context
) -> list[Dialect]:
    """Those whose types, attributes or enums the code imports, or its IR may hold."""
    others = [
        d for d in context.used.own.dialects if d not in written and d.name != "builtin"
    ]
    if not others:
        return []
    packages = {module.split(".")[1] for module in imported if module[0] == "."}
    mentioned = _mentioned_classes(written, context)
    return [
        dialect
        for dialect in others
        if context.names.package(dialect.name) in packages
        or any(d.cpp_name in mentioned for d in (*dialect.types, *dialect.attrs))
    ]


def _mentioned_classes(written: list[Dialect], context: Context) -> set[str]:
    whole = context.used.own.select(context.options.dialects)
    fields = (f for d in whole for op in d.ops for f in (*op.arguments, *op.results))
    texts = [cpp_text(p) for p in {field.constraint.predicate for field in fields}]
    for dialect in written:
        texts += (
            p.cpp_type for d in (*dialect.types, *dialect.attrs) for p in d.parameters
        )
    names = set(_QUALIFIED_NAME.findall(" ".join(texts)))
    return names | {f"mlir::{name}" for name in names}
