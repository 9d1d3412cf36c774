"""A call means what C++ finds by its name and its template arguments, or is unknown."""

import pytest
from xdsl.utils.exceptions import VerifyException

HELPERS = """
using namespace mlir; using namespace demo;
template <typename T> struct Cost {
  static const int base = 1;
  int get(int times = 1) const { return 1; }
  int of(int) { return 1; }
  int of(Value) { return 1; }
  int twice() { return 2 * get(); }
};
template <> int Cost<NumberOp>::get(int times) const { return 2 * times; }
template <> int Cost<NumberOp>::of(Value) { return 3; }
template <> const int Cost<NumberOp>::base = 4;
template <typename T = int, int N = 0> struct Lax { int get() { return 1; } };
template <> int Lax<int, 0>::get() { return 2; }
template <typename A, typename B = A> struct Form { static const int is = 1; };
template <typename A> struct Form<A, A> { static const int is = 2; };
template <> struct Form<int, int> { static const int is = 3; };
template <> struct Form<SmallVector<bool>, int> { static const int is = 4; };
template <typename A> struct Form<A *, bool> { static const int is = 5; };
template <typename T> int size(T) { return 1; }
template <> int size<int64_t>(int64_t) { return 2; }
template <> int size(Attribute) { return 3; }
template <int N> int code() { return 1; }
template <> int code<7>() { return 2; }

static int64_t forward(int64_t n) { return n + 1; }
static void move(int64_t &n) { n += unheardOf(); }
namespace mlir { static int64_t mod(int64_t a, int64_t b) { return a % b; } }
static Type getElementTypeOrSelf(ListsType lists) { return {}; }
namespace other {
struct Outcome { int code; };
bool failed(Outcome outcome) { return outcome.code == 3; }
}
namespace bodiless { int64_t floorDiv(int64_t a, int64_t b); }
struct Arena {
  int64_t used = 0;
  void reserve(int64_t n) { used += n; }
  void swap(int a, int b) { used += a * b; }
  void emitWarning() { used += 100; }
  void fill() { int a = 2, b = 3; reserve(8); swap(a, b); }
};
void HolderOp::walk(function_ref<void(NumberOp)> f) {
  f(cast<NumberOp>(getBody().front().back()));
}
NumberOp NumberOp::create(OpBuilder &b, Location l, Type t, int bytes) {
  return create(b, l, t, b.getI64IntegerAttr(bytes * 8));
}
namespace mlir {
template <> struct FieldParser<SmallVector<bool>> {
  static FailureOr<SmallVector<bool>> parse(AsmParser &p) { return SmallVector<bool>(7); }
};
}
Type ListsType::parse(AsmParser &p) {
  p.parseLess();
  auto flags = FieldParser<SmallVector<bool>>::parse(p);
  auto numbers = FieldParser<SmallVector<int64_t>>::parse(p);
  p.parseGreater();
  return get(p.getContext(), flags->size() * 10 + numbers->size());
}
void ListsType::print(AsmPrinter &p) const { p << "<0>"; }
struct Dims {
  auto begin() const { return all.begin(); }
  auto end() const { return all.end(); }
  SmallVector<int64_t> all = {1, 2, 3};
};
struct Head {
  ArrayRef<int64_t> items() const { return all; }
  auto begin() const { return items().begin(); }
  auto end() const { return items().begin() + 1; }
  SmallVector<int64_t> all = {1, 2, 3};
};
template <typename T> int64_t length(ArrayRef<T> items) { return items.size(); }
static DenseElementsAttr dense(HolderOp op, StringRef name) {
  return op->getAttrOfType<DenseElementsAttr>(name);
}
"""

DIGITS = "([&](NumberOp n) { r = r * 10 + n.getValue(); });"
CREATE = "OpBuilder b(h); r = NumberOp::create(b, h.getLoc(), b.getI32Type(), {}).getValue();"

