"""What a native needs of a printer, beyond xDSL's public methods."""

from xdsl.ir import SSAValue
from xdsl.printer import Printer


def name_like(printer: Printer, value: SSAValue, named: SSAValue) -> None:
    """Print `value` under the name of `named`, as an argument that shadows another is."""
    printer._ssa_values[value] = printer._ssa_values[named]
