"""A project's own matchers for `matchPattern`: each gives what C++ does, or is unknown."""

import pytest
from xdsl.utils.exceptions import VerifyException

from tests.support import parse

MATCHERS = """
using namespace mlir; using namespace demo;
struct Number {
  int64_t *found;
  Number(int64_t *found) : found(found) {}
  bool match(Operation *op) {
    auto number = dyn_cast<NumberOp>(op);
    if (!number) return false;
    *found = number.getValue();
    return true;
  }
};
inline Number m_Number(int64_t *found) { return Number(found); }
struct Numbers {
  SmallVectorImpl<int64_t> &all;
  bool match(Operation *op) {
    if (!isa<PairOp>(op)) return false;
    for (Value each : op->getOperands()) {
      int64_t one;
      if (!matchPattern(each, m_Number(&one))) return false;
      all.push_back(one);
    }
    return true;
  }
};
inline Numbers m_Numbers(SmallVectorImpl<int64_t> &all) { return Numbers{all}; }
struct Named {
  std::string &name;
  bool match(Operation *op) { name = op->getName().getStringRef().str(); return true; }
};
inline auto m_Named(std::string &name) { return Named{name}; }
struct Kind {
  bool isPair = true;
  bool match(Operation *op) { return isPair ? isa<PairOp>(op) : isa<NumberOp>(op); }
};
inline Kind m_Kind(bool isPair = false) { return Kind{isPair}; }
template <typename Yes, typename No> struct ButNot {
  No no; Yes yes;
  ButNot(Yes y, No n) : no(std::move(n)), yes(y) {}
  bool match(Operation *op) { return yes.match(op) && !no.match(op); }
};
template <typename Inner, typename T> struct At {
  T index; Inner inner;
  bool match(Operation *op) { return matchPattern(op->getOperand(index), inner); }
};
template <typename Inner, typename T> auto m_At(T index, Inner inner) {
  return At<Inner, T>{index, std::move(inner)};
}
template <typename Op> struct Is { bool match(Operation *op) { return isa<Op>(op); } };
template <typename Op> Is<Op> m_Is() { return Is<Op>(); }
namespace mine { inline Kind m_Zero() { return Kind{}; } }
struct Contrary {
  bool isPair;
  Contrary(bool is) : isPair(!is) {}
  bool match(Operation *op) { return isPair == isa<PairOp>(op); }
};
struct Obscure { bool match(Operation *op) {
  bool is = unheardOf(op); return is; } };
struct Arity {
  static constexpr unsigned most = 8;
  unsigned count = 1;
  bool match(Operation *op) { return op->getNumOperands() == count && count < most; }
};
struct Narrow {
  int64_t count;
  Narrow(uint8_t count) : count(count) {}
  bool match(Operation *op) { return op->getNumOperands() == count; }
};
"""

# `x` is the pair of the numbers 3 and 4. Each case sets `r`.
CASES = {
    "SmallVector<int64_t> v; r = matchPattern(x, m_Numbers(v)) ? v[0] * 10 + v[1] : 0;": 34,
    "int64_t n = 7; r = matchPattern(x, m_Number(&n)) + n;": 7,
    "int64_t n; if (matchPattern(x, m_At(1, m_Number(&n)))) r = n;": 4,
    "int64_t a, b; if (matchPattern(x, m_Op<PairOp>(m_Number(&a), m_Number(&b)))) r = a - b;": -1,
    "std::string s; if (matchPattern(x, m_Named(s))) r = s.size();": 9,
    "r = matchPattern(x, m_Kind(true)) * 10 + matchPattern(x, m_Kind());": 10,
    "r = matchPattern(x, ButNot(m_Op<PairOp>(), m_Kind(false)));": 1,
    "r = matchPattern(x, m_Is<PairOp>()) * 10 + matchPattern(x, m_Is<NumberOp>());": 10,
    "r = matchPattern(x, mine::m_Zero()) * 10 + matchPattern(x, m_Zero());": 10,
    "r = matchPattern(x, Arity{2});": 1,
    "r = matchPattern(x, Narrow(258));": "a constructor of Narrow",
    "r = matchPattern(x, m_Is<Nowhere>());": "no translation",
    "r = matchPattern(x, Contrary(true));": "a constructor of Contrary that does more",
    "r = matchPattern(x, Obscure());": "Demo.cpp:58: no translation: unheardOf",
}

OPS = """
def Demo_NumberOp : Demo_Op<"number"> {
  let arguments = (ins I64Attr:$value);
  let results = (outs I32);
}
def Demo_PairOp : Demo_Op<"pair">, Arguments<(ins I32, I32)>, Results<(outs I32)>;
class Case<string name> : Demo_Op<name>, Arguments<(ins I32:$x)> { let hasVerifier = 1; }
"""
VERIFIER = """LogicalResult Case{n}Op::verify() {{
  Value x = getX(); int64_t r = 0; {case} return emitOpError("gives ") << r; }}
"""
IR = """%a = "demo.number"() <{{value = 3}}> : () -> i32
%b = "demo.number"() <{{value = 4}}> : () -> i32
%x = "demo.pair"(%a, %b) : (i32, i32) -> i32
"demo.case{n}"(%x) : (i32) -> ()"""


@pytest.fixture(scope="module")
def package(build_with_cpp):
    ops = (f'def Demo_Case{n}Op : Case<"case{n}">;' for n in range(len(CASES)))
    verifiers = (VERIFIER.format(n=n, case=case) for n, case in enumerate(CASES))
    return build_with_cpp(OPS + "\n".join(ops), MATCHERS + "".join(verifiers))


@pytest.mark.parametrize(("n", "wanted"), [*enumerate(CASES.values())])
def test_a_case_is_right_or_unknown(package, n, wanted):
    gaps = [gap.why for gap in package.output.unchecked if gap.owner == f"demo.case{n}"]
    if isinstance(wanted, str):
        assert wanted in gaps[0]
    else:
        assert not gaps
        with pytest.raises(VerifyException, match=rf"gives {wanted}\b"):
            parse(package, IR.format(n=n)).verify()
