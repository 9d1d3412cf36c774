"""Loads a dialect's modules on demand, and registers dialects with an xDSL context."""

import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from xdsl.context import Context
from xdsl.dialects.builtin import DictionaryAttr
from xdsl.ir import Attribute, Dialect, Operation, TypeAttribute

from .definitions.undeclared import accept_undeclared


class DialectExports:
    """The `__getattr__` of a dialect's package. `modules` come in order of cost."""

    def __init__(self, package: str, dialect: str, modules: Sequence[str]) -> None:
        self._package = package
        self._dialect = dialect
        self._modules = modules
        # `dir` looks in the module's own dictionary, and never asks `__getattr__`.
        vars(sys.modules[package])["__dir__"] = lambda: self._find("__all__")

    def __call__(self, name: str) -> Any:
        value = self._find(name)
        setattr(sys.modules[self._package], name, value)
        return value

    def _find(self, name: str) -> Any:
        if name in self._modules:
            return import_module(f"{self._package}.{name}")
        if name == "DIALECT":
            classes = self._classes(self._modules).values()
            # `issubclass` would search every subclass of these abstract classes.
            ops = [cls for cls in classes if Operation in cls.__mro__]
            # A struct is a plain dictionary in the IR.
            attributes = _one_of_each(
                cls
                for cls in classes
                if Attribute in cls.__mro__ and cls.name != DictionaryAttr.name
            )
            return Dialect(self._dialect, ops, attributes)
        if name == "__all__":
            return ["DIALECT", *self._classes(self._modules)]
        # `from . import syntax` asks here first, perhaps while `ops` is loading.
        if not name.startswith("__") and name != "syntax":
            for module in self._modules:
                if name in (found := self._classes([module])):
                    vars(sys.modules[self._package]).update(found)
                    return found[name]
        raise AttributeError(f"module '{self._package}' has no attribute '{name}'")

    def _classes(self, modules: Sequence[str]) -> dict[str, Any]:
        classes = {}
        for module in (import_module(f"{self._package}.{name}") for name in modules):
            exported = getattr(module, "__all__", ())
            for name, value in vars(module).items():
                is_own = isinstance(value, type) and value.__module__ == module.__name__
                if is_own or name in exported:
                    classes[name] = value
        return classes


@dataclass(frozen=True)
class _Factory:
    """Makes a dialect from the packages that define and extend it."""

    name: str
    base: Callable[[], Dialect] | None
    extensions: tuple[str, ...]

    def __call__(self) -> Dialect:
        parts = [self.base()] if self.base else []
        parts += (import_module(package).DIALECT for package in self.extensions)
        if len(parts) == 1:
            return parts[0]
        ops = {op.name: op for part in parts for op in part.operations}
        # The base's ops expect its own classes, while generated ops accept either.
        attributes = _one_of_each(cls for part in parts for cls in part.attributes)
        return Dialect(self.name, [*ops.values()], attributes, parts[0]._interfaces)


def _one_of_each(classes: Iterable[type[Attribute]]) -> list[type[Attribute]]:
    """The first type, and the first attribute, of each name."""
    first: dict[tuple[str, bool], type[Attribute]] = {}
    for cls in classes:
        first.setdefault((cls.name, TypeAttribute in cls.__mro__), cls)
    return list(first.values())


def register_dialects(
    context: Context,
    package: str,
    dialects: Mapping[str, str],
    extensions: Collection[str],
    undeclared: Mapping[str, str],
) -> None:
    for name, subpackage in dialects.items():
        path = f"{package}.{subpackage}"
        base: Any = context._registered_dialects.get(name)
        # Each generated package has its own `_Factory` class.
        base, joined = getattr(base, "base", base), getattr(base, "extensions", ())
        if name in extensions:
            factory = _Factory(name, base, (*joined, path))
        else:
            factory = _Factory(name, _Factory(name, None, (path,)), joined)
        _unload(context, name)
        context._registered_dialects[name] = factory
    accept_undeclared(context, undeclared)


def _unload(context: Context, name: str) -> None:
    """Have `context` load the dialect afresh when it next needs it."""
    if dialect := context._loaded_dialects.pop(name, None):
        for op in dialect.operations:
            context._loaded_ops.pop(op.name, None)
        for attribute in dialect.attributes:
            is_type = issubclass(attribute, TypeAttribute)
            (context._loaded_types if is_type else context._loaded_attrs).pop(
                attribute.name, None
            )
