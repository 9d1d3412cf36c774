"""Includes, directives, encodings and the syntax cache."""

import os
import subprocess
import sys

import pytest

from tdgen.support import grammars
from tdgen.tablegen import MissingInclude
from tdgen.tablegen.dump import dump_json
from tests.support import REPOSITORY

CLEAN = "#ifndef G\n#define G\ndef X { // é\n  string s = [{a\né}];\n}\n#endif\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN,
        CLEAN.replace(" ", "\t"),
        CLEAN.rstrip(),
    ],
)
def test_text_as_people_save_it(read, saved):
    assert dump_json(read(saved)) == dump_json(read(CLEAN))


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        (
            "latin-1",
            "main.td:3:12: error: byte 0xe9 is not UTF-8; save the file as UTF-8",
        ),
        (
            "utf-16",
            "main.td:1:1: error: byte 0xff is not UTF-8; save the file as UTF-8",
        ),
    ],
)
def test_other_encodings(refusal, encoding, expected):
    assert refusal(CLEAN.encode(encoding)).splitlines()[0] == expected


def test_utf_16_without_a_mark(refusal):
    assert "looks like UTF-16" in refusal("def X;".encode("utf-16-le"))


def test_directives(read):
    text = """/* a /* nested */ comment */ #ifdef A // why
        def a;
          #ifndef B
          def not_b;
          #else
          def b;
          #endif
        #else
        "not even tokens @
        /*
        #endif
        */
        #endif
        def code_is_text { string s = [{
        #endif }]; }"""
    assert list(read(text, defines=["A", "B"]).defs) == ["a", "b", "code_is_text"]
    assert list(read(text, defines=["A"]).defs) == ["a", "not_b", "code_is_text"]


def test_invalid_macro_name(refusal):
    assert refusal("", defines=["A=1"]) == "error: invalid macro name 'A=1'"


def test_the_first_folder_wins_and_misses_are_kept(read):
    files = {"b dir/x y.td": "def b;", "c/x y.td": "def c;"}
    records = read('include "x y.td"', files, include_dirs=["a", "b dir", "c"])
    assert list(records.defs) == ["b"]
    assert records.files == ("main.td", "b dir/x y.td")
    assert records.absent == ("a/x y.td", "x y.td")


def test_an_include_may_stand_anywhere(read):
    files = {
        "items.td": "1, 2",
        "body.td": "int n = 3;\n",
        "two.td": "def a : A; def b : A;",
    }
    text = """class A { int v = 0; }
        def X { list<int> l = [include "items.td"]; include "body.td" }
        let v = 1 in include "two.td" """
    defs = read(text, files).defs
    assert (defs["X"]["l"].items, defs["X"]["n"]) == ((1, 2), 3)
    assert str(defs["X"].origin("n")) == "body.td:1:5"
    assert (defs["a"]["v"], defs["b"]["v"]) == (1, 0)


def test_guarded_files_may_include_each_other(read):
    text = '#ifndef M\n#define M\ninclude "other.td"\ndef m;\n#endif'
    assert list(read(text, {"other.td": 'include "main.td"\ndef o;'}).defs) == [
        "o",
        "m",
    ]


def test_a_missing_include_names_what_was_searched(read):
    with pytest.raises(MissingInclude) as caught:
        read(
            'include "d/a.td"',
            {"d/a.td": 'include "b.td"', "d/b.td": ""},
            include_dirs=["i"],
        )
    assert caught.value.name == "b.td"
    assert str(caught.value).splitlines() == [
        "d/a.td:1:1: error: could not find include file 'b.td'",
        'include "b.td"',
        "^",
        "note: searched the working folder, i",
        "note: it is beside the file that includes it: -I d",
        "main.td:1:1: note: included from here",
    ]


def test_an_edit_is_seen(read):
    assert list(read('include "a.td"', {"a.td": "def a;"}).defs) == ["a"]
    assert list(read('include "a.td"', {"a.td": "def b;"}).defs) == ["b"]


@pytest.mark.parametrize(
    ("before", "after", "count"),
    [
        ("", "", 200),
        ("if 1 then {", "}", 200),
        ("/*", "*/", 0),
        ("defvar v = [{", "}];", 0),
    ],
)
def test_a_long_file_is_cut_only_between_statements(read, before, after, count):
    defs = "".join(f"def d{i};\n" for i in range(200))
    records = read(
        f'{before}\n{defs}{after}\ninclude "a.td"\ndef last;', {"a.td": "def a;"}
    )
    assert len(records.defs) == count + 2
    assert str(records.defs["last"].location) == "main.td:204:5"


def test_cached_syntax_needs_no_lark(tmp_path):
    (tmp_path / "a.td").write_text("def X { int v = !add(1, 2); }")
    script = (
        "import sys; from tdgen.tablegen import load;"
        "print(load(sys.argv[1]).defs['X']['v'], 'lark' in sys.modules)"
    )
    command = [sys.executable, "-c", script, tmp_path / "a.td"]
    environment = {**os.environ, "TDGEN_CACHE_DIR": str(tmp_path / "cache")}
    outputs = [
        subprocess.check_output(command, cwd=REPOSITORY, env=environment, text=True)
        for _ in range(2)
    ]
    assert outputs == ["3 True\n", "3 False\n"]


@pytest.mark.parametrize(
    "path", sorted(grammars.GRAMMARS.glob("*/*.lark")), ids=lambda p: p.name
)
def test_shipped_tables_match_their_grammar(path):
    assert grammars.read_tables(path), "run `python -m tdgen.grammars`"


def test_stale_tables_are_not_used(tmp_path):
    path = tmp_path / "g.lark"
    path.write_text('!start: "a"')
    grammars.write_tables(path, ["start"])
    assert grammars.load_grammar(path, None).parse("a").children == ["a"]
    path.write_text('!start: "b"')
    assert grammars.load_grammar(path, None).parse("b").children == ["b"]
