"""Seeded instances of MLIR 22's ops in generic form: likely valid ones, and near misses.

Our own constraints and verifier steer the search, and mlir-opt gives the verdict. Near
misses draw on the whole pool, so they also find what we wrongly refuse.
"""

import os
import random
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from typing import NamedTuple

from xdsl.ir import TypeAttribute
from xdsl.parser import Parser
from xdsl.traits import IsTerminator
from xdsl.utils.exceptions import DiagnosticException, ParseError

from tests.conformance import pools
from tests.conformance.corpus import MLIR_ROOTS, built
from tests.conformance.mlir_opt import Verdict, known_dialects, mlir_opt
from tests.support import context_for, values

SEED = os.environ.get("SEED", "0")
# For each op: this many searches for a valid instance, and as many near misses of each.
ROUNDS = int(os.environ.get("ROUNDS", "2"))
_TRIES = 30


@dataclass(frozen=True)
class Instance:
    name: str
    operands: tuple[str, ...]
    results: tuple[str, ...]
    properties: tuple[tuple[str, str], ...]
    successors: int
    is_terminator: bool

    @property
    def text(self):
        arguments = ", ".join(f"%a{i}: {t}" for i, t in enumerate(self.operands))
        uses = ", ".join(f"%a{i}" for i in range(len(self.operands)))
        inputs = f"({', '.join(self.operands)})"
        op = (
            f"%r:{len(self.results)} = " * bool(self.results) + f'"{self.name}"({uses})'
        )
        if self.successors:
            op += f"[{', '.join(['^next'] * self.successors)}]"
        if self.properties:
            op += f" <{{{', '.join(f'{name} = {text}' for name, text in self.properties)}}}>"
        op += f" : {inputs} -> ({', '.join(self.results)})"
        end = '"unknown.end"() : () -> ()'
        tail = (
            f"^next:\n{end}\n"
            if self.successors
            else "" if self.is_terminator else f"{end}\n"
        )
        return (
            f'"func.func"() <{{sym_name = "f", function_type = {inputs} -> ()}}> ({{\n'
            f"^entry({arguments}):\n{op}\n{tail}}}) : () -> ()"
        )


class Case(NamedTuple):
    instance: Instance
    verdict: Verdict


