"""The C++ that verifiers are written in: classes, templates, walks and diagnostics."""

import pytest
from xdsl.dialects.builtin import i32
from xdsl.utils.exceptions import ParseError, VerifyException

from tests.support import parse, values

HELPERS = """
using namespace mlir;
namespace {
struct Size {
  Size(int64_t n) : n(n) {}
  operator int64_t() const { return n; }
  explicit operator bool() const { return n > 0; }
  int64_t n;
};
struct Box {
  Box(int side) : width(side), height(width + 1), area(product()) {}
  int product() const { return width * height; }
  int width, height, area;
  int kind() const { return 1; }
  template <typename T> T kind() const { return kind() + 1; }
};
struct Port { int width; bool isInput; };
struct Numbered : Port { int number = 7; int spare = 1; };
struct Twin { int get() const; template <typename T> T get() const { return get() + 1; } };
int Twin::get() const { return 5; }
enum class Form { Dense, Sparse };
struct Level {
  Form form;
  template <Form wanted> bool isa() const { return form == wanted; }
};
struct Disk : SideEffects::Resource::Base<Disk> {};
struct Downward { bool operator()(int a, int b) const { return a > b; } };
template <typename Sub> struct Visitor {
  int visit() { return static_cast<Sub *>(this)->answer(); }
};
struct Answer : Visitor<Answer> { int answer() { return 42; } };
template <typename T> T peeled(Type type) { return dyn_cast<T>(getElementTypeOrSelf(type)); }
template <typename T, typename R>
struct Peeling : llvm::detail::TypeSwitchBase<Peeling<T, R>, T> {
  template <typename C, typename F> Peeling &Case(F &&f) {
    if (auto found = peeled<C>(this->value)) result = f(found);
    return *this;
  }
};
}
namespace spaces {
enum Space {
  /// The first.
  kGlobal = 1,
};
}
static int called(std::optional<function_ref<int()>> f = {}) { return f ? (*f)() : 1; }
namespace { auto sparse = Form::Sparse; }
template <typename... Ts> using type_list = std::tuple<Ts...> *;
template <typename... Shapes, typename... Items>
static bool holdsItems(Type t, type_list<Shapes...>, type_list<Items...>) {
  return isa<Shapes...>(t) && isa<Items...>(getElementTypeOrSelf(t));
}
template <typename... Items> static bool isLike(Type t) {
  return holdsItems(t, type_list<VectorType, TensorType>(), type_list<Items...>());
}
template <typename T, std::enable_if_t<llvm::is_one_of<T, int, bool>::value, bool> = true>
static int sorted(T) { return 1; }
template <typename T, typename std::enable_if<std::is_same<T, StringRef>::value>::type * = nullptr>
static int sorted(T) { return 2; }
template <typename T>
static std::enable_if_t<std::is_base_of_v<Type, T>, int> sorted(T) { return 3; }
struct Saturated {
  static Saturated wrap(int64_t v) { return v < 0 ? Saturated{true, 0} : Saturated{false, v}; }
  FailureOr<Saturated> desaturate(Saturated other) {
    if (saturated && !other.saturated) return other;
    if (!saturated && !other.saturated && v != other.v) return failure();
    return *this;
  }
  Saturated operator*(Saturated other) { return {saturated, v * other.v}; }
  bool saturated = true;
  int64_t v = 0;
};
static void grow(SmallVectorImpl<int> &v) { v.push_back(0); }
struct Hole {};
using Piece = std::variant<StringRef, Hole>;
static Size doubled(Size size) { return size.n * 2; }
template <typename It> static int span(It begin, It end) { return end - begin; }
template <typename T, bool isInt = std::is_same<T, int>::value>
static int score(T) { return isInt ? 3 : 4; }
template <template <typename> class Compare> static bool holds(int a, int b) {
  return Compare<int>()(a, b);
}
template <typename... Ts> static bool both(Type a, Type b) {
  return ( ... || (isa<Ts>(a) && isa<Ts>(b)) ) && ((isa<Ts>(a) && isa<Ts>(b)) || ... || false);
}
"""

