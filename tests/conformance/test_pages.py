"""The reference pages of MLIR 22's dialects, against mlir-tblgen's and through MkDocs."""

import re
import subprocess
import sys

import pytest

from tdgen.driver.pipeline import generate_files
from tdgen.emit.output import Options
from tests.conformance.corpus import MLIR_22, MLIR_ROOTS, Root
from tests.conformance.known import assert_known
from tests.project import write

BUILTIN = Root(
    "mlir_builtin",
    tuple(
        MLIR_22 / f"mlir/IR/Builtin{part}.td" for part in ("Ops", "Types", "Attributes")
    ),
    (),
    "22",
    "builtin",
    2,
)
ROOTS = [*MLIR_ROOTS, BUILTIN]


@pytest.fixture(scope="module")
def sites():
    """By root: its pages, with those of the dialects that it includes and of its passes."""
    found = {}
    for root in ROOTS:
        passes = [p for file in root.files for p in _pass_files(file.parent)]
        options = Options(dialects=("builtin",) if root is BUILTIN else ())
        files = dict.fromkeys([*root.files, *passes])
        found[root] = generate_files(
            list(files), root.include_dirs, options, "markdown"
        ).files
    return found


def _pass_files(folder):
    home = folder.parent if folder.name == "IR" else folder
    return sorted(home.glob("**/Passes.td")) if "Dialect" in home.parts else []


def named_by_mlir_tblgen(root):
    """The name in each heading under Operations, Types, Attributes and Enums."""
    names = set()
    for file in root.files:
        command = [
            "mlir-tblgen-22",
            "-gen-dialect-doc",
            f"-dialect={root.dialect}",
            file,
        ]
        command += (f"-I{folder}" for folder in root.include_dirs)
        page = subprocess.run(command, capture_output=True, text=True).stdout
        for title, body in re.findall(
            r"(?ms)^## (\w+)$(.*?)(?=^## [A-Z]\w+(?: constraints)?$|\Z)", page
        ):
            pattern = _HEADINGS.get(title)
            names.update(re.findall(pattern, body) if pattern else ())
    return names


_HEADINGS = {
    "Operations": r"(?m)^#+ `([\w.]+)` \(",
    "Types": r"(?m)^### (\w+Type)$",
    "Attributes": r"(?m)^### (\w+Attr)$",
    "Enums": r"(?m)^### (\w+)$",
}


def test_the_pages_name_all_that_mlir_tblgens_do(sites):
    absent, total = [], 0
    for root, pages in sites.items():
        text = "".join(pages.values())
        ours = {
            *re.findall(r"(?m)^### `(.*)`$", text),
            *re.findall(r"(?m)^In C\+\+: `.*?(\w+)`$", text),
        }
        theirs = named_by_mlir_tblgen(root)
        assert theirs, root.id
        total += len(theirs)
        absent += (f"{root.dialect}: {name}" for name in theirs - ours)
    print(f"\n{total - len(absent)} of {total} names, in {len(sites)} dialects")
    assert_known("pages", absent)


def test_mkdocs_builds_them_strictly_and_loses_no_section(sites, tmp_path):
    for root, pages in sites.items():
        write(pages, tmp_path / "docs" / root.id)
    settings = "site_name: Dialects\nnav: []\nvalidation: {anchors: warn, unrecognized_links: warn}\n"
    write({"mkdocs.yml": settings}, tmp_path)
    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, re.findall("WARN.*", result.stderr)
    lost = []
    for root, pages in sites.items():
        for name, text in pages.items():
            page = tmp_path / "site" / root.id / name.removesuffix(".md") / "index.html"
            shown = set(re.findall(r'<a id="([^"]+)"></a></p>\s*<h3', page.read_text()))
            lost += set(re.findall(r'(?m)^<a id="([^"]+)"></a>$', text)) - shown
    assert lost == []
