"""The C++ grammar."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tdgen.cpp import expressions as cpp
from tdgen.cpp.expressions import (
    Binary,
    Call,
    Cast,
    Literal,
    Name,
    Placeholder,
    Unknown,
)

SELF = Placeholder("$_self")


@pytest.mark.parametrize(
    "text",
    [
        "$_self.isa<::mlir::A, B>()",
        "::llvm::isa<::mlir::A, B>($_self)",
        "mlir::isa_and_nonnull< mlir::A , B >($_self)",
        "($_self).template isa<mlir::A, B>() // why",
    ],
)
def test_spellings_of_a_cast_are_one_node(text):
    assert cpp.parse_expression(text) == Cast("isa", ("mlir::A", "B"), SELF)


@pytest.mark.parametrize(
    ("text", "grouped"),
    [
        ("a || b && !c == d", "a || (b && ((!c) == d))"),
        ("a < b && c > (d)", "(a < b) && (c > d)"),
        ("a - b - c * d", "(a - b) - (c * d)"),
        ("a & b == c", "a & (b == c)"),
        ("a ? b : c ? d : e", "a ? b : (c ? d : e)"),
        ("*a->b()[1]", "*((a.b())[1])"),
    ],
)
def test_precedence(text, grouped):
    node = cpp.parse_expression(text)
    assert not isinstance(node, Unknown)
    assert node == cpp.parse_expression(grouped)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0x1Fu", 31),
        ("017", 15),
        ("-3LL", -3),
        ("1.5e3f", 1500.0),
        (r'"a\"b" "\n"', 'a"b\n'),
        ("std::nullopt", None),
    ],
)
def test_literals(text, value):
    assert cpp.parse_expression(text) == Literal(value)


def test_nested_template_arguments():
    name = Name("SmallVector", ("std::pair<int,bool>", "2"))
    assert cpp.parse_expression("SmallVector<std::pair<int, bool>, 2>()") == Call(
        name, ()
    )


def test_a_body_is_the_value_that_it_returns():
    body = cpp.parse_body("const auto &n = 1; if (n > 0) { return a; } return b;")
    test = Binary(">", Name("n"), Literal(0))
    assert body == cpp.Let("n", Literal(1), cpp.Conditional(test, Name("a"), Name("b")))


@pytest.mark.parametrize(
    "text", ["", "a @ b", "f(", "09", "[]{ for (;;) {} }()", "!" * 5000 + "a"]
)
def test_what_it_cannot_read_is_unknown(text):
    assert cpp.parse_expression(text) == Unknown(text)


def test_a_long_list_of_choices_is_not_deep():
    node = cpp.parse_expression(" || ".join(["a"] * 500))
    assert node == cpp.Logic("||", (Name("a"),) * 500)


@given(st.text("ab1 $_<>()[]{}:;,.&=!?\"'\\-", max_size=12))
def test_no_text_is_an_error(text):
    assert isinstance(cpp.parse_expression(text), cpp.Node)
