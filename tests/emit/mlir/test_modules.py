"""The `mlir` target's modules, read as source. Conformance tests run them on MLIR."""

import ast
import gc
import json
import os
import subprocess
import sys
from pathlib import Path

import black
import pytest

from tdgen.cli import tblgen
from tdgen.driver.pipeline import generate_files
from tdgen.emit.output import Options
from tests.support import CASES, PRELUDE

pytestmark = pytest.mark.usefixtures("shared_includes")


def generate(*names, **options):
    files = [CASES / f"{name}.td" for name in names]
    return generate_files(files, [], Options(**options), "mlir").files


def definitions(node):
    node = ast.parse(node) if isinstance(node, str) else node
    return {
        n.name: n for n in node.body if isinstance(n, ast.ClassDef | ast.FunctionDef)
    }


def signature(function):
    arguments = function.args
    return ", ".join(
        [*(a.arg for a in arguments.args), "*", *(a.arg for a in arguments.kwonlyargs)]
    )


@pytest.fixture(autouse=True)
def collection():
    """`main` turns it off, as a process of its own may."""
    yield
    gc.enable()


@pytest.fixture(scope="module")
def files():
    return generate(*(path.stem for path in sorted(CASES.glob("*.td"))))


def test_every_module_compiles_and_is_in_blacks_style(files):
    assert len(files) == 34
    for name, text in files.items():
        compile(text, name, "exec")
    for name in ("_dial_ops_gen.py", "_lantern_enum_gen.py"):
        assert black.format_str(files[name], mode=black.Mode()) == files[name]


def test_a_native_property_is_not_an_operand(files):
    init = definitions(definitions(files["_dial_ops_gen.py"])["TurnOp"])["__init__"]
    assert signature(init) == "self, notch, knob, locked, clicks, *, results, loc, ip"
    assert len(init.args.defaults) == 2
    assert "operands = [knob]" in ast.unparse(init)


def test_no_two_ops_share_a_builder(files):
    public = [name for name in definitions(files["_buoy_ops_gen.py"]) if name.islower()]
    assert public[-4:] == ["_3way", "raise_", "tide_low", "tide_low_"]


def test_reserved_names_are_renamed_as_upstream_does(files):
    module = definitions(files["_kiln_ops_gen.py"])
    assert signature(module["fire"]) == "results_, operands_, *, loc, ip"
    assert signature(module["stack"]) == "parent, location, verify_, *, loc, ip"


def test_enums_stay_in_their_dialect(files):
    assert "Express = 1" in files["_tram_enum_gen.py"]
    assert "Towed" not in files["_tram_enum_gen.py"]
    assert "Towed = 7" in files["_barge_enum_gen.py"]


def test_both_modules_of_a_dialect_name_its_def(files):
    lines = {files[f"_kiln_{kind}_gen.py"].split("\n")[1] for kind in ("ops", "enum")}
    assert lines == {"# From `Kiln_Dialect` in base_member_names.td."}


def test_an_omitted_optional_result_keeps_its_segment(files):
    assert "results = [decks, spare]" in files["_raft_ops_gen.py"]


def test_docstrings_keep_their_text(files):
    doc = ast.get_docstring(definitions(files["_scroll_ops_gen.py"])["UnrollOp"])
    assert doc.startswith('reads D:\\users\\new until it meets "end"')
    assert doc.endswith("From `Scroll_UnrollOp` in doc_escapes.td.")


def test_an_extension_registers_no_dialect():
    files = generate(
        "dialect_extension", dialects=("transform",), dialect_extension="hedge"
    )
    assert "from ._transform_ops_gen import _Dialect" in files["_hedge_ops_gen.py"]
    assert "register_dialect" not in files["_hedge_ops_gen.py"]


def test_tblgen_writes_what_build_does_and_a_depfile(tmp_path, files):
    output, depfile = tmp_path / "out.py", tmp_path / "out.d"
    arguments = [
        "-gen-python-op-bindings",
        "-bind-dialect=buoy",
        str(CASES / "odd_mnemonics.td"),
    ]
    tblgen.generate([*arguments, "-o", str(output), "-d", str(depfile)])
    assert output.read_text() == files["_buoy_ops_gen.py"]
    assert "odd_mnemonics.td" in depfile.read_text()
    written = output.stat().st_ino
    tblgen.generate([*arguments, "--write-if-changed", "-o", str(output)])
    assert output.stat().st_ino == written


