"""xDSL prints a symbol of an access as the dimension that has its number."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from xdsl.ir import SSAValue
from xdsl.ir.affine import AffineDimExpr, AffineExpr, AffineMap, AffineSymExpr
from xdsl.printer import Printer

from ..mends import mend, once_used, original


class _Operands(NamedTuple):
    dims: Sequence[SSAValue]
    symbols: Sequence[SSAValue]


@once_used("xdsl.dialects.affine")
def _mend_accesses(affine: Any) -> None:
    print_map = original(affine, "_print_affine_map_of_ssa_ids")
    print_other = original(affine, "_print_affine_expr_of_ssa_ids")

    @mend(affine)
    def _print_affine_map_of_ssa_ids(
        printer: Printer, map: AffineMap, operands: Sequence[SSAValue]
    ) -> None:
        count = map.num_dims
        print_map(printer, map, _Operands(operands[:count], operands[count:]))

    @mend(affine)
    def _print_affine_expr_of_ssa_ids(
        printer: Printer, part: AffineExpr, operands: _Operands, precedence: int = 0
    ) -> None:
        if isinstance(part, AffineSymExpr):
            with printer.delimited("symbol(", ")"):
                printer.print_ssa_value(operands.symbols[part.position])
        elif isinstance(part, AffineDimExpr):
            printer.print_ssa_value(operands.dims[part.position])
        else:
            print_other(printer, part, operands, precedence)
