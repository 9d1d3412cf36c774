"""Makes the classes that several packages generated from one record count as one.

Each package keeps its own class, since their natives may differ. It is `isinstance`,
`issubclass` and so `has_trait` that see no difference.
"""

from abc import ABC
from typing import Any


def has_record(cls: type, record: object) -> bool:
    """Whether `cls` or a base of it was generated from `record`, in any package."""
    return any(vars(base).get("__record__") == record for base in cls.__mro__)


class FromRecord(ABC):  # noqa: B024
    """A subclass says in `__record__` what it stands for. That is not inherited."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        # Each package has a copy of the runtime's own classes too.
        if module := cls.__module__.partition("._runtime.")[2]:
            cls.__record__ = (module, cls.__name__)  # type: ignore[attr-defined]

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        record = vars(cls).get("__record__")
        return NotImplemented if record is None else has_record(other, record)


def name_record(cls: type, field: type) -> None:
    """Give an op, type or attribute its record, unless it only refines such a class."""
    if "name" in vars(cls) and not any(
        getattr(base, "name", None) == vars(cls)["name"] for base in cls.__bases__
    ):
        fields = (k for k, value in vars(cls).items() if isinstance(value, field))
        cls.__record__ = (getattr(cls, "_sigil", "") + vars(cls)["name"], *fields)  # type: ignore[attr-defined]