# The statements, and what they leave in `r`. `t` is tensor<2x3xf32>.
CASES = {
    "braced_auto": ("auto n{t.getRank()}; int r = n;", "2"),
    "conversions": ("int64_t r = doubled(4); if (!Size(-1)) ++r;", "9"),
    "initializers": ("int r = Box(3).area;", "12"),
    "aggregate_with_base": (
        "Numbered a{{8, true}, 2}, b{a, 3, 4}, c{9, false};"
        "int r = a.number * 1000 + b.width * 100 + c.width * 10 + c.number;",
        "2897",
    ),
    "template_namesake": ("int r = Twin().get<int>() * 10 + Twin().get();", "65"),
    "inner_using": ("\n  using namespace spaces;\nint r = kGlobal;", "1"),
    "recursive_lambda": (
        "int r = 0; std::function<int(int, int &)> sum = [&](int n, int &calls) {"
        "++calls; return n ? n + sum(n - 1, calls) : 0; }; int s = sum(4, r); r += s;",
        "15",
    ),
    "parallel": (
        "int r = 0; if (failed(failableParallelForEach(getContext(), t.getShape(),"
        "[&](int64_t n) { r += n; return success(); }))) return failure();",
        "5",
    ),
    "optional_callback": ("int r = called([] { return 4; }) * 10 + called();", "41"),
    "own_isa": (
        "Level l{Form::Sparse}; int r = l.isa<Form::Sparse>() * 10 + l.isa<Form::Dense>();",
        "10",
    ),
    "optionals": (
        "std::optional<int> none, a = -3, b = 4;"
        "int r = (none < a) * 100 + (a < b) * 10 + (b <= none);",
        "110",
    ),
    "next_iterator": ("auto s = t.getShape(); int r = *++s.begin();", "3"),
    "owning_map": (
        "DenseMap<int, std::unique_ptr<Box>> boxes; auto it = boxes.try_emplace(1, nullptr);"
        "if (!it.first->second) it.first->second = std::make_unique<Box>(2);"
        "int r = boxes.find(1)->second->area;",
        "6",
    ),
    "owned_diagnostic": (
        "int r = 0; DenseMap<int, std::unique_ptr<InFlightDiagnostic>> all; all[0];"
        "auto &d = all[1];"
        'if (!d) d = std::make_unique<InFlightDiagnostic>(emitOpError() << "gives in.");'
        "for (auto &each : all.values()) each.reset();",
        "in",
    ),
    "effects": (
        "SmallVector<MemoryEffects::EffectInstance> all;"
        "all.emplace_back(MemoryEffects::Write::get(), Disk::get());"
        "int r = isa<MemoryEffects::Write>(all[0].getEffect()) * 100"
        "+ (all[0].getResource() == SideEffects::DefaultResource::get()) * 10"
        "+ isMemoryEffectFree(*this);",
        "100",
    ),
    "whole_op": ("Operation &r = *getValue().getDefiningOp();", '%0 = "test.op".*'),
    "class_name": (
        "auto r = IntegerType::get(getContext(), 8).getAbstractType().getName().str();"
        "if (t.getElementType().getAbstractType().getName() == Float32Type::name) r += '!';",
        "builtin.integer!",
    ),
    "dialect_of_name": (
        'NamedAttribute a(StringAttr::get(getContext(), "demo.x"), {});'
        'NamedAttribute b(StringAttr::get(getContext(), "x"), {});'
        "int r = isa<DemoDialect>(*a.getNameDialect()) * 10 + (b.getNameDialect() == nullptr);",
        "11",
    ),
    "named_value": ("int r = Level{sparse}.isa<Form::Sparse>();", "1"),
    "deduced_packs": (
        "int r = isLike<IndexType, FloatType>(t) * 10 + isLike<IntegerType>(t);",
        "10",
    ),
    "variant": (
        'SmallVector<Piece> all; all.push_back(StringRef("a")); all.push_back(Hole{});'
        "all.push_back(Hole{});"
        "int r = llvm::count_if(all, [](Piece &p) { return std::holds_alternative<Hole>(p); });",
        "2",
    ),
    "bound_by_reference": (
        "DenseMap<int, std::pair<int, int>> all; auto it = all.insert({1, {2, 3}}).first;"
        "auto &[a, b] = it->second; b = a + 5; int r = all[1].second;",
        "7",
    ),
    "diagnostic_argument": (
        "int r = 0; if (t) {"
        'interleaveComma(t.getShape(), emitOpError("gives up.").attachNote());'
        "return failure(); }",
        "up",
    ),
    "enable_if": (
        'int r = sorted(t) * 100 + sorted(StringRef("a")) * 10 + sorted(4);',
        "321",
    ),
    "contained_number": (
        "SmallVector<APInt> a = {APInt(8, 3)};"
        "int r = llvm::is_contained(a, 3) * 10 + llvm::is_contained(a, 0);",
        "10",
    ),
    "itself_as_a_result": (
        "Saturated s; s = *s.desaturate(Saturated::wrap(4)); int r = s.v;",
        "4",
    ),
    "isa_through_iterator": (
        "SmallVector<Level> a = {{Form::Dense}, {Form::Sparse}}; auto it = a.begin();"
        "int r = (it + 1)->isa<Form::Sparse>();",
        "1",
    ),
    "sets_and_pairs": (
        "DenseSet<int> a = {1, 2, 3}, b = {2}; llvm::set_subtract(a, b); int r = a.size();"
        "for (auto [x, y] : llvm::zip_longest(a, b)) r = r * 10 + *x + y.value_or(0);",
        "233",
    ),
    "module_as_range": (
        "auto m = (*this)->getParentOfType<ModuleOp>(); int r = 0; for (auto &op : m) ++r;",
        "2",
    ),
    "element_by_indices": (
        "auto d = DenseIntElementsAttr::get(t.clone(IntegerType::get(getContext(), 32)),"
        "ArrayRef<int32_t>{0, 1, 2, 3, 4, 5}); int r = d.getValues<int32_t>()[{1, 1}];",
        "4",
    ),
    "ordered_containers": (
        "std::set<int> s{3, 1}; std::map<int, int> m; m[5] = 0; m[4] = 0; int r = *s.begin();"
        "for (auto &[k, v] : m) r = r * 10 + k;",
        "145",
    ),
    "captured_copies": (
        "int n = 1, m = 1; auto f = [n] { return n; }; auto g = [=, &m]() mutable { return ++n + m; };"
        "n = 5; m = 2; g(); int r = f() * 100 + g() * 10 + n;",
        "155",
    ),
    "lambda_given_itself": (
        "auto sum = [](auto &&self, int n) -> int { return n ? n + self(self, n - 1) : 0; };"
        "int r = sum(sum, 3);",
        "6",
    ),
    "reference_to_item": (
        "SmallVector<int> v = {1, 2}; int i = 0; int &b = v[i]; i = 1; b = 7; int r = v[0];",
        "7",
    ),
    "overflow": (
        "int r = llvm::checkedMul<int32_t>(1 << 16, 1 << 15).value_or(1) + computeStrides(t.getShape())[0];",
        "4",
    ),
    "copies_of_parts": (
        "std::pair<int, SmallVector<int>> p = {1, {2}}; auto q = p; q.second.push_back(1);"
        "DenseMap<int, SmallVector<int>> m; m[0] = {1}; auto x = m.lookup(0); x.clear();"
        "SmallVector<SmallVector<int>> g = {{1}}; for (auto row : g) grow(row);"
        "int r = p.second.size() * 100 + m[0].size() * 10 + g[0].size();",
        "111",
    ),
    "diagnostic_in_a_loop": (
        'int r = 0; for (int n : t.getShape()) { auto d = emitOpError("gives ") << n << ".";'
        "continue; }",
        "2",
    ),
    "queue_and_stack": (
        "std::queue<int> q; std::stack<int> s; for (int n : {1, 2, 3}) { q.push(n); s.push(n); }"
        "q.pop(); s.pop(); s.pop(); int r = q.front() * 10 + s.top();",
        "21",
    ),
    "bound_dimensions": (
        "AffineExpr a, b; bindDims(getContext(), a, b);"
        "auto r = AffineMap::get(2, 0, {b, a}, getContext()).getDimPosition(0);",
        "1",
    ),
    "element_types": (
        "int r = TensorType::isValidElementType(t) * 100 + isa<BuiltinDialect>(t.getDialect()) * 10"
        "+ MemRefType::isValidElementType(t.getElementType());",
        "11",
    ),
    "ancestors": (
        "Region *around = (*this)->getParentRegion();"
        "int r = (around->findAncestorOpInRegion(**this) == getOperation()) * 100"
        "+ areValuesDefinedAbove((*this)->getOperands(), *around) * 10"
        "+ isa<LoopLikeOpInterface>(getOperation());",
        "100",
    ),
    "vectors_as_keys": (
        "std::set<SmallVector<int64_t>> s; llvm::SmallDenseMap<ArrayRef<int64_t>, int> m;"
        "SmallVector<int64_t> v = {2, 3}; s.insert(v); m[v] = 4; m[t.getShape()]++;"
        "int r = s.insert({2, 3}).second * 100 + m.lookup(v) * 10; for (auto &k : s) r += k[1];",
        "53",
    ),
    "function_object": (
        "SmallVector<int> a = {1, 3, 2}; llvm::sort(a, Downward()); int r = a[0];",
        "3",
    ),
    "derived_class": ("Answer a; int r = a.visit();", "42"),
    "own_switch": (
        "int r = Peeling<Type, int>(t).Case<FloatType>([](auto f) { return f.getWidth(); })"
        ".Default(0);",
        "32",
    ),
    "iterator_pair": ("auto s = t.getShape(); int r = span(s.begin(), s.end());", "2"),
    "constant_default": ("int r = score(1) * 10 + score(t);", "34"),
    "comparator": (
        "int r = holds<std::greater>(2, 1) * 10 + holds<std::less>(2, 1);",
        "10",
    ),
    "type_fold": (
        "int r = both<IntegerType, TensorType>(t, t) * 10 + both<IntegerType>(t, t);",
        "10",
    ),
    "bounds": (
        "SmallVector<int> a = {1, 3, 3, 8}; const int *at = llvm::upper_bound(a, 3);"
        "int r = *at * 10 + (llvm::lower_bound(a, 3) - a.begin());",
        "81",
    ),
    "sizes": ("auto r = sizeof(size_t) + std::numeric_limits<uint8_t>().max();", "263"),
    "type_walk": (
        "int r = 0; TupleType::get(getContext(), {t, t}).walk([&](Type) { ++r; });",
        "3",
    ),
    "affine_walk": (
        "int r = 0; (getAffineDimExpr(0, getContext()) * 4).walk([&](AffineExpr e) {"
        "r += e.getKind() == AffineExprKind::DimId ? 10 : 1; });",
        "12",
    ),
    "layout": (
        "DataLayout layout = DataLayout::closest(*this);"
        "uint64_t r = layout.getTypeSizeInBits(VectorType::get({3}, t.getElementType()));",
        "128",
    ),
    "parent": (
        "auto r = (*this)->getParentWithTrait<OpTrait::SymbolTable>()->getName();",
        "builtin.module",
    ),
    "rank_reduction": (
        "int r = static_cast<int>(isRankReducedType(t.clone({2, 1, 3}), t)) * 10"
        "+ static_cast<int>(isRankReducedType(t.clone({2, 2, 3}), t));",
        "2",
    ),
    "late_words": (
        'auto start = [&] { auto d = emitOpError("gives "); d.attachNote() << "aside";'
        'return d; }; int r = 0; if (t) return start() << "it.";',
        "it",
    ),
    "unreturned": (
        'int r = 0; auto complain = [&] { auto d = emitOpError("gives "); d << "up."; };'
        "complain();",
        "up",
    ),
}


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    source = tmp_path_factory.mktemp("sources") / "Demo.cpp"
    verifiers = (
        f"LogicalResult demo::Op{index}::verify() {{ auto t = getValue().getType();"
        f'{text}\nreturn emitOpError() << "gives " << r << "."; }}\n'
        for index, (text, _) in enumerate(CASES.values())
    )
    source.write_text(HELPERS + "".join(verifiers))
    ops = (
        f'def Demo_Op{index} : Demo_Op<"{case}"> {{ let hasVerifier = 1;'
        " let arguments = (ins AnyRankedTensor:$value); }\n"
        for index, case in enumerate(CASES)
    )
    return build("".join(ops), cpp=(source,))


