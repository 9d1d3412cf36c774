"""xDSL takes an unregistered op at the end of an `scf.if` for its terminator."""

from typing import Any

from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Region
from xdsl.parser import Parser

from ..mends import once_used, original, replace


@once_used("xdsl.dialects.scf")
def _mend_yields(scf: Any) -> None:
    parse = original(scf.IfOp, "parse_region_with_yield")

    def parse_region_with_yield(parser: Parser) -> Region:
        region: Region = parse(parser)
        if (block := region.last_block) and isinstance(block.last_op, UnregisteredOp):
            block.add_op(scf.YieldOp())
        return region

    replace(scf.IfOp, "parse_region_with_yield", staticmethod(parse_region_with_yield))
