"""Generated ops behave as xDSL's own do, under each part of its API for ops."""

import copy

import numpy
import pytest
from xdsl.builder import Builder, ImplicitBuilder
from xdsl.dialects import arith
from xdsl.dialects.builtin import IntegerAttr, ModuleOp, StringAttr, UnitAttr, i32, i64
from xdsl.ir import Block, Region
from xdsl.pattern_rewriter import (
    PatternRewriter,
    PatternRewriteWalker,
    RewritePattern,
    TypeConversionPattern,
    attr_type_rewrite_pattern,
    op_type_rewrite_pattern,
)
from xdsl.rewriter import InsertPoint, Rewriter
from xdsl.traits import SymbolTable

from tests.support import parse, printed, values


@pytest.fixture(scope="module")
def package(build):
    return build("""
        include "mlir/IR/EnumAttr.td"
        include "mlir/IR/SymbolInterfaces.td"
        def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"Fast", 1, "fast">]>;
        def Demo_AddOp : Demo_Op<"add", [SameOperandsAndResultType]> {
          let arguments = (ins AnyType:$lhs, AnyType:$rhs, OptionalAttr<I32Attr>:$bias,
                               DefaultValuedAttr<I32Attr, "7">:$scale, UnitProp:$exact);
          let results = (outs AnyType:$sum);
        }
        def Demo_PackOp : Demo_Op<"pack", [AttrSizedOperandSegments]> {
          let arguments = (ins Variadic<AnyType>:$heads, Optional<AnyType>:$tail);
          let results = (outs AnyType:$packed);
        }
        def Demo_ScopeOp : Demo_Op<"scope", [Symbol, SymbolTable, NoTerminator]> {
          let arguments = (ins SymbolNameAttr:$sym_name);
          let regions = (region SizedRegion<1>:$body);
        }
        def Demo_JumpOp : Demo_Op<"jump", [Terminator]> {
          let successors = (successor VariadicSuccessor<AnySuccessor>:$to);
        }
        def Demo_BodyOp : Demo_Op<"body"> { let regions = (region AnyRegion:$body); }
        def Demo_NumbersOp : Demo_Op<"numbers"> {
          let arguments = (ins I8Attr:$count, F32Attr:$ratio, BoolAttr:$flag, Mode:$mode,
                               DenseI64ArrayAttr:$sizes, I32ElementsAttr:$grid,
                               AnyAttr:$anything);
        }
        """)


@pytest.fixture(scope="module")
def demo(package):
    return package.demo


def test_an_implicit_builder_takes_each_op_once_and_whole(demo):
    block = Block(arg_types=[i32])
    with ImplicitBuilder(block) as (x,):
        made = [demo.AddOp(x, x), arith.AddiOp(x, x)]
        made.append(demo.AddOp.create(operands=[x, x], result_types=[i32]))
        made.append(demo.PackOp.build(operands=[[x], None], result_types=[i32]))
        made.append(made[0].clone())
        with pytest.raises(TypeError):
            demo.PackOp([x], packed_type=3)
    assert list(block.ops) == made
    block.verify()


def test_a_builder_fills_regions(demo):
    @Builder.implicit_region([i32])
    def implicit(arguments):
        demo.AddOp(*arguments, *arguments)

    @Builder.region([i32])
    def explicit(builder, arguments):
        builder.insert(demo.AddOp(*arguments, *arguments))

    assert len(implicit.block.ops) == 1
    assert implicit.is_structurally_equivalent(explicit)


def test_build_takes_what_irdl_takes(demo):
    x, y = values(i32, i64)
    op = demo.PackOp.build(operands=[[x, x], y], result_types=[i32])
    assert (op.heads, op.tail) == ((x, x), y)
    assert op.heads.types == (i32, i32)
    op.verify()
    op.get_irdl_definition().verify(op)
    assert demo.AddOp.build(operands=[x, x], result_types=[i32]).scale.value.data == 7