@pytest.mark.parametrize("case", CASES)
def test_a_verifier_computes_what_cpp_does(package, case):
    assert [g.why for g in package.output.unchecked if g.owner == f"demo.{case}"] == []
    source = f"""%0 = "test.op"() : () -> tensor<2x3xf32>
    "demo.{case}"(%0) : (tensor<2x3xf32>) -> ()"""
    with pytest.raises(VerifyException, match=f"op gives {CASES[case][1]}\\."):
        parse(package, source).verify()


def test_an_op_that_refines_its_result_types_is_held_to_that(build):
    package = build("""
include "mlir/Interfaces/InferTypeOpInterface.td"
def Demo_WideOp : Demo_Op<"wide", [InferTypeOpInterface]> {
  let results = (outs AnyInteger:$result);
  let extraClassDeclaration = [{
    static LogicalResult inferReturnTypes(MLIRContext *context, std::optional<Location>,
        ValueRange, DictionaryAttr, OpaqueProperties, RegionRange,
        SmallVectorImpl<Type> &types) {
      types.push_back(IntegerType::get(context, 8));
      return success();
    }
    static LogicalResult refineReturnTypes(MLIRContext *, std::optional<Location> where,
        ValueRange, DictionaryAttr, OpaqueProperties, RegionRange,
        SmallVectorImpl<Type> &types) {
      if (types[0].getIntOrFloatBitWidth() < 8) return emitOptionalError(where, "narrow");
      return success();
    }
  }];
}""")
    assert str(package.demo.WideOp().result.type) == "i8"
    package.parse('"demo.wide"() : () -> i16')
    with pytest.raises(VerifyException, match="narrow"):
        package.parse('"demo.wide"() : () -> i4')


