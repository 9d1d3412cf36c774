"""The shipped syntax of `affine`, on ops that are defined here."""

import pytest
from xdsl.dialects.builtin import NameLoc, NoneAttr, StringAttr
from xdsl.utils.exceptions import VerifyException

PRELUDE = """
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
def Affine : Dialect { let name = "affine"; let cppNamespace = "::mlir::affine"; }
class Spelt<string name, list<Trait> traits = []> : Op<Affine, name, traits> {
  let hasCustomAssemblyFormat = 1;
}
"""
OPS = """
def Kind : I64EnumAttr<"Kind", "", [I64EnumAttrCase<"mulf", 0>, I64EnumAttrCase<"addf", 7>]>;
def YieldOp : Op<Affine, "yield", [Terminator]> { let arguments = (ins Variadic<AnyType>:$values); }
def NopOp : Op<Affine, "nop"> { let assemblyFormat = "attr-dict"; }
def LoadOp : Spelt<"load"> {
  let arguments = (ins AnyMemRef:$memref, Variadic<Index>:$indices, AnyAttr:$map);
  let results = (outs AnyType:$result);
}
def ForOp : Spelt<"for", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<Index>:$lowerBoundOperands, Variadic<Index>:$upperBoundOperands,
    Variadic<AnyType>:$inits, AnyAttr:$lowerBoundMap, AnyAttr:$upperBoundMap, IndexAttr:$step);
  let results = (outs Variadic<AnyType>:$outs);
  let regions = (region AnyRegion:$body);
}
def ParallelOp : Spelt<"parallel", [OpAsmOpInterface]> {
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "affine"; } }];
  let arguments = (ins TypedArrayAttrBase<Kind, "">:$reductions, AnyAttr:$lowerBoundsMap,
    AnyAttr:$lowerBoundsGroups, AnyAttr:$upperBoundsMap, AnyAttr:$upperBoundsGroups,
    I64ArrayAttr:$steps, Variadic<Index>:$mapOperands);
  let results = (outs Variadic<AnyType>:$outs);
  let regions = (region AnyRegion:$body);
}
"""


@pytest.fixture(scope="module")
def package(build):
    return build(OPS, prelude=PRELUDE)


def test_a_reduction_has_the_number_of_its_release(package):
    reduce = 'reduce ("addf", "mulf")'
    module = package.parse(f"affine.parallel (%i) = (0) to (4) {reduce} {{}}")
    assert str(module.ops.first.reductions) == "[7 : i64, 0 : i64]"
    assert reduce in package.to_text(module.clone())


@pytest.mark.parametrize(
    ("name", "subscript", "meant"),
    [
        ("%i-", "%i- - 1", "(d0 + -1)"),
        ("%i-1", "%i-1", "d0"),
        ("%0", "%0-1", "(d0 + -1)"),
    ],
)
def test_a_name_in_a_subscript_ends_where_mlirs_does(package, name, subscript, meant):
    module = package.parse(
        f"func.func @f(%m: memref<4xf32>, {name}: index) {{"
        f" %x = affine.load %m[{subscript}] : memref<4xf32> return }}"
    )
    (result,) = module.ops.first.body.block.first_op.map.data.results
    assert str(result) == meant


def test_a_counter_keeps_its_location(package):
    head = 'affine.for %i loc("a.c":1:2) = 0 to 4'
    assert head in package.to_text(package.parse(head + " {}"), locations=True)


def test_a_form_given_up_for_a_location_has_no_default_dialect(package):
    module = package.parse("affine.parallel (%i) = (0) to (4) { affine.nop }")
    assert "  nop" in package.to_text(module)
    module.ops.first.body.block.args[0].location = NameLoc(StringAttr("i"), NoneAttr())
    assert "  affine.nop" in package.to_text(module, locations=True)


def test_the_ops_that_ods_lacks_are_read_checked_and_printed(package):
    wait = "affine.dma_wait %tag[symbol(%n)], %n : memref<1xi32>"
    values = '%tag, %n = "a.b"() : () -> (memref<1xi32>, index)\n'
    context = package.new_context(allow_unregistered=True)
    module = package.parse(values + wait, context)
    op = module.ops.last
    assert type(op) is package.affine.AffineDmaWaitOp
    assert wait in package.to_text(module.clone())
    for operands, fault in (
        (op.operands[:2], "wrong number of operands"),
        (op.operands[1:], "needs a memref for 'tag_map'"),
        ([op.operands[0]] * 3, "needs indices of type index"),
    ):
        with pytest.raises(VerifyException, match=fault):
            op.create(operands=operands, attributes=op.attributes).verify()
    with pytest.raises(VerifyException, match="needs an affine map 'tag_map'"):
        op.create(operands=op.operands).verify()


def test_a_definition_comes_before_the_shipped_class(build):
    package = build('def AffineDmaWaitOp : Op<Affine, "dma_wait">;', prelude=PRELUDE)
    assert package.affine.AffineDmaWaitOp().verify() is None
