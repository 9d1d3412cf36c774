"""All that there is to say about one record."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..driver.depth import refusing_depth
from ..driver.generation import Progress, generate
from ..driver.pipeline import Pipeline
from ..driver.settings import Settings
from ..ods.model.definitions import Definition
from ..ods.model.ops import Attribute, Group, Op
from ..ods.readers import fields
from ..ods.readers.dialects import read_model
from ..support.diagnostics import TdgenError, did_you_mean
from ..tablegen import Record, Records
from .catalog import Item, catalog
from .entries import Kind
from .spelling import spell


@dataclass(frozen=True)
class Superclass:
    name: str
    location: str


@dataclass(frozen=True)
class Field:
    name: str
    type: str
    value: str
    # The declaration or `let` that last set it.
    location: str


@dataclass(frozen=True)
class Constrained:
    # Operand, attribute, result, region or successor.
    role: str
    name: str
    arity: str
    summary: str


@dataclass(frozen=True)
class Description:
    name: str
    # One of `tdgen list`'s kinds, or else "def" or "class".
    kind: str
    record: str
    location: str
    # Nearest first.
    classes: list[Superclass]
    fields: list[Field]
    constraints: list[Constrained]
    traits: list[str]
    syntax: str | None
    python: str | None


@refusing_depth()
def describe(name: str, settings: Settings, progress: Progress) -> Description:
    units = list(Pipeline(settings.inputs, progress=progress).units())
    items = catalog(read_model(units), settings.dialects)
    item = _item_called(name, items)
    namesakes = _records_called(name, item, units)
    if not namesakes:
        known = {item.name for item in items}.union(*map(_by_name, units))
        raise TdgenError(f"the input defines no '{name}'{did_you_mean(name, known)}")
    record = namesakes[0]
    if len({str(other.location) for other in namesakes}) > 1 and item and item.dialect:
        # Snippets go by record name, which another root uses for something else.
        settings = replace(settings, dialects=(item.dialect,))
    has_output = any(item.kind in (Kind.DIALECT, Kind.PASS) for item in items)
    snippets = generate(settings, progress).output.snippets if has_output else {}
    member = item.member if item else None
    return Description(
        name=item.name if item else record.name,
        kind=item.kind if item else "class" if record.is_class else "def",
        record=record.name,
        location=str(record.location),
        classes=[
            Superclass(cls.name, str(cls.location))
            for cls in reversed(record.superclasses.values())
        ],
        fields=[
            Field(
                field,
                str(record.declarations[field].type),
                spell(value),
                str(fields.place(record, field)),
            )
            for field, value in record.fields.items()
        ],
        constraints=list(_constraints(member)) if isinstance(member, Op) else [],
        traits=list(map(spell, fields.children(record, "traits"))),
        syntax=fields.prose(record, "assemblyFormat") or None,
        python=next(
            filter(None, map(snippets.get, (record.name, name, str(record.location)))),
            None,
        ),
    )


def _item_called(name: str, items: list[Item]) -> Item | None:
    # The surest spelling first.
    found = [item for item in items if name in (item.name, item.member.origin.record)]
    found += (item for item in items if name == item.name.lstrip("!#"))
    found += (
        item
        for item in items
        if isinstance(item.member, Op | Definition) and name == item.member.class_name
    )
    return found[0] if found else None


def _records_called(name: str, item: Item | None, units: list[Records]) -> list[Record]:
    """The record behind `item` or `name`, then those of its name in other units."""
    found = []
    if item:
        record, location = item.member.origin.record, item.member.origin.location
        found = [
            candidate
            for unit in units
            for candidate in _by_name(unit).values()
            if candidate.location == location
            and record == (None if candidate.is_anonymous else candidate.name)
        ]
        name = record or name
    return found + [table[name] for table in map(_by_name, units) if name in table]


def _by_name(unit: Records) -> dict[str, Record]:
    return unit.classes | unit.defs


def _constraints(op: Op) -> Iterator[Constrained]:
    def of_group(role: str, group: Group) -> Constrained:
        arity = group.arity.name.lower().replace("_", " ")
        return Constrained(role, group.name, arity, group.constraint.summary)

    for argument in op.arguments:
        if isinstance(argument, Attribute):
            arity = "single" if argument.is_required else "optional"
            summary = argument.constraint.summary
            yield Constrained("attribute", argument.name, arity, summary)
        else:
            yield of_group("operand", argument)
    yield from (of_group("result", group) for group in op.results)
    yield from (of_group("region", group) for group in op.regions)
    yield from (of_group("successor", group) for group in op.successors)
