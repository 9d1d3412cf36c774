import json

from hypothesis import HealthCheck, given, settings

from tdgen.support.diagnostics import TdgenError
from tdgen.tablegen.dump import dump_json
from tdgen.tablegen.values import show
from tests.tablegen.programs import damaged_programs


def shown(records):
    return {
        name: {field: show(value) for field, value in record.fields.items()}
        for name, record in records.defs.items()
    }


def test_fields_bind_late(read):
    text = """class A<int n, int m = !add(n, 1)> { int x = m; int y = !mul(x, 2); }
        def X : A<1>; def 2nd : A<m = 3, n = 0> { let x = 10; }"""
    assert shown(read(text)) == {
        "X": {"x": "2", "y": "4"},
        "2nd": {"x": "10", "y": "20"},
    }


def test_a_default_sees_the_outer_meaning_of_its_own_name(read):
    text = "defvar n = 3; class A<int n = !add(n, 1)> { int x = n; } def X : A;"
    assert shown(read(text)) == {"X": {"x": "4"}}


def test_a_block_gives_back_the_names_that_it_hid(read):
    text = """defvar w = 0; if 1 then { defvar v = 1;
          foreach v = [2] in { defvar v = 3; defvar w = 4; def A { list<int> x = [v, w]; } }
          def B { list<int> x = [v, w]; } }"""
    assert shown(read(text)) == {"A": {"x": "[3, 4]"}, "B": {"x": "[1, 0]"}}


def test_multiclasses_build_names(read):
    text = """class Tag { int tag = 0; }
        multiclass Inner<int n> { def _a { int v = n; } def pre#NAME; }
        multiclass Outer<list<int> ns> : Inner<0> { foreach n = ns in defm n#"x" : Inner<n>; }
        let tag = 1 in defm T : Outer<[7]>, Tag;"""
    assert shown(read(text)) == {
        "T_a": {"v": "0", "tag": "1"},
        "preT": {"tag": "1"},
        "T7x_a": {"v": "7", "tag": "1"},
        "preT7x": {"tag": "1"},
    }


def test_loops_and_conditions(read):
    text = """foreach i = {3...1, 8} in
          if !eq(i, 2) then def two; else if !lt(i, 8) then { defvar j = !add(i, 1); def n#j; }
        if !exists<Missing>("x") then def never;"""
    assert list(read("class Missing;" + text).defs) == ["n4", "two", "n2"]


def test_anonymous_defs_know_their_own_names(read):
    records = read("class A { string me = NAME; } foreach i = 0-1 in def : A;")
    assert [r["me"] for r in records.defs.values()] == ["anonymous_0", "anonymous_1"]


def test_an_anonymous_defm_in_a_loop_keeps_its_first_defs(read, capsys):
    text = (
        "multiclass M<int n> { def a { int v = n; } }\nforeach i = 1-2 in defm : M<i>;"
    )
    assert shown(read(text)) == {"anonymous_0a": {"v": "1"}}
    warning = "a second 'anonymous_0a' is dropped; give this defm a name"
    assert capsys.readouterr().err == f"main.td:2:27: warning: {warning}\n"


def test_equal_instances_are_one_record(read):
    text = "class A<int n>; def X { list<A> all = [A<1>, A<!add(0, 1)>, A<2>]; }"
    assert (
        show(read(text).defs["X"]["all"]) == "[anonymous_0, anonymous_0, anonymous_1]"
    )


def test_recursive_class(read):
    text = """class Sum<int n> { int v = !if(n, !add(n, Sum<!sub(n, 1)>.v), 0); }
        def X : Sum<900>;"""
    assert read(text).defs["X"]["v"] == 405450


def test_defset_and_deftype(read):
    text = """deftype Byte = bits<8>; class A;
        defset list<A> all = { def a : A; defset list<A> some = { def b : A; } }
        def X { list<A> x = all; list<A> y = some; Byte z = 3; }"""
    expected = {"x": "[a, b]", "y": "[b]", "z": "{ 0, 0, 0, 0, 0, 0, 1, 1 }"}
    assert shown(read(text))["X"] == expected


