"""C++ text as trees, above all where the grammar could go either way."""

import pytest

from tdgen.cpp import nodes as cpp
from tdgen.cpp.parser import (
    parse_body,
    parse_class,
    parse_expression,
    parse_parameters,
    parse_type,
)

A, B, C = map(cpp.Name, "abc")
T = cpp.Type("T")


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("::mlir::Type", "mlir::Type"),
        ("unsigned  int", "unsigned"),
        ("long long unsigned int", "unsigned long"),
        ("::mlir::Region * const", "mlir::Region *"),
        ("A const&", "const A &"),
        ("::a::V<std::pair< int,::b::T >,4>", "a::V<std::pair<int, b::T>, 4>"),
        ("typename Base<T>::Impl", "Base<T>::Impl"),
        ("no type!", "no type!"),
    ],
)
def test_types_have_one_spelling(text, spelled):
    assert str(parse_type(text)) == spelled


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("$0.isa<T>()", cpp.Cast("isa", (T,), cpp.Placeholder("$0"))),
        ("::llvm::isa<::T>((a))", cpp.Cast("isa", (T,), A)),
        ("(T)a", cpp.Cast("static_cast", (T,), A)),
        ("a->template f<T>(b)", cpp.Method(A, "f", (B,), (T,))),
        ("a.f<true>(b, c)", cpp.Method(A, "f", (B, C), (cpp.Literal(True),))),
        ("(a && b) && c", cpp.Logic("&&", (A, B, C))),
        (
            "a < b && c > (a)",
            cpp.Logic("&&", (cpp.Binary("<", A, B), cpp.Binary(">", C, A))),
        ),
        ("(a) - 1", cpp.Binary("-", A, cpp.Literal(1))),
        ("0x1'0ULL", cpp.Literal(16)),
        ("-010", cpp.Literal(-8)),
        ("1e3f", cpp.Literal(1000.0)),
        (r'"a\n" /* b */ "\x41//" R"(\)"', cpp.Literal("a\nA//\\")),
        (r'"\xc3" "\251\xff\U0001F600"', cpp.Literal("é\udcff😀")),
        ("std::nullopt // none", cpp.Literal(None)),
        ("limits<T>::max()", cpp.Call(cpp.Name("limits::max", (), (T,)), ())),
        ("a +", cpp.Unknown("a +")),
        ("a; } int g() { return b", cpp.Unknown("a; } int g() { return b")),
    ],
)
def test_expressions(text, tree):
    assert parse_expression(text) == tree


@pytest.mark.parametrize("text", [r'"\x100"', r'"\ud800"', r"'\xff'", "'ab'"])
def test_a_literal_with_no_certain_value_is_unknown(text):
    assert isinstance(parse_expression(text), cpp.Unknown)


def test_a_long_chain_is_flat_and_a_deep_tree_is_unknown():
    assert len(parse_expression(" || ".join("a" * 2000)).operands) == 2000
    assert parse_expression("!" * 200 + "a").construct == "nesting deeper than 100"


def test_a_variable_with_arguments_is_no_function():
    assert parse_body("T x(a, b * c), *y, z{a};") == (
        cpp.Variable("x", T, cpp.Call(cpp.Name("T"), (A, cpp.Binary("*", B, C)))),
        cpp.Variable("y", cpp.Type("T", pointers=1)),
        cpp.Variable("z", T, cpp.Braces(T, (A,))),
    )


def test_control_flow():
    text = """if (T a = b) return; else { c; }
    for (auto [a, b] : c) continue;
    for (;; a++, b) {}
    switch (a) { case b: default: break; case c: LLVM_FALLTHROUGH; }"""
    branch, each, loop, switch = parse_body(text, 10)
    setup = (cpp.Variable("a", T, B),)
    assert branch == cpp.If(A, (cpp.Return(None),), (cpp.Evaluate(C),), setup)
    assert (each.target.names, each.body) == (("a", "b"), (cpp.Continue(),))
    assert loop.steps == (cpp.Increment("++", A, is_prefix=False), B)
    assert switch.cases == (
        cpp.Case((B,), True, (cpp.Break(),)),
        cpp.Case((C,), False, ()),
    )
    assert [each.line, switch.line] == [11, 13]


def test_an_unknown_statement_spoils_no_other():
    first, unknown, last = parse_body("a;\ngoto x;\nLLVM_DEBUG({ b; });\nc;")
    assert (first, last) == (cpp.Evaluate(A), cpp.Evaluate(C))
    assert (unknown.construct, unknown.line) == ("goto statement", 2)


def test_a_debugging_macro_may_have_a_space_before_its_arguments():
    assert parse_body("LLVM_DEBUG (dbgs () << b);\na;") == (cpp.Evaluate(A),)


@pytest.mark.parametrize("default", [" = {}", "={}", " =\n  { }"])
def test_parameters(default):
    assert parse_parameters(f"T a{default}, ref<T(T)>") == (
        cpp.Parameter("a", T, cpp.Braces(None, ())),
        cpp.Parameter("", cpp.Type("ref", (cpp.Type(cpp.FUNCTION_TYPE, (T, T)),))),
    )
    assert parse_parameters("T a,, (") is None


def test_a_class_hides_its_methods_until_they_are_public():
    (cls,) = parse_class("class C { int f(); public: int g(); };").members
    assert [method.is_public for method in cls.members] == [False, True]


def test_members():
    text = """public: S(T a) : m(a) {} T m = b, n;
    template <class U> static auto f() -> T; operator bool() const { return a; }"""
    constructor, m, n, f, conversion = parse_class(text).members
    assert constructor.result is None
    assert constructor.initializers == (cpp.Call(cpp.Name("m"), (A,)),)
    assert (m.value, n.value) == (B, None)
    assert (f.result, f.body, f.is_static) == (T, None, True)
    assert [each.name for each in f.template_parameters] == ["U"]
    assert (conversion.name, conversion.is_const) == ("operator bool", True)
