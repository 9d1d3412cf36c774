"""The names that one rewrite rule binds, and what is known of each."""

import re
from enum import StrEnum

from msgspec import Struct

from ...support.diagnostics import TdgenError, did_you_mean
from ...tablegen import Record
from ..model.patterns import Reference

_INDEXED = re.compile(r"(.*)__(\d+)")


class Meaning(StrEnum):
    OPERAND = "an operand"
    RESULT = "a result"
    ATTRIBUTE = "an attribute"
    # What C++ gives.
    ANYTHING = "anything"


class _Bound(Struct, frozen=True):
    meaning: Meaning
    # How many declared results `__N` may pick from.
    results: int


def rule_error(record: Record, message: str) -> TdgenError:
    error = TdgenError(message, record.location)
    for place in record.expanded_at:
        error.within("instantiated from this multiclass", place)
    return error


def split(name: str | None) -> Reference:
    indexed = _INDEXED.fullmatch(name or "")
    return Reference(indexed[1], int(indexed[2])) if indexed else Reference(name or "")


class RuleNames:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._bound: dict[str, _Bound] = {}

    def bind(self, name: str | None, meaning: Meaning, results: int = 0) -> str:
        """Only operands may share a name, and must then be equal."""
        if not name or name == "_":
            return ""
        earlier = self._bound.get(name)
        if earlier and not (meaning is earlier.meaning is Meaning.OPERAND):
            raise rule_error(self._record, f"symbol '{name}' bound more than once")
        self._bound[name] = _Bound(meaning, results)
        return name

    def bind_results(self, name: str | None, meaning: Meaning, count: int) -> Reference:
        if not self.bind(split(name).name, meaning, count):
            return Reference("")
        return self.use(name)

    def use(self, name: str | None) -> Reference:
        if name in self._bound:
            return Reference(name)
        reference = split(name)
        if reference.name not in self._bound:
            hint = did_you_mean(reference.name, self._bound)
            message = f"referencing unbound symbol '{name or ''}'{hint}"
            raise rule_error(self._record, message)
        count = self._bound[reference.name].results
        if reference.result is not None and reference.result >= count:
            message = (
                f"'{name}' is out of range: '{reference.name}' has {count} results"
            )
            raise rule_error(self._record, message)
        return reference

    def require(self, reference: Reference, is_attribute: bool, role: str) -> None:
        """mlir-tblgen leaves this to the C++ compiler."""
        meaning = self._bound[reference.name].meaning
        is_known = meaning is not Meaning.ANYTHING
        if is_known and (meaning is Meaning.ATTRIBUTE) != is_attribute:
            message = f"'{reference.name}' is {meaning}, so it cannot be {role}"
            raise rule_error(self._record, message)
