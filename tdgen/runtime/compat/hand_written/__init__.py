"""Mends the dialects and passes that xDSL has written by hand, where they differ from MLIR's."""

from typing import Any

from xdsl.ir import Dialect

from ..mends import before_use, mend, original
from . import affine as affine
from . import linalg as linalg
from . import llvm as llvm
from . import passes as passes
from . import scf as scf

_make_dialect = original(Dialect, "__init__")


@mend(Dialect, "__init__")
def _after_definitions(self: Dialect, *arguments: Any, **options: Any) -> None:
    """A module of xDSL's ends by making its dialect, so no op is made without the mends."""
    _make_dialect(self, *arguments, **options)
    for cls in self.operations:
        before_use(cls)
