"""Roots that share a loader get the records that each gets alone."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tdgen.support.diagnostics import TdgenError
from tdgen.tablegen import Loader, load
from tests.project import write

FILES = {
    "base": "class A<int n> { int v = n; } class B<int n> { A a = A<n>; }",
    "one": "def One { B b = B<1>; }",
    "also_one": "def AlsoOne { A a = A<1>; B b = B<1>; }",
    "small": "defvar size = 1;",
    "large": "defvar size = 2;",
    "sized": "def Sized : A<size>;",
    "target": "def Target : A<7>;",
    "probe": 'class Probe<string s> { int has = !exists<A>(s); } def : Probe<"Target">;',
    "asks": 'def Asks { Probe p = Probe<"Target">; }',
    "asks_too": 'class W<string s> { Probe p = Probe<s>; } def Too { W w = W<"Target">; }',
    "census": "def Census { int count = !size(!instances<A>()); }",
    "declared": "class Late;",
    "defined": "class Late { int x = 3; }",
    "uses_late": "def UsesLate : Late;",
    "multi": "multiclass M<int n> { def _a : A<n>; } deftype Int = int;",
    "uses_multi": "defm X : M<4>; def Y { Int i = 5; }",
    "nested": 'let v = 9 in { include "target.td" }',
    "macro": "#define WIDE",
    "conditional": "#ifdef WIDE\ndef Wide;\n#else\ndef Narrow;\n#endif",
}


@pytest.fixture(scope="module", autouse=True)
def folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("loader"))
        write({f"{name}.td": f"{text}\n" for name, text in FILES.items()})
        yield


def root(names):
    path = Path(f"root-{'-'.join(names)}.td")
    path.write_text("".join(f'include "{name}.td"\n' for name in ["base", *names]))
    return path


def outcome(load, path):
    """The report, or the defs in order, with anonymous ones numbered as they come."""
    try:
        records = load(path)
    except TdgenError as error:
        return str(error)
    every = [*records.classes.values(), *records.defs.values()]
    text, numbers = "".join(r.listing(records.budget) for r in every), {}
    return re.sub(
        r"anonymous_\d+", lambda m: f"#{numbers.setdefault(m[0], len(numbers))}", text
    )


def check(roots):
    loader = Loader()
    for path in map(root, roots):
        assert outcome(loader.load, path) == outcome(load, path)


@pytest.mark.parametrize(
    "roots",
    [
        "one also_one | also_one | also_one one",
        "small sized | large sized | sized",
        "probe asks | target probe asks | probe target asks",
        "probe asks asks_too | probe target asks_too | probe asks target asks_too",
        "census | target census",
        "declared uses_late | declared defined uses_late | declared uses_late",
        "multi uses_multi | one multi uses_multi | uses_multi",
        "target | nested | target nested",
        "conditional | macro conditional",
    ],
)
def test_what_a_file_defines_may_depend_on_its_includer(roots):
    check([names.split() for names in roots.split("|")])


PROVIDERS = st.lists(
    st.sampled_from(["probe", "multi", "small", "declared"]), unique=True
)
USERS = st.lists(
    st.sampled_from(sorted(FILES.keys() - {"base"})), unique=True, max_size=4
)


@settings(max_examples=100)
@given(st.lists(st.tuples(PROVIDERS, USERS), min_size=2, max_size=4))
def test_includes_in_any_order(roots):
    check([list(dict.fromkeys(first + then)) for first, then in roots])


def test_a_common_file_is_evaluated_once_whatever_comes_before_it():
    loader = Loader()
    first = loader.load(root(["one"]))
    second = loader.load(root(["also_one", "target", "one"]))
    assert second.defs["One"] is first.defs["One"]


def test_a_yielding_definition_gives_way_in_one_root_only():
    write({"lib/own.td": "def Own { int x = 1; }", "mine.td": "def Own { int x = 2; }"})
    loader = Loader()
    for names, value in [(["own", "mine"], 2), (["own"], 1), (["own", "mine"], 2)]:
        records = loader.load(root(names), ["lib"], yielding="lib")
        assert records.defs["Own"]["x"] == value
