"""What the names in a piece of C++ stand for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ...cpp.expressions import Lambda
from ...ods.model.ops import Op
from ...ods.model.predicates import Predicate
from .terms import Term, Untranslatable


class Scope(NamedTuple):
    # Placeholders and variables. What failed is an error only where it is used.
    names: Mapping[str, Term | Untranslatable]
    namespace: str = ""
    op: Op | None = None
    # The predicate that stands between a `Concat`'s prefix and suffix.
    hole: Predicate | None = None
    # How many Python variables are in use.
    depth: int = 0
    # The methods that are being translated, which must not call themselves.
    methods: tuple[Lambda, ...] = ()

    def bind(self, name: str, meaning: Term | Untranslatable) -> Scope:
        return self._replace(names={**self.names, name: meaning})

    def find(self, name: str) -> Term | None:
        meaning = self.names.get(name)
        if isinstance(meaning, Untranslatable):
            raise Untranslatable(meaning.missing)
        return meaning
