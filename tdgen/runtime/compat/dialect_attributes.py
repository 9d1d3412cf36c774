"""Has each dialect check the attributes that bear its name, on whichever op they are.

MLIR asks the op's context for the dialect. xDSL's ops have none, so a module remembers
which packages it was read with. In other IR, an op asks the package of its own class.
"""

import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from xdsl.context import Context
from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr
from xdsl.ir import Attribute, Operation, TypeAttribute
from xdsl.traits import CallableOpInterface
from xdsl.utils.exceptions import VerifyException

# By dialect, the packages that have it. Every release reads it, so it is plain data.
Packages = Mapping[str, Sequence[str]]

_OF_FUNCTIONS = {"arg_attrs": "verify_on_argument", "res_attrs": "verify_on_result"}


def remember_packages(module: Operation, context: Context) -> None:
    vars(module)["__packages__"] = {
        dialect: [offer.package for offer in offers]
        for dialect, factory in context._registered_dialects.items()
        if (offers := getattr(factory, "offers", ()))
    }


def packages_around(op: Operation | None) -> Packages | None:
    while op is not None:
        if (packages := getattr(op, "__packages__", None)) is not None:
            return dict(packages)
        op = op.parent_op()
    return None


def check_discardable(op: Operation, packages: Packages | None) -> None:
    _check(op, op.attributes, packages, "verify_on_op")


def check_signature(op: Operation, packages: Packages | None) -> None:
    """The attributes of a function's arguments and results."""
    if not op.attributes and _OF_FUNCTIONS.keys().isdisjoint(op.properties):
        return
    for name, hook in _OF_FUNCTIONS.items():
        entries: Any = op.properties.get(name) or op.attributes.get(name)
        if type(entries) is ArrayAttr and op.has_trait(
            CallableOpInterface, value_if_unregistered=False
        ):
            for index, entry in enumerate(entries):
                if isinstance(entry, DictionaryAttr):
                    _check(op, entry.data, packages, hook, index)


def adopted(value: Attribute, context: Context) -> Attribute:
    """What its dialect's own parser has for a type or attribute that is kept as text."""
    dialect = value.name.partition(".")[0]
    hook = "read_type" if isinstance(value, TypeAttribute) else "read_attribute"
    for offer in getattr(context._registered_dialects.get(dialect), "offers", ()):
        if read := _hook(offer.package, dialect, hook):
            found: Attribute = read(value)
            return found
    return value


def _check(
    op: Operation,
    attributes: Mapping[str, Attribute],
    packages: Packages | None,
    hook: str,
    *index: int,
) -> None:
    for name in sorted(attributes):
        dialect, dot, _ = name.partition(".")
        if not dot:
            continue
        asked = _own(type(op)) if packages is None else packages.get(dialect, ())
        if verify := next(filter(None, (_hook(p, dialect, hook) for p in asked)), None):
            try:
                verify(op, *index, (name, attributes[name]))
            except VerifyException as error:
                (getattr(error, "op", None) or op).emit_error(str(error), error)


@cache
def _own(cls: type) -> Sequence[str]:
    """The package that has the class or its base, and then those that this one uses."""
    for base in cls.__mro__:
        package = base.__module__.rsplit(".", 2)[0]
        if hasattr(sys.modules.get(package), "DIALECTS"):
            registry = import_module("._runtime.registry", package)
            return list(reversed(registry.packages(package)))
    return ()


@cache
def _hook(package: str, dialect: str, name: str) -> Any:
    subpackage = import_module(package).DIALECTS.get(dialect)
    module = f"{package}.{subpackage}.attribute_checks"
    has_checks = subpackage and find_spec(module)
    return getattr(import_module(module), name, None) if has_checks else None