@pytest.mark.parametrize("name", ["bias", "scale", "exact"])
@pytest.mark.parametrize("duplicate", [lambda op: op.clone(), copy.copy])
def test_a_copy_keeps_a_discardable_namesake_of_a_property(demo, name, duplicate):
    (x,) = values(i32)
    op = demo.AddOp(x, x)
    op.attributes[name] = UnitAttr()
    twin = duplicate(op)
    assert (twin.properties, twin.attributes) == (op.properties, op.attributes)
    assert twin.is_structurally_equivalent(op)


def test_a_constructor_keeps_a_discardable_namesake_of_a_property(demo):
    (x,) = values(i32)
    op = demo.AddOp(x, x, bias=1, attributes={"bias": StringAttr("mine")})
    assert (op.bias, op.attributes) == (
        IntegerAttr(1, i32),
        {"bias": StringAttr("mine")},
    )


def test_a_rewriter_replaces_and_erases(demo):
    block = Block(arg_types=[i32])
    (x,) = block.args
    first = demo.AddOp(x, x)
    user = demo.PackOp([first, x], tail=first, packed_type=i32)
    Rewriter.insert_op([first, user], InsertPoint.at_end(block))
    Rewriter.replace_op(first, second := demo.AddOp(x, x, bias=2))
    assert (user.heads, user.tail) == ((second.sum, x), second.sum)
    wide = Rewriter.replace_value_with_new_type(second.sum, i64)
    assert second.sum is wide is user.tail
    Rewriter.erase_op(user)
    Rewriter.erase_op(second)
    assert block.is_empty and not x.uses


def test_patterns_match_and_convert(package, demo):
    class Lower(RewritePattern):
        @op_type_rewrite_pattern
        def match_and_rewrite(self, op: demo.AddOp, rewriter: PatternRewriter):
            rewriter.replace(op, arith.AddiOp(op.lhs, op.rhs))

    class Widen(TypeConversionPattern):
        @attr_type_rewrite_pattern
        def convert_type(self, type: i32.__class__):
            return i64

    source = demo.PackOp(packed_type=i32)
    module = ModuleOp([source, demo.AddOp(source, source)])
    PatternRewriteWalker(Lower()).rewrite_module(module)
    PatternRewriteWalker(Widen(), apply_recursively=False).rewrite_module(module)
    module.verify()
    assert [(type(op), *op.result_types) for op in module.ops] == [
        (demo.PackOp, i64),
        (arith.AddiOp, i64),
    ]
    assert printed(parse(package, printed(module))) == printed(module)


def test_a_symbol_table_finds_and_replaces(demo):
    def scope(name, *ops):
        return demo.ScopeOp(name, body=Region(Block(ops)))

    outer = scope("outer", inner := scope("inner"))
    module = ModuleOp([outer])
    assert SymbolTable.lookup_symbol(module, "outer") is outer
    assert SymbolTable.insert_or_update(outer, newer := scope("inner")) is inner
    assert SymbolTable.lookup_symbol(outer, "inner") is newer
    module.verify()


def test_numpy_values_stand_for_plain_ones(demo):
    plain = demo.NumbersOp(3, 0.5, True, 1, [1, 2], [[1], [2]], [4, 0.25, False])
    arrays = demo.NumbersOp(
        numpy.int64(3),
        numpy.float32(0.5),
        numpy.True_,
        numpy.int8(1),
        numpy.array([1, 2], numpy.uint8),
        [numpy.array([1]), [numpy.int16(2)]],
        [numpy.array(4), numpy.float16(0.25), numpy.False_],
    )
    assert arrays.properties == plain.properties
    with pytest.raises(ValueError, match="300 is out of range for i8"):
        arrays.count = numpy.int32(300)
    with pytest.raises(TypeError, match="expected int"):
        arrays.count = numpy.float32(1)


@pytest.mark.parametrize("name", ["dce", "canonicalize"])
def test_a_pass_keeps_the_blocks_that_a_generated_terminator_reaches(package, name):
    module = parse(
        package,
        """
        "demo.body"() ({
          "demo.jump"()[^reached] : () -> ()
        ^unreached:
          "demo.jump"()[^reached] : () -> ()
        ^reached:
          "demo.jump"() : () -> ()
        }) : () -> ()""",
    )
    package.run_passes(module, name)
    module.verify()
    assert len(module.body.block.first_op.body.blocks) == 2
