"""What `let` does to a field: replace it, set some of its bits, append or prepend."""

from msgspec import Struct

from ..support.diagnostics import Location, TdgenError, did_you_mean
from .conversions import FAILED, coerce, conversion_steps
from .database import Database
from .folding import FOLDS
from .operations import Operator
from .records import Record
from .types import DAG, STRING, ListType, bits_type
from .values import Bits, Resolver, Value, Variable, bit_of, described, make_bits


class Let(Struct, frozen=True):
    location: Location
    name: str
    value: Value
    # `append` or `prepend`.
    mode: str | None = None
    # Where the value's bits go, from the least significant.
    bits: list[int] | None = None


def require_field(record: Record, name: str, location: Location) -> None:
    if name not in record.fields:
        hint = did_you_mean(name, record.fields)
        raise TdgenError(f"'{record.name}' has no field '{name}'{hint}", location)


def assign(record: Record, let: Let, database: Database) -> None:
    location, name, value = let.location, let.name, let.value
    require_field(record, name, location)
    try:
        if let.mode:
            value = _joined(record, let, database)
        elif let.bits:
            value = _with_bits(record[name], name, let.bits, value)
            database.budget.spend(conversion_steps(value))
        elif isinstance(value, Variable) and value.name == name:
            raise TdgenError(f"field '{name}' cannot be set to itself")
        record.set(name, value, database.budget)
    except TdgenError as error:
        error.location = error.location or location
        raise
    record.assigned_at[name] = location


def _with_bits(old: Value, name: str, indices: list[int], value: Value) -> Bits:
    if not isinstance(old, Bits):
        raise TdgenError(f"field '{name}' is not of a bits type")
    new = coerce(value, bits_type(len(indices)))
    if new is FAILED:
        raise TdgenError(f"expected {len(indices)} bits, found {described(value)}")
    if max(indices) >= len(old.items):
        raise TdgenError(f"field '{name}' has no bit {max(indices)}")
    changed = {index: bit_of(new, source) for source, index in enumerate(indices)}
    if len(changed) < len(indices):
        raise TdgenError(f"a bit of '{name}' is set twice")
    return make_bits(changed.get(index, bit) for index, bit in enumerate(old.items))


def _joined(record: Record, let: Let, database: Database) -> Value:
    if let.bits:
        raise TdgenError(f"cannot {let.mode} to a range of bits")
    old, kind = record[let.name], record.declarations[let.name].type
    if old is None:
        return let.value
    joins = {STRING: "strconcat", DAG: "con"}
    name = "listconcat" if isinstance(kind, ListType) else joins.get(kind)
    if name is None:
        raise TdgenError(f"cannot {let.mode} to '{let.name}' of type '{kind}'")
    new = coerce(let.value, kind)
    if new is FAILED:
        raise TdgenError(f"cannot {let.mode} {described(let.value)} to a '{kind}'")
    operator = Operator(name, FOLDS[name], kind, database, let.location)
    operands = (old, new) if let.mode == "append" else (new, old)
    return operator.apply(operands, Resolver({}, database.budget, record))
