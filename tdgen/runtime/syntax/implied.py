"""The types that a format leaves out, since they follow from the rest."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from xdsl.ir import Attribute, SSAValue

from ..ops.fields import AttrField, GroupField
from ..ops.inference import type_of
from .elements import Binder
from .reader import Table


class Transformed(NamedTuple):
    """The type, or the types, that `transform` makes of the type of `source`."""

    source: str
    transform: Callable[[Any], Any]


class TypeRule:
    def __init__(
        self, target: str, rule: str | Attribute | Transformed, binder: Binder
    ) -> None:
        field = binder.field(target)
        assert isinstance(field, GroupField)
        self.target: GroupField[Any] = field
        self.is_operand = self.target.kind == "operand"
        self._fixed = [rule] if isinstance(rule, Attribute) else None
        self._transform = rule.transform if isinstance(rule, Transformed) else None
        # Whether it makes a type, as opposed to passing on one that was read.
        self.builds = not isinstance(rule, str)
        if not isinstance(rule, Attribute):
            self._source = binder.field(rule if isinstance(rule, str) else rule.source)
        else:
            self._source = field
        fields: list[object] = [
            *binder.layout.operands.fields,
            *binder.layout.results.fields,
        ]
        self._place = fields.index(field)
        self._source_place = (
            fields.index(self._source) if self._source in fields else None
        )

    def holds(
        self, values: Sequence[SSAValue], properties: Mapping[str, Attribute]
    ) -> bool:
        """The quick way to check an op with one value, among `values`, for each field."""
        if self._fixed:
            wanted: Any = self._fixed[0]
        elif self._source_place is None:
            (wanted,) = self._source_types({}, properties)
        else:
            wanted = values[self._source_place].type
        if self._transform:
            wanted = self._transform(wanted)
        actual = values[self._place].type
        # Texts are alike where the context has xDSL's class for a type of ours.
        return actual is wanted or actual == wanted or str(actual) == str(wanted)

    def apply(
        self, types: Table, properties: Mapping[str, Attribute], count: int
    ) -> list[Any] | None:
        """The target's types, if they follow. For operands, `count` is how many there are."""
        if self.is_operand and not count:
            return []
        found: Any = self._fixed or self._source_types(types, properties)
        if self._transform and found:
            found = self._transform(found[0])
            if found is not None and not isinstance(found, Attribute):
                return list(found)
            found = [found]
        if not found or found[0] is None:
            is_needed = count or not (
                self.target.is_optional or self.target.is_variadic
            )
            return None if found or is_needed else []
        if self.is_operand:
            return list(found) if len(found) == count else [found[0]] * count
        return list(found) if self.target.is_variadic else [found[0]]

    def _source_types(
        self, types: Table, properties: Mapping[str, Attribute]
    ) -> list[Any]:
        source = self._source
        if not isinstance(source, AttrField):
            return types.get(source, [])
        attribute = properties.get(source.name, source.default)
        return [] if attribute is None else [type_of(attribute)]
