"""What a class gets from its C++, in `.td` files and under `--cpp`."""

import pytest
from xdsl.dialects.builtin import IntegerAttr, TensorType, f32, i32, i64
from xdsl.traits import MemoryEffectKind, get_effects
from xdsl.utils.exceptions import VerifyException

from tests.support import values

ODS = """
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Sized : OpInterface<"Sized"> {
  let cppNamespace = "::demo";
  let methods = [
    InterfaceMethod<"", "int64_t", "getSize">,
    InterfaceMethod<"", "bool", "isBig", (ins), "", "return $_op.getSize() > 8;">
  ];
  let verify = [{
    if (cast<Sized>($_op).getSize() == 0) return $_op->emitOpError("is empty");
    return success();
  }];
}
def Alone : NativeOpTrait<"Alone"> { let cppNamespace = "::demo"; }

def Demo_RingType : TypeDef<Demo_Dialect, "Ring"> {
  let mnemonic = "ring";
  let parameters = (ins "unsigned":$order);
  let assemblyFormat = "`<` $order `>`";
  let genVerifyDecl = 1;
  let builders = [TypeBuilder<(ins "bool":$wide), "return $_get($_ctxt, wide ? 64 : 8);">];
  let extraClassDeclaration = "bool isEven() const { return getOrder() % 2 == 0; }";
}
def Demo_BoxOp : Demo_Op<"box", [DeclareOpInterfaceMethods<Sized>, Alone]> {
  let arguments = (ins I64Attr:$count, Variadic<AnyType>:$items);
  let hasVerifier = 1;
  let builders = [OpBuilder<(ins "::mlir::Value":$item, CArg<"int64_t", "2">:$times), [{
    $_state.addOperands(item);
    $_state.addAttribute("count", $_builder.getI64IntegerAttr(times * 3));
  }]>];
  let extraClassDeclaration = "::mlir::Value getFirst();";
  let extraClassDefinition = [{
    ::mlir::Value $cppClass::getFirst() { return getItems().empty() ? Value() : getItems()[0]; }
  }];
}
def Demo_HeadOp : Demo_Op<"head", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyRankedTensor:$input);
  let results = (outs AnyType:$result);
}
def Demo_UseOp : Demo_Op<"use", [DeclareOpInterfaceMethods<SymbolUserOpInterface>,
                                 DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$target, AnyType:$buffer);
}
def Demo_OddOp : Demo_Op<"odd"> {
  let arguments = (ins Variadic<AnyType>:$items);
  let hasVerifier = 1;
}
"""

CPP = """#include "demo.cpp.inc"
using namespace mlir;
namespace demo {
template <typename T> struct Alone : OpTrait::TraitBase<T, Alone> {
  static LogicalResult verifyTrait(Operation *op) {
    return op->hasAttr("twin") ? op->emitError("has a twin") : success();
  }
};
LogicalResult RingType::verify(function_ref<InFlightDiagnostic()> emitError, unsigned n) {
  if (n < 2) return emitError() << "order " << n << " is too low";
  return success();
}
int64_t BoxOp::getSize() { return getCount(); }
LogicalResult BoxOp::verify() {
  if (getItems().size() > getCount()) return emitOpError("overflows");
  return success();
}
LogicalResult HeadOp::inferReturnTypes(MLIRContext *, std::optional<Location> where,
    ValueRange operands, DictionaryAttr attributes, OpaqueProperties properties,
    RegionRange regions, SmallVectorImpl<Type> &types) {
  Adaptor adaptor(operands, attributes, properties, regions);
  auto type = cast<RankedTensorType>(adaptor.getInput().getType());
  if (type.getRank() == 0) return emitOptionalError(where, "has no head");
  types.push_back(RankedTensorType::get(type.getShape().drop_front(), type.getElementType()));
  return success();
}
LogicalResult UseOp::verifySymbolUses(SymbolTableCollection &tables) {
  if (!tables.lookupNearestSymbolFrom(*this, getTargetAttr()))
    return emitOpError("finds no ") << getTargetAttr();
  return success();
}
void UseOp::getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  effects.emplace_back(MemoryEffects::Write::get(), &getBufferMutable());
}
LogicalResult OddOp::verify() {
  if (isCursed(getItems().size())) return emitOpError("is cursed");
  if (getItems().size() == 2) return emitOpError("is even");
  if (getItems()[0].getType().isF32()) return emitOpError("starts with a real");
  return success();
}
}
"""

