"""Lets a dialect take the place of another, and answer for names that it does not list."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from threading import get_ident
from typing import Any, ParamSpec

from xdsl.context import Context
from xdsl.dialects.builtin import UnregisteredAttr, UnregisteredOp
from xdsl.ir import Attribute, Dialect, Operation, TypeAttribute

from .mends import mend, original

Factory = Callable[[], Dialect]
_Key = ParamSpec("_Key")


def one_per_thread(make: Callable[_Key, Context]) -> Callable[_Key, Context]:
    """A context loads each dialect on first use, which two threads cannot do at once."""
    cache_of = cache(lambda thread: cache(make))

    def get(*arguments: _Key.args, **keywords: _Key.kwargs) -> Context:
        own: Callable[..., Context] = cache_of(get_ident())
        return own(*arguments, **keywords)

    return get


def factory_of(context: Context, dialect: str) -> Factory | None:
    return context._registered_dialects.get(dialect)


def is_generated_dialect(context: Context, dialect: str) -> bool:
    return hasattr(factory_of(context, dialect), "undeclared")


def reregister(context: Context, name: str, factory: Factory) -> None:
    """Have `context` load the dialect from `factory` when it next needs it."""
    context._loaded_dialects.pop(name, None)
    context._registered_dialects[name] = factory
    # These hold the stand-ins for unregistered names too.
    for loaded in (context._loaded_ops, context._loaded_types, context._loaded_attrs):
        for member in [m for m in loaded if m.startswith(f"{name}.")]:
            del loaded[member]


def spelling(cls: type[Operation | Attribute]) -> str:
    """`d.op`, `!d.type` or `#d.attribute`."""
    # `issubclass` would search every subclass of these abstract classes.
    if Operation in cls.__mro__:
        return cls.name
    return ("!" if TypeAttribute in cls.__mro__ else "#") + cls.name


def members(dialect: Dialect) -> list[type[Operation | Attribute]]:
    return [*dialect.operations, *dialect.attributes]


def assemble(
    name: str, classes: Iterable[Any], interfaces_from: Iterable[Dialect] = ()
) -> Dialect:
    """A dialect with the first of `classes` for each name."""
    first: dict[str, Any] = {}
    for cls in classes:
        first.setdefault(spelling(cls), cls)
    return Dialect(
        name,
        [cls for key, cls in first.items() if key[0] not in "!#"],
        [cls for key, cls in first.items() if key[0] in "!#"],
        [interface for part in interfaces_from for interface in part._interfaces],
    )


def _undeclared(context: Context, sigil: str, name: str) -> Any:
    """What a dialect's factory offers for a name that the dialect does not list."""
    factory = context._registered_dialects.get(name.partition(".")[0])
    look_up = getattr(factory, "undeclared", None)
    return look_up(sigil, name) if look_up and "." in name else None


def _asking_the_dialect(method: str, sigil: str) -> None:
    listed = original(Context, method)

    @mend(Context, method)
    def look_up(self: Context, name: str) -> Any:
        cls = listed(self, name)
        if cls is None or cls.name == UnregisteredAttr.name:
            return _undeclared(self, sigil, name) or cls
        return cls


_asking_the_dialect("get_optional_type", "!")
_asking_the_dialect("get_optional_attr", "#")
_listed_op = original(Context, "get_optional_op")


@mend(Context)
def get_optional_op(
    self: Context, name: str, *, dialect_stack: Sequence[str] = ()
) -> Any:
    cls = self._loaded_ops.get(name) or _listed_op(
        self, name, dialect_stack=dialect_stack
    )
    if cls is None and _undeclared(self, "o", name):
        cls = self._loaded_ops[name] = UnregisteredOp.with_name(name)
    return cls
