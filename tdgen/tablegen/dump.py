"""Records as the JSON of `llvm-tblgen --dump-json`."""

import json
import os
from functools import cache

from ..support.diagnostics import Location, TdgenError
from .database import Records
from .limits import MAX_DUMP, Budget, room_to_recurse
from .records import Record
from .values import BitOf, Bits, Compound, Dag, List, Node, Variable, encoded, show

_TOO_LONG = f"the dump would have more than {MAX_DUMP:,} characters"


def dump_json(records: Records) -> str:
    """One line of JSON, with its line end."""
    encode = json.JSONEncoder(
        ensure_ascii=False,
        check_circular=False,
        sort_keys=True,
        separators=(",", ":"),
        default=cache(_translate),
    ).encode
    lineages: dict[tuple[Record, ...], list[str]] = {}
    instances: dict[str, list[str]] = {name: [] for name in records.classes}
    members = {"!tablegen_json_version": "1"}
    _refuse_vast_values(records)
    size = 0
    with room_to_recurse():
        for name, record in sorted(records.defs.items()):
            if record.parents not in lineages:
                lineages[record.parents] = _lineage(record)
            for superclass in (lineage := lineages[record.parents]):
                instances[superclass].append(name)
            members[name] = encode(_describe(record, lineage))
            if (size := size + len(members[name])) > MAX_DUMP:
                raise TdgenError(_TOO_LONG, record.location)
    members["!instanceof"] = encode(instances)
    text = ",".join([f"{encode(name)}:{members[name]}" for name in sorted(members)])
    if not text.isascii():  # `!substr` can cut a character in two.
        text = encoded(text).decode(errors="replace")
    return f"{{{text}}}\n"


def _refuse_vast_values(records: Records) -> None:
    """Records share their values, so a dump can take far longer than reading them did."""
    elements = 0
    for record in records.defs.values():
        for value in record.fields.values():
            if isinstance(value, Compound):
                elements += value.size
        if 2 * elements > MAX_DUMP:  # Each takes a character and a comma at least.
            raise TdgenError(_TOO_LONG, record.location)


def _lineage(record: Record) -> list[str]:
    try:
        return record.lineage(Budget())
    except TdgenError:
        message = f"'{record.name}' reaches its superclasses by too many paths to list"
        raise TdgenError(message, record.location) from None


def _describe(record: Record, lineage: list[str]) -> dict[str, object]:
    declarations = record.declarations
    return {
        "!anonymous": record.is_anonymous,
        "!fields": [name for name in record.fields if declarations[name].may_stay_open],
        "!locs": [_place(each) for each in (record.location, *record.expanded_at)],
        "!name": record.name,
        "!superclasses": lineage,
        **{n: _plain(v) for n, v in record.fields.items()},
    }


def _place(location: Location) -> str:
    return f"{os.path.basename(location.source.path)}:{location.line}"


def _translate(value: Node) -> object:
    """One level of a value; the encoder comes back for the nodes within."""
    if isinstance(value, (Bits, List)):
        return [_plain(item) for item in value.items]
    result: dict[str, object] = {"kind": "complex", "printable": show(value)}
    if isinstance(value, Record):
        result |= {"kind": "def", "def": value.name}
    elif isinstance(value, Variable):
        result |= {"kind": "var", "var": value.name}
    elif isinstance(value, BitOf) and isinstance(value.items[0], Variable):
        result |= {"kind": "varbit", "var": value.items[0].name, "index": value.index}
    elif isinstance(value, Dag):
        arguments = [[_plain(argument), name] for argument, name in value]
        result |= {"kind": "dag", "operator": _plain(value.operator), "args": arguments}
        if value.name is not None:
            result["name"] = value.name
    return result


def _plain(value: object) -> object:
    """A bit is a number in JSON."""
    return int(value) if type(value) is bool else value