def test_tblgen_writes_enums_that_no_dialect_owns(tmp_path, capsys):
    (tmp_path / "e.td").write_text(
        'include "mlir/IR/EnumAttr.td"\n'
        'def E : I32EnumAttr<"Sign", "", [I32EnumAttrCase<"None", -1>]>;'
    )
    tblgen.generate(["--gen-python-enum-bindings", str(tmp_path / "e.td")])
    text = capsys.readouterr().out
    assert "None_ = -1" in text
    assert '@_ods_register("E", "Sign:i32")' in text


def test_tblgen_dumps_json(tmp_path, capsys):
    (tmp_path / "a.td").write_text("#ifdef ON\ndef A { int n = 1; }\n#endif\n")
    tblgen.generate(["--dump-json", "-DON", f"-I={tmp_path}", str(tmp_path / "a.td")])
    assert json.loads(capsys.readouterr().out)["A"]["n"] == 1


@pytest.mark.parametrize("file", [[], ["-"]])
def test_tblgen_reads_standard_input(file):
    command = [sys.executable, "-c", "from tdgen.cli.tblgen import main; main()"]
    output = subprocess.check_output([*command, "--dump-json", *file], input=b"def A;")
    assert "A" in json.loads(output)


def test_tblgen_replaces_any_earlier_depfile(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my $1.td").write_text("def A;")
    Path("out.d").write_text("C:/my build/out: a.td\n")
    tblgen.generate(["--dump-json", "my $1.td", "-o", "out", "-d", "out.d"])
    assert Path("out.d").read_text().startswith("out: \\\n  my\\ $$1.td\n")


@pytest.mark.parametrize("name", ["a;touch b.td", "a=b.td", "a\nb.td"])
def test_tblgen_refuses_a_path_that_make_would_misread(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path(name).write_text("def A;")
    with pytest.raises(SystemExit, match="a depfile cannot name"):
        tblgen.generate(["--dump-json", name, "-o", "out", "-d", "out.d"])
    assert os.listdir() == [name]


def test_tblgen_says_which_generators_it_has(capsys):
    with pytest.raises(SystemExit, match="2"):
        tblgen.generate(["-gen-op-decls", "a.td"])
    assert "there is no -gen-op-decls: tdgen-tblgen has only" in capsys.readouterr().err


def test_tblgen_reports_a_wrong_dialect_and_writes_nothing(tmp_path):
    (tmp_path / "a.td").write_text(PRELUDE)
    arguments = [
        "-gen-python-op-bindings",
        "-bind-dialect",
        "dem",
        str(tmp_path / "a.td"),
    ]
    with pytest.raises(SystemExit, match="no dialect 'dem'; did you mean 'demo'"):
        tblgen.generate([*arguments, "-o", str(tmp_path / "out.py")])
    assert not (tmp_path / "out.py").exists()


def test_tblgen_takes_the_enum_rule_of_mlirs_cmake(tmp_path, monkeypatch, files):
    """The rule names no dialect, and its root often only includes the real one."""
    monkeypatch.chdir(tmp_path)
    includes = ("bit_enum_groups.td", "doc_escapes.td")
    for order, dialect in ((includes, "scroll"), (includes[::-1], "lantern")):
        Path("all.td").write_text("".join(f'include "{name}"\n' for name in order))
        line = (
            "-no-warn-on-unused-template-args all.td --write-if-changed -o e.py -d e.d"
        )
        tblgen.generate(["-gen-python-enum-bindings", f"-I{CASES}", *line.split()])
        assert Path("e.py").read_text() == files[f"_{dialect}_enum_gen.py"]


def test_tblgen_writes_through_a_link_and_into_a_pipe(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.td").write_text("def A;")
    os.symlink("real", "link")
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        for output in ("link", "pipe"):
            tblgen.generate(["--dump-json", "a.td", "-o", output])
        assert "A" in json.load(pipe)
    assert "A" in json.loads(Path("real").read_text())


def test_a_def_that_is_all_prefix_gives_that_name(tmp_path):
    (tmp_path / "a.td").write_text(PRELUDE + 'def T_ : Demo_Op<"t">;')
    output = generate_files([tmp_path / "a.td"], [], Options(), "mlir")
    assert "\nclass T(" in output.files["_demo_ops_gen.py"]
