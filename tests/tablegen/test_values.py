"""Each value and operator, once with known operands and once with late ones."""

import pytest

from tdgen.tablegen.values import show

PRELUDE = """
class Animal<int n> { int legs = n; }
class Bird : Animal<2>;
def op; def other;
def cat10 : Animal<4>; def cat9 : Animal<4>; def hen : Bird;
"""

# `one`, `word`, `list3` and `tree` are variables in one run and template arguments in the other.
KNOWN = {
    "one": ("int", "1"),
    "word": ("string", '"héllo"'),
    "list3": ("list<int>", "[3, 1, 2]"),
    "tree": ("dag", '(op:$top 1:$a, "s", $c)'),
}

CASES = [
    ("int", "0xFFFFFFFFFFFFFFFF", "-1"),
    ("int", "!add(0x7fffffffffffffff, one)", "-9223372036854775808"),
    ("int", "!sub(one, !mul(2, 3, 0b11))", "-17"),
    ("int", "!div(-7, !add(one, 1))", "-3"),
    ("int", "!xor(!or(one, 6), !and(3, 2))", "5"),
    ("list<int>", "[!shl(one, 63), !sra(-8, one), !srl(-1, 63)]", f"[{-2**63}, -4, 1]"),
    ("list<int>", "[!not(one), !logtwo(!add(one, 8))]", "[0, 3]"),
    ("list<bit>", '[!eq(one, 0b1), !lt(word, "i"), !ne(hen, hen)]', "[1, 1, 0]"),
    ("bits<4>", "!add(one, 4)", "{ 0, 1, 0, 1 }"),
    ("bits<3>", "{one, ?, 0}", "{ 1, ?, 0 }"),
    ("bits<4>", "!cast<bits<4>>(!add(one, 11)){0...2, 3}", "{ 0, 0, 1, 1 }"),
    ("bits<2>", "6{2-1}", "{ 1, 1 }"),
    ("string", 'word # one # "-" "x" # hen #', '"héllo1-xhen"'),
    ("string", '"a" # word # "b" # [{c}] # one', "[{ahéllobc1}]"),
    ("string", '!strconcat([{a"}], word)', '[{a"héllo}]'),
    ("string", '!interleave(list3, ", ")', '"3, 1, 2"'),
    ("string", '!toupper(word) # !tolower("AÉ")', '"HéLLOaÉ"'),
    ("list<int>", '[!size(word), !find(word, "l"), !find(word, "l", 5)]', "[6, 3, -1]"),
    ("string", "!substr(word, 0, 2) # !substr(word, 2)", '"héllo"'),
    ("string", '!subst("l", "LL", word)', '"héLLLLo"'),
    ("list<bit>", r'[!match(word, "^h[^[:digit:]]+$"), !match("1", "\\d")]', "[1, 0]"),
    (
        "string",
        "!repr(list3) # !repr(hen)",
        '"[3, 1, 2]hen {\t// Animal Bird\n  int legs = 2;\n}\n"',
    ),
    ("int", "!if(one, 5, ?)", "5"),
    ("string", '!cond(!eq(one, 0): "a", one: "b", true: "c",)', '"b"'),
    ("string", '!switch(one, 0: "none", 1: "one", "many")', '"one"'),
    ("int", '!switch(word, "x": 1, 9)', "9"),
    ("Animal", '!cast<Animal>("cat" # !add(one, 8))', "cat9"),
    (
        "list<int>",
        "[!isa<Bird>(hen), !isa<Bird>(cat9), !isa<string>(one)]",
        "[1, 0, 0]",
    ),
    ("list<int>", '[!exists<Bird>("hen"), !exists<Bird>(word)]', "[1, 0]"),
    ("list<int>", "[!initialized(one), !initialized(?)]", "[1, 0]"),
    ("list<Animal>", '!instances<Animal>("^cat")', "[cat9, cat10]"),
    ("int", "Animal<n = !add(one, 5)>.legs", "6"),
    ("list<int>", "list3 # [one] # []", "[3, 1, 2, 1]"),
    ("list<int>", "list3[one, 2...0, [0]]", "[1, 2, 1, 3, 3]"),
    ("list<int>", "list3[one,]", "[1]"),
    ("list<int>", "[!head(list3), !size(!tail(list3)), !empty(list3)]", "[3, 2, 0]"),
    ("list<int>", "!listremove(list3, !listsplat(one, 2))", "[3, 2]"),
    ("list<int>", "!listflatten([list3, []<int>, [one]])", "[3, 1, 2, 1]"),
    ("list<int>", "!listconcat(!range(list3), !range(5, one, -2))", "[0, 1, 2, 5, 3]"),
    ("list<string>", '!foreach(x, list3, "n" # x)', '["n3", "n1", "n2"]'),
    ("list<int>", "!filter(x, list3, !gt(x, one))", "[3, 2]"),
    ("int", "!foldl(one, list3, sum, x, !add(sum, x))", "7"),
    ("list<int>", "!sort(x, list3, x)", "[1, 2, 3]"),
    ("list<Animal>", "!sort(a, [cat9, hen, cat10], a.legs)", "[hen, cat9, cat10]"),
    ("dag", "!con(tree, (? 2))", '(op:$top 1:$a, "s", ?:$c, 2)'),
    ("dag", '!dag(op, list3, ["a", ?, "c"])', "(op 3:$a, 1, 2:$c)"),
    (
        "dag",
        "!foreach(x, (op hen, (op)), !subst(op, other, x))",
        "(other hen, (other))",
    ),
    (
        "dag",
        "(!getdagop(tree) !getdagopname(tree), !getdagname(tree, 2))",
        '(op "top", "c")',
    ),
    ("list<int>", '[!getdagarg<int>(tree, "a"), !getdagarg<int>(tree, 1)]', "[1, ?]"),
    ("dag", '!setdagopname(!setdagop(tree, other), "o")', '(other:$o 1:$a, "s", ?:$c)'),
    ("dag", '!setdagname(!setdagarg(tree, "c", 3), 0, ?)', '(op:$top 1, "s", 3:$c)'),
]


@pytest.mark.parametrize(("kind", "expression", "expected"), CASES)
def test_value(read, kind, expression, expected):
    variables = "".join(f"defvar {n} = {value};" for n, (_, value) in KNOWN.items())
    parameters = ", ".join(f"{t} {n} = {value}" for n, (t, value) in KNOWN.items())
    field = f"{kind} v = {expression};"
    defs = read(
        f"{PRELUDE} def Known {{ {variables} {field} }}"
        f" class C<{parameters}> {{ {field} }} def Late : C;"
    ).defs
    assert (show(defs["Known"]["v"]), show(defs["Late"]["v"])) == (expected, expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("!if(n, !div(1, n), 7)", 7),
        ("!and(n, !div(1, n))", 0),
        ("!or(!sub(n, 1), !div(1, n))", -1),
    ],
)
def test_short_circuit(read, expression, expected):
    records = read(f"class C<int n> {{ int v = {expression}; }} def X : C<0>;")
    assert records.defs["X"]["v"] == expected
