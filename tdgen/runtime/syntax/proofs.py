"""Shows that what a translated printer writes would read back as the same op.

MLIR's own printers may drop an attribute, or rely on a check that is unknown here. So the
op is printed apart, and parsed again.
"""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any

from xdsl.ir import Attribute, Block, Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from ..compat import parsing, printing
from ..compat.implicit import no_implicit_builder
from ..compat.storage import operands_of, successors_of, type_of_value
from ..compat.twins import package_of
from ..mlir_api.algorithms import same_items
from ..mlir_api.attributes import is_elements
from ..mlir_api.operations import entry_arguments, types_of
from ..mlir_api.packages import context_of
from .hollow import Apart, Hollow
from .protocol import Unprintable
from .writer import Writer

# Whether an op reads back, and what its parser would go on to take after it.
_Verdict = tuple[bool, str]


class _Proofs:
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

    def holds(self, op: Operation, printer: Printer) -> bool:
        was_named = type(op) in self._named
        spelt = _names(op, printer) if was_named else {}
        operands, shape = operands_of(op), [*spelt.values()]
        parts = [*op.properties.values(), *op.attributes.values()]
        parts += map(type_of_value, operands + op.results)
        for region in op.regions:
            parts += types_of(arguments := entry_arguments(region))
            shape.append(f"{len(region.blocks)} {len(arguments)}")
        uses, names = [*map(id, operands)], (*op.properties, "", *op.attributes, *shape)
        key = type(op), *map(self._key, parts), names, *map(uses.index, uses)
        is_same, absent = self._verdict(op, spelt, key)
        if type(op) in self._named and not was_named:
            return self.holds(op, printer)
        if absent:
            Writer.of(printer).require_clear(re.compile(absent), op)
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
        parser = Parser(context_of(package_of(type(op)).__name__), text)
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
            and _same(_shape(read), _shape(op))
            and self._hollow.contents(read, implied, _was_written) == contents
            and _same(read.result_types, op.result_types)
        )
        return is_same, "|".join(absent)


def require_proof(printer: Printer, op: Operation) -> None:
    if isinstance(printer, Hollow):
        return
    kept = vars(printer)
    if not (kept.get(__name__) or kept.setdefault(__name__, _Proofs())).holds(
        op, printer
    ):
        raise Unprintable("the custom form would not read back as this op")


def _names(op: Operation, printer: Printer) -> dict[int, str]:
    """As `printer` will write the values of the op's own text, by their ids."""
    arguments = (a for region in op.regions for a in entry_arguments(region))
    values = (*op.results, *operands_of(op), *arguments)
    return {id(v): printing.name_of(printer, v) for v in values}


def _was_written(op: Operation) -> bool:
    return hasattr(op, "__start__")


def _same(first: object, second: object) -> bool:
    return first == second or same_items(first, second)


def _shape(op: Operation) -> list[object]:
    regions = [
        (r.first_block is None, types_of(entry_arguments(r))) for r in op.regions
    ]
    return [sorted(op.properties.items()), sorted(op.attributes.items()), regions]
