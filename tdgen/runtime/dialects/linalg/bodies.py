"""The scalar bodies that `linalg`'s named ops have, and that their custom form leaves out.

A body is worked out as data, so that a parser can build it and a printer can compare it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from xdsl.context import Context
from xdsl.dialects.builtin import (
    ComplexType,
    FloatAttr,
    IndexType,
    IntegerAttr,
    IntegerType,
    UnregisteredOp,
    f64,
    i1,
    i32,
    i64,
)
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue
from xdsl.irdl import IRDLOperation

from ...compat.implicit import no_implicit_builder
from ...mlir_api.types import is_float

_UNARY = {
    **{n: f"math.{n}" for n in "ceil erf exp floor log round rsqrt sqrt tanh".split()},
    "abs": "math.absf",
    "negf": "arith.negf",
}
# The op for floats, integers, booleans and complex numbers.
_BINARY = {
    "add": ("arith.addf", "arith.addi", "arith.ori", "complex.add"),
    "sub": ("arith.subf", "arith.subi", "", "complex.sub"),
    "mul": ("arith.mulf", "arith.muli", "arith.andi", "complex.mul"),
    "div": ("arith.divf", "arith.divsi", "", "complex.div"),
    "div_unsigned": ("", "arith.divui", "", ""),
    "max_signed": ("arith.maximumf", "arith.maxsi", "arith.maxsi", ""),
    "min_signed": ("arith.minimumf", "arith.minsi", "arith.minsi", ""),
    "max_unsigned": ("", "arith.maxui", "", ""),
    "min_unsigned": ("", "arith.minui", "", ""),
    "powf": ("math.powf", "", "", ""),
}
_SIGNED = {"max": "max_signed", "min": "min_signed"}
# What earlier releases have in their place.
_FORMER = {
    "arith.maximumf": "arith.maxf",
    "arith.minimumf": "arith.minf",
    "math.absf": "math.abs",
}
_PRODUCTS = ("matmul", "matvec", "vecmat", "mmt4d", "dot", "contract", "conv_")


class _Step(NamedTuple):
    name: str
    operands: tuple[int, ...]
    type: Attribute
    properties: dict[str, Attribute]


class Body:
    """Values are numbered: the arguments, and then the result of each step."""

    def __init__(self, arguments: Sequence[Attribute]) -> None:
        self._arguments = list(arguments)
        self._types = list(arguments)
        self._steps: list[_Step] = []
        self._given = list(range(len(arguments) - 1))
        self._yielded = 0

    @classmethod
    def named(
        cls, name: str, types: Sequence[Attribute], is_unsigned: bool, casts: bool
    ) -> Body:
        """With `casts`, each input first takes the type of the output.

        Raises `ValueError` for an op or for types that it does not know.
        """
        body = cls(types)
        if casts:
            body._given = [body._cast(value, is_unsigned) for value in body._given]
        body._yielded = body._compute(_SIGNED.get(name, name), is_unsigned)
        return body

    @classmethod
    def applying(
        cls,
        name: str,
        properties: dict[str, Attribute],
        types: Sequence[Attribute],
        operands: Sequence[int],
        result: Attribute,
    ) -> Body:
        body = cls(types)
        body._steps.append(_Step(name, tuple(operands), result, properties))
        body._yielded = len(types)
        return body

    def build(self, context: Context) -> Region:
        block = Block(arg_types=self._arguments)
        values: list[SSAValue] = list(block.args)
        for step in self._steps:
            op_class = _op_class(context, step.name)
            op = op_class.create(
                operands=[values[index] for index in step.operands],
                result_types=[step.type],
                **_stored(op_class, step.properties),
            )
            block.add_op(op)
            values += op.results
        end = context.get_op("linalg.yield")
        block.add_op(end.create(operands=[values[self._yielded]]))
        return Region(block)

    def matches(self, region: Region) -> bool:
        block = region.block
        *ops, end = block.ops
        values = [*block.args, *(result for op in ops for result in op.results)]
        return (
            [value.type for value in values] == self._types
            and len(ops) == len(self._steps)
            and all(
                _is_step(*pair, values) for pair in zip(ops, self._steps, strict=True)
            )
            and end.name == "linalg.yield"
            and list(end.operands) == [values[self._yielded]]
            and not end.attributes
        )

    def _compute(self, name: str, is_unsigned: bool) -> int:
        out = len(self._arguments) - 1
        if name in ("broadcast", "copy", "fill", "transpose"):
            return self._inputs(1)[0]
        if name in (*_UNARY, "reciprocal", "square"):
            type: Any = self._types[self._inputs(1)[0]]
            if not is_float(type):
                raise ValueError(f"expected a float, but got {type}")
        if name in _UNARY:
            return self._add(_UNARY[name], *self._inputs(1))
        if name in _BINARY:
            return self._binary(name, *self._inputs(2))
        if name == "square":
            return self._add("arith.mulf", *self._inputs(1) * 2)
        if name == "reciprocal":
            one = self._constant(FloatAttr(1.0, type))
            return self._add("arith.divf", one, *self._inputs(1))
        if name == "select":
            return self._add("arith.select", *self._inputs(3))
        if name == "fill_rng_2d":
            return self._random(*self._inputs(3))
        if name.startswith("pooling_"):
            kind = name.split("_", 2)[2].replace("sum", "add")
            cast = self._cast(self._inputs(2)[0], kind.endswith("unsigned"))
            return self._binary(_SIGNED.get(kind, kind), out, cast)
        if not any(word in name for word in _PRODUCTS):
            raise ValueError(
                f'its body needs @native.syntax("linalg.{name}"); or write it in generic form'
            )
        if name.startswith("quantized") or name.endswith("_q"):
            inputs = self._inputs(4)
            factors = [
                self._binary("sub", self._cast(value, False), self._cast(zero, False))
                for value, zero in (inputs[::2], inputs[1::2])
            ]
        else:
            # MLIR gives this one op a `cast`, and then pays it no heed.
            is_unsigned &= name != "batch_reduce_matmul"
            is_unsigned |= name.endswith("_unsigned")
            factors = [self._cast(value, is_unsigned) for value in self._inputs(2)]
        return self._binary("add", out, self._binary("mul", *factors))

    def _random(self, low: int, high: int, seed: int) -> int:
        """A linear congruential generator takes in each index, and is scaled to the range."""

        def integer(number: int, type: Attribute) -> int:
            return self._cast(self._constant(IntegerAttr(number, i64)), False, type)

        def index(dimension: int) -> int:
            dim = IntegerAttr(dimension, i64)
            position = self._add("linalg.index", type=IndexType(), dim=dim)
            return self._cast(position, False, i32)

        offset, column, row, state = integer(2**31 - 1, f64), index(1), index(0), seed
        for position in (row, column):
            state = self._binary("add", position, state)
            state = self._binary("mul", state, integer(1103515245, i32))
            state = self._binary("add", state, integer(12345, i32))
        drawn = self._binary("add", offset, self._cast(state, False, f64))
        extent = self._binary("sub", high, low)
        unit = self._constant(FloatAttr(2.3283064e-10, f64))
        scaled = self._binary("mul", drawn, self._binary("mul", extent, unit))
        return self._cast(self._binary("add", scaled, low), False)

    def _constant(self, value: Any) -> int:
        return self._add("arith.constant", type=value.type, value=value)

    def _inputs(self, count: int) -> list[int]:
        if len(self._arguments) != count + 1:
            raise ValueError(
                f"expected {count + 1} operands, but found {len(self._arguments)}"
            )
        return self._given

    def _add(
        self,
        name: str,
        /,
        *operands: int,
        type: Attribute | None = None,
        **properties: Attribute,
    ) -> int:
        """Without `type`, the result has that of the last operand."""
        type = self._types[operands[-1]] if type is None else type
        self._steps.append(_Step(name, operands, type, properties))
        self._types.append(type)
        return len(self._types) - 1

    def _binary(self, kind: str, lhs: int, rhs: int) -> int:
        type = self._types[lhs]
        is_integer = isinstance(type, IntegerType) and type != i1
        fits = is_float(type), is_integer, type == i1, isinstance(type, ComplexType)
        for name, is_chosen in zip(_BINARY[kind], fits, strict=True):
            if name and is_chosen and type == self._types[rhs]:
                return self._add(name, lhs, rhs)
        raise ValueError(f"cannot {kind} {type} and {self._types[rhs]}")

    def _cast(
        self, value: int, is_unsigned: bool, target: Attribute | None = None
    ) -> int:
        """By default, to the type of the output."""
        source = self._types[value]
        target = self._arguments[-1] if target is None else target
        if source == target:
            return value
        if isinstance(target, ComplexType) and is_float(target.element_type):
            parts = self._parts(value, is_unsigned, target.element_type)
            return self._add("complex.create", *parts, type=target)
        name = _conversion(source, target, "ui" if is_unsigned else "si")
        if not name:
            raise ValueError(f"cannot cast {source} to {target}")
        return self._add(f"arith.{name}", value, type=target)

    def _parts(self, value: int, is_unsigned: bool, type: Any) -> list[int]:
        """The real and the imaginary part of any number, as floats of `type`."""
        if not isinstance(source := self._types[value], ComplexType):
            real = self._cast(value, is_unsigned, type)
            return [real, self._constant(FloatAttr(0.0, type))]
        names, element = ("complex.re", "complex.im"), source.element_type
        parts = [self._add(name, value, type=element) for name in names]
        return [self._cast(part, is_unsigned, type) for part in parts]


def _conversion(source: Any, target: Any, sign: str) -> str:
    if isinstance(target, IntegerType):
        if isinstance(source, IntegerType):
            return f"ext{sign}" if source.bitwidth < target.bitwidth else "trunci"
        if isinstance(source, IndexType):
            return "index_cast"
        return f"fpto{sign}" * is_float(source)
    if is_float(target) and isinstance(source, IntegerType):
        return f"{sign}tofp"
    if is_float(target) and is_float(source) and source.bitwidth != target.bitwidth:
        return "extf" if source.bitwidth < target.bitwidth else "truncf"
    return ""


def _op_class(context: Context, name: str) -> type[Operation]:
    if name in _FORMER:
        for op_class in map(context.get_optional_op, (name, _FORMER[name])):
            if op_class and op_class.name != UnregisteredOp.name:
                return op_class
    return context.get_op(name)


def _stored(op_class: Any, entries: dict[str, Attribute]) -> dict[str, Any]:
    """The op may be xDSL's own, whose `create` does not sort the entries out."""
    is_defined = issubclass(op_class, IRDLOperation)
    inherent = op_class.get_irdl_definition().properties if is_defined else {}
    return {
        "properties": {n: a for n, a in entries.items() if n in inherent},
        "attributes": {n: a for n, a in entries.items() if n not in inherent},
    }


@no_implicit_builder()
def _is_step(op: Operation, step: _Step, values: Sequence[SSAValue]) -> bool:
    is_named = op.name == step.name or op.name == _FORMER.get(step.name)
    if not is_named or list(op.operands) != [values[i] for i in step.operands]:
        return False
    # A new op tells which defaults its class stores.
    new = type(op).create(**_stored(type(op), step.properties))
    return op.properties | op.attributes == new.properties | new.attributes
