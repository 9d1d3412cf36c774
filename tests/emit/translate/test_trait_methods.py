"""A native trait's C++ class supplies interface methods. The report names the rest."""

import pytest

SOURCE = """
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Gate : OpInterface<"Gate"> {
  let cppNamespace = "::demo";
  let methods = [
    InterfaceMethod<"", "size_t", "getNumQubits">,
    InterfaceMethod<"", "size_t", "getCost">,
  ];
}
let cppNamespace = "::demo" in {
  class Arity<string arguments> : ParamNativeOpTrait<"Arity", arguments>;
  class Special<string arguments> : ParamNativeOpTrait<"Special", arguments>;
}
def Demo_OneOp : Demo_Op<"one", [Gate, Arity<"1, 10">]>;
def Demo_TwoOp : Demo_Op<"two", [Gate, Arity<"2, kDear">]> { let hasVerifier = 1; }
def Demo_OwnOp : Demo_Op<"own", [Gate, Arity<"3, 1">]> {
  let extraClassDeclaration = [{ static size_t getNumQubits() { return 7; } }];
}
def Demo_SpecialOp : Demo_Op<"special", [Gate, Special<"0">]>;
def Demo_BareOp : Demo_Op<"bare", [Gate, NativeOpTrait<"Elsewhere">]>;
def Demo_GraphOp : Demo_Op<"graph", [Pure, RegionKindInterface, HasOnlyGraphRegion]>;
"""
HEADER = """
using namespace mlir;
namespace demo {
constexpr size_t kDear = 50;
template <size_t N, size_t Price> struct Arity {
  template <typename C> struct Impl : public OpTrait::TraitBase<C, Impl> {
    static size_t getNumQubits() { return N; }
    size_t getCost() {
      if (getNumQubits() > 5) llvm::reportFatalUsageError("too many qubits");
      return getNumQubits() * Price + C::getNumQubits() * 1000;
    }
  };
};
template <size_t N> struct Special {
  template <typename C> struct Impl : public OpTrait::TraitBase<C, Impl> {
    static size_t getNumQubits() { return N; }
    size_t getCost() { return 1; }
  };
};
template <> struct Special<0> {
  template <typename C> struct Impl : public OpTrait::TraitBase<C, Impl> {
    static size_t getNumQubits() { return 9; }
    size_t getCost() { return 2; }
  };
};
inline LogicalResult TwoOp::verify() { return emitOpError("costs ") << getCost(); }
}
"""


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    (folder / "Demo.h").write_text(HEADER)
    return build(SOURCE, cpp=(folder,))


@pytest.mark.parametrize(
    ("name", "qubits", "cost"),
    [("OneOp", 1, 1010), ("TwoOp", 2, 2100), ("OwnOp", 7, 7003)],
)
def test_each_op_has_its_own_template_arguments(package, name, qubits, cost):
    op = getattr(package.demo, name)()
    assert (op.get_num_qubits(), op.get_cost()) == (qubits, cost)


def test_other_cpp_calls_a_method_of_a_trait(package):
    with pytest.raises(Exception, match="costs 2100"):
        package.demo.TwoOp().verify()


def test_the_report_names_what_an_op_lacks(package):
    lacking = {(gap.owner, gap.member) for gap in package.output.unchecked}
    assert {owner for owner, _ in lacking} == {"demo.bare", "demo.special"}
    assert {("demo.bare", "getNumQubits"), ("demo.bare", "getCost")} <= lacking
    assert package.demo.GraphOp.get_region_kind(0) == 1
