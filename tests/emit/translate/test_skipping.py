"""A verifier goes on past a statement with no translation, and forgets what that may change."""

import pytest
from xdsl.utils.exceptions import VerifyException

HELPERS = """
using namespace mlir;
struct S { int k = 0; void go() { k = mystery(); } };
bool declared(int value, int &out);
"""

# Whether each reaches `REFUSE` depends on what is unknown. `getN()` is 1.
UNDECIDED = [
    "int k = 0; if (mystery(k)) return failure(); if (k == 0) REFUSE;",
    "int k = getN(); mystery(k); if (k == 1) REFUSE;",
    "S s; s.go(); if (s.k == 0) REFUSE;",
    "SmallVector<int> v; v.unheardOf(1); if (v.empty()) REFUSE;",
    "SmallVector<int> v(1); mystery(v.begin(), v.end()); if (v[0] == 0) REFUSE;",
    "SmallVector<int> v(1); mystery(v.data()); if (v[0] == 0) REFUSE;",
    "SmallVector<int> v(1); auto &w = v; w.push_back(mystery()); if (v.size() == 1) REFUSE;",
    "int k = 0; int &j = k; j = mystery(); if (k == 0) REFUSE;",
    "int k = 0; int *p = &k; mystery(p); if (k == 0) REFUSE;",
    "int k = 0; auto f = [&] { k = 1; }; auto g = [&] { f(); }; if (mystery()) g(); if (k == 0) REFUSE;",
    "int k = 0; auto f = [&] { return k; }; k = mystery(); if (f() == 0) REFUSE;",
    "BAIL_OUT(getN()); REFUSE;",
    "RETURN_IF_OK(getN()); REFUSE;",
    "std::string s; llvm::raw_string_ostream os(s); os << mystery(); if (s.empty()) REFUSE;",
    "SmallVector<S> v(1); v.back().k = mystery(); if (v[0].k == 0) REFUSE;",
    "APInt a(8, 0); a.unheardOf(); if (a.isZero()) REFUSE;",
    "bool b = getN() == 2; mystery() >> b; if (!b) REFUSE;",
    "int k = getN(); if (mystery(k)) return failure(); if (k == 1) REFUSE;",
    "int k = getN(); if (declared(1, k)) return failure(); if (k == 1) REFUSE;",
    "Attribute a = getNAttr(); if (mystery(a)) return failure(); if (a) REFUSE;",
    "APInt a(8, getN()); if (a.unheardOf()) return failure(); if (a == 1) REFUSE;",
    "SmallVector<int> v(1); for (int &x : v) x = mystery(); if (v[0] == 0) REFUSE;",
    "SmallVector<int> v(1); int &x = v[mystery()]; x = 1; if (v[0] == 0) REFUSE;",
    "S s; S *p = &s; p->k = mystery(); if (s.k == 0) REFUSE;",
    "DenseMap<int, int> m; if (m[mystery()]) return failure(); if (m.empty()) REFUSE;",
    "int k = 0; if (new (mystery(k)) int[2]) return failure(); if (k == 0) REFUSE;",
]
# Each reaches it or fails before.
DECIDED = [
    "const int k = getN(); if (mystery(k)) return failure(); if (k == 1) REFUSE;",
    "int k = getN(), j = 0; if (declared(k, j)) return failure(); if (k == 1) REFUSE;",
    "int k = getN(); if (llvm::is_contained(mystery(), k)) return failure(); if (k == 1) REFUSE;",
    "SmallVector<int> v(1); for (int x : v) mystery(x); if (v[0] == 0) REFUSE;",
    "int j = 0, k = 0; mystery(j); if (k == 0) REFUSE;",
    "S s; if (mystery(s.k + 1)) return failure(); if (s.k == 0) REFUSE;",
    "RETURN_IF_ERROR(mystery()); REFUSE;",
]
CASES = UNDECIDED + DECIDED


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    functions = "".join(
        f"LogicalResult demo::Case{index}Op::verify() {{ {text} return success(); }}\n"
        for index, text in enumerate(CASES)
    ).replace("REFUSE", 'return emitOpError("is refused")')
    (folder / "Demo.cpp").write_text(HELPERS + functions)
    ops = (
        f'def Case{index}Op : Demo_Op<"case{index}"> {{'
        " let hasVerifier = 1; let arguments = (ins SI32Attr:$n); }\n"
        for index in range(len(CASES))
    )
    return build("".join(ops), cpp=(folder,))


def parse(package, case):
    package.parse(f'"demo.case{CASES.index(case)}"() <{{n = 1 : si32}}> : () -> ()')


@pytest.mark.parametrize("case", UNDECIDED)
def test_what_may_have_changed_refuses_nothing(package, case):
    parse(package, case)
    owner = f"demo.case{CASES.index(case)}"
    assert any(gap.owner == owner for gap in package.output.unchecked)


@pytest.mark.parametrize("case", DECIDED)
def test_the_rest_is_still_checked(package, case):
    with pytest.raises(VerifyException, match="is refused"):
        parse(package, case)


def test_a_borrowed_check_of_shapes_is_not_skipped(build, tmp_path):
    (tmp_path / "Demo.cpp").write_text(
        "mlir::LogicalResult demo::MapOp::verify() {"
        " return OpTrait::impl::verifySameOperandsAndResultShape(getOperation()); }"
    )
    package = build(
        'def MapOp : Demo_Op<"map"> { let hasVerifier = 1;'
        " let arguments = (ins AnyTensor:$a); let results = (outs AnyTensor); }",
        cpp=(tmp_path,),
    )
    text = (
        '%0 = "test.op"() : () -> tensor<2xi8>\n'
        '%1 = "demo.map"(%0) : (tensor<2xi8>) -> tensor<{}xf32>'
    )
    package.parse(text.format("?"))
    with pytest.raises(VerifyException, match="requires the same shape"):
        package.parse(text.format(3))
