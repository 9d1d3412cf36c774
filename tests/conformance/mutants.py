"""Valid ops, each alone in a function and changed in one small way."""

import random

from xdsl.dialects import builtin
from xdsl.ir import Block, OpResult
from xdsl.traits import IsTerminator

from tests.support import printed

DYNAMIC = builtin.DYNAMIC_INDEX
_SCALARS = (builtin.i1, builtin.i32, builtin.i64, builtin.f16, builtin.f32)
_SCALARS += (builtin.IndexType(),)


def mutants(modules, dialects, per_kind, seed=0):
    """For each kind of op of `dialects` in `modules`, texts in generic form."""
    pick, kinds = random.Random(seed), {}
    for op in (op for module in modules for op in module.walk()):
        if op.dialect_name() in dialects and not op.has_trait(IsTerminator):
            within = [each.dialect_name() for each in op.walk()]
            is_small = len(within) < 12 and dialects.issuperset(within)
            if is_small and not op.name.endswith(("func", "parallel_insert_slice")):
                kinds.setdefault(op.name, []).append(op)
    for name, ops in sorted(kinds.items()):
        is_native = "verify_" in vars(type(ops[0])) or ops[0].regions
        texts = (
            _mutant(pick.choice(ops), pick)
            for _ in range(per_kind if is_native else per_kind // 8)
        )
        yield name, list(dict.fromkeys(texts))


def _mutant(op, pick):
    inside = {value for each in op.walk() for value in _defined(each)}
    used = (value for each in op.walk() for value in each.operands)
    free = list(dict.fromkeys(value for value in used if value not in inside))
    block = Block(arg_types=[value.type for value in free])
    block.add_op(clone := op.clone(dict(zip(free, block.args, strict=True))))
    target = pick.choice([clone, *clone.walk()][: pick.choice((1, 1, 12))])
    pick.choice(_CHANGES)(target, pick)
    if pick.random() < 0.3:
        pick.choice(_CHANGES)(target, pick)
    holder = builtin.UnregisteredOp.with_name("holder.end").create()
    block.add_op(holder)
    signature = builtin.FunctionType.from_lists(block.arg_types, [])
    function = builtin.UnregisteredOp.with_name("func.func").create(
        properties={"function_type": signature, "sym_name": builtin.StringAttr("f")},
        regions=[builtin.Region(block)],
    )
    return printed(function, generic=True)


def _defined(op):
    blocks = (block for region in op.regions for block in region.blocks)
    return [*op.results, *(argument for block in blocks for argument in block.args)]


def _changed_numbers(numbers, pick):
    numbers = list(numbers)
    choice = pick.randrange(5) if numbers else 0
    at = pick.randrange(len(numbers)) if numbers else 0
    if choice == 0:
        numbers.insert(at, pick.choice((0, 1, 1, 2, DYNAMIC)))
    elif choice == 1:
        del numbers[at]
    else:
        nearby = (0, 1, DYNAMIC, max(numbers[at], 0) + 1, max(numbers[at], 1) - 1)
        numbers[at] = pick.choice(nearby)
    return numbers


def _changed_type(type, pick):
    if not isinstance(type, builtin.TensorType | builtin.MemRefType):
        return pick.choice(_SCALARS)
    element, shape = type.element_type, type.get_shape()
    choice = pick.randrange(6)
    if choice == 0:
        element = pick.choice(_SCALARS)
    elif choice < 4 or isinstance(type, builtin.TensorType):
        shape = _changed_numbers(shape, pick)
    if isinstance(type, builtin.TensorType):
        return builtin.TensorType(element, shape, type.encoding)
    layout, space = type.layout, type.memory_space
    if choice == 4 and pick.random() < 0.3:
        space = builtin.IntegerAttr(3, builtin.i64)
    elif choice >= 4 or len(shape) != type.get_num_dims():
        known = isinstance(layout, builtin.StridedLayoutAttr)
        parts = [layout.get_offset(), *layout.get_strides()] if known else [0]
        parts = [*parts, *[1] * len(shape)][: len(shape) + 1]
        parts[pick.randrange(len(parts))] = pick.choice((None, 1, 2, 4))
        layout = builtin.StridedLayoutAttr(parts[1:], parts[0])
        layout = layout if pick.random() < 0.7 else builtin.NoneAttr()
    return builtin.MemRefType(element, shape, layout, space)


def _retype(op, pick):
    if values := [*op.operands, *op.results, *_defined(op)]:
        value = pick.choice(values)
        value._type = _changed_type(value.type, pick)


def _resize(op, pick):
    """Drop or repeat an operand."""
    if not (operands := list(op.operands)):
        return
    at, copies = pick.randrange(len(operands)), pick.choice((0, 2))
    operands[at : at + 1] = [operands[at]] * copies
    if sizes := op.properties.get("operandSegmentSizes"):
        sizes = list(sizes.get_values())
        group = next(n for n in range(len(sizes)) if sum(sizes[: n + 1]) > at)
        # MLIR reads past the end if a single operand's segment has another size.
        if not op._layout.operands.fields[group].is_variadic:
            return
        sizes[group] += copies - 1
        sizes = builtin.DenseArrayBase.from_list(builtin.i32, sizes)
        op.properties["operandSegmentSizes"] = sizes
    op.operands = operands


def _renumber(op, pick):
    """Change an array among the properties, or else a type."""
    kinds = builtin.DenseArrayBase | builtin.ArrayAttr
    names = [n for n, a in op.properties.items() if isinstance(a, kinds)]
    if not (
        names := [name for name in names if "egment" not in name and name != "value"]
    ):
        return _retype(op, pick)
    array = op.properties[name := pick.choice(names)]
    if isinstance(array, builtin.DenseArrayBase):
        numbers = _changed_numbers(array.get_values(), pick)
        op.properties[name] = builtin.DenseArrayBase.from_list(builtin.i64, numbers)
    else:
        items = list(array)
        at = pick.randrange(len(items) + 1)
        items[at : at + 1] = items[at : at + 1] * pick.choice((0, 2))
        op.properties[name] = builtin.ArrayAttr(items[:: pick.choice((1, -1))])


def _add_value(op, pick):
    """One more block argument or result."""
    blocks = [block for region in op.regions for block in region.blocks]
    if blocks and pick.random() < 0.7:
        block = pick.choice(blocks)
        block.insert_arg(pick.choice(_SCALARS), len(block.args))
    elif blocks:
        extra = OpResult(pick.choice(_SCALARS), op, len(op.results))
        op.results = type(op.results)((*op.results, extra))
    else:
        _retype(op, pick)


_CHANGES = (_retype, _retype, _retype, _resize, _renumber, _renumber, _add_value)
