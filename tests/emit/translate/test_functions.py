"""Each C++ function is an op's verifier, which reports what it has computed."""

import black
import pytest
from xdsl.utils.exceptions import VerifyException

from tests.support import parse

HELPERS = """
#define NUMBER_TYPES IntegerType, FloatType
#define SCALAR_TYPES IndexType, NUMBER_TYPES
using namespace mlir;
namespace {
enum class Side { Left, Right = 4 };
raw_ostream &operator<<(raw_ostream &os, Side side) { return os << "side"; }
struct Span {
  int64_t start = 1, end;
  int64_t size() const { return end - start; }
};
constexpr int kLimit = 7;
}
static void split(int whole, int &half, SmallVectorImpl<int> &rest) {
  half = whole / 2;
  rest.push_back(whole - half);
}
static int pick(int) { return 1; }
static int pick(StringRef, int extra = 5) { return extra; }
template <typename T> static T twice(T x) { return x + x; }
template <typename... Ts> static int sum(Ts... xs) { return (0 + ... + xs); }
template <typename T, typename = void> struct HasEnd : std::false_type {};
template <typename T>
struct HasEnd<T, std::void_t<decltype(std::declval<T>().end)>> : std::true_type {};
static FailureOr<int> halved(int x) {
  if (x % 2) return failure();
  return x / 2;
}
static int factorial(int n) { return n ? n * factorial(n - 1) : 1; }
static void fill(function_ref<void(SmallVector<int> &)> add, SmallVector<int> &all) {
  add(all);
}
static void addOne(SmallVector<int> &all) { all.push_back(1); }
static int verify(int n) { return n + 1; }
"""

# The statements, and what they leave in `r`. `n` is -7, and the operand a tensor<2x3xf32>.
CASES = {
    "division": ("int r = n / 2 * 10 + n % 2;", "-31"),
    "narrowing": ("uint8_t r = n;", "249"),
    "single_precision": (
        "float x = 16777216, y = x + 1.0f; y += 1; double z = x + 1.0;"
        "int r = (y - x) * 100 + (z - x) * 10 + (0.1f == 0.1);",
        "10",
    ),
    "single_semantics": (
        "auto r = APFloat(1.5f).bitcastToAPInt().getBitWidth();",
        "32",
    ),
    "unsigned_shift": ("uint32_t u = n; auto r = u >> 28;", "15"),
    "counting": (
        "int r = 0; for (int i = 0; i < 9; i += 2) { if (i == 4) continue; r += i; }",
        "16",
    ),
    "do_while": ("int r = 0; do { ++r; } while (r < n);", "1"),
    "zipped": (
        "int64_t r = 0; auto shape = getValue().getType().getShape();"
        "for (auto [i, a, b] : llvm::enumerate(shape, shape)) r += i + a * b;",
        "14",
    ),
    "fall_through": (
        "int r = 0; switch (n) { case -7: r += 1; case 0: r += 2; break; default: r = 9; }",
        "3",
    ),
    "capture": ("int r = 1; auto add = [&](int x) { r += x; }; add(2); add(3);", "6"),
    "outs": (
        "int half; SmallVector<int> rest; split(9, half, rest); int r = half * 10 + rest[0];",
        "45",
    ),
    "callback_references": (
        "SmallVector<int> a; fill([](SmallVector<int> &v) { v.push_back(2); }, a);"
        "fill(addOne, a); auto r = a.size();",
        "2",
    ),
    "callback_values": (
        "SmallVector<int> a; fill([](SmallVector<int> v) { v.push_back(2); }, a);"
        "auto r = a.size();",
        "0",
    ),
    "blank_view": (
        "ArrayRef<int64_t> dims; if (n) dims = getValue().getType().getShape();"
        "auto r = dims.size();",
        "2",
    ),
    "emptiness": (
        "SmallVector<int> a = {4}; bool some = !a.empty(), both = n && !a.empty();"
        "a.clear(); int r = some * 10 + both;",
        "11",
    ),
    "copies": (
        "SmallVector<int> a = {1}; auto b = a; auto &c = a; b.push_back(2); c[0] = 5;"
        "auto r = a.size() * 100 + a[0] * 10 + b[0];",
        "151",
    ),
    "views": (
        "SmallVector<int> a(3); MutableArrayRef<int> all(a); auto rest = all.drop_front();"
        "rest[1] = 8; int r = a[2];",
        "8",
    ),
    "structs": ("Span a; a.end = 4; Span b = a; b.end = 9; auto r = a.size();", "3"),
    "overloads": ('int r = pick(0) * 10 + pick("x");', "15"),
    "templates": ("int r = twice(n) + sum(1, 2, 3);", "-8"),
    "detection": ("int r = HasEnd<Span>::value * 10 + HasEnd<Side>::value;", "10"),
    "type_switch": (
        "int r = TypeSwitch<Type, int>(getValue().getType().getElementType())"
        ".Case<IntegerType>([](auto) { return 1; })"
        ".Case([](FloatType t) { return t.getWidth(); }).Default([](Type) { return 0; });",
        "32",
    ),
    "failure": (
        "int r = 0; if (auto h = halved(8); succeeded(h)) r = *h; if (failed(halved(n))) ++r;",
        "5",
    ),
    "constants": ("int r = kLimit + static_cast<int>(Side::Right);", "11"),
    "macro_list": (
        "auto t = getValue().getType();"
        "int r = isa<SCALAR_TYPES>(t.getElementType()) * 10 + isa<SCALAR_TYPES>(t);",
        "10",
    ),
    "own_walk": ("int r = 0; walk([&](Operation *op) { ++r; });", "1"),
    "recursion": ("int r = factorial(5);", "120"),
    "hidden_global": ("int r = ::verify(n);", "-6"),
    "text": (
        'std::string r; llvm::raw_string_ostream os(r); os << Side::Left << " " << n;',
        "side -7",
    ),
}
BROKEN = {
    "unheard": 'if (elsewhere(getN())) return emitOpError("first");'
    '\nif (getN() < 0) return emitOpError("negative");\nreturn success();',
    "jumping": "again: goto again;",
}


