import json
import os
import pty
import subprocess
import sys

import pytest

from tests.project import TINY_ODS, environment, invoke, write

pytestmark = pytest.mark.usefixtures("shared_includes")

SHAPES = """\
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Geo_Dialect : Dialect { let name = "geo"; let cppNamespace = "::geo"; }
def Geo_Point : TypeDef<Geo_Dialect, "Point"> { let mnemonic = "point"; }
def Geo_Sized : OpInterface<"Sized"> { let description = "Has a size. Really."; }
class Geo_Op<string mnemonic, list<Trait> traits = []> : Op<Geo_Dialect, mnemonic, traits> {
  let results = (outs Geo_Point:$out);
}
def Geo_MoveOp : Geo_Op<"move", [Pure, Geo_Sized]> {
  let summary = "Moves a point";
  let arguments = (ins Variadic<I32>:$by, OptionalAttr<StrAttr>:$label);
  let assemblyFormat = "$by attr-dict";
}
def Geo_OriginOp : Geo_Op<"origin"> { let hasVerifier = 1; }
"""


@pytest.fixture(scope="module", autouse=True)
def project(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("geo"))
        write(
            {"geo.td": SHAPES, "pyproject.toml": '[tool.tdgen]\nfiles = ["geo.td"]\n'}
        )
        yield


def as_json(*arguments):
    return json.loads(invoke(*arguments, "--json").stdout)


def test_list_is_a_table():
    assert invoke("list", "--match", "GEO").stdout == (
        "KIND     NAME        RECORD        SUMMARY\n"
        "dialect  geo         Geo_Dialect\n"
        "op       geo.move    Geo_MoveOp    Moves a point\n"
        "op       geo.origin  Geo_OriginOp\n"
        "type     !geo.point  Geo_Point\n"
    )


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        (["--kind", "op", "--kind", "type"], ["geo.move", "geo.origin", "!geo.point"]),
        (["--trait", "Pure"], ["geo.move"]),
        (["--trait", "NoMemoryEffect", "--trait", "Sized"], ["geo.move"]),
        (["--match", "geo.*g"], ["geo.origin"]),
        (["--match", "commutative"], ["Commutative"]),
        (["--match", "commutative", "--dialect", "geo"], []),
        (["--match", "sized", "--dialect", "geo", "--kind", "interface"], ["Sized"]),
    ],
)
def test_list_filters(filters, names):
    assert [entry["name"] for entry in as_json("list", *filters)] == names


def test_list_refuses_a_misspelt_trait():
    assert invoke("list", "--trait", "Puer").stderr == (
        "error: there is no trait or interface 'Puer' here; did you mean 'Pure'?\n"
    )


def test_show_says_where_everything_comes_from():
    shown = as_json("show", "geo.move")
    assert (shown["record"], shown["location"]) == ("Geo_MoveOp", "geo.td:10:5")
    assert [cls["name"] for cls in shown["classes"]] == ["Geo_Op", "Op"]
    fields = {f["name"]: (f["value"], f["location"]) for f in shown["fields"]}
    assert fields["results"] == ("(outs Geo_Point:$out)", "geo.td:8:7")
    assert fields["arguments"] == (
        "(ins Variadic<I32>:$by, OptionalAttr<StrAttr>:$label)",
        "geo.td:12:7",
    )
    assert [tuple(constraint.values()) for constraint in shown["constraints"][:2]] == [
        ("operand", "by", "variadic", "32-bit signless integer"),
        ("attribute", "label", "optional", "string attribute"),
    ]
    assert (shown["traits"], shown["syntax"]) == (
        ["Pure", "Geo_Sized"],
        "$by attr-dict",
    )
    assert shown["python"].startswith("class MoveOp(")


@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ("Geo_MoveOp", "op geo.move"),
        ("MoveOp", "op geo.move"),
        ("geo.point", "type !geo.point"),
        ("geo", "dialect geo"),
        ("Sized", "interface Sized"),
        ("I32", "def I32"),
        ("Geo_Op", "class Geo_Op"),
    ],
)
def test_show_takes_any_name(name, heading):
    assert invoke("show", name).stdout.startswith(f"{heading}\n")


def test_show_tells_apart_two_roots_records_of_one_name():
    for name in "ab":
        dialect = f'def D : Dialect {{ let name = "{name}"; }}'
        write({f"{name}.td": f'{TINY_ODS}{dialect}\ndef AddOp : Op<D, "add">;'})
    for name in "ab":
        shown = as_json("show", f"{name}.add", "a.td", "b.td")
        assert shown["location"].startswith(f"{name}.td:")
        assert f'name = "{name}.add"' in shown["python"]


RULES = """\
include "geo.td"
include "mlir/IR/PatternBase.td"
include "mlir/Pass/PassBase.td"
def Rest : Pat<(Geo_MoveOp $by, $label), (Geo_OriginOp)>;
def : Pat<(Geo_OriginOp), (Geo_OriginOp)>;
def Geo_Tidy : Pass<"geo-tidy"> { let summary = "Tidies up"; }
"""


def test_list_and_show_know_patterns_and_passes():
    write({"rules.td": RULES})
    listed = as_json("list", "rules.td", "--kind", "pattern", "--kind", "pass")
    assert [(e["kind"], e["name"], e["summary"]) for e in listed] == [
        ("pattern", "Rest", "geo.move -> geo.origin"),
        ("pattern", "rules.td:5", "geo.origin -> geo.origin"),
        ("pass", "geo-tidy", "Tidies up"),
    ]
    for entry in listed:
        shown = as_json("show", entry["name"], "rules.td")
        assert (shown["kind"], shown["location"]) == (entry["kind"], entry["location"])
        assert shown["python"].startswith("class ")


def test_show_suggests_a_name():
    result = invoke("show", "geo.mve")
    assert (result.exit_code, result.stderr) == (
        1,
        "error: the input defines no 'geo.mve'; did you mean 'geo.move'?\n",
    )


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_declines(no_color, is_coloured):
    ours, theirs = pty.openpty()
    variables = environment(NO_COLOR=no_color, TERM="xterm")
    command = [sys.executable, "-m", "tdgen", "show", "geo.origin"]
    shown = b""
    with subprocess.Popen(command, env=variables, stdout=theirs):
        os.close(theirs)
        while b"__init__" not in shown:
            shown += os.read(ours, 4096)
    os.close(ours)
    assert (b"\x1b[" in shown.partition(b"Python")[2][8:]) == is_coloured


def test_report_names_what_to_bind():
    assert invoke("report").stdout == (
        "geo: 1 check\n"
        "1 check only in C++; 1 name to bind\n"
        "\n"
        '@native.verifier("geo.origin")  1 check\n'
        "  verifier: geo.origin\n"
    )
    (gap,) = as_json("report", "geo.td")
    assert (gap["dialect"], gap["owner"], gap["kind"]) == (
        "geo",
        "geo.origin",
        "verifier",
    )


def test_dump_prints_the_records():
    write({"plain.td": "class A { int x = 1; }\n#ifdef B\ndef b : A;\n#endif\n"})
    records = json.loads(invoke("dump", "plain.td", "-DB").stdout)
    assert (records["b"]["x"], records["!instanceof"]) == (1, {"A": ["b"]})
