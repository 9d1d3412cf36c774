import html
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import tdgen
from tdgen.cli.tblgen import generate
from tdgen.emit.markdown.text import code, prose, text
from tests.project import invoke, write

MILL = """\
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"
def Farm_Dialect : Dialect { let name = "farm"; let cppNamespace = "::farm"; }
def Farm_Sack : TypeDef<Farm_Dialect, "Sack"> {
  let mnemonic = "sack";
  let parameters = (ins "unsigned":$kilos);
  let assemblyFormat = "`<` struct(params) `>`";
}
def Mill_Dialect : Dialect { let name = "mill"; let cppNamespace = "::mill"; }
def Mill_Grade : I32EnumAttr<"Grade", "", [I32EnumAttrCase<"Fine", 0, "fine">]> {
  let cppNamespace = "::mill";
}
def Mill_Noisy : OpInterface<"Noisy"> { let cppNamespace = "::mill"; }
def Mill_GrindOp : Op<Mill_Dialect, "grind", [Mill_Noisy, Commutative]> {
  let summary = "a | `b` <i>";
  let arguments = (ins Arg<Variadic<Farm_Sack>, "x | y", [MemRead]>:$sacks, Mill_Grade:$grade);
  let results = (outs I32:$flour);
  let assemblyFormat = "$grade $sacks `:` type($sacks) attr-dict";
}
def Mill_Sift : Pass<"mill-sift"> {
  let summary = "Sifts";
  let options = [Option<"mesh", "mesh", "int", "3", "How fine">];
}
"""


@pytest.fixture(autouse=True)
def mill(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write({"mill.td": MILL})


def pages(**settings):
    result = tdgen.build("mill.td", target="markdown", output="site", **settings)
    return {path.name: path.read_text() for path in result.files}


def test_an_op_has_its_parts_and_links_to_what_it_uses():
    built = pages()
    assert list(built) == ["farm.md", "mill-passes.md", "mill.md"]
    lines = built["mill.md"].splitlines()
    for line in (
        r"a &#124; \`b\` &lt;i&gt;",
        "operation ::= `mill.grind` $grade $sacks `:` type($sacks) attr-dict",
        "mill.GrindOp(",
        "    sacks: Sequence[Value],",
        "| `flour` | 32-bit signless integer |",
        "Traits: `Commutative`",
        "Effects: Read on DefaultResource, through sacks",
    ):
        assert line in lines
    links = re.findall(r"\]\((.*?)#(.*?)\)", built["mill.md"])
    assert [page for page, _ in links] == ["farm.md", "", ""]
    for page, anchor in links:
        assert f'<a id="{anchor}">' in built[page or "mill.md"]
    assert "!farm.sack<kilos = $kilos>\n" in built["farm.md"]
    assert "| `mesh` | int; by default `3` | How fine |\n" in built["mill-passes.md"]


def test_a_dialect_without_a_page_gets_no_link():
    assert "farm.md" not in pages(dialects=["mill"])["mill.md"]


def test_a_template_is_replaced_and_check_sees_it():
    pages()
    write({"t/op.md.jinja": "OP {{ op.name | code }}\n"})
    check = ["build", "mill.td", "--target", "markdown", "-o", "site", "--check"]
    assert invoke(*check).exit_code == 0
    assert "+OP `mill.grind`\n" in invoke(*check, "--templates", "t").stdout


@pytest.mark.parametrize(
    ("flags", "headings"),
    [
        (
            ["-gen-dialect-doc", "-dialect=farm"],
            ["The `farm` dialect", "Types", "`!farm.sack`"],
        ),
        (["-gen-op-doc"], ["`mill.grind`"]),
        (["-gen-pass-doc"], ["`mill-sift`"]),
    ],
)
def test_tblgens_flags(flags, headings):
    generate([*flags, "mill.td", "-o", "page.md"])
    assert re.findall(r"(?m)^#+ (.*)", Path("page.md").read_text()) == headings


@given(st.text(" a1.)-+#*_`|<>&\\[](!~=", max_size=12))
def test_text_stays_text_in_a_paragraph_and_in_a_cell(plain):
    shown = html.escape(" ".join(plain.split()), quote=False)
    render = MarkdownIt().enable(["table", "strikethrough"]).render
    assert render(text(plain)) == (shown and f"<p>{shown}</p>\n")
    assert f"<th>{shown}</th>" in render(f"| {text(plain)} | x |\n|---|---|")
    cell = shown and f"<code>{shown}</code>"
    assert f"<th>{cell}</th>" in render(f"| {code(plain)} | x |\n|---|---|")


@pytest.mark.parametrize(
    ("description", "written"),
    [
        (
            "See [this](../a.md#b), [that](https://a.b).",
            "See this, [that](https://a.b).",
        ),
        ("`f[i](x)`\n```\ng[i](x)\n```", "`f[i](x)`\n```\ng[i](x)\n```"),
        ("a\n  ```\n   b\n  ```", "a\n```\n b\n```"),
        ("```f(x,\ny)\n```", "```\nf(x,\ny)\n```"),
        ("```mlir\nleft open", "```mlir\nleft open\n```"),
    ],
)
def test_a_description_cannot_break_the_page(description, written):
    assert prose(description) == written
