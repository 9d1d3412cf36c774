"""Dataclasses that mypy holds frozen, for the many classes of the models.

`dataclass` compiles each method that it adds, which for all six was a tenth of a small
build. These get only `__init__` from it. To freeze them at run time too would triple the
cost of making one.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def by_identity(cls: type[_T]) -> type[_T]:
    """An instance equals only itself."""
    made: Any = cls
    made.__doc__ = (
        cls.__doc__ or cls.__name__
    )  # Or `dataclass` would spell a signature.
    made.__repr__ = _spelled
    return dataclass(repr=False, eq=False)(cls)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def by_value(cls: type[_T]) -> type[_T]:
    """Instances are equal if their fields are."""
    made: Any = by_identity(cls)
    key = attrgetter("__class__", *[f.name for f in fields(made) if f.compare])
    made.__eq__ = lambda self, other: type(other) is cls and key(self) == key(other)
    made.__hash__ = vars(cls).get("__hash__") or (lambda self: hash(key(self)))
    return cls


def _spelled(self: Any) -> str:
    shown = [f"{f.name}={getattr(self, f.name)!r}" for f in fields(self) if f.repr]
    return f"{type(self).__qualname__}({', '.join(shown)})"
