"""The values are those of `llvm::Regex`."""

import pytest

from tdgen.runtime.mlir_api.opaque import Undecided
from tdgen.runtime.mlir_api.regex import match


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        ("(a|ab)", "cab", ["ab", "ab"]),
        ("a?(ab)?", "ab", ["ab", "ab"]),
        ("(a|ab)(c|bcd)(d*)", "abcd", ["abcd", "ab", "c", "d"]),
        ("^e([0-9]+)m([[:digit:]]{1,2})$", "e5m10", ["e5m10", "5", "10"]),
        ("(a)|(b)", "b", ["b", "", "b"]),
        ("([.][a-z]+)+$", "x.ab.c", [".ab.c", ".c"]),
        ("(b*)+", "b", ["b", ""]),
        ("[^]a]\\d", "a]d!d", ["!d"]),
        ("^..$", "é", ["é"]),
        ("^a$", "a\n", []),
    ],
)
def test_the_longest_match_counts(pattern, text, expected):
    groups = []
    assert match(pattern, text, groups) == bool(expected)
    assert groups == expected


@pytest.mark.parametrize("pattern", ["(a", "a)", "a**", "(a)\\1", "[[.a.]]", "(a){2}"])
def test_what_is_invalid_or_rare_is_undecided(pattern):
    with pytest.raises(Undecided):
        match(pattern, "aa", [])
