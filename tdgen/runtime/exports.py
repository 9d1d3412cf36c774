"""Loads a dialect's modules, and those of translated C++, on demand."""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

from xdsl.dialects.builtin import DictionaryAttr
from xdsl.ir import Attribute, Operation

from .compat.contexts import assemble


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
            return assemble(
                self._dialect, filter(_is_in_ir, self._classes(self._modules).values())
            )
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


def lazy_modules(package: str) -> Callable[[str], ModuleType]:
    """The `__getattr__` of a package whose modules load once something in them is used."""

    def stand_in(name: str) -> ModuleType:
        if name.startswith("_"):
            raise AttributeError(f"module '{package}' has no attribute '{name}'")
        module = ModuleType(f"{package}.{name}")

        def load(member: str) -> Any:
            value = getattr(import_module(module.__name__), member)
            return vars(module).setdefault(member, value)

        vars(module)["__getattr__"] = load
        return module

    return stand_in


def _is_in_ir(cls: Any) -> bool:
    """A struct is a plain dictionary there."""
    is_member = Operation in cls.__mro__ or Attribute in cls.__mro__
    return is_member and cls.name != DictionaryAttr.name
