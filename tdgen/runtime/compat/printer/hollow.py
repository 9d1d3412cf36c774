"""Prints an op apart, with nothing in its regions, and tells what its text leaves out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from io import StringIO
from typing import NamedTuple

from xdsl.ir import Attribute, Block, Operation, Region, SSAValue, TypeAttribute
from xdsl.printer import Printer
from xdsl.traits import IsTerminator

from .. import printing
from ..builtin.values import is_builtin, is_elements
from ..storage import operands_of, successors_of

_FILLER = ' "hollow.op"() : () -> () '


class Apart(NamedTuple):
    operand_names: list[str]
    text: str
    # The regions that a parser would have to fill, by their numbers, and their `contents`.
    implied: tuple[int, ...]
    contents: tuple[object, ...]


class Hollow(Printer):
    """What is large, or of a class that a context may lack, it prints as an alias."""

    # Another package's copy of the runtime has another class.
    is_hollow = True

    def __init__(self) -> None:
        super().__init__(StringIO())
        self.aliases: dict[str, Attribute] = {}
        self.spell = printing.scratch().text_of
        # The ids of the ops and regions that have a place in the text.
        self._shown: set[int] = set()
        self._has_terminators = False
        mended = printing.mended(self)
        with mended.buffered() as buffer:
            buffer.is_verified = True
        # It stays, and with it what has been spelt and worked out for each class.
        mended.stream = self._pieces = buffer

    def apart(
        self, op: Operation, names: dict[int, str], has_terminators: bool = False
    ) -> Apart:
        """`names` are those that must stay."""
        self._has_terminators = has_terminators
        self.enter_scope()
        printing.mended(self).value_names.update(names)
        try:
            operands = [*map(self.print_ssa_value, operands_of(op))]
            self._pieces.clear()
            self._shown.clear()
            self.print_op(op)
        finally:
            printing.mended(self).value_names.clear()
            self.exit_scope()
        implied = tuple(
            index
            for index, region in enumerate(op.regions)
            if region.first_block is not None and id(region) not in self._shown
        )
        held = self.contents(op, implied, lambda each: id(each) in self._shown)
        return Apart(operands, "".join(self._pieces), implied, held)

    def contents(
        self,
        op: Operation,
        regions: Sequence[int],
        is_shown: Callable[[Operation], bool],
    ) -> tuple[object, ...]:
        """They are equal for like regions. An op that the text shows answers for itself."""
        numbers: dict[int, int] = {}

        def numbered(*parts: SSAValue | Block) -> tuple[int, ...]:
            return tuple(numbers.setdefault(id(p), len(numbers)) for p in parts)

        def defined(values: Sequence[SSAValue]) -> tuple[object, ...]:
            return *numbered(*values), *(self.spell(value.type) for value in values)

        def within(region: Region) -> Iterator[object]:
            for block in region.blocks:
                yield numbered(block), defined(block.args)
                for each in block.ops:
                    yield defined(each.results)
                    if not is_shown(each):
                        entries = sorted((each.properties | each.attributes).items())
                        yield each.name, numbered(
                            *operands_of(each), *successors_of(each)
                        )
                        yield tuple(
                            (name, self.spell(value)) for name, value in entries
                        )
                        yield tuple(tuple(within(inner)) for inner in each.regions)

        if not regions:
            return ()
        return numbered(*operands_of(op)), *(
            tuple(within(op.regions[n])) for n in regions
        )

    def print_op(self, op: Operation) -> None:
        self._shown.add(id(op))
        super().print_op(op)

    def print_attribute(self, attribute: Attribute) -> None:
        if is_builtin(attribute) and not is_elements(attribute):
            return super().print_attribute(attribute)
        sigil = "!" if isinstance(attribute, TypeAttribute) else "#"
        self.aliases[name := f"{sigil}alias{id(attribute)}"] = attribute
        return self.print_string(name)

    def print_block(
        self,
        block: Block,
        print_block_args: bool = True,
        print_block_terminator: bool = True,
    ) -> None:
        self._shown.add(id(block.parent))
        if print_block_args:
            self.print_block_name(block)
            with self.in_parens():
                self.print_list(block.args, self.print_block_argument)
            self.print_string(":")
        if block.first_op is not None:
            self.print_string(_FILLER)
        if self._has_terminators and print_block_terminator:
            last = block.last_op
            if last and last.has_trait(IsTerminator, value_if_unregistered=False):
                self.print_op(last)
                self.print_string(" ")
