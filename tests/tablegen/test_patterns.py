"""The regular expressions of `!match` and `!instances`."""

import pytest

from tdgen.support.diagnostics import TdgenError
from tdgen.tablegen import limits
from tdgen.tablegen.patterns import compile_pattern


@pytest.mark.parametrize(
    ("pattern", "matching", "other"),
    [
        ("^(ab|c)+d?$", "abcab", "abcb"),
        ("^a{2,3}$", "aaa", "aaaa"),
        ("^(a?){3,}b{2}$", "abb", "ab"),
        ("a{,", "a{,", "a"),
        ("^..$", "é", "éé"),
        ("a.b$", "a\nb", "a\nb\n"),
        ("[]^-]", "]", "a"),
        ("^[^[:digit:]a-c]", "d", "b"),
        (r"[\]", "\\", "]"),
        ("[[.-.][=a=]]", "-", "."),
        ("[[:<:]]b[[:>:]]", "a b.", "ab"),
        (r"^(a+)b\1$", "aabaa", "aaba"),
        (r"\d\.", "d.", "1."),
        ("(a*)*b", "a" * 200 + "b", "a" * 200),
    ],
)
def test_match(pattern, matching, other):
    matches = compile_pattern(pattern)
    assert matches(matching, limits.Budget())
    assert not matches(other, limits.Budget())


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        ("", "an alternative is empty"),
        ("(a|)", "an alternative is empty"),
        ("a)", "its parentheses do not balance"),
        ("(a", "its parentheses do not balance"),
        ("^*", "an operator lacks its operand"),
        ("a{1", "'{1' is unfinished"),
        ("[a", "'[' is unfinished"),
        ("a{256}", "counts must ascend, and end by 255"),
        ("[[:word:]]", "there is no class [:word:]"),
        (r"(a\1)", r"no group 1 comes before \1"),
    ],
)
def test_invalid(pattern, reason):
    with pytest.raises(TdgenError) as caught:
        compile_pattern(pattern)
    assert caught.value.message == f"invalid regular expression '{pattern}': {reason}"


def test_a_costly_match_runs_out_of_steps(refusal, monkeypatch):
    monkeypatch.setattr(limits, "BASE_STEPS", 20_000)
    text = rf'defvar v = !match("{"a" * 200}", "(a*)(a*)(a*)\\1\\2\\3b");'
    assert refusal(text).startswith("main.td:1:12: error: evaluation takes more than")
