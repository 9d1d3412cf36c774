"""The order of `constraints.py`: by kind, then by file, then as the file has them."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from ....ods.model.constraints import Constraint, ConstraintKind
from ....ods.model.origins import Origin
from ....ods.model.traits import is_from_mlir
from ...python.code import escape

_NOUNS = {
    ConstraintKind.TYPE: "Types",
    ConstraintKind.ATTRIBUTE: "Attributes",
    ConstraintKind.PROPERTY: "Properties",
    ConstraintKind.REGION: "Regions",
    ConstraintKind.SUCCESSOR: "Successors",
}


class ConstraintGroup(Struct, frozen=True):
    """What the template gets."""

    title: str
    constraints: list[str]


def grouped(
    constraints: Iterable[Constraint],
) -> Iterator[tuple[str, list[Constraint]]]:
    places = {constraint: _place(constraint) for constraint in constraints}
    ordered = sorted(places, key=lambda c: (places[c], _position(c)))
    for (_, _, title), members in groupby(ordered, key=places.__getitem__):
        yield title, list(members)


def _place(constraint: Constraint) -> tuple[int, int, str]:
    """MLIR's files come first, and those with no def of their own last."""
    kind, noun = list(_NOUNS).index(constraint.kind), _NOUNS[constraint.kind]
    if constraint.is_anonymous:
        return kind, 2, f"{noun} that are spelled out where they are used"
    file = escape(constraint.location.source.title)
    is_own = not is_from_mlir(Origin(constraint.name, constraint.location))
    return kind, is_own, f"{noun}, from {file}"


def _position(constraint: Constraint) -> int:
    return 0 if constraint.is_anonymous else constraint.location.offset