def cpp_name(case):
    return case.title().replace("_", "") + "Op"


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    bodies = {
        case: f'int n = getN(); {text}\nreturn emitOpError() << "gives " << r << ".";'
        for case, (text, _) in CASES.items()
    } | BROKEN
    folder = tmp_path_factory.mktemp("sources")
    verifiers = (
        f"LogicalResult demo::{cpp_name(case)}::verify() {{\n{body}\n}}\n"
        for case, body in bodies.items()
    )
    (folder / "Demo.cpp").write_text(HELPERS + "".join(verifiers))
    (folder / "Garbage.cpp").write_text("namespace demo { template <<< ((( }")
    ops = (
        f'def Demo_{cpp_name(case)} : Demo_Op<"{case}"> {{ let hasVerifier = 1;'
        " let arguments = (ins AnyRankedTensor:$value, SI32Attr:$n); }\n"
        for case in bodies
    )
    return build("".join(ops), cpp=(folder,))


def verify(package, case):
    source = f"""%0 = "test.op"() : () -> tensor<2x3xf32>
    "demo.{case}"(%0) <{{n = -7 : si32}}> : (tensor<2x3xf32>) -> ()"""
    parse(package, source).verify()


@pytest.mark.parametrize("case", CASES)
def test_a_function_computes_what_cpp_does(package, case):
    with pytest.raises(VerifyException, match=f"op gives {CASES[case][1]}\\."):
        verify(package, case)


def test_a_verifier_keeps_the_checks_that_have_a_translation(package):
    with pytest.raises(VerifyException, match="op negative"):
        verify(package, "unheard")


def test_what_stops_a_translation_is_reported_with_its_place(package):
    unknown = {each.owner: each for each in package.output.unchecked}
    assert set(unknown) == {f"demo.{case}" for case in BROKEN}
    assert "elsewhere" in unknown["demo.unheard"].obstacle
    assert all("Demo.cpp:" in each.place for each in unknown.values())


def test_an_empty_view_is_annotated_for_what_it_holds_later(package):
    assert "dims: Sequence[int] = ()" in package.output.files["demo/_cpp/demo.py"]


def test_the_output_is_laid_out_as_black_would(package):
    text = package.output.files["demo/_cpp/demo.py"]
    assert "def factorial(n: int) -> int:" in text
    assert black.format_str(text, mode=black.Mode()) == text
