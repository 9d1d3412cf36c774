"""Finding definitions by name, in files as projects have them."""

import inspect
import sys

import pytest

from tdgen import TdgenError
from tdgen.cpp import contents, nodes
from tdgen.cpp.ahead import read_ahead
from tdgen.cpp.folders import list_sources
from tdgen.cpp.index import GeneratedClass, Index, Scope
from tdgen.cpp.parser import parse_class


@pytest.fixture
def index(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(texts, **options):
        for name, text in texts.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            data = text if isinstance(text, bytes) else text.encode()
            (tmp_path / name).write_bytes(data)
        return Index(list(texts), **options)

    return make


@pytest.fixture
def parsed(monkeypatch):
    texts, read = [], contents.read_source
    monkeypatch.setattr(contents, "read_source", lambda d: texts.append(d) or read(d))
    return texts


def places(found):
    return [each.place for each in found]


def test_the_innermost_namespace_wins(index):
    found = index({"a.h": "int n = 1;\nnamespace a {\nint n = 2;\nnamespace b {} }"})
    assert places(found.find("n", Scope("a::b"))) == ["a.h:3"]
    assert places(found.find("n", Scope("c"))) == ["a.h:1"]
    assert found.find("m", Scope("a")) == ()


@pytest.mark.parametrize(
    "text",
    [
        "int a::b::Op::verify() {}",
        "namespace a::b { int Op::verify() {} }",
        "namespace a { int b::Op::verify() {} }",
        "using namespace a::b; int Op::verify() {}",
        "using namespace a; using namespace b; int\t Op::verify() {}",
        "namespace a { namespace b { struct Op { int verify() {} }; } }",
        "namespace a::b { template <class T> int *Op<T>::verify() {} }",
    ],
)
def test_a_method_is_found_however_it_is_qualified(index, text):
    found = index({"op.cpp": text})
    assert places(found.members("a::b::Op", "verify", "op.cpp")) == ["op.cpp:1"]
    assert found.members("a::c::Op", "verify", "op.cpp") == ()


def test_statics_belong_to_their_file(index):
    one, two = "static int f() {}", "\nnamespace { int f() {} }"
    found = index({"1.cpp": one, "2.cpp": two, "3.cpp": ""})
    assert places(found.find("f", Scope("", "1.cpp"))) == ["1.cpp:1"]
    assert places(found.find("f", Scope("", "2.cpp"))) == ["2.cpp:2"]
    assert found.find("f", Scope("", "3.cpp")) == ()


def test_generated_code_sees_the_file_that_includes_it(index):
    home = 'using namespace x;\nstatic int f() {}\n#include "dir/Ops.cpp.inc"'
    found = index(
        {"a.cpp": "static int f() {}", "b.cpp": home, "c.h": "namespace x { int n; }"}
    )
    assert places(found.find("f", Scope("d::Op", "Ops.td"))) == ["b.cpp:2"]
    assert places(found.find("n", Scope("d::Op", "Ops.td"))) == ["c.h:1"]


def test_overloads_take_their_defaults_from_the_header(index):
    header = "namespace a { int f(b::T x, int y = 3); int f(bool); int g(); }"
    source = "int a::f(bool) {}\nint a::f(T x, int y) {}"
    found = index({"f.h": header, "f.cpp": source})
    one, two = found.find("f", Scope("a"))
    assert (one.place, two.place) == ("f.cpp:1", "f.cpp:2")
    assert two.node.parameters[1].default == nodes.Literal(3)
    assert found.find("g", Scope("a"))[0].node.body is None


def test_usings_aliases_enums_and_macros(index):
    header = """namespace a { struct S { enum { k = 4 }; }; enum class E { x }; int f(); }
    namespace b { using a::f; using T = a::S; namespace c = a; }
    #define LIMIT (1 + 2)
    """
    found = index({"a.h": header})
    names = ["f", "T::k", "c::E::x", "LIMIT"]
    meant = [found.find(name, Scope("b"))[0].name for name in names]
    assert meant == ["a::f", "a::S::k", "a::E::x", "LIMIT"]
    assert found.find("x", Scope("a")) == ()


def test_members_are_inherited_by_generated_classes_too(index):
    def members(name):
        declared = parse_class("static int own();", 7).by_name
        return [(member, "Ops.td") for member in declared.get(name, ())]

    generated = {"Op": GeneratedClass(["Trait"], members, "Ops.td")}
    text = "struct Base { int f() {} };\nstruct Trait : Base {};\nint Op::own() {}"
    found = index({"a.h": text}, generated=generated.get)
    assert places(found.members("Op", "f")) == ["a.h:1"]
    (own,) = found.find("own", Scope("Op", "Ops.td"))
    assert (own.place, own.node.is_static) == ("a.h:3", True)


def test_a_file_that_was_read_ahead_is_not_parsed_and_means_the_same(
    index, tmp_path, monkeypatch
):
    text = """#define LIMIT 4
    namespace mlir { enum E { x, y }; struct S { int f() { return a->b(1u); } }; }
    using namespace mlir;
    static int g(S s) {\n goto end; }"""

    def meanings(text):
        found, scope = index({"a.cpp": text}), Scope("", "a.cpp")
        named = [found.find(name, scope) for name in ("LIMIT", "y", "S::f", "g")]
        return [(each.place, repr(each.node)) for (each,) in named]

    monkeypatch.setenv("TDGEN_CACHE_DIR", str(tmp_path / "cache"))
    parsed = meanings(text)
    read_ahead([tmp_path], [])
    assert meanings(text.replace("1u", "2")) != parsed
    monkeypatch.delattr("tdgen.cpp.contents.read_source")
    assert meanings(text) == parsed


def test_a_definition_is_read_alike_however_deep_its_asker_is(index):
    text = {"a.cpp": f"int f() {{ return {'g(' * 90}0{')' * 90}; }}"}

    def body(depth):
        return body(depth - 1) if depth else index(text).find("f", Scope())[0].node.body

    (statement,) = body(sys.getrecursionlimit() - len(inspect.stack(0)) - 100)
    assert sum(isinstance(n, nodes.Call) for n in nodes.walk(statement)) == 90


def test_of_two_copies_the_nearer_counts(index):
    found = index({"1/f.cpp": "int f() {}", "2/f.cpp": "int f() {}"})
    assert places(found.find("f", Scope("", "2/Ops.td"))) == ["2/f.cpp:1"]


def test_circles_end(index):
    text = "struct A : B {}; struct B : A {}; using C = D; using D = C;"
    found = index({"a.h": text})
    assert found.find("A::f", Scope()) == found.find("C::f", Scope()) == ()


def test_a_headers_macro_counts_unless_another_header_differs(index):
    header = "#define ONE(x) 1\n#define SOME(x) {}\n"
    source = "int f() { return ONE(0); } int g() { return SOME(0); }"
    found = index({"a.h": header.format(2), "b.h": header.format(3), "c.cpp": source})
    (f,), (g,) = (found.find(name, Scope()) for name in "fg")
    assert (f.node.body[0].value.value, g.node.body[0].value.callee.name) == (1, "SOME")


def test_a_files_own_macros_are_expanded_on_their_lines(index):
    text = """#define DEFINE(X, ...) \\
      int X##Op::f() { return g(#X, __VA_ARGS__); }
DEFINE(Add,
       1, 2)
ELSEWHERE_DEFINED(x)
int after() {}"""
    found = index({"a.cpp": text})
    (function,) = found.members("AddOp", "f")
    arguments = function.node.body[0].value.arguments
    assert [each.value for each in arguments] == ["Add", 1, 2]
    assert places([function, *found.find("after", Scope())]) == ["a.cpp:3", "a.cpp:6"]


@pytest.mark.parametrize(
    "text",
    [
        "#define CLASS(X) class X {};\nCLASS(Sought)",
        "SHARED(Sought)",
        "using ::other::Sought;",
        "struct alignas(8) Sought {};",
        "typedef struct { int a; } Sought;",
        "decltype(auto) Sought(int a) { return a; }",
    ],
)
def test_a_definition_is_found_in_a_file_that_is_not_parsed_yet(index, text):
    found = index({"a.h": "#define SHARED(X) struct X {};", "b.h": text})
    assert [each.name for each in found.find("Sought", Scope())] == ["Sought"]


def test_what_only_a_preprocessor_knows_is_unknown(index):
    text = """#if A\nint f() { return 1; }\n#else\nint f() { return 2; }\n#endif
    int g() {\n#ifndef NDEBUG\n check();\n#endif\n return 3; }
    #if 0\nint h() {}\n#endif"""
    found = index({"a.cpp": text})
    assert isinstance(found.find("f", Scope())[0].node.body[0], nodes.Unknown)
    assert found.find("g", Scope())[0].node.body == (nodes.Return(nodes.Literal(3)),)
    assert found.find("h", Scope()) == ()


@pytest.mark.parametrize(
    "before",
    [
        b"\xef\xbb\xbf",
        b"// caf\xe9 \xff\r\n",
        b"int broken() { return ]; }\n",
        b"int deep() { return " + b"-(" * 5000 + b"1" + b")" * 5000 + b"; }",
        b"#define A(x) x x x x x x x x\n" + b"A(" * 12 + b";" + b")" * 12 + b";\n",
        b"int deep() { return " + b"a<" * 50_000 + b"; }",
        b"#if A\n#else\n" * 10_000 + b"#endif\n" * 10_000,
        b"// " + b'"\\' * 50_000 + b" \n",
    ],
    ids=["bom", "latin-1", "broken", "deep", "macros", "angles", "ifs", "quotes"],
)
def test_bad_text_spoils_nothing_else(index, before, monkeypatch):
    monkeypatch.setattr("tdgen.cpp.macros.MAX_GROWTH", 10_000)
    found = index({"a.cpp": before + b"int f() {\r\n return 1;\r\n}"})
    found.find("deep", Scope())
    assert found.find("f", Scope())[0].node.body == (nodes.Return(nodes.Literal(1)),)


@pytest.mark.parametrize(
    "use",
    [
        "int g() { x.f(); return f(); }",
        "int g() { x->f(); h(a, f, b); }",
        "int Other::f() {}",
        "class f;",
        "// int f();",
        "struct A : public f {};",
        "void g(const f<int> &a, int f) {}",
        "void g() { int f = 1; }",
        "struct A { int f() {} };",
        "namespace f {} using namespace f;",
        "int g = f(1);",
    ],
)
def test_only_files_that_may_define_a_name_are_parsed(index, parsed, use):
    assert index({"a.cpp": "int f() {}", "b.cpp": use}).find("f", Scope())
    assert parsed == [b"int f() {}"]


def test_a_namesake_in_another_namespace_is_not_parsed(index, parsed):
    own = "using namespace a; int Op::f() {}"
    found = index({"a.cpp": own, "b.cpp": "int b::Op::f() { return a::Op::f(); }"})
    assert places(found.find("a::Op::f", Scope())) == ["a.cpp:1"]
    assert parsed == [own.encode()]


@pytest.mark.parametrize(
    "text",
    [
        "enum { a = 1 << 2, f = 8 >> 1 };",
        "template <int N, enable_if_t<N >= 2, int> = 0> void f() {}",
        "typedef struct { int a; } f;",
        "int an_operator = 1, f = 2;",
        "typedef struct a_struct f;",
        'inline namespace [[gnu::abi_tag("v")]] v { int f() {} }',
        'extern "C" { int f() {} }',
        'const char *a = R"x(")x", b = \'{\'; /* { */ int f() {} // }',
        '#define A "/*"\nint f() {}',
        "void g() {\n#define f 1\n}",
        "#define DEFINE(name) int name() { return 1; }\nDEFINE(f)",
        "#if A\nint g(int) {\n#else\nint g() {\n#endif\n}\nint f() {}",
    ],
)
def test_a_definition_is_found_whatever_stands_around_it(index, text):
    assert index({"a.h": text}).find("f", Scope())


@pytest.mark.parametrize("name", ["other::f", "::other::f", "other ::\n f"])
def test_a_using_declaration_brings_a_name_into_its_namespace(index, name):
    texts = {
        "a.h": "namespace other { int f() {} }",
        "b.h": f"namespace own {{ using {name}; }}",
    }
    assert places(index(texts).find("own::f", Scope())) == ["a.h:1"]


def test_unrelated_and_huge_files_are_left_out(index):
    texts = {
        "a.cpp": '#include "x/util.h" // key',
        "util.cc": "int used() {}",
        "other.cc": "int unused() {}",
        "huge.cc": "int huge() {} // key" + " " * (8 << 20),
    }
    found = index(texts, keywords=["key"])
    names = ["used", "unused", "huge"]
    assert [name for name in names if found.find(name, Scope())] == ["used"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_any_encoding_and_line_end_reads_alike(index, encoding, newline):
    text = '// key\n#define ONE 1\nconst char *f() { return "é"; }\n'
    data = text.replace("\n", newline).encode(encoding)
    (found,) = index({"a.cpp": data}, keywords=["key"]).find("f", Scope())
    assert found.place == "a.cpp:3"
    assert found.node.body == (nodes.Return(nodes.Literal("é")),)


def test_a_definition_is_in_the_namespace_that_declares_it(index):
    texts = {
        "a.h": "namespace top::a::way { int get(); }",
        "a.cpp": "using namespace top; using namespace top::a; int way::get() {}",
        "b.h": "namespace top::b::way { inline int get() {} }",
        "b.cpp": "using namespace top; using namespace top::b;",
    }
    assert places(index(texts).find("way::get", Scope("", "b.cpp"))) == ["b.h:1"]


def test_two_bodies_that_are_equally_near_are_unknown(index):
    found = index({f"{n}/f.cpp": f"int f() {{ return {n}; }}" for n in (1, 2)})
    (near,), (far,) = (found.find("f", Scope("", f"{n}/g.cpp")) for n in (2, 3))
    assert near.node.body == (nodes.Return(nodes.Literal(2)),)
    assert far.node.body[0].construct == "function that f.cpp defines too"


def test_listing(tmp_path):
    for name in ("a.cc", "b.txt", ".git/c.h", "out/.tdgen.json", "out/d.h", "in/e.h"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    listing = list_sources([tmp_path, tmp_path / "b.txt"])
    assert listing.files == [str(tmp_path / n) for n in ("a.cc", "in/e.h", "b.txt")]
    assert listing.folders == [str(tmp_path), str(tmp_path / "in")]
    with pytest.raises(TdgenError, match="missing': no such file or folder"):
        list_sources([tmp_path / "missing"])
