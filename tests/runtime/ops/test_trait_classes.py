"""What `traits.py` holds, and what xDSL's passes make of it."""

from importlib import import_module

import pytest
from xdsl import traits as xdsl
from xdsl.dialects.builtin import IntegerAttr, ModuleOp, StringAttr, SymbolRefAttr, i32
from xdsl.parser import Parser
from xdsl.transforms.canonicalize import CanonicalizePass
from xdsl.transforms.common_subexpression_elimination import cse
from xdsl.transforms.dead_code_elimination import dce

from tests.runtime.ops.verdicts import verdict_on
from tests.support import context_for, parse, values

TD = """
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Heap : Resource<"::demo::Heap">;
def Spare : Resource<"::demo::Spare">;
def HeapRead : MemRead<Heap>;
def SpareFree : MemFree<Spare>;
def MustRun : MemoryEffects<[MemWrite<Heap>]>;
def Shiny : NativeOpTrait<"Shiny"> { let cppNamespace = "::demo"; }
def Unused : NativeOpTrait<"Unused">;
def Both : TraitList<[Commutative, Pure]>;
def Wide : PredOpTrait<"x is wide", CPred<"::llvm::cast<IntegerType>($x.getType()).getWidth() == 64">>;
class HasRank<int n> : PredOpTrait<"rank is " # n, CPred<"opaque($_op, " # n # ")">>;
class NeverUsed<int n> : NativeOpTrait<"NeverUsed">;

class Typed<string name, list<Trait> traits> : Demo_Op<name, traits> {
  let arguments = (ins AnyType:$x);
  let results = (outs AnyType:$y);
}
def PureOp : Typed<"pure", [Both, AllTypesMatch<["x", "y"]>]>;
def PartsOp : Typed<"parts", [Commutative, NoMemoryEffect, AlwaysSpeculatable,
                              AllTypesMatch<["x", "y"]>]>;
def MayTrapOp : Typed<"may_trap", [NoMemoryEffect, Wide]>;
def WideAttrOp : Demo_Op<"wide_attr", [Wide]> { let arguments = (ins TypedAttrInterface:$x); }
def RunOp : Typed<"run", [MustRun]>;
def OpaqueOp : Typed<"opaque", [Shiny, HasRank<2>]> {
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}
def LoadOp : Typed<"load", []> { let arguments = (ins Arg<AnyType, "", [HeapRead]>:$x); }
def StoreOp : Demo_Op<"store"> {
  let arguments = (ins Arg<Variadic<AnyType>, "", [MemWrite<Heap>]>:$xs,
                       Arg<OptionalAttr<SymbolRefAttr>, "", [MemRead]>:$from);
}
def NewOp : Typed<"new", []> { let results = (outs Res<AnyType, "", [MemAlloc]>:$y); }
class Nest<string name, list<Trait> traits = []>
    : Typed<name, traits # [RecursiveMemoryEffects, NoTerminator]> {
  let regions = (region AnyRegion:$body);
}
def NestOp : Nest<"nest">;
def SecretOp : Nest<"secret", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;
def ConstOp : Demo_Op<"const", [ConstantLike, Pure]> {
  let arguments = (ins I32Attr:$value);
  let results = (outs I32:$y);
}
class Constant<string name, dag attribute> : Demo_Op<name, [ConstantLike, Pure]> {
  let arguments = attribute;
  let results = (outs I32:$y);
}
def WordOp : Constant<"word", (ins StrAttr:$text)>;
def SlotOp : Constant<"slot", (ins I32Attr:$id)>;
def NarrowedOp : Constant<"narrowed", (ins I64Attr:$value)>;
def ChildOp : Demo_Op<"child", [ParentOneOf<["NestOp", "::mlir::ModuleOp"]>]>;
"""


@pytest.fixture(scope="module")
def package(build):
    return build(TD)


@pytest.fixture(scope="module")
def traits(package):
    return import_module(f"{package.__name__}.traits")


def test_a_trait_is_a_class_with_its_records_name(package, traits):
    assert package.demo.OpaqueOp.has_trait(traits.Shiny)
    assert not package.demo.PureOp.has_trait(traits.Shiny)
    assert not package.demo.OpaqueOp.has_trait(traits.Unused)
    assert not package.demo.OpaqueOp.has_trait(traits.NeverUsed)


def test_an_anonymous_trait_is_named_after_its_class_and_arguments(package, traits):
    assert package.demo.OpaqueOp.has_trait(traits.HasRank_2)
    assert package.demo.OpaqueOp.has_trait(traits.HasRank)
    assert [name for name in vars(traits) if name.startswith("AllTypes")] == [
        "AllTypesMatch",
        "AllTypesMatch_x_y",
    ]


