"""Types whose storage and spelling are written by hand in C++."""

import pytest
from xdsl.utils.exceptions import ParseError, VerifyException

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
  BusTypeStorage(int32_t width, int32_t twice) : width(width), twice(twice), lanes(2, width) {}
  SmallVector<int32_t> lanes;
  int32_t width;
  int32_t twice;
};
}
BusType BusType::get(MLIRContext *context, int32_t width) {
  return Base::get(context, width);
}
class OtherDialect : public Dialect {};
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
  if (bus) {
    SmallVector<int32_t> lanes = bus.getImpl()->lanes;
    lanes.push_back(1);
    if (bus.getImpl()->lanes.size() != 2) return failure();
  }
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


HANDWRITTEN_TYPES = """
include "mlir/IR/OpBase.td"

def Pipes_Dialect : Dialect {
  let name = "pipes";
  let cppNamespace = "::pipes";
  let useDefaultTypePrinterParser = 1;
}
def Pipes_Any : Type<CPred<"::llvm::isa<::pipes::AnyPipe>($_self)">, "a pipe">;
def Pipes_OpenOp : Op<Pipes_Dialect, "open"> {
  let results = (outs Type<Pipes_Any.predicate, "a pipe", "::pipes::AnyPipe">:$pipe);
  let assemblyFormat = "attr-dict `:` type($pipe)";
}
def Pipes_ReadOp : Op<Pipes_Dialect, "read"> {
  let arguments = (ins Pipes_Any:$pipe);
  let results = (outs AnyType:$item);
  let hasCustomAssemblyFormat = 1;
}
"""

HANDWRITTEN_CPP = """
using namespace mlir;
namespace pipes {
#include "Pipes.cpp.inc"
struct PipeStorage : TypeStorage {
  using KeyTy = std::tuple<unsigned, Type>;
  static PipeStorage *construct(TypeStorageAllocator &allocator, const KeyTy &key) {
    return new( allocator.allocate< PipeStorage > () )
        PipeStorage (key);
  }
  PipeStorage(const KeyTy &key) : depth(std::get<0>(key)), item(std::get<1>(key)) {}
  unsigned depth;
  Type item;
};
class AnyPipe : public Type::TypeBase<AnyPipe, Type, TypeStorage> {
public:
  static bool classof(Type type) { return type.getDialect().getNamespace() == "pipes"; }
  static Type parse(AsmParser &parser);
  void print(AsmPrinter &printer) const;
};
class PipeType : public Type::TypeBase<PipeType, AnyPipe, PipeStorage> {
public:
  static PipeType get(unsigned depth, Type item) {
    auto key = std::tuple_cat(std::tuple<unsigned>(depth), std::make_tuple(item));
    return Base::get(item.getContext(), key);
  }
  unsigned getDepth() const { return getImpl()->depth; }
  Type getItem() const { return getImpl()->item; }
};
Type PipesDialect::parseType(DialectAsmParser &parser) const {
  SmallVector<int64_t> sizes;
  Type item;
  if (parser.parseKeyword("pipe") || parser.parseLess() ||
      parser.parseDimensionList(sizes) || parser.parseType(item) || parser.parseGreater())
    return Type();
  if (sizes.size() != 1)
    return parser.emitError(parser.getNameLoc(), "expected one depth"), Type();
  return PipeType::get(sizes[0], item);
}
void PipesDialect::printType(Type type, DialectAsmPrinter &os) const {
  auto pipe = cast<PipeType>(type);
  os << "pipe<" << pipe.getDepth() << " x " << pipe.getItem() << ">";
}
Type AnyPipe::parse(AsmParser &parser) {
  Type item;
  return parser.parseType(item) ? Type() : PipeType::get(1, item);
}
void AnyPipe::print(AsmPrinter &printer) const { printer << cast<PipeType>(*this).getItem(); }
ParseResult ReadOp::parse(OpAsmParser &parser, OperationState &result) {
  OpAsmParser::UnresolvedOperand pipe;
  PipeType type;
  if (parser.parseOperand(pipe) || parser.parseColonType(type))
    return failure();
  result.addTypes(type.getItem());
  return parser.resolveOperand(pipe, type, result.operands);
}
void ReadOp::print(OpAsmPrinter &p) { p << ' ' << getPipe() << " : " << getPipe().getType(); }
}
"""


