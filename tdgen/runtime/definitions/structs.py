"""`StructAttr` of MLIR 14 and before: a dictionary whose entries are fixed."""

from __future__ import annotations

from typing import Any, ClassVar, Self

from xdsl.dialects.builtin import DictionaryAttr
from xdsl.ir import Attribute
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from ..compat.builtin.attributes import BuiltinData
from .parameters import Parameter


# xDSL's class is final, so a struct can only pass for one.
@DictionaryAttr.register
class StructAttr(BuiltinData[Any]):
    """Equal to the plain dictionary that the parser gives; `of` makes that a struct."""

    name = DictionaryAttr.name
    _fields: ClassVar[tuple[Parameter[Any], ...]] = ()

    def __init_subclass__(cls) -> None:
        cls._fields += tuple(v for v in vars(cls).values() if isinstance(v, Parameter))

    def __init__(self, *values: object) -> None:
        entries: dict[str, Attribute] = {}
        for field, value in zip(self._fields, values, strict=True):
            value = field.convert(value, type(self).__name__)
            field.verify(value)
            vars(self)[field.accessor] = value
            if isinstance(value, Attribute):
                entries[field.name] = value
        super().__init__(DictionaryAttr(dict(sorted(entries.items()))).data)

    @classmethod
    def of(cls, dictionary: Attribute) -> Self:
        """Raises `TypeError`, `ValueError` or `VerifyException` if it does not fit."""
        if not isinstance(dictionary, DictionaryAttr):
            raise TypeError(f"expected a dictionary, but got {dictionary}")
        for key in dictionary.data.keys() - {field.name for field in cls._fields}:
            raise ValueError(f"{cls.__name__} has no field '{key}'")
        struct = cls.__new__(cls)
        StructAttr.__init__(struct, *(dictionary.data.get(f.name) for f in cls._fields))
        return struct

    @classmethod
    def matches(cls, attribute: Attribute) -> bool:
        try:
            cls.of(attribute)
        except (TypeError, ValueError, VerifyException):
            return False
        return True

    def print_builtin(self, printer: Printer) -> None:
        printer.print_attr_dict(self.data)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DictionaryAttr) and self.data == other.data

    def __hash__(self) -> int:
        return hash(DictionaryAttr(self.data))