NATIVES = """
from xdsl.utils.exceptions import VerifyException
from tdgen.runtime import native

@native.helper("demo::isCursed")
def is_cursed(count) -> bool:
    return count == 3

@native.verifier("demo.box")
def verify_box(op):
    raise VerifyException("is the user's")
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("cpp") / "Demo.cpp"
    path.write_text(CPP)
    return path


@pytest.fixture(scope="module")
def package(build, source):
    return build(ODS, cpp=(source,))


@pytest.fixture(scope="module")
def demo(package):
    return package.demo


def complaint(op):
    with pytest.raises(VerifyException) as error:
        op.verify()
    return str(error.value)


def test_traits_interfaces_and_the_op_are_verified_in_that_order(demo):
    twin = {"twin": IntegerAttr(1, i32)}
    assert complaint(demo.BoxOp(0, values(i32), attributes=twin)) == "has a twin"
    assert complaint(demo.BoxOp(0, values(i32))) == "'demo.box' op is empty"
    assert complaint(demo.BoxOp(1, values(i32, i32))) == "'demo.box' op overflows"
    demo.BoxOp(2, values(i32, i32)).verify()


def test_methods_of_interfaces_and_of_the_class(demo):
    box = demo.BoxOp(9, items := values(i32))
    assert (box.get_size(), box.is_big(), box.get_first()) == (9, True, items[0])
    assert demo.BoxOp(1).get_first() is None


def test_a_type_has_its_verifier_builders_and_methods(demo):
    assert demo.RingType.from_wide(True) == demo.RingType(64)
    assert not demo.RingType(3).is_even()
    with pytest.raises(VerifyException, match="order 1 is too low"):
        demo.RingType(1)


def test_a_builder_is_a_class_method(demo):
    (item,) = values(i32)
    box = demo.BoxOp.from_item_times(item)
    assert (box.count, tuple(box.items)) == (IntegerAttr(6, i64), (item,))


def test_result_types_are_inferred_and_checked(demo):
    matrix, scalar = values(TensorType(f32, [2, 3]), TensorType(f32, []))
    assert demo.HeadOp(matrix).result.type == TensorType(f32, [3])
    assert "are incompatible with return" in complaint(
        demo.HeadOp(matrix, result_type=f32)
    )
    assert complaint(demo.HeadOp(scalar, result_type=f32)).endswith(
        "types: has no head"
    )
    with pytest.raises(ValueError, match="has no head\n'demo.head' cannot infer"):
        demo.HeadOp(scalar)


def test_symbol_uses(package):
    text = """func.func @f(%x: i32) {
      "demo.use"(%x) <{target = @NAME}> : (i32) -> ()
      func.return
    }"""
    package.parse(text.replace("NAME", "f"))
    with pytest.raises(VerifyException, match="'demo.use' op finds no @g"):
        package.parse(text.replace("NAME", "g"))


def test_effects_reach_xdsl(demo):
    (buffer,) = values(i32)
    (effect,) = get_effects(demo.UseOp("f", buffer))
    assert (effect.kind, effect.value) == (MemoryEffectKind.WRITE, buffer)


def test_a_check_with_no_translation_is_skipped_and_reported(package, source):
    assert complaint(package.demo.OddOp(values(i32, i32))) == "'demo.odd' op is even"
    package.demo.OddOp(values(i32, i32, i32)).verify()
    (gap,) = (gap for gap in package.output.unchecked if gap.topic == "check")
    assert (gap.owner, gap.kind, gap.name) == ("demo.odd", "helper", "isCursed")
    line = CPP[: CPP.index("isCursed")].count("\n") + 1
    assert gap.place == f"{source}:{line}"
    assert gap.obstacle.startswith("isCursed(")


def test_where_cpp_would_crash_the_check_is_undecided(demo):
    assert complaint(demo.OddOp(values(f32))).endswith("starts with a real")
    demo.OddOp([]).verify()


def test_natives_fill_gaps_and_come_first(build, source, tmp_path, monkeypatch):
    (path := tmp_path / "wiring_natives.py").write_text(NATIVES)
    monkeypatch.syspath_prepend(tmp_path)
    demo = build(ODS, cpp=(source,), natives=(path,)).demo
    assert complaint(demo.OddOp(values(i32, i32, i32))).endswith("is cursed")
    assert complaint(demo.BoxOp(1)).endswith("is the user's")


def test_without_the_flag_only_the_cpp_of_td_files_is_taken(build):
    package = build(ODS)
    box = package.demo.BoxOp(0, values(i32))
    box.verify()
    assert box.get_first().type == i32
    with pytest.raises(NotImplementedError, match="getSize"):
        box.get_size()


def test_a_setter_takes_llvms_numbers(build):
    package = build("""def Demo_StepOp : Demo_Op<"step"> {
      let arguments = (ins IndexAttr:$step, F32Attr:$rate, F32Attr:$last);
      let extraClassDeclaration = [{
        void rewind() { setStep(APInt(64, -2, true)); setLast(getRate()); }
      }];
    }""")
    op = package.demo.StepOp(1, 0.5, 0.0)
    op.rewind()
    assert (op.step.value.data, op.last.value.data) == (-2, 0.5)
