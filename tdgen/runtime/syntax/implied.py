"""The types that a format leaves out, since they follow from the rest."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from xdsl.ir import Attribute

from ..compat.storage import item_at, type_of_value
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

    def condition(self) -> Callable[[Any], bool]:
        """Tells whether an op's types would read back as they are."""
        target, source, transform = self.target, self._source, self._transform
        fixed, place = self._fixed, target.place
        has_one_source = fixed or not (
            isinstance(source, GroupField) and _varies(source)
        )
        if not has_one_source or (_varies(target) and not self.is_operand):
            return self._holds
        read = source.read if isinstance(source, GroupField) else None
        targets = target.items if place is None else target.groups.all_items

        def holds(op: Any) -> bool:
            if fixed:
                wanted: Any = fixed[0]
            elif read:
                wanted = type_of_value(read(op))
            else:
                wanted = type_of(op.properties.get(source.name))
            if transform and wanted is not None:
                wanted = transform(wanted)
            for value in (
                targets(op) if place is None else (item_at(targets(op), place),)
            ):
                if (own := type_of_value(value)) is not wanted and own != wanted:
                    return self._holds(op)
            return True

        return holds

    def _holds(self, op: Any) -> bool:
        actual, source = [*map(type_of_value, self.target.items(op))], self._source
        types: Table = {}
        if isinstance(source, GroupField):
            types[source] = [*map(type_of_value, source.items(op))]
        implied = self.apply(types, op.properties, len(actual) * self.is_operand)
        # Texts are alike where the context has xDSL's class for a type of ours.
        return implied == actual or (
            implied is not None and [*map(str, implied)] == [*map(str, actual)]
        )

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


def _varies(field: GroupField[Any]) -> bool:
    return field.is_optional or field.is_variadic
