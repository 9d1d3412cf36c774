"""Shows that what a translated printer writes would read back as the same op.

MLIR's own printers may drop an attribute, or rely on a check that is unknown here.
"""

from __future__ import annotations

import re

from xdsl.context import Context
from xdsl.ir import Operation
from xdsl.printer import Printer

from ..compat.printer.proofs import Proofs
from ..compat.twins import package_of
from ..mlir_api.algorithms import same_items
from ..mlir_api.packages import context_of
from .writer import Writer


class _Proofs(Proofs):
    def context_for(self, op: Operation) -> Context:
        return context_of(package_of(type(op)).__name__)

    def same(self, first: object, second: object) -> bool:
        return first == second or same_items(first, second)

    def require_clear(self, absent: str, op: Operation, printer: Printer) -> None:
        Writer.of(printer).require_clear(re.compile(absent), op)


require_proof = _Proofs.require