def test_an_op_with_every_member_has_the_list(package, traits):
    for op in (package.demo.PureOp, package.demo.PartsOp):
        for trait in (traits.Both, traits.Pure, xdsl.Pure, xdsl.Commutative):
            assert op.has_trait(trait)
    assert not package.demo.MayTrapOp.has_trait(traits.Pure)
    assert not package.demo.MayTrapOp.has_trait(xdsl.Pure)


def test_one_trait_reads_whatever_field_each_op_gives_its_name(package, traits):
    assert package.demo.WideAttrOp.has_trait(traits.Wide)
    assert verdict_on(package, "wide_attr <{x = 1}> () -> ()") is None
    message = "failed to verify that x is wide"
    assert verdict_on(package, "wide_attr <{x = 1 : i8}> () -> ()") == message
    assert verdict_on(package, "may_trap (i1) -> (i1)") == message


def test_checks_in_cpp_are_reported_and_refuse_nothing(package):
    assert verdict_on(package, "opaque (i1) -> (i1)") is None
    assert [(gap.owner, gap.kind, gap.name) for gap in package.output.unchecked] == [
        ("demo.opaque", "trait", "demo::Shiny"),
        ("demo.opaque", "helper", "opaque"),
        ("demo.opaque", "verifier", "demo.opaque"),
        ("demo.opaque", "region_verifier", "demo.opaque"),
        ("demo.secret", "method", "demo.secret"),
    ]


def test_effects_name_their_values_and_resources(package, traits):
    a, b = values(i32, i32)
    kind, effect = xdsl.MemoryEffectKind, xdsl.EffectInstance
    assert traits.Heap.name() == "Heap"
    assert traits.SpareFree == effect(kind.FREE, None, traits.Spare)
    assert xdsl.get_effects(package.demo.RunOp(a, y_type=i32)) == {
        effect(kind.WRITE, None, traits.Heap)
    }
    assert xdsl.get_effects(package.demo.StoreOp([a, b], from_="global")) == {
        effect(kind.WRITE, a, traits.Heap),
        effect(kind.WRITE, b, traits.Heap),
        effect(kind.READ, SymbolRefAttr("global")),
    }


def after(transform, package, *names, keep=False):
    """What is left of ops that all take one value. `outer:inner` nests two."""
    lines, uses = ['%x = "some.value"() : () -> i64'], []
    for index, name in enumerate(names):
        name, _, inner = name.partition(":")
        region = inner and f'({{"demo.{inner}"(%x) : (i64) -> i64}})'
        if name == "store":
            lines.append('"demo.store"(%x) : (i64) -> ()')
            continue
        lines.append(f'%{index} = "demo.{name}"(%x) {region} : (i64) -> i64')
        uses.append(f'"some.use"(%{index}) : (i64) -> ()')
    lines += uses if keep else []
    module = parse(package, "\n".join(lines), allow_unregistered=True)
    transform(module)
    return [op.name[5:] for op in module.ops if op.name.startswith("demo.")]


def test_cse_merges_reads_but_not_across_a_write(package):
    names = "load load store load pure pure new new".split()
    left = after(cse, package, *names, keep=True)
    assert left == "load store load pure new new".split()


def test_dce_keeps_only_what_has_or_may_have_an_effect(package):
    names = "pure load new run opaque store nest:pure nest:run secret:pure".split()
    assert after(dce, package, *names) == "run opaque store nest secret".split()


def test_xdsl_reads_a_constant(package):
    constant = package.demo.ConstOp(7)
    assert xdsl.ConstantLike.get_constant_value(constant.y) == IntegerAttr(7, i32)
    word = package.demo.WordOp("seven")
    assert xdsl.ConstantLike.get_constant_value(word.y) == StringAttr("seven")


@pytest.mark.parametrize(
    ("constant", "is_folded"),
    [
        ('"demo.const"() <{value = 7 : i32}>', True),
        ('"demo.slot"() <{id = 7 : i32}>', False),
        ('"demo.narrowed"() <{value = 7 : i64}>', False),
    ],
)
def test_canonicalize_folds_only_a_number_that_is_the_value(
    package, constant, is_folded
):
    text = f"""%c = {constant} : () -> i32
        %sum = arith.addi %c, %c : i32
        "test.op"(%sum) : (i32) -> ()"""
    context = context_for(package)
    module = Parser(context, text).parse_module()
    CanonicalizePass().apply(context, module)
    assert ("arith.constant 14 : i32" if is_folded else "arith.addi") in str(module)


def test_xdsl_knows_an_ops_parents(package):
    trait = package.demo.ChildOp.get_trait(xdsl.HasParent)
    assert trait.op_types == (package.demo.NestOp, ModuleOp)
