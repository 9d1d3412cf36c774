"""Regions whose block or terminator the custom form leaves implicit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from xdsl.ir import Block, Operation, Region
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import IsTerminator

from ..compat.storage import operands_of, successors_of
from .protocol import Unprintable


@dataclass(frozen=True)
class RegionRules:
    # Whether `{}` means one empty block.
    has_block: bool = False
    # The name of the op that ends a block which is written without a terminator.
    terminator: str = ""

    def parse(
        self, parser: Parser, arguments: Sequence[Parser.Argument] | None = None
    ) -> Region:
        region = parser.parse_region(arguments or None)
        if self.has_block and region.first_block is None:
            region.add_block(Block())
        block = region.last_block
        if self.terminator and block is not None and not _is_terminator(block.last_op):
            block.add_op(parser.ctx.get_op(self.terminator).create())
        return region

    def print(self, printer: Printer, region: Region, arguments: bool = True) -> None:
        """Without `arguments`, the caller has printed those of the entry block."""
        block = region.last_block
        if block is None and self.has_block:
            raise Unprintable("an empty region would read back with a block")
        last = None if block is None else block.last_op
        if self.terminator and block is not None and not _is_terminator(last):
            raise Unprintable("a block would read back with a terminator")
        is_implied = (
            last is not None
            and last.name == self.terminator
            and block is region.first_block
            and not (
                operands_of(last) or last.results or last.regions or successors_of(last)
            )
            and not (last.attributes or last.properties or _is_terminator(last.prev_op))
        )
        entry = region.first_block
        has_header = entry is not None and bool(entry.args) and not arguments
        printer.print_region(
            region,
            print_entry_block_args=arguments,
            print_empty_block=not (self.has_block or has_header),
            print_block_terminators=not is_implied,
        )

    def parse_branches(self, parser: Parser) -> list[Region]:
        """`{...}`, and perhaps `else {...}`."""
        then = self.parse(parser)
        return [
            then,
            self.parse(parser) if parser.parse_optional_keyword("else") else Region(),
        ]

    def print_branches(self, printer: Printer, op: Operation) -> None:
        then, otherwise = op.regions
        printer.print_string(" ")
        self.print(printer, then)
        if otherwise.first_block is not None:
            printer.print_string(" else ")
            self.print(printer, otherwise)


def _is_terminator(op: Operation | None) -> bool:
    return op is not None and op.has_trait(IsTerminator, value_if_unregistered=False)