class Generator:
    def __init__(self, package):
        self.context = context_for(package, allow_unregistered=True)
        dialects = [
            getattr(package, name).DIALECT for name in package.DIALECTS.values()
        ]
        defined = (
            op for d in dialects for op in d.operations if hasattr(op, "_layout")
        )
        self.ops = [op for op in defined if not op._layout.regions.fields]
        classes = [cls for dialect in dialects for cls in dialect.attributes]
        bare_types = [
            f"!{cls.name}" for cls in classes if issubclass(cls, TypeAttribute)
        ]
        self.types = self._pool([*pools.TYPES, *bare_types])
        self.attributes = self._pool(
            [*pools.ATTRIBUTES, *self._enum_attributes(package)]
        )
        self._parsed = self.types | self.attributes
        self._accepted = {}

    def _pool(self, texts):
        """The texts that both MLIR and xDSL can read, with what xDSL makes of each."""
        texts = list(dict.fromkeys(texts))
        verdicts = mlir_opt(
            [f'"unknown.op"() {{a = {text}}} : () -> ()' for text in texts]
        )
        pool = {}
        for text, verdict in zip(texts, verdicts, strict=True):
            try:
                if verdict.output:
                    pool[text] = Parser(self.context, text).parse_attribute()
            except (DiagnosticException, ParseError):
                continue
        return pool

    def _enum_attributes(self, package):
        for subpackage in package.DIALECTS.values():
            dialect = getattr(package, subpackage)
            for name in dialect.__all__:
                enum = getattr(dialect, name)
                cls = getattr(dialect, f"{name}Attr", None)
                if cls and isinstance(enum, type) and issubclass(enum, Enum):
                    members = list(enum.__members__.values())
                    for member in (*members[:2], *members[-1:]):
                        try:
                            yield str(cls(member))
                        except (TypeError, ValueError):
                            continue

    def _candidates(self, constraint, pool):
        if constraint not in self._accepted:
            accepts = constraint.accepts or (lambda _: True)
            accepted = [text for text, value in pool.items() if accepts(value)]
            self._accepted[constraint] = accepted or list(pool)
        return self._accepted[constraint]

    def instances(self, cls):
        rng = random.Random(f"{SEED} {cls.name}")
        found = []
        for _ in range(ROUNDS):
            for _ in range(_TRIES):
                instance = self._draw(cls, rng)
                if self._is_valid(cls, instance):
                    break
            found += [
                instance,
                *(self._near_miss(cls, instance, rng) for _ in range(2)),
            ]
        return list(dict.fromkeys(found))

    def _draw(self, cls, rng):
        layout, chosen, properties = cls._layout, [], {}
        for field in layout.attributes:
            if field.is_required or rng.random() < 0.3:
                candidates = self._candidates(field.constraint, self.attributes)
                properties[field.name] = text = rng.choice(candidates)
                chosen += [text.rpartition(" : ")[2]] * (rng.random() < 0.3)
        operands = self._draw_types(layout.operands, rng, chosen, properties)
        results = self._draw_types(layout.results, rng, chosen, properties)
        successors = len(layout.successors.fields)
        is_terminator = cls.has_trait(IsTerminator)
        return Instance(
            cls.name,
            operands,
            results,
            tuple(properties.items()),
            successors,
            is_terminator,
        )

    def _draw_types(self, groups, rng, chosen, properties):
        types, sizes, shared = [], [], rng.randrange(3)
        for field in groups.fields:
            size = rng.randrange(3) if groups.sizes_name else shared
            size = (
                size if field.is_variadic else min(size, 1) if field.is_optional else 1
            )
            if hasattr(field, "sizes"):
                properties[field.sizes] = f"array<i32: {size}>"
            sizes.append(size)
            for _ in range(size):
                types.append(
                    _related(
                        self._candidates(field.constraint, self.types), chosen, rng
                    )
                )
                chosen.append(types[-1])
        if groups.sizes_name and sizes:
            properties[groups.sizes_name] = f"array<i32: {', '.join(map(str, sizes))}>"
        return tuple(types)

    def _is_valid(self, cls, instance):
        properties = {
            name: (
                self._parsed[text]
                if text in self._parsed
                else Parser(self.context, text).parse_attribute()
            )
            for name, text in instance.properties
        }
        op = cls.create(
            operands=values(*(self.types[text] for text in instance.operands)),
            result_types=[self.types[text] for text in instance.results],
            properties=properties,
        )
        try:
            op.verify_invariants()
        except DiagnosticException:
            return False
        return True

    def _near_miss(self, cls, instance, rng):
        parts = ["operands"] * bool(instance.operands) + ["results"] * bool(
            instance.results
        )
        part = rng.choice(
            [*parts, *parts, *["properties"] * bool(cls._layout.attributes), "count"]
        )
        if part == "count":
            part = rng.choice(["operands", "results"])
            items = getattr(instance, part)
            return replace(
                instance,
                **{part: items[:-1] if rng.random() < 0.5 else (*items, "i32")},
            )
        if part == "properties":
            name = rng.choice(cls._layout.attributes).name
            others = tuple(pair for pair in instance.properties if pair[0] != name)
            added = ((name, rng.choice(list(self.attributes))),) * (rng.random() < 0.8)
            return replace(instance, properties=others + added)
        items = getattr(instance, part)
        index, pool = rng.randrange(len(items)), list(self.types)
        old = items[index]
        new = rng.choice(
            [t for t in pool if rng.random() < 0.05 or _is_kin(t, old)] or pool
        )
        if rng.random() < 0.4:
            # Everywhere, so that same-type traits still hold.
            swapped = {
                p: tuple(new if t == old else t for t in getattr(instance, p))
                for p in parts
            }
            return replace(instance, **swapped)
        return replace(instance, **{part: (*items[:index], new, *items[index + 1 :])})


@cache
def _shape_and_element(text):
    shape, _, element = text.rstrip(">").replace("index", "ind").rpartition("x")
    return shape, element


def _is_kin(a, b):
    (shape_a, element_a), (shape_b, element_b) = map(_shape_and_element, (a, b))
    return shape_a == shape_b or element_a == element_b


def _related(candidates, chosen, rng):
    """Mostly a type already chosen, or else one of the same shape or element type."""
    if chosen and rng.random() < 0.9:
        anchor, side = rng.choice(chosen), rng.randrange(2)
        if anchor in candidates and rng.random() < 0.8:
            return anchor
        wanted = _shape_and_element(anchor)[side]
        candidates = [
            t for t in candidates if _shape_and_element(t)[side] == wanted
        ] or candidates
    return rng.choice(candidates)


@cache
def corpus():
    """The package, a context for it, and each instance with mlir-opt's verdict.

    The variable DIALECTS, a comma-separated list, narrows it.
    """
    wanted = set(filter(None, os.environ.get("DIALECTS", "").split(",")))
    package = built(
        *(r for r in MLIR_ROOTS if not wanted or r.dialect in {*wanted, "func"})
    )
    generator = Generator(package)
    tested = wanted or known_dialects()
    ops = [op for op in generator.ops if op.dialect_name() in tested]
    instances = [instance for op in ops for instance in generator.instances(op)]
    verdicts = mlir_opt(
        [instance.text for instance in instances], "--mlir-print-op-generic"
    )
    return package, generator.context, list(map(Case, instances, verdicts))
