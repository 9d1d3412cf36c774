"""The keys of maps and sets, which are dictionaries in Python."""

from msgspec.structs import replace

from .sorts import Sort
from .table import table


def is_keyed(cls: str) -> bool:
    """Whether that class of the table is a map or a set."""
    entry = table().classes[cls]
    above = [entry.meaning] if entry.keyword == "using" else entry.bases
    return cls != "StringMap" and any(
        name.startswith(("DenseMap", "DenseSet", "SetVector")) for name in (cls, *above)
    )


def as_key(sort: Sort) -> Sort:
    """With its vectors as what Python can hash."""
    if sort.name == "tuple":
        return replace(sort, items=tuple(map(as_key, sort.items)))
    return Sort("KeyVector", sort.items) if sort.is_list else sort
