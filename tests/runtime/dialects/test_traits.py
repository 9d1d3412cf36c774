"""The natives of traits and predicates that only other projects' dialects have."""

import pytest

from tests.runtime.ops.verdicts import verdict, verdict_on
from tests.support import parse

TD = """
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Free<string name, list<Trait> traits> : Demo_Op<name, traits # [NoTerminator]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let regions = (region VariadicRegion<AnyRegion>:$bodies);
}
class Holds<string name, string cpp> : Free<name, [PredOpTrait<"it holds", CPred<cpp>>]>;
class Native<string name, string space> : NativeOpTrait<name> { let cppNamespace = space; }

def NamedOp : Demo_Op<"named", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
}
def WeighedOp : Free<"weighed", [WeightedRegionBranchOpInterface]>;
def ParentOp : Free<"parent", [ParamNativeOpTrait<"AtMostOneChildOf", "NamedOp">]>;
def UniqueOp : Free<"unique", [Pure, NativeOpTrait<"TF::CannotDuplicate">]>;
def MatchOp : Free<"match", [Native<"StructuredOpPredicateOpTrait", "::mlir::transform">]>;
def ControlsOp : Holds<"controls", "mlir::tf_executor::VerifyControlOperandsAfterAllData(&$_op)">;
def InGraphOp : Holds<"in_graph", "mlir::spirv::isNestedInGraphARMOpInterface($_op.getParentOp())">;
def BufferOp : Holds<"buffer",
    "mlir::bufferization::detail::typesMatchAfterBufferization($_op, $_op.getOperand(0), $_op.getOperand(1))">;
"""
NAMED = '"demo.named"() {sym_name = "a", sym_visibility = "nested"} : () -> ()'


@pytest.fixture(scope="module")
def package(build):
    return build(TD)


@pytest.mark.parametrize(
    "signature, message",
    [
        ("weighed () -> ()", None),
        (
            "weighed {region_weights = array<i32: 1>} () -> ()",
            "number of regions: 1 vs 0",
        ),
        ("unique () -> ()", "has no side effects, so it cannot be CannotDuplicate"),
        ("match (i1) -> ()", "expects parent op to be 'transform.match.structured'"),
        ("in_graph () -> ()", "failed to verify that it holds"),
        ("buffer (tensor<2xf32>, memref<2xf32>) -> ()", None),
        (
            "buffer (tensor<2xf32>, memref<3xf32>) -> ()",
            "failed to verify that it holds",
        ),
    ],
)
def test_verdicts(package, signature, message):
    found = verdict_on(package, signature)
    assert found is None if message is None else message in (found or "")


def test_controls_come_after_data(package):
    text = '%0:2 = "a.b"() : () -> (i1, !tf_executor.control) "demo.controls"({}) : ({}) -> ()'
    assert not verdict(package, text.format("%0#0, %0#1", "i1, !tf_executor.control"))
    assert verdict(package, text.format("%0#1, %0#0", "!tf_executor.control, i1"))


def test_at_most_one_child(package):
    text = f'"demo.parent"() ({{ {NAMED} {NAMED} }}) : () -> ()'
    assert "at least two operations of type demo.named" in verdict(package, text)


def test_a_symbol_tells_its_name_and_visibility(package):
    [op] = parse(package, NAMED).ops
    assert op.get_name_attr().data == "a"
    assert (op.is_public(), op.is_private(), op.is_nested()) == (False, False, True)
