"""The sizes of types, where no data layout can change them or none is given."""

from xdsl.dialects.builtin import ComplexType, VectorType
from xdsl.ir import Attribute, Operation

from . import types
from .opaque import Undecided, ir_name

_INDEX_BITS = 64


def size_in_bits(scope: Operation | None, t: Attribute) -> int:
    """As `DataLayout` tells it for the op `scope`."""
    if types.is_int_or_float(t):
        return types.bit_width(t)
    if not _has_spec(scope):
        if types.is_index(t):
            return _INDEX_BITS
        if isinstance(t, ComplexType) and types.element_width(t) in (16, 32, 64):
            return 2 * types.element_width(t)
        if isinstance(t, VectorType) and types.is_fixed_vector(t) and types.rank(t):
            # The innermost dimension is padded to a power of two.
            inner = types.shape(t)[-1]
            count = types.element_count(t) // inner << (inner - 1).bit_length()
            return count * size_in_bytes(scope, types.element_type(t)) * 8
    raise Undecided(f"the size of {t} is not known")


def size_in_bytes(scope: Operation | None, t: Attribute) -> int:
    return -(-size_in_bits(scope, t) // 8)


def _has_spec(op: Operation | None) -> bool:
    while op is not None:
        given = (*op.attributes.values(), *op.properties.values())
        if any(ir_name(attribute) == "#dlti.dl_spec" for attribute in given):
            return True
        op = op.parent_op()
    return False
