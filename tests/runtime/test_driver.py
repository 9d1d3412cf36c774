"""`python -m PACKAGE`."""

import runpy
import sys

import pytest

VALID = "%0 = arith.constant 1 : i8\n"
PRINTED = "builtin.module {\n  %0 = arith.constant 1 : i8\n}\n\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run it in this process, and give the error that it ends with, or None."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["generated", *arguments])
        try:
            runpy.run_module("generated", run_name="__main__")
        except SystemExit as exit:
            return exit.code

    return run


def test_the_output_may_be_the_input(run, tmp_path):
    path = tmp_path / "f.mlir"
    path.write_text(VALID)
    path.chmod(0o640)
    (tmp_path / "link").symlink_to(path)
    assert run("f.mlir", "-o", "link") is None
    assert path.read_text() == PRINTED and path.stat().st_mode & 0o777 == 0o640
    assert sorted(file.name for file in tmp_path.iterdir()) == ["f.mlir", "link"]


@pytest.mark.parametrize(
    ("data", "flags", "message"),
    [
        (b"%0 = ", [], "error: in.txt:1:6: "),
        (b"ML\xefR\x00", [], "this is MLIR bytecode"),
        (VALID.encode("utf-16"), [], "this is UTF-16"),
        (VALID.encode(), ["-p", "cse{"], "Error parsing pass pipeline"),
        (VALID.encode(), ["-p", "unheard-of"], "unheard-of"),
        (
            f'{VALID}// -----\n%0 = "tf.Const"() : () -> i8'.encode(),
            ["--split-input-file"],
            "error: in.txt:3:1: 'tf.Const' op",
        ),
    ],
)
def test_an_error_leaves_the_output_as_it_was(run, tmp_path, data, flags, message):
    (tmp_path / "in.txt").write_bytes(data)
    (tmp_path / "out").write_text("earlier")
    assert message in run("in.txt", "-o", "out", *flags)
    assert (tmp_path / "out").read_text() == "earlier"


@pytest.mark.parametrize(
    ("data", "printed"),
    [
        (b"", "builtin.module {\n}\n\n"),
        (VALID.replace("\n", "\r\n").encode("utf-8-sig"), PRINTED),
        (b"// caf\xe9\n" + VALID.encode(), PRINTED),
    ],
)
def test_a_file_as_editors_save_it(run, tmp_path, capsys, data, printed):
    (tmp_path / "program").write_bytes(data)
    assert run("program") is None
    assert capsys.readouterr().out == printed


def test_checking_diagnostics_cannot_empty_the_input(run, tmp_path):
    (tmp_path / "f.mlir").write_text("%0 = ")
    assert "cannot be the input" in run(
        "f.mlir", "-o", "./f.mlir", "--parsing-diagnostics"
    )
    assert (tmp_path / "f.mlir").read_text() == "%0 = "


def test_a_missing_file_or_folder_is_named(run, tmp_path):
    (tmp_path / "f.mlir").write_text(VALID)
    assert "absent.mlir" in run("absent.mlir")
    assert "cannot write" in run("f.mlir", "-o", "absent/out.mlir")
