"""Translated methods that change an op, or tell xDSL's passes about it."""

from copy import copy

import pytest
from xdsl.dialects.builtin import TensorType, f32, i32
from xdsl.ir import Block
from xdsl.traits import get_effects, is_speculatable
from xdsl.utils.exceptions import VerifyException

from tests.support import values

ODS = """
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"

def Demo_GateOp : Demo_Op<"gate", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<AnyType>:$wires, Optional<AnyType>:$angle, Variadic<AnyType>:$controls);
  let builders = [OpBuilder<(ins "::mlir::Value":$demo), [{
    build(odsBuilder, odsState, ValueRange{demo}, Value(), ValueRange{});
  }]>];
  let extraClassDeclaration = [{
    void setWires(::mlir::ValueRange wires) { getWiresMutable().assign(wires); }
    void turn(::mlir::Value by) { getAngleMutable().assign(by); }
    void straighten() { getAngleMutable().clear(); }
    void dropControl(unsigned index) { getControlsMutable().erase(index); }
    void addToHead(::mlir::Value wire) { getWiresMutable().slice(0, 1).append(wire); }
    unsigned addTwice(::mlir::Value control) {
      ::mlir::MutableOperandRange controls = getControlsMutable();
      controls.append(control);
      controls.append(control);
      return controls.size();
    }
    ::mlir::MutableOperandRange allWires() { return getWiresMutable(); }
    unsigned groupSize(unsigned group) { return getODSOperands(group).size(); }
    unsigned lastControlPosition() {
      unsigned last = 0;
      for (::mlir::OpOperand &use : getControlsMutable()) last = use.getOperandNumber();
      return last;
    }
    ::llvm::StringMap<size_t> counts() { return {{"wires", getWires().size()}}; }
  }];
}
def Demo_PickOp : Demo_Op<"pick"> {
  let arguments = (ins AnyType:$flag, VariadicOfVariadic<AnyType, "sizes">:$cases, DenseI32ArrayAttr:$sizes);
  let extraClassDeclaration = [{
    ::mlir::MutableOperandRange ofCase(unsigned index) { return getCasesMutable()[index]; }
    unsigned positionOf(unsigned index) { return ofCase(index)[0].getOperandNumber(); }
  }];
}
def Demo_TaskOp : Demo_Op<"task", [FunctionOpInterface]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeArrayAttr:$inputs);
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{
    ::llvm::SmallVector<::mlir::Type> getArgumentTypes() {
      return ::llvm::to_vector(getInputs().getAsValueRange<::mlir::TypeAttr>());
    }
  }];
}
def Demo_HalveOp : Demo_Op<"halve", [ConditionallySpeculatable, NoMemoryEffect]> {
  let arguments = (ins AnyType:$input);
  let extraClassDeclaration = [{
    ::mlir::Speculation::Speculatability getSpeculatability() {
      return getInput().getType().isF32() ? ::mlir::Speculation::Speculatable
                                          : ::mlir::Speculation::NotSpeculatable;
    }
  }];
}
def Demo_PeekOp : Demo_Op<"peek", [MemoryEffectsOpInterface]> {
  let extraClassDeclaration = [{
    void getEffects(::llvm::SmallVectorImpl<::mlir::MemoryEffects::EffectInstance> &effects) {
      effects.emplace_back(::mlir::MemoryEffects::Read::get());
      addTargetEffects(effects);
    }
  }];
}
def Demo_RiskOp : Demo_Op<"risk", [DeclareOpInterfaceMethods<ConditionallySpeculatable>]>;
def Demo_SafeOp : Demo_Op<"safe", [Pure]>;
def Demo_NestOp : Demo_Op<"nest", [RecursivelySpeculatable]>;
def Demo_CallOp : Demo_Op<"call", [DeclareOpInterfaceMethods<ArgAndResultAttrsOpInterface>]> {
  let arguments = (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
}
"""


@pytest.fixture(scope="module")
def demo(build):
    return build(ODS).demo


def groups(op):
    op.verify()
    return list(op.wires), op.angle, list(op.controls)


def test_a_change_to_one_group_of_operands_keeps_the_others(demo):
    a, b, c, d = values(i32, i32, i32, i32)
    op = demo.GateOp([a], [b, c])
    op.set_wires([c, d])
    op.turn(a)
    assert groups(op) == ([c, d], a, [b, c])
    op.add_to_head(b)
    op.drop_control(0)
    op.straighten()
    assert groups(op) == ([c, b, d], None, [c])
    assert not list(a.uses)


def test_a_range_in_a_variable_sees_its_own_changes(demo):
    a, b = values(i32, i32)
    op = demo.GateOp([a], [a])
    assert op.add_twice(b) == 3
    assert groups(op) == ([a], None, [a, b, b])
    assert [op.group_size(group) for group in range(3)] == [1, 0, 3]
    assert op.last_control_position() == 3


