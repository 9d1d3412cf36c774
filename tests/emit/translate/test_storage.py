"""Types whose storage and spelling are written by hand in C++."""

import pytest

TYPES = """
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Wires_Dialect : Dialect { let name = "wires"; let cppNamespace = "::wires"; }
def Bus : TypeDef<Wires_Dialect, "Bus"> {
  let typeName = "wires.bus";
  let parameters = (ins "int32_t":$width);
  let genStorageClass = 0;
  let genAccessors = 0;
  let skipDefaultBuilders = 1;
  let builders = [TypeBuilder<(ins CArg<"int32_t", "1">:$width)>];
}
def Wires_DoubleOp : Op<Wires_Dialect, "double", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyType:$x);
  let results = (outs AnyType:$y);
}
"""

CPP = """
using namespace mlir;
namespace wires {
namespace detail {
struct BusTypeStorage : TypeStorage {
  using KeyTy = std::tuple<int32_t>;
  static BusTypeStorage *construct(TypeStorageAllocator &allocator, KeyTy key) {
    int32_t width = std::get<0>(key);
    return new (allocator.allocate<BusTypeStorage>()) BusTypeStorage(width, 2 * width);
  }
  BusTypeStorage(int32_t width, int32_t twice) : width(width), twice(twice) {}
  int32_t width;
  int32_t twice;
};
}
BusType BusType::get(MLIRContext *context, int32_t width) {
  return Base::get(context, width);
}
Type WiresDialect::parseType(DialectAsmParser &parser) const {
  const char keyword[] = "bus";
  StringRef name;
  int32_t width;
  if (parser.parseKeyword(&name) || name.size() != std::size(keyword) - 1 ||
      parser.parseLess() || parser.parseInteger(width) || parser.parseGreater())
    return Type();
  return BusType::get(getContext(), width);
}
void WiresDialect::printType(Type type, DialectAsmPrinter &os) const {
  os << "bus<" << cast<BusType>(type).getImpl()->width << ">";
}
LogicalResult DoubleOp::inferReturnTypes(
    MLIRContext *context, std::optional<Location> location, ValueRange operands,
    DictionaryAttr attributes, OpaqueProperties properties, RegionRange regions,
    SmallVectorImpl<Type> &types) {
  auto bus = dyn_cast<BusType>(operands[0].getType());
  types.push_back(bus ? BusType::get(context, bus.getImpl()->twice)
                      : BusType::get(context));
  return success();
}
}
"""


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    (folder / "Wires.cpp").write_text(CPP)
    return build(TYPES, cpp=(folder,))


@pytest.mark.parametrize(
    ("given", "inferred"),
    [("!wires.bus<3>", "!wires.bus<6>"), ("i32", "!wires.bus<1>")],
)
def test_the_dialects_own_syntax_gives_and_takes_parameters(package, given, inferred):
    text = f'%0:2 = "test.op"() : () -> ({given}, {inferred})'
    operand, expected = package.parse(text).body.block.first_op.results
    assert package.wires.DoubleOp(operand).y.type == expected.type
