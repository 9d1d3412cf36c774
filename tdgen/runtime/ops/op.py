"""The base class of generated ops."""

from ..syntax.op import SyntaxOp
from .inference import InferringOp


class Op(SyntaxOp, InferringOp):
    """An xDSL operation whose fields, checks and syntax come from ODS."""