def test_an_interface_runs_its_own_body_ahead_of_an_ops_namesake(build):
    package = build("""
def Demo_Sized : OpInterface<"Sized"> {
  let cppNamespace = "::demo";
  let methods = [InterfaceMethod<"", "int", "getSize", (ins), [{ return 7; }]>];
}
def Demo_BoxOp : Demo_Op<"box", [Demo_Sized]> {
  let arguments = (ins I32Attr:$size);
  let hasVerifier = 1;
  let extraClassDefinition = [{
    LogicalResult $cppClass::verify() {
      return emitError() << cast<Sized>(getOperation()).getSize() << " " << getSize();
    }
  }];
}""")
    with pytest.raises(VerifyException, match="7 2"):
        parse(package, '"demo.box"() <{size = 2 : i32}> : () -> ()').verify()


@pytest.mark.parametrize(
    ("signature", "message"),
    [
        ("function_type = () -> (i1, i1)", "has two results"),
        (
            "function_type = (i1) -> (), arg_attrs = [{a}]",
            "only have dialect attributes",
        ),
        ("function_type = () -> ()", "has a body"),
    ],
)
def test_a_function_checks_its_type_and_body_in_its_own_way(
    function, signature, message
):
    source = f"""
    "demo.func"() <{{sym_name = "f", {signature}}}> ({{"test.termop"() : () -> ()}}) : () -> ()
    """
    with pytest.raises(VerifyException, match=message):
        parse(function, source).verify()


