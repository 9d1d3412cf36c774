"""Typed reads of a record's fields, which may be unset or, in some releases, missing."""

from collections.abc import Iterator
from textwrap import dedent

from ...support.diagnostics import Location, TdgenError
from ...support.memo import memoized
from ...support.words import readable
from ...tablegen import Dag, List, Record, Value
from ..model.code import NO_CODE, Code
from ..model.origins import Origin


def origin(record: Record) -> Origin:
    return Origin(None if record.is_anonymous else record.name, record.location)


def place(record: Record, field: str) -> Location:
    """Where `field` was set."""
    return record.origin(field) or record.location


def text(record: Record, *fields: str) -> str:
    """The first of `fields` that holds text, stripped."""
    for field in fields:
        value = record.fields.get(field)
        if isinstance(value, str) and value:
            return value.strip()
    return ""


def code(record: Record, field: str) -> Code:
    """The C++ in a field that a `let` sets."""
    value = text(record, field)
    return Code(value, place(record, field)) if value else NO_CODE


def given_code(record: Record, field: str) -> Code:
    """The C++ in a field that a template argument sets."""
    value = text(record, field)
    where = record.assigned_at.get(field, record.location)
    return Code(value, where) if value else NO_CODE


def prose(record: Record, field: str) -> str:
    """A description, without the indentation that it has in the `.td` file."""
    value = record.fields.get(field)
    if not isinstance(value, str):
        return ""
    value = value if value.isascii() else readable(value)
    return _unindented(str(value)) if "\n" in value else value.strip()


@memoized
def _unindented(text: str) -> str:
    first, _, rest = text.partition("\n")
    return f"{first.strip()}\n{dedent(rest)}".strip()


def flag(record: Record, field: str) -> bool:
    return bool(record.fields.get(field))


def number(record: Record, field: str, default: int = 0) -> int:
    value = record.fields.get(field)
    return int(value) if isinstance(value, int) else default


def child(record: Record, field: str) -> Record | None:
    value = record.fields.get(field)
    return value if isinstance(value, Record) else None


def required_child(record: Record, field: str) -> Record:
    value = child(record, field)
    if value is None:
        raise TdgenError(f"'{field}' of '{record.name}' is not set", record.location)
    return value


def children(record: Record, field: str) -> list[Record]:
    value = record.fields.get(field)
    return (
        [v for v in value.items if isinstance(v, Record)]
        if isinstance(value, List)
        else []
    )


def texts(record: Record, field: str) -> tuple[str, ...]:
    value = record.fields.get(field)
    return tuple(str(v) for v in value) if isinstance(value, List) else ()


def dag(record: Record, field: str) -> Iterator[tuple[Value, str]]:
    """Each argument of a dag, with its name or an empty one."""
    value = record.fields.get(field)
    if isinstance(value, Dag):
        for argument, name in value:
            yield argument, name or ""


def require_operator(record: Record, field: str, operator: str) -> None:
    value = record.fields.get(field)
    if isinstance(value, Dag) and str(value.operator) != operator:
        where = record.location if record.is_anonymous else place(record, field)
        raise TdgenError(
            f"expected '({operator} ...)', not '({value.operator} ...)'", where
        )