def test_a_change_to_a_mutable_range_is_made_to_its_op(demo):
    a, b, c = values(i32, i32, i32)
    op = demo.GateOp([a], [c])
    wires = op.all_wires()
    wires[0] = b
    wires += [c, a]
    assert wires.pop(1) is c
    assert groups(op) == (wires, None, [c]) and wires == [b, a]


def test_a_list_of_a_nested_operand_knows_its_place(demo):
    a, b, c = values(i32, i32, i32)
    op = demo.PickOp(a, [[a], [b]])
    op.of_case(0).append(c)
    op.verify()
    assert [*map(list, op.cases)] == [[a, c], [b]] and op.position_of(1) == 3


def test_a_range_that_is_held_changes_the_op_as_it_is_by_then(demo):
    a, b, c = values(i32, i32, i32)
    op = demo.PickOp(a, [[a], [b]])
    first, second = op.of_case(0), op.of_case(1)
    a.replace_all_uses_with(c)
    first.append(b)
    second.append(c)
    assert copy(first) == [c, b]
    assert [*map(list, op.cases)] == [[c, b], [b, c]]


def test_a_functions_entry_block_matches_its_own_kind_of_signature(demo):
    op = demo.TaskOp("f", [i32], body=Block(arg_types=[i32, f32]))
    with pytest.raises(VerifyException, match="entry block must have 1 arguments"):
        op.verify_invariants()


def test_a_map_is_made_from_braces(demo):
    assert demo.GateOp(values(i32, i32)).counts() == {"wires": 2}


def test_a_builder_may_use_the_generated_names_and_that_of_its_dialect(demo):
    (wire,) = values(i32)
    assert groups(demo.GateOp.from_demo(wire)) == ([wire], None, [])


def test_xdsl_asks_an_op_whether_it_can_run_early(demo):
    ops = [*map(demo.HalveOp, values(f32, i32)), demo.RiskOp()]
    assert [is_speculatable(op) for op in ops] == [True, False, False]


def test_a_trait_of_speculation_answers_for_the_interface(demo):
    answers = [cls().get_speculatability() for cls in (demo.SafeOp, demo.NestOp)]
    assert [answer.name for answer in answers] == [
        "Speculatable",
        "RecursivelySpeculatable",
    ]
    with pytest.raises(NotImplementedError, match="getSpeculatability of 'demo.risk'"):
        demo.RiskOp().get_speculatability()
    assert "method `getSpeculatability`" in demo.RiskOp.__doc__


def test_effects_that_are_translated_in_part_are_unknown(demo):
    assert get_effects(demo.PeekOp()) is None


def test_a_fields_setter_serves_as_an_interfaces_method(demo):
    op = demo.CallOp(arg_attrs=[{}])
    op.set_res_attrs_attr(op.remove_arg_attrs_attr())
    assert (op.arg_attrs, str(op.res_attrs)) == (None, "[{}]")


WIDE = """
def Wide : OpInterface<"Wide"> {
  let methods = [InterfaceMethod<"", "bool", "isWide", (ins), "", [{
    return $_op.getResult().getType().isF32();
  }]>];
}
def Demo_OneOp : Demo_Op<"one", [Wide]> { let results = (outs AnyType:$out); }
"""


def test_ops_share_a_default_that_reads_their_only_result(build):
    one = build(WIDE).demo.OneOp
    assert "is_wide" not in vars(one)
    assert [one(out_type=each).is_wide() for each in (f32, i32)] == [True, False]


def test_a_field_named_result_is_what_a_default_reads(build):
    two = """def Demo_TwoOp : Demo_Op<"two", [Wide]> {
      let results = (outs AnyType:$first, AnyType:$result);
    }"""
    demo = build(WIDE + two).demo
    assert demo.TwoOp(first_type=i32, result_type=f32).is_wide()
    assert demo.OneOp(out_type=f32).is_wide()


def test_ops_share_a_default_that_calls_its_namesake_on_a_type(build):
    package = build("""
def Ranked : OpInterface<"Ranked"> {
  let cppNamespace = "::demo";
  let methods = [InterfaceMethod<"", "int64_t", "getRank", (ins), "", [{
    auto type = ::llvm::cast<::mlir::ShapedType>($_op->getResult(0).getType());
    return type.getRank();
  }]>];
}
def Demo_MakeOp : Demo_Op<"make", [Ranked]> { let results = (outs AnyType:$out); }
""")
    op = package.demo.MakeOp(out_type=TensorType(i32, [2, 3]))
    assert op.get_rank() == 2
    assert "get_rank" not in vars(type(op))
