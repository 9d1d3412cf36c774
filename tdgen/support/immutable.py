"""Dataclasses that mypy holds frozen, for the many classes of the models.

To freeze them at run time too would triple the cost of making an instance.
"""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def by_identity(cls: type[_T]) -> type[_T]:
    """An instance equals only itself."""
    return dataclass(eq=False)(cls)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def by_value(cls: type[_T]) -> type[_T]:
    """Instances are equal if their fields are."""
    return dataclass(unsafe_hash=True)(cls)
