"""Installs changes to xDSL, so that all the generated packages of a process agree.

Each package has its own copy of the runtime. The copy of the highest `RELEASE` mends xDSL,
whatever the order of import: it first undoes what an older one did. So the rest of the
runtime reaches a mend only through xDSL's classes, and shares classes through `shared`.
"""

import sys
from collections.abc import Callable
from functools import cached_property
from types import FunctionType
from typing import Any, TypeVar

import xdsl

_Class = TypeVar("_Class", bound=type)
_Function = TypeVar("_Function", bound=Callable[..., Any])

RELEASE = (0, 1, 0)
SUPPORTED_XDSL = "0.75"

_ABSENT = ()
_MEMBERS = (FunctionType, property, cached_property)
# Copies of every release read this, so it holds plain data, and its keys never change.
_process: dict[str, Any] = xdsl.__dict__.setdefault(
    "_tdgen", {"release": (), "originals": {}, "classes": {}}
)
_originals: dict[tuple[object, str], Any] = _process["originals"]
# By the name of one of xDSL's modules, what has yet to mend it.
_waiting: dict[str, list[Callable[[Any], None]]] = {}


def _require_supported_xdsl() -> None:
    found = str(xdsl.__version__)
    if not f"{found}.".startswith(f"{SUPPORTED_XDSL}."):
        raise ImportError(
            f"'{__name__.partition('._runtime')[0]}' needs xDSL {SUPPORTED_XDSL}, but "
            f"found {found}; run: pip install 'xdsl=={SUPPORTED_XDSL}.*'"
        )


def _take_over() -> bool:
    if _process["release"] >= RELEASE:
        return False
    for (owner, name), value in _originals.items():
        if value is _ABSENT:
            delattr(owner, name)
        else:
            setattr(owner, name, value)
    _originals.clear()
    _process["release"] = RELEASE
    return True


_require_supported_xdsl()
_is_newest = _take_over()


def replace(owner: object, name: str, value: object) -> None:
    """Set a member of one of xDSL's classes or modules, unless a newer copy mends xDSL."""
    if _is_newest and _process["release"] == RELEASE:
        _originals.setdefault((owner, name), vars(owner).get(name, _ABSENT))
        setattr(owner, name, value)


def mend(owner: object, name: str = "") -> Callable[[_Function], _Function]:
    """Make a function the method of `owner` that has its name, or else `name`."""

    def install(function: _Function) -> _Function:
        replace(owner, name or function.__name__, function)
        return function

    return install


def reopen(owner: type) -> Callable[[_Class], _Class]:
    """Make all that a class defines a member of `owner`.

    The class derives from `owner` for the type checker's sake, and has no instances.
    """

    def install(cls: _Class) -> _Class:
        for name, member in vars(cls).items():
            if isinstance(member, _MEMBERS):
                replace(owner, name, member)
        return cls

    return install


def once_used(module: str) -> Callable[[_Function], _Function]:
    """Put off a function that mends one of xDSL's modules, which would be slow to import."""

    def defer(install: _Function) -> _Function:
        if module in sys.modules:
            install(sys.modules[module])
        else:
            _waiting.setdefault(module, []).append(install)
        return install

    return defer


def before_use(cls: type) -> None:
    """Install the mends that wait for the module of `cls`."""
    for install in _waiting.get(cls.__module__, ()):
        install(sys.modules[cls.__module__])
    # Only now, so that no other thread goes on without them.
    _waiting.pop(cls.__module__, None)


def original(owner: object, name: str) -> Any:
    """xDSL's own function, for a mend that handles only some of the cases."""
    value = _originals.get((owner, name), getattr(owner, name))
    if value is _ABSENT and isinstance(owner, type):
        return next(
            original(base, name) for base in owner.__mro__[1:] if name in vars(base)
        )
    return value


def shared(cls: _Class) -> _Class:
    """The first class of this name in the process, so that values of all copies are equal.

    It gets the public methods of the newest copy. Its fields must never change.
    """
    first: _Class = _process["classes"].setdefault(cls.__name__, cls)
    for name, member in vars(cls).items():
        if first is not cls and isinstance(member, _MEMBERS) and name[0] != "_":
            replace(first, name, member)
    return first
