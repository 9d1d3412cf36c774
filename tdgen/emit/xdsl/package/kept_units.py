"""Keeps each unit in the cache, for as long as nothing that it read has changed.

The key covers what it is made from, and an outline of the model. Other dialects' ops, and
the C++ of their types and attributes, count only as far as it asked the `Overview`.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Generic, TypeVar

from msgspec.structs import replace

from ....ods.model.constraints import Constraint
from ....ods.model.definitions import Definition
from ....ods.model.dialects import Dialect
from ....ods.model.digests import digest
from ....support import cache
from ...translate.directory import Question
from ..context import Context
from ..mapping.overview import Overview
from ..rewrites import patterns
from ..uses.used import members_of

_Unit = TypeVar("_Unit")

_DETAILS = frozenset(
    "origin ops types attrs summary description declarations definitions builders".split()
)


class KeptUnits(Generic[_Unit]):
    def __init__(self, context: Context, overview: Overview) -> None:
        self._overview = overview
        # A dialect that is alone changes with nearly any edit.
        is_useful = context.options.fingerprint and len(context.dialects) > 1
        self._common = _common_key(context, overview) if is_useful else ""
        self._answers: dict[Question, bytes | None] = {}

    def find(self, subject: object) -> _Unit | None:
        if not (self._common and (data := cache.get(self._key(subject)))):
            return None
        unit: _Unit
        answers, unit = pickle.loads(data)
        return unit if all(self._answer(q) == a for q, a in answers) else None

    def make(self, subject: object, compile: Callable[[], _Unit]) -> _Unit:
        with self._overview.noting() as asked:
            unit = compile()
        if self._common:
            questions = map(_without_parts, asked)
            answers = [(question, self._answer(question)) for question in questions]
            with suppress(RecursionError):  # Too deeply nested to keep.
                data = pickle.dumps((answers, unit), pickle.HIGHEST_PROTOCOL)
                cache.put(self._key(subject), data)
        return unit

    def _key(self, subject: object) -> str:
        return cache.key(self._common, digest(subject))

    def _answer(self, question: Question) -> bytes | None:
        """Its digest. Most questions are about names that mean nothing."""
        if question not in self._answers:
            method, subject, *rest = question
            if isinstance(subject, bytes):
                subject = self._constraints.get(subject)
            found = None
            if subject is not None:
                found = getattr(self._overview, method)(subject, *rest)
            self._answers[question] = None if found is None else digest(found)
        return self._answers[question]

    @cached_property
    def _constraints(self) -> dict[bytes, Constraint]:
        names = self._overview.constraint_names
        return {digest(each): each for each in (*names.symbols, *names.first_uses)}


def _without_parts(question: Question) -> Question:
    method, subject, *rest = question
    is_part = isinstance(subject, Constraint)
    return (method, digest(subject), *rest) if is_part else question


def _outline(part: Dialect | Definition) -> object:
    """Without its line, members, prose and C++, which another unit has to ask for."""
    origin = part.origin
    kept = (name for name in part.__struct_fields__ if name not in _DETAILS)
    return [origin.record, origin.location, *(getattr(part, name) for name in kept)]


def _common_key(context: Context, overview: Overview) -> str:
    model, names = context.model, context.names
    # An op counts here only if its class has not got the usual name, in the usual place.
    symbols = [
        (member.cpp_name, symbol)
        for dialect in model.dialects
        for member in members_of(dialect)
        for symbol in [names.symbol(member)]
        if symbol.name != getattr(member, "class_name", "")
        or member in context.used.symbols
    ]
    common = [
        [_outline(dialect) for dialect in model.dialects],
        [_outline(definition) for definition in model.definitions],
        [model.traits, model.interfaces, model.constraints, patterns.outline(model)],
        [*context.dialects],
        [names.package(dialect.name) for dialect in model.dialects],
        symbols,
        [
            [(method.signature, method.fields) for method in overview.methods.of(each)]
            for each in model.interfaces
        ],
        [overview.namespaces, overview.files, sorted(overview.files_of_ops)],
    ]
    options = replace(context.options, processes=1)
    return cache.key("unit", repr(options), digest(common))
