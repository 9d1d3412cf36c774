import sys

import pytest

from tdgen.support.diagnostics import TdgenError
from tdgen.tablegen import limits
from tdgen.tablegen.dump import dump_json


def doubling(first, form):
    steps = (f"defvar v{i + 1} = {form.replace('@', f'v{i}')};" for i in range(70))
    return f"def op; defvar v0 = {first};" + "\n".join(steps)


ELEMENTS = "this value would have more than 1,000,000 elements"
CHARACTERS = "this string would have more than 16,000,000 characters"
DEPTH = "nest more than 1,000 deep"
STEPS = "evaluation takes more than 16,000,000 steps"

RUNAWAYS = {
    "range": ("defvar v = !range(1000000000);", ELEMENTS),
    "splat": ("defvar v = !listsplat(1, 1000000000000);", ELEMENTS),
    "loop": ("foreach i = 0...1000000000 in def X#i;", ELEMENTS),
    "nested loops": ("foreach i = 0...999 in " * 3 + "def;", STEPS),
    "concatenation": (doubling('"ab"', "@ # !cast<string>(@)"), CHARACTERS),
    "substitution": (doubling('"aa"', '!subst("a", @, @)'), CHARACTERS),
    "shared dags": (doubling("(op)", "(op @, @)"), ELEMENTS),
    "recursion": ("class A<int n> { int v = A<n>.v; } def X : A<0>;", DEPTH),
    "brackets": ("defvar v = " + "[" * 100_000, DEPTH),
    "lists": ("defvar v = " + "[" * 1100 + "1" + "]" * 1100 + ";", DEPTH),
    "suffixes": ("defvar v = 1" + "{0}" * 11_000 + ";", DEPTH),
    "width": ("def X { bits<1000000000> b; }", "a width must be from 0 to 65,536"),
    "binary": ("defvar v = 0b" + "0" * 70_000 + ";", "a width must be from 0 to"),
    "ints as bits": ("def X { list<bits<65536>> b = !range(99999); }", ELEMENTS),
    "superclasses": (
        "class C0;" + "".join(f"class C{i + 1} : C{i};" for i in range(1001)),
        "has more than 1,000 superclasses",
    ),
    "include cycle": ('include "main.td"', "'main.td' includes itself without end"),
}


@pytest.mark.parametrize(("text", "message"), RUNAWAYS.values(), ids=RUNAWAYS)
def test_runaway(refusal, text, message):
    limit = sys.getrecursionlimit()
    report = refusal(text)
    assert report.startswith("main.td:") and message in report.splitlines()[0]
    assert len(report) < 5000
    assert sys.getrecursionlimit() == limit


def test_a_recursion_that_only_grows_wide_runs_out_of_steps(refusal, monkeypatch):
    monkeypatch.setattr(limits, "BASE_STEPS", 20_000)
    text = """class A<int n, string path> {
          int v = !if(n, !add(A<!sub(n, 1), path # "l">.v, A<!sub(n, 1), path # "r">.v), 1);
        }
        def X : A<60, "">;"""
    assert "look for a loop or a recursion that runs away" in refusal(text)


def test_a_long_input_earns_its_steps(read, monkeypatch):
    monkeypatch.setattr(limits, "BASE_STEPS", 1000)
    text = "".join(f"foreach i = 0...3 in def d{n}_#i;" for n in range(50))
    assert len(read(text).defs) == 200


def test_a_runaway_spread_over_statements(refusal, monkeypatch):
    monkeypatch.setattr(limits, "BASE_STEPS", 1000)
    text = "".join(f"defvar v{n} = !range(500);" for n in range(50))
    assert "look for a loop or a recursion that runs away" in refusal(text)


@pytest.mark.parametrize(
    "statement",
    [
        "def { bits<4096> b; }",
        "def { list<bit> b = ones; }",
        "def : Wide<1>;",
        "def : Zero { let b{0} = 1; }",
    ],
)
def test_conversions_cost_steps(refusal, monkeypatch, statement):
    monkeypatch.setattr(limits, "BASE_STEPS", 100_000)
    start = """defvar ones = !listsplat(1, 4096);
        class Wide<bits<4096> b>; class Zero { bits<4096> b = 0; }"""
    assert "that runs away" in refusal(start + statement * 20)


def test_a_dump_of_one_long_list_many_times_over(read):
    text = "defvar v = !range(100000); foreach i = 0...1999 in def { list<int> l = v; }"
    with pytest.raises(TdgenError, match="the dump would have more than 256,000,000"):
        dump_json(read(text))


def test_includes_that_multiply(refusal):
    files = {f"{i}.td": f'include "{i + 1}.td"\n' * 2 for i in range(30)}
    report = refusal('include "0.td"', files | {"30.td": ""})
    assert "the includes add up to more than 20,000 files" in report


def test_nesting_below_the_limit_loads_and_dumps(read):
    records = read("def op; def X { dag d = " + "(op " * 300 + ")" * 300 + "; }")
    assert dump_json(records).count('"kind":"dag"') == 300


def test_a_dump_that_would_list_a_class_without_end(read):
    levels = (f"class A{i} : C{i}; class C{i + 1} : C{i}, A{i};" for i in range(60))
    records = read("class C0;" + "".join(levels) + "def X : C60;")
    with pytest.raises(TdgenError, match="'X' reaches its superclasses by too many"):
        dump_json(records)


def test_adjacent_strings_are_joined_once(read):
    records = read("def A { string s = " + '"0123456789" ' * 50_000 + "; }")
    assert records.defs["A"]["s"] == "0123456789" * 50_000
