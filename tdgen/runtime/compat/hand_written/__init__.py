"""Mends the dialects and passes that xDSL has written by hand, where they differ from MLIR's."""

from . import affine as affine
from . import linalg as linalg
from . import llvm as llvm
from . import passes as passes
