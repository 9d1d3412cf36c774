"""The result types that the `smt` dialect infers in C++."""

from typing import Any

from xdsl.ir import Attribute

from ... import native


@native.inference("smt.bv.concat")
def concatenated(op: Any) -> list[Attribute]:
    vectors = op.operand_types
    if any(vector.name != "smt.bv" for vector in vectors):
        raise ValueError("expected bit-vectors")
    return [type(vectors[0])(sum(vector.width for vector in vectors))]