@pytest.fixture(scope="module")
def function(build):
    return build("""
include "mlir/Interfaces/FunctionInterfaces.td"
def Demo_FuncOp : Demo_Op<"func", [FunctionOpInterface]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs);
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{
    LogicalResult verifyType() {
      if (getFunctionType().getNumResults() > 1) return emitOpError("has two results");
      return success();
    }
    LogicalResult verifyBody() { return emitOpError("has a body"); }
  }];
}""")


def test_ods_getters_are_named_as_mlir_names_them_and_hide_defaults(build):
    package = build("""
def Demo_Fed : OpInterface<"Fed"> {
  let cppNamespace = "::demo";
  let methods = [InterfaceMethod<"", "::llvm::MutableArrayRef<::mlir::OpOperand>",
                                 "getInitsMutable", (ins), "", [{ return {}; }]>];
}
def Demo_LoopOp : Demo_Op<"loop", [Demo_Fed]> {
  let arguments = (ins Variadic<AnyType>:$inits, I32Attr:$trip_count_0);
  let extraClassDeclaration = [{ int count() { return getTripCount_0(); } }];
}""")
    op = package.demo.LoopOp(values(i32, i32), 3)
    assert (len(op.get_inits_mutable()), op.count()) == (2, 3)


def test_the_uses_of_symbols_are_checked_ahead_of_their_table(build):
    package = build("""
include "mlir/IR/SymbolInterfaces.td"
def Demo_TableOp : Demo_Op<"table", [SymbolTable, NoTerminator]> {
  let regions = (region AnyRegion:$body);
  let hasRegionVerifier = 1;
  let extraClassDefinition = [{
    LogicalResult $cppClass::verifyRegions() { return emitOpError("is the table"); }
  }];
}
def Demo_UserOp : Demo_Op<"user", [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let extraClassDefinition = [{
    LogicalResult $cppClass::verifySymbolUses(SymbolTableCollection &) {
      return emitOpError("is the user");
    }
  }];
}""")
    source = '"demo.table"() ({ "demo.user"() : () -> () }) : () -> ()'
    with pytest.raises(VerifyException, match="is the user"):
        parse(package, source).verify()


