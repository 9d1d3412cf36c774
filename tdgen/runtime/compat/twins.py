"""The classes that xDSL has, written by hand, for dialects that a package generates too.

A generated type or attribute and its twin are the same text, so text carries a value from
one to the other.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache, partial
from importlib import import_module
from typing import Any

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, UnregisteredAttr
from xdsl.ir import Attribute, Dialect, Operation, ParametrizedAttribute
from xdsl.parser import Parser
from xdsl.utils.exceptions import VerifyException

from .builtin.ops import Unprintable
from .contexts import one_per_thread

Conversion = Callable[[Attribute], Attribute | None]

hand_written: Callable[[], Mapping[str, Callable[[], Dialect]]] = cache(
    get_all_dialects
)


def is_generated(cls: type) -> bool:
    return hasattr(cls, "__record__")


@cache
def may_have_twin(cls: Any) -> bool:
    return is_generated(cls) and cls.name.partition(".")[0] in hand_written()


def is_twin(cls: type) -> bool:
    """Whether it is of one of xDSL's own dialects, other than `builtin`."""
    module = cls.__module__
    return module.startswith("xdsl.dialects.") and module != ArrayAttr.__module__


def package_of(cls: type) -> Any:
    """The generated package of an op's class, even if that is a user's subclass."""
    generated = next(base for base in cls.__mro__ if "__record__" in vars(base))
    return import_module(generated.__module__.rsplit(".", 2)[0])


@cache
def twin_ops(dialect: str) -> Mapping[str, type[Operation]]:
    return {op.name: op for op in hand_written()[dialect]().operations}


def to_twin(attribute: Attribute) -> Attribute | None:
    """The value in xDSL's class, if there is one and it can hold the value."""
    if not may_have_twin(type(attribute)):
        return None
    stored = vars(attribute)
    if "__twin__" not in stored:
        stored["__twin__"] = None
        context, name = xdsl_context(), attribute.name
        classes = context.get_optional_type(name), context.get_optional_attr(name)
        if not any(cls and is_twin(cls) for cls in classes):
            return None
        with suppress(Unprintable):
            stored["__twin__"] = _read_by_xdsl(str(attribute))
    twin: Attribute | None = stored["__twin__"]
    return twin


def from_twin(attribute: Attribute, context: Context) -> Attribute | None:
    """The value in the generated class that `context` has for it, if any."""
    if not is_twin(type(attribute)):
        return None
    found = _read(context, str(attribute))
    return found if found is not None and is_generated(type(found)) else None


@lru_cache(maxsize=1024)
def adopted(attribute: Attribute, op_class: type) -> Attribute:
    """One of xDSL's values in the class that the package of `op_class` has for it."""
    found = from_twin(attribute, _context_of(package_of(op_class)))
    return attribute if found is None else found


@one_per_thread
def _context_of(package: Any) -> Context:
    package.register(context := Context(allow_unregistered=True))
    return context


@one_per_thread
def xdsl_context() -> Context:
    context = Context(allow_unregistered=True)
    for name, factory in hand_written().items():
        context.register_dialect(name, factory)
    return context


@lru_cache(maxsize=4096)
def _read_by_xdsl(text: str) -> Attribute | None:
    found = _read(xdsl_context(), text)
    return None if isinstance(found, UnregisteredAttr) else found


def _read(context: Context, text: str) -> Attribute | None:
    # xDSL's attributes refuse what they cannot hold with exceptions of many kinds.
    with suppress(Exception):
        parser = Parser(context, text)
        attribute = parser.parse_attribute()
        if parser.pos >= len(text):
            return attribute
    return None


class Converter:
    """Applies a conversion throughout an attribute. What it leaves alone stays one object."""

    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion
        # The attribute is kept, so that no other takes its `id`.
        self._done: dict[int, tuple[Attribute, Attribute]] = {}

    def __call__(self, attribute: Attribute) -> Attribute:
        if id(attribute) not in self._done:
            found = self._conversion(attribute)
            result = self._within(attribute) if found is None else found
            self._done[id(attribute)] = (attribute, result)
        return self._done[id(attribute)][1]

    def entries(self, entries: Mapping[str, Attribute]) -> dict[str, Attribute]:
        return {name: self(value) for name, value in entries.items()}

    def _within(self, attribute: Any) -> Any:
        make: Callable[[list[Attribute]], Attribute]
        if isinstance(attribute, ArrayAttr):
            parts, make = attribute.data, ArrayAttr
        elif isinstance(attribute, DictionaryAttr):
            parts = tuple(attribute.data.values())
            make = partial(_dictionary, attribute.data)
        elif isinstance(attribute, ParametrizedAttribute):
            if is_generated(type(attribute)):
                return attribute
            parts, make = attribute.parameters, attribute.new
        else:
            return attribute
        converted = [self(part) for part in parts]
        if any(new is not old for new, old in zip(converted, parts, strict=True)):
            with suppress(VerifyException):
                return make(converted)
        return attribute


def _dictionary(keys: Iterable[str], values: Iterable[Attribute]) -> Attribute:
    return DictionaryAttr(dict(zip(keys, values, strict=True)))