def test_bits_are_set_piecewise_and_may_refer_to_unset_fields(read):
    text = """class I { bits<2> reg; bits<6> word; let word{5-4} = reg; let word{0...1} = 0b10; }
        let word<3> = 1 in def X : I;"""
    assert shown(read(text))["X"]["word"] == "{ reg{1}, reg{0}, 1, ?, 0, 1 }"


def test_append_and_prepend(read):
    text = """def op;
        class A<int n> { list<int> l = [n]; string s = "b"; dag d = (op 1); string append; }
        class B<int n> : A<n> { let append l = [!add(n, 1)]; let prepend s = "a"; }
        let prepend l = [0] in def X : B<1> { let append d = (op 2); let append append = "z"; }"""
    expected = {"l": "[0, 1, 2]", "s": '"ab"', "d": "(op 1, 2)", "append": '"z"'}
    assert shown(read(text))["X"] == expected


def test_a_def_can_name_itself_and_a_class_can_be_declared_ahead(read):
    text = """class Node; class Link<Node to> { Node next = to; }
        class Base; class Node : Base; def X : Node, Link<X> { Base base = next; }"""
    assert shown(read(text))["X"] == {"next": "X", "base": "X"}


def test_a_field_hides_a_template_argument(read):
    text = "class A { int n = 1; } class B<int n> : A { int v = n; } def X : B<2>;"
    assert read(text).defs["X"]["v"] == 1


def test_dump_writes_notes(read, capsys):
    read('class A<int n> { dump "n=" # n; }\ndef X : A<1>;\ndump X;')
    expected = "main.td:1:18: note: n=1\nmain.td:3:1: note: X {\t// A\n}\n\n"
    assert capsys.readouterr().err == expected


def test_a_record_knows_its_history(read):
    text = "class A<int n> { int x; int y; }\nclass B : A<1> { let x = 1; }\ndef X : B;"
    record = read(text).defs["X"]
    assert (record.origin("x").line, record.origin("y").line) == (2, 1)
    assert list(record.superclasses) == ["A", "B"]
    assert [parent.name for parent in record.parents] == ["B"]


def test_a_yielding_folder_gives_up_its_names(read, refusal):
    library = {
        "lib/l.td": "class C { int v = 1; } def d : C; def keep : C; defvar g = 1;"
    }
    text = """include "l.td"
        class C { int v = 2; } def d : C; defvar g = 3; def X { int x = g; }"""
    records = read(text, library, include_dirs=["lib"], yielding="lib")
    assert shown(records) == {"keep": {"v": "1"}, "d": {"v": "2"}, "X": {"x": "3"}}
    assert "class 'C' is already defined" in refusal(text, include_dirs=["lib"])


def test_json(read):
    text = """class A; class Unused; def op : A;
        def X : A { int w; bit t = true; bits<2> b = {1, ?}; field int open = !add(w, 1);
          field int same = w; dag d = (op:$n "é":$a, [op]); }"""
    op = {"def": "op", "kind": "def", "printable": "op"}
    dump = json.loads(dump_json(read(text)))
    assert dump["!tablegen_json_version"] == 1
    assert dump["!instanceof"] == {"A": ["X", "op"], "Unused": []}
    assert dump["X"] == {
        "!anonymous": False,
        "!fields": ["open", "same"],
        "!locs": ["main.td:2"],
        "!name": "X",
        "!superclasses": ["A"],
        "w": None,
        "t": 1,
        "b": [None, 1],
        "open": {"kind": "complex", "printable": "!add(w, 1)"},
        "same": {"kind": "var", "printable": "w", "var": "w"},
        "d": {
            "kind": "dag",
            "name": "n",
            "operator": op,
            "args": [["é", "a"], [[op], None]],
            "printable": '(op:$n "é":$a, [op])',
        },
    }
    assert type(dump["X"]["t"]) is int


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(damaged_programs)
def test_any_program_gives_records_or_a_placed_error(read, text):
    try:
        records = read(text)
        assert json.loads(dump_json(records)).keys() >= records.defs.keys()
    except TdgenError as error:
        assert str(error).startswith(f"main.td:{error.location.line}:")