def test_a_verifier_reads_argument_attributes_and_the_uses_of_symbols(build):
    package = build("""
def Demo_LookOp : Demo_Op<"look"> {
  let hasVerifier = 1;
  let extraClassDefinition = [{
    LogicalResult $cppClass::verify() {
      Operation *f = (*this)->getParentOp();
      auto error = emitError() << function_interface_impl::getArgAttrDict(f, 1);
      for (auto use : *SymbolTable::getSymbolUses(&f->getRegion(0)))
        error << " " << use.getUser()->getName() << use.getSymbolRef();
      return error;
    }
  }];
}""")
    source = """func.func @f(%a: i1, %b: i1 {x.y}) {
      "demo.look"() {to = [@a, @b::@c]} : () -> ()
      "test.op"() {to = @f} : () -> ()
      return
    }"""
    with pytest.raises(
        VerifyException, match="{x.y} demo.look@a demo.look@b::@c test.op@f"
    ):
        parse(package, source).verify()


def test_a_virtual_method_that_is_overridden_is_unknown(build, tmp_path):
    (tmp_path / "Demo.cpp").write_text("""
using namespace mlir;
struct Rule { virtual bool holds() const { return false; } };
struct Lenient : Rule { bool holds() const override { return true; } };
static bool ask(const Rule &rule) { return rule.holds(); }
LogicalResult demo::RuledOp::verify() { return success(ask(Lenient())); }
""")
    ods = 'def Demo_RuledOp : Demo_Op<"ruled"> { let hasVerifier = 1; }'
    package = build(ods, cpp=(tmp_path,))
    parse(package, '"demo.ruled"() : () -> ()').verify()
    assert [gap.obstacle for gap in package.output.unchecked] == [
        "the virtual method Rule::holds"
    ]


def test_an_encoding_checks_the_tensor_types_that_have_it(build):
    package = build("""
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/TensorEncoding.td"
def Demo_Rows : AttrDef<Demo_Dialect, "Rows", [DeclareAttrInterfaceMethods<VerifiableTensorEncoding>]> {
  let mnemonic = "rows";
  let extraClassDefinition = [{
    LogicalResult $cppClass::verifyEncoding(ArrayRef<int64_t> shape, Type,
        function_ref<InFlightDiagnostic()> emitError) const {
      if (shape.size() != 2) return emitError() << "no rows in rank " << shape.size();
      return success();
    }
  }];
}""")
    parse(package, '"test.op"() : () -> tensor<?x2xf32, #demo.rows>')
    with pytest.raises(ParseError, match="no rows in rank 1"):
        parse(package, '"test.op"() : () -> tensor<2xf32, #demo.rows>')
