"""Shows that an op's custom form would read back as the same op.

A printer that someone wrote by hand may drop an attribute. So the op is printed apart, and
parsed again.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from xdsl.context import Context
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from .. import parsing, printing
from ..builtin.ops import Unprintable
from ..builtin.values import is_elements
from ..hand_written.forms import is_redundant
from ..implicit import no_implicit_builder
from ..storage import operands_of, successors_of, type_of_value
from ..twins import xdsl_context
from .hollow import Apart, Hollow

# Whether an op reads back, and what its parser would go on to take after it.
_Verdict = tuple[bool, str]


class Proofs(ABC):
    """Those for one printer, which share what they have spelt and read."""

    def __init__(self) -> None:
        self._verdicts: dict[object, _Verdict] = {}
        # The classes whose parser makes something of the names of values.
        self._named: set[type[Operation]] = set()
        # Parsers make equal values anew for each op, so those go by their class and text.
        self._keys: dict[int, object] = {}
        self._hollow = Hollow()
        self._held: list[object] = []
        self._read: defaultdict[object, dict[str, Any]] = defaultdict(dict)

    @classmethod
    def require(cls, printer: Printer, op: Operation) -> None:
        if hasattr(printer, "is_hollow"):
            return
        kept, key = vars(printer), f"{cls.__module__}.{cls.__name__}"
        if not (kept.get(key) or kept.setdefault(key, cls())).holds(op, printer):
            raise Unprintable("the custom form would not read back as this op")

    @abstractmethod
    def context_for(self, op: Operation) -> Context:
        """One that reads the op, and allows unregistered ops."""

    @abstractmethod
    def require_clear(self, absent: str, op: Operation, printer: Printer) -> None:
        """Raise if the pattern matches what may follow the op."""

    def same(self, first: object, second: object) -> bool:
        return first == second

    def entries(self, op: Operation) -> list[object]:
        return [sorted(op.properties.items()), sorted(op.attributes.items())]

    def holds(self, op: Operation, printer: Printer) -> bool:
        was_named = type(op) in self._named
        spelt = _names(op, printer) if was_named else {}
        operands, shape = operands_of(op), [*spelt.values()]
        parts = [*op.properties.values(), *op.attributes.values()]
        parts += map(type_of_value, operands + op.results)
        for region in op.regions:
            parts += map(type_of_value, arguments := _arguments(region))
            shape.append(f"{len(region.blocks)} {len(arguments)}")
        uses, names = [*map(id, operands)], (*op.properties, "", *op.attributes, *shape)
        key = type(op), *map(self._key, parts), names, *map(uses.index, uses)
        is_same, absent = self._verdict(op, spelt, key)
        if type(op) in self._named and not was_named:
            return self.holds(op, printer)
        if absent:
            self.require_clear(absent, op, printer)
        return is_same

    def _verdict(self, op: Operation, spelt: dict[int, str], key: object) -> _Verdict:
        def once(key: object, apart: Apart | None) -> _Verdict:
            if (verdict := self._verdicts.get(key)) is None:
                apart = apart or self._hollow.apart(op, spelt)
                verdict = self._verdicts[key] = self._judge(op, apart)
            return verdict

        if not op.regions:
            return once(key, None)
        # Whether its printer leaves out a region may depend on what that holds.
        apart = self._hollow.apart(op, spelt)
        key = key, apart.implied, apart.contents
        if (verdict := once(key, apart))[0]:
            return verdict
        # Its parser may need the types that a region yields.
        apart = self._hollow.apart(op, spelt, has_terminators=True)
        return once((key, apart.text), apart)

    def _key(self, part: Attribute) -> object:
        if (key := self._keys.get(id(part))) is None:
            text = id(part) if is_elements(part) else self._hollow.spell(part)
            key = self._keys[id(part)] = type(part), text
            self._held.append(part)
        return key

    @no_implicit_builder()
    def _judge(self, op: Operation, apart: Apart) -> _Verdict:
        names, text, implied, contents = apart
        parser = Parser(self.context_for(op), text)
        parser.attribute_aliases = self._hollow.aliases
        parsing.mended(parser).known = self._read
        values = dict(zip(names, Block(arg_types=op.operand_types).args, strict=True))
        parser.ssa_values.update((name, (value,)) for name, value in values.items())
        try:
            read = parser.parse_operation()
        except Exception:
            return False, ""
        finally:
            if getattr(parser, "has_read_names", False):
                self._named.add(type(op))
        scanner = parsing.mended(parser)
        absent = scanner.absent if scanner.absent_at == parser.pos else ()
        is_same = (
            list(operands_of(read)) == [values[name] for name in names]
            and len(successors_of(read)) == len(successors_of(op))
            and self.same(self.entries(read), self.entries(op))
            and self.same(_shape(read), _shape(op))
            and self._hollow.contents(read, implied, _was_written) == contents
            and self.same(read.result_types, op.result_types)
        )
        return is_same, "|".join(absent)


class TwinProofs(Proofs):
    """For the classes of xDSL's own dialects."""

    def context_for(self, op: Operation) -> Context:
        return xdsl_context()

    def require_clear(self, absent: str, op: Operation, printer: Printer) -> None:
        raise Unprintable("the custom form may be ambiguous")

    def entries(self, op: Any) -> list[object]:
        """An entry that has its default is as good as absent."""
        definition = op.get_irdl_definition()
        return [
            {
                name: value
                for name, value in entries.items()
                if (name not in fields or value != fields[name].default_value)
                and not is_redundant(op, name, value)
            }
            for fields, entries in (
                (definition.properties, op.properties),
                (definition.attributes, op.attributes),
            )
        ]


def _arguments(region: Region) -> Sequence[SSAValue]:
    return region.first_block.args if region.first_block else ()


def _names(op: Operation, printer: Printer) -> dict[int, str]:
    """As `printer` will write the values of the op's own text, by their ids."""
    arguments = (a for region in op.regions for a in _arguments(region))
    values = (*op.results, *operands_of(op), *arguments)
    return {id(v): printing.name_of(printer, v) for v in values}


def _was_written(op: Operation) -> bool:
    return hasattr(op, "__start__")


def _shape(op: Operation) -> list[object]:
    return [r.first_block and r.first_block.arg_types for r in op.regions]
