"""Black leaves what `Layout` writes as it is."""

import ast

import black
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tdgen.emit.python import layout
from tdgen.emit.python.code import (
    Assign,
    Chain,
    Function,
    If,
    Joined,
    Line,
    Parameter,
    call,
    conditional,
    dict_of,
    generator,
    group,
    lambda_,
    list_of,
    member,
    string,
    subscript,
    tuple_of,
)

LAYOUT = layout.Layout(lambda symbol: symbol.name)

names = st.integers(1, 30).map(lambda length: "n" * length)


def some(items, least=1):
    return st.lists(items, min_size=least, max_size=3).map(tuple)


def chains(operator, operands):
    return some(operands, 2).map(lambda parts: Chain(operator, parts))


def conditions(atoms):
    comparisons = atoms | chains("==", atoms) | atoms.map(lambda a: Joined(("not ", a)))
    conjunctions = chains("and", comparisons)
    return conjunctions | chains("or", comparisons | conjunctions)


def larger(atoms):
    arguments = st.one_of(
        atoms,
        conditions(atoms),
        st.builds(conditional, atoms, atoms, atoms),
        st.builds(lambda_, st.just("t"), atoms | conditions(atoms)),
    )
    calls = st.builds(lambda f, items: call(f, *items), names, some(arguments))
    loops = st.builds(generator, atoms | conditions(atoms), names, atoms)
    return st.one_of(
        calls,
        st.builds(member, calls, st.just("data")),
        st.builds(subscript, calls | st.builds(member, calls, names), st.just("0")),
        st.builds(call, names, loops),
        st.builds(subscript, names, chains("|", names)),
        st.builds(list_of, some(atoms)),
        st.builds(dict_of, some(st.tuples(st.just('"key"'), atoms))),
        st.builds(lambda f, items: call(f, tuple_of(items)), names, some(atoms)),
        st.builds(
            lambda f, x: call(f, Joined(("not ", group(x)))), names, conditions(atoms)
        ),
    )


atoms = st.recursive(names, larger, max_leaves=8)
annotations = st.builds(lambda g, items: subscript(g, *items), names, some(names))
statements = st.one_of(
    st.builds(Assign, names, atoms | conditions(atoms), st.none() | annotations),
    st.builds(
        Assign, names, st.integers(50, 90).map(lambda n: string("s" * n)), st.none()
    ),
    st.builds(Line, atoms | conditions(atoms), st.just("return")),
    st.builds(If, atoms | conditions(atoms), st.just([Line("pass")]), st.just([])),
)


def function(body=(), doc=""):
    return LAYOUT.statement(Function("f", [], "None", body, doc=doc), 0) + "\n"


def assert_black_keeps(text):
    assert black.format_str(text, mode=black.Mode()) == text


@settings(max_examples=120)
@given(statements)
def test_statements(statement):
    assert_black_keeps(function([statement]))


parameters = st.builds(
    Parameter,
    names,
    annotations | chains("|", names | annotations),
    st.sampled_from([None, "None", "()"]),
)


@settings(max_examples=60)
@given(parameters)
def test_signatures(parameter):
    signature = [Parameter("self"), Parameter("*"), parameter]
    method = Function("f", signature, "None", [Line("pass")])
    assert_black_keeps(f"class C:\n{LAYOUT.statement(method, 1)}\n")


@settings(max_examples=60)
@given(st.text(st.sampled_from("ab \t\n\r\"'\\\x0c\x00é漢") | st.characters()))
def test_any_text_stays_text(text):
    source = function([Assign("x", call("g", string(text)))], doc=f"{text}.")
    assert_black_keeps(source)
    docstring, assignment = ast.parse(source).body[0].body
    assert docstring.value.value.split() == f"{text}.".split()
    assert assignment.value.args[0].value == text


@pytest.mark.parametrize("length", range(30, 70, 3))
def test_a_long_check_needs_no_black(length, monkeypatch):
    monkeypatch.delattr(layout, "_black_line")
    each = call("all", generator(call("f" * 40, "item"), "item", call("g" * 40, "t")))
    check = lambda_("t", Chain("and", (call("h" * 40, "t"), each)))
    annotation = subscript("Constraint", "TensorType")
    statement = Assign("n" * length, call("Constraint", '"x"', check), annotation)
    assert_black_keeps(LAYOUT.statement(statement, 0) + "\n")


def test_a_long_entry_of_a_table_needs_no_black(monkeypatch):
    monkeypatch.delattr(layout, "_black_line")
    table = dict_of(
        [(string("k" * 50), string("v" * 50)), (string("k" * 90), tuple_of("ab"))]
    )
    assert_black_keeps(LAYOUT.statement(Assign("TABLE", table), 0) + "\n")


def test_a_docstring_may_go_on_indented():
    assert_black_keeps(function([Assign("x", "1")], doc="f(a,\n    b,\n  c)"))


@pytest.mark.parametrize("annotation", ["bool", subscript("Sequence", "int")])
def test_a_call_of_a_long_name_needs_no_black(annotation, monkeypatch):
    monkeypatch.delattr(layout, "_black_line")
    calls = (call(f"module.{'f' * length}", "self") for length in range(50, 90))
    assert_black_keeps(function([Assign("value", each, annotation) for each in calls]))


@pytest.mark.parametrize("arguments", [[], ["self"]])
def test_a_long_call_is_returned_without_black(arguments, monkeypatch):
    monkeypatch.delattr(layout, "_black_line")
    calls = (call(f"module.{'f' * length}", *arguments) for length in range(69, 80))
    assert_black_keeps(function([Line(each, "return") for each in calls]))


@pytest.mark.parametrize("length", range(40, 66, 5))
def test_what_follows_a_long_call_needs_no_black(length, monkeypatch):
    monkeypatch.delattr(layout, "_black_line")
    long = call("f" * length, "x" * 45)
    result = subscript(member(long, "results"), "0")
    both = Chain("+", (long, call("g" * 40, "self")))
    returns = (Line(each, "return") for each in (result, both))
    body = [Assign("x", result), Line(call("g", subscript(long, "i"))), *returns]
    assert_black_keeps(function(body))
    annotation = subscript("Callable", list_of(["A" * length, "B" * 40]), "None")
    getter = Function("f", [], annotation, [Line("pass")])
    assert_black_keeps(LAYOUT.statement(getter, 0) + "\n")


def test_a_tab_indents_at_the_margin_and_is_text_elsewhere():
    source = function([Assign("x", "1")], doc="a\tb\n\tc\nd")
    assert_black_keeps(source)
    assert ast.parse(source).body[0].body[0].value.value.split("\n")[:2] == [
        "a\tb",
        "        c",
    ]