# `h` holds the numbers 1, 2 and 3, and the second is within another op. Each case sets `r`.
CASES = {
    "r = Cost<NumberOp>().twice() * 10 + Cost<HolderOp>().twice();": 42,
    "r = Cost<NumberOp>().of(h.getResult(0)) * 10 + Cost<NumberOp>().of(0);": 31,
    "r = Cost<NumberOp>::base * 10 + Cost<int>::base;": 41,
    "r = Lax<int>().get();": "the specialization of Lax::get",
    "r = Lax<>().get();": "member that is specialized",
    "r = Form<bool, bool>::is * 100 + Form<int, int>::is * 10 + Form<int, bool>::is;": 231,
    "r = Form<SmallVector<bool>, int>::is * 10 + Form<SmallVector<int>, int>::is;": 41,
    "r = Form<Operation *, bool>::is;": 5,
    "r = size(int64_t(0)) * 100 + size(0) * 10 + size<int64_t>(0);": 212,
    'auto a = dense(h, "ones"); r = size(a) * 10 + size<Attribute>(a);': 13,
    "r = code<7>() * 10 + code<8>();": 21,
    "r = forward(3) * 10 + std::forward<int>(3);": 43,
    "move(r);": "unheardOf",
    "r = mlir::mod(-7, 3);": -1,
    "r = !getElementTypeOrSelf(lists) * 10 + !getElementTypeOrSelf(Type(lists));": 10,
    "r = bodiless::floorDiv(7, 2);": "floorDiv",
    "other::Outcome o{3}; r = failed(o) * 10 + failed(success());": 10,
    "Arena a; a.fill(); a.emitWarning(); r = a.used;": 114,
    "r = lists.isInteger() * 10 + Type(lists).isInteger();": 10,
    "r = lists.getSizes();": 72,
    CREATE.format("3"): 24,
    CREATE.format("uint64_t(3)"): "a choice among the overloads",
    f"h.walk{DIGITS}": 3,
    f"h->walk{DIGITS}": 123,
    f"h->walk<WalkOrder::PostOrder, ReverseIterator>{DIGITS}": 321,
    f"h->walk<WalkOrder::PreOrder, ReverseIterator>{DIGITS}": 321,
    f"h->walk<WalkOrder::PreOrder, ForwardDominanceIterator<>>{DIGITS}": "a walk by",
    'for (int v : dense(h, "bytes").getValues<uint8_t>()) r += v;': 201,
    'r = *dense(h, "bytes").value_begin<int8_t>();': -56,
    'r = dense(h, "ones").getSplatValue<uint32_t>();': 4294967295,
    'r = succeeded(dense(h, "bytes").tryGetValues<int32_t>());': 0,
    'r = succeeded(dense(h, "bytes").tryGetValues<bool>());': 0,
    'r = succeeded(dense(h, "bytes").tryGetValues<IntegerAttr>());': 1,
    'r = succeeded(dense(h, "signed").tryGetValues<uint16_t>());': 0,
    'r = succeeded(dense(h, "reals").tryGetValues<double>());': 0,
    'r = dense(h, "reals").tryGetValues<float>()->size();': 2,
    "Dims d; r = llvm::count_if(d, [](auto n) { return n > 1; });": 2,
    "Dims d; for (auto e : llvm::enumerate(d)) r += e.index() * e.value();": 8,
    "Head d; r = llvm::range_size(d);": "range_size",
    "Head d; for (auto n : d) r += n;": "a loop over",
    "Head d; r = length(d);": "length",
    'r = llvm::range_size(StringAttr::get(getContext(), "abc"));': "range_size",
    "r = llvm::is_contained(lists, Type(lists));": "is_contained",
    "SmallVector<Type> v; llvm::append_range(v, lists); r = v.size();": "append_range",
    "r = length(ArrayRef(r)) * 10 + ArrayRef<Type>(lists).size();": 11,
    "for (auto [n, use] : llvm::enumerate(MutableOperandRange(*this)))"
    " r = use.getOperandNumber() + 5;": 5,
    "for (auto [use, x] : llvm::zip(MutableOperandRange(*this), h.getResults()))"
    " r = use.get() == x;": 1,
    "r = llvm::count_if(MutableOperandRange(*this),"
    " [](OpOperand &use) { return use.getOperandNumber() == 0; });": 1,
    "r = h->getPrevNode()->mightHaveTrait<OpTrait::IsTerminator>();": 1,
    "r = h->mightHaveTrait<OpTrait::IsTerminator>();": 0,
}

OPS = """
include "mlir/IR/AttrTypeBase.td"
def Demo_Lists : TypeDef<Demo_Dialect, "Lists"> {
  let mnemonic = "lists";
  let parameters = (ins "int64_t":$sizes);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{ bool isInteger() const { return getSizes() > 0; } }];
}
def Demo_NumberOp : Demo_Op<"number"> {
  let arguments = (ins I64Attr:$value);
  let results = (outs I32);
  let extraClassDeclaration = [{ static NumberOp create(OpBuilder &, Location, Type, int); }];
}
def Demo_HolderOp : Demo_Op<"holder", [NoTerminator]> {
  let results = (outs Variadic<AnyType>);
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{ void walk(function_ref<void(NumberOp)> f); }];
}
class Case<string name> : Demo_Op<name>, Arguments<(ins AnyType:$x)> { let hasVerifier = 1; }
"""
VERIFIER = """LogicalResult Case{n}Op::verify() {{
  auto h = getX().getDefiningOp<HolderOp>(); auto lists = cast<ListsType>(getX().getType());
  int64_t r = 0; {case} return emitOpError("gives ") << r; }}
"""
IR = """"unknown.op"() : () -> ()
%x = "demo.holder"() ({
  "demo.number"() <{value = 1}> : () -> i32
  "demo.holder"() ({ "demo.number"() <{value = 2}> : () -> i32 }) : () -> ()
  "demo.number"() <{value = 3}> : () -> i32
}) {bytes = dense<[200, 1]> : tensor<2xi8>, ones = dense<-1> : tensor<2xi32>,
    signed = dense<1> : tensor<2xsi16>, reals = dense<1.0> : tensor<2xf32>}
  : () -> !demo.lists<4, 5>
"demo.caseN"(%x) : (!demo.lists<4, 5>) -> ()"""


@pytest.fixture(scope="module")
def package(build_with_cpp):
    ops = (f'def Demo_Case{n}Op : Case<"case{n}">;' for n in range(len(CASES)))
    verifiers = (VERIFIER.format(n=n, case=case) for n, case in enumerate(CASES))
    return build_with_cpp(OPS + "\n".join(ops), HELPERS + "".join(verifiers))


@pytest.mark.parametrize(("n", "wanted"), [*enumerate(CASES.values())])
def test_a_case_is_right_or_unknown(package, n, wanted):
    gaps = [gap.why for gap in package.output.unchecked if gap.owner == f"demo.case{n}"]
    if isinstance(wanted, str):
        assert wanted in gaps[0]
    else:
        assert not gaps
        context = package.new_context(allow_unregistered=True)
        with pytest.raises(VerifyException, match=rf"gives {wanted}\b"):
            package.parse(IR.replace("caseN", f"case{n}"), context).verify()
