"""Types and attributes of a generated dialect that exist only in C++, kept as text."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

from xdsl.context import Context
from xdsl.dialects.builtin import UnregisteredAttr
from xdsl.ir import Attribute

_LOOKUPS = {"!": "get_optional_type", "#": "get_optional_attr"}


def accept_undeclared(context: Context, sigils: Mapping[str, str]) -> None:
    """Have `context` know any `!d.x` if `sigils["d"]` has `!`, and likewise for `#`.

    xDSL has no hook for a dialect's unknown names, so this wraps the context's methods.
    """
    for sigil, method in _LOOKUPS.items():
        if dialects := {name for name in sigils if sigil in sigils[name]}:
            declared = getattr(context, method)
            setattr(context, method, partial(_look_up, declared, sigil, dialects))
    if sigils:
        vars(context)["clone"] = partial(_clone, context.clone, sigils)


def _look_up(
    declared: Callable[[str], Any], sigil: str, dialects: set[str], name: str
) -> Any:
    cls = declared(name)
    is_unknown = cls is None or cls.name == UnregisteredAttr.name
    if is_unknown and name.partition(".")[0] in dialects:
        return _text_class(sigil, name)
    return cls


def _clone(clone: Callable[[], Context], sigils: Mapping[str, str]) -> Context:
    context = clone()
    accept_undeclared(context, sigils)
    return context


@cache
def kept(spelling: str, body: str = "") -> Attribute:
    """The type `!d.x` or the attribute `#d.x`, with `body` after its mnemonic."""
    made: Attribute = _text_class(spelling[0], spelling[1:]).from_text(body)
    return made


@cache
def _text_class(sigil: str, name: str) -> Any:
    from .base import AttrDef, TypeDef, Verbatim

    syntax = Verbatim("cpp_class", name)
    members = {"name": name, "syntax": syntax, "is_undeclared": True}
    return type("Undeclared", (TypeDef if sigil == "!" else AttrDef,), members)