@pytest.fixture(scope="module")
def pipes(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    (folder / "Pipes.cpp").write_text(HANDWRITTEN_CPP)
    return build(HANDWRITTEN_TYPES, cpp=(folder,))


def read_from(pipes, defined, used):
    text = f'%p = "test.op"() : () -> {defined}\n%0 = pipes.read %p : {used}'
    return pipes.parse(text).body.block.last_op


def test_a_class_without_a_typedef_gives_what_its_storage_holds(pipes):
    type = "!pipes.pipe<4 x f32>"
    assert str(read_from(pipes, type, type).item.type) == "f32"


def test_text_that_the_dialects_parser_refuses_is_refused_where_it_stands(pipes):
    with pytest.raises(ParseError, match="expected one depth") as caught:
        pipes.parse('"test.op"() : () -> !pipes.pipe<4 x 2 x f32>')
    assert caught.value.span.start == 20


def test_a_keyword_that_the_dialects_parser_lacks_is_kept(pipes):
    assert "!pipes.valve<4>" in str(pipes.parse('"test.op"() : () -> !pipes.valve<4>'))


def test_two_spellings_of_a_type_are_one_type(pipes):
    op = read_from(pipes, "!pipes.pipe<4xf32>", "!pipes.pipe<4 x f32>")
    assert str(op.pipe.type) == "!pipes.pipe<4xf32>"


def test_so_are_those_that_differ_in_a_type_within(pipes):
    tight, loose = "!pipes.pipe<4xf32>", "!pipes.pipe<4 x f32>"
    op = read_from(pipes, f"!pipes.pipe<2 x {tight}>", f"!pipes.pipe<2x{loose}>")
    assert op.item.type == read_from(pipes, tight, tight).pipe.type


@pytest.mark.parametrize("written", ["f32", "!pipes.pipe<1 x f32>"])
def test_a_format_spells_a_type_as_its_handwritten_class_does(pipes, written):
    module = pipes.parse(f"%0 = pipes.open : {written}")
    assert str(module.body.block.first_op.pipe.type) == "!pipes.pipe<1 x f32>"
    assert "pipes.open : f32" in pipes.to_text(module)


SPELLINGS = """
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
def Sums_Dialect : Dialect { let name = "sums"; let cppNamespace = "::sums"; }
def Sum : AttrDef<Sums_Dialect, "Sum"> {
  let mnemonic = "sum";
  let parameters = (ins "int":$total);
  let assemblyFormat = "`<` $total `>`";
}
def Sums_ByteOp : Op<Sums_Dialect, "byte"> {
  let arguments = (ins AnyAttr:$value);
  let hasCustomAssemblyFormat = 1;
}
def Sums_UseOp : Op<Sums_Dialect, "use"> {
  let arguments = (ins AnyAttr:$value);
  let hasVerifier = 1;
}
"""

SPELLINGS_CPP = """
using namespace mlir;
namespace sums {
Attribute SumsDialect::parseAttribute(DialectAsmParser &parser, Type type) const {
  StringRef word;
  if (parser.parseKeyword(&word)) return {};
  if (word == "pair") return SumAttr::get(getContext(), 2);
  if (word == "dozen") return IntegerAttr::get(type, 12);
  if (word == "unread") return elsewhere(parser);
  return {};
}
void SumsDialect::printAttribute(Attribute attr, DialectAsmPrinter &os) const {
  os << "sum<" << cast<SumAttr>(attr).getTotal() << ">";
}
ParseResult ByteOp::parse(OpAsmParser &parser, OperationState &result) {
  Attribute value;
  return parser.parseAttribute(value, parser.getBuilder().getI8Type(), "value",
                               result.attributes);
}
LogicalResult UseOp::verify() {
  auto sum = dyn_cast<SumAttr>(getValue());
  return sum ? emitOpError("totals ") << sum.getTotal() : emitOpError("is no sum");
}
}
"""


@pytest.fixture(scope="module")
def sums(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    (folder / "Sums.cpp").write_text(SPELLINGS_CPP)
    return build(SPELLINGS, cpp=(folder,))


def test_another_spelling_of_an_attribute_is_that_attribute_or_unknown(sums):
    sums.parse('"sums.use"() <{value = #sums.unread}> : () -> ()')
    with pytest.raises(VerifyException, match="totals 2"):
        sums.parse('"sums.use"() <{value = #sums.pair}> : () -> ()')


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("#sums.dozen", "12 : i8"),
        ("#sums.dozen : i16", "12 : i16"),
        ("#sums.unread", "#sums.unread : i8"),
    ],
)
def test_text_takes_the_implied_type_and_may_become_builtin(sums, written, value):
    assert str(sums.parse(f"sums.byte {written}").body.block.first_op.value) == value
