"""A `TypeDef` whose storage is more than its parameters, and an interface from outside."""

import pytest
from xdsl.utils.exceptions import ParseError

OPS = """
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Pack_Dialect : Dialect {
  let name = "pack";
  let cppNamespace = "::pack";
  let useDefaultTypePrinterParser = 1;
}
def Pack_Box : TypeDef<Pack_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content);
  let genStorageClass = 0;
  let skipDefaultBuilders = 1;
  let extraClassDeclaration = "static BoxType empty(MLIRContext *context, unsigned size);";
  let hasCustomAssemblyFormat = 1;
}
def Holder : TypeInterface<"Holder"> {
  let cppNamespace = "::pack";
  let methods = [InterfaceMethod<"", "::mlir::Type", "getHeld">];
}
def Pack_OpenOp : Op<Pack_Dialect, "open"> {
  let results = (outs AnyType:$content);
  let hasCustomAssemblyFormat = 1;
}
"""

CPP = """
using namespace mlir;
namespace pack {
#include "PackTypes.cpp.inc"
namespace detail {
struct BoxTypeStorage : TypeStorage {
  struct Key { unsigned size; };
  using KeyTy = Key;
  using Size = llvm::Bitfield::Element<unsigned, 1, std::numeric_limits<unsigned>::digits - 1>;
  using Full = llvm::Bitfield::Element<bool, 0, 1>;
  BoxTypeStorage(const Key &key) {
    if (key.size == 0)
      return;
    llvm::Bitfield::set<Size>(bits, key.size);
  }
  static BoxTypeStorage *construct(StorageUniquer::StorageAllocator &allocator, const Key &key) {
    return new (allocator.allocate<BoxTypeStorage>()) BoxTypeStorage(key);
  }
  LogicalResult mutate(AttributeStorageAllocator &allocator, ArrayRef<Type> one) {
    llvm::Bitfield::set<Full>(bits, true);
    content = static_cast<const void *>(allocator.copyInto(one).data());
    return success();
  }
  bool isFull() const { return llvm::Bitfield::get<Full>(bits); }
  unsigned size() const { return llvm::Bitfield::get<Size>(bits); }
  Type held() const { return static_cast<const Type *>(content)[0]; }
  unsigned bits = 0;
  const void *content = nullptr;
};
}
Type BoxType::getContent() const { return getImpl()->held(); }
LogicalResult BoxType::fill(Type type) { return Base::mutate(ArrayRef<Type>{type}); }
BoxType BoxType::empty(MLIRContext *context, unsigned size) { return Base::get(context, size); }
Type BoxType::parse(AsmParser &p) {
  unsigned size;
  if (p.parseLess() || p.parseInteger(size))
    return {};
  BoxType box = BoxType::empty(p.getContext(), size);
  if (succeeded(p.parseOptionalComma())) {
    Type type;
    if (succeeded(p.parseOptionalKeyword("box")))
      type = BoxType::parse(p);
    else if (p.parseType(type))
      return {};
    if (failed(box.fill(type)))
      return {};
  }
  return p.parseGreater() ? Type() : box;
}
void BoxType::print(AsmPrinter &p) const {
  p << "<" << getImpl()->size();
  if (getImpl()->isFull())
    p << ", " << getContent();
  p << ">";
}
Type PackDialect::parseType(DialectAsmParser &p) const {
  return p.parseKeyword("box") ? Type() : BoxType::parse(p);
}
void PackDialect::printType(Type type, DialectAsmPrinter &p) const {
  p << "box";
  cast<BoxType>(type).print(p);
}

struct ComplexHolder : Holder::ExternalModel<ComplexHolder, ComplexType> {
  Type getHeld(Type type) const { return cast<ComplexType>(type).getElementType(); }
};
void PackDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "Pack.cpp.inc"
      >();
  // A comment ends with its line, even if it has a }.
  ComplexType::attachInterface<ComplexHolder>(*getContext());
}
ParseResult OpenOp::parse(OpAsmParser &p, OperationState &result) {
  Type type;
  if (p.parseType(type))
    return failure();
  if (auto box = dyn_cast<BoxType>(type))
    result.addTypes(box.getContent());
  else if (isa<Holder>(type))
    result.addTypes(cast<Holder>(type).getHeld());
  return success();
}
}
"""


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    (folder / "Pack.cpp").write_text(CPP)
    return build(OPS, cpp=(folder,))


@pytest.mark.parametrize(
    ("whole", "content"),
    [
        ("!pack.box<0, f32>", "f32"),
        ("!pack.box<1, box<6, i8>>", "!pack.box<6, i8>"),
        ("!pack.box<1, box<6>>", "!pack.box<6>"),
        ("complex<f16>", "f16"),
    ],
)
def test_a_parser_looks_into_a_type(package, whole, content):
    op = package.parse(f"%0 = pack.open {whole}").body.block.first_op
    assert str(op.content.type) == content


@pytest.mark.parametrize(
    ("old", "new", "whole"),
    [
        ("  ComplexType::attach", "  if (isOn()) ComplexType::attach", "complex<f16>"),
        ("  ComplexType::attach", "  // ComplexType::attach", "complex<f16>"),
        (
            "BoxTypeStorage(key);",
            "BoxTypeStorage(unheardOf(key));",
            "!pack.box<0, f32>",
        ),
    ],
)
def test_what_may_not_hold_is_not_assumed(build, tmp_path, old, new, whole):
    (tmp_path / "Pack.cpp").write_text(CPP.replace(old, new))
    package = build(OPS, cpp=(tmp_path,))
    with pytest.raises(ParseError, match="not known|no translation|cannot"):
        package.parse(f"%0 = pack.open {whole}")
