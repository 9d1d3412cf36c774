import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

import tdgen
from tests.project import OPS, VERIFIED_OP, environment, invoke, snapshot, spawn, write

pytestmark = pytest.mark.usefixtures("toy")

BUILD = ("build", "toy.td", "-I", "inc")


def test_a_build_ends_in_one_line():
    first = invoke(*BUILD)
    written = len(snapshot("generated")) - 1
    assert first.output == f"generated: 1 dialect, 1 op; wrote {written} files\n"
    assert invoke(*BUILD).output == "generated: 1 dialect, 1 op; up to date\n"
    assert invoke(*BUILD, "--quiet").output == ""


def test_the_summary_counts_what_only_cpp_checks_and_strict_refuses_it():
    write({"toy.td": OPS + VERIFIED_OP})
    strict = invoke(*BUILD, "--strict")
    assert (strict.exit_code, strict.stderr) == (
        1,
        "error: the build is strict, and 1 check exists only in C++\n"
        "note: toy.odd: verifier needs the verifier native 'toy.odd'\n",
    )
    assert not Path("generated").exists()
    assert "2 ops, 1 check only in C++ (see 'tdgen report');" in invoke(*BUILD).output


def test_check_prints_a_diff_and_writes_nothing():
    invoke(*BUILD)
    assert invoke(*BUILD, "--check").exit_code == 0
    write({"toy.td": OPS.replace('"add"', '"sum"')})
    before = snapshot(".")
    result = invoke(*BUILD, "--check", "-d", "toy.d", "--stamp", "stamp")
    assert result.exit_code == 1
    assert "--- generated/toy/ops.py\n+++ generated/toy/ops.py\n" in result.stdout
    assert '\n-    name = "toy.add"\n+    name = "toy.sum"\n' in result.stdout
    assert result.stderr == "error: 'generated' has 2 stale files; run 'tdgen build'\n"
    assert snapshot(".") == before


def test_check_fails_on_a_missing_folder_and_on_a_file_left_over():
    assert invoke(*BUILD, "--check").exit_code == 1
    assert not Path("generated").exists()
    write({"toy.td": OPS + 'def Tin : Dialect { let name = "tin"; }'})
    invoke(*BUILD)
    write({"toy.td": OPS})
    assert "tin/__init__.py\n+++ /dev/null\n" in invoke(*BUILD, "--check").stdout


def test_a_mistake_is_located_and_leaves_the_output():
    invoke(*BUILD)
    before = snapshot("generated")
    write({"toy.td": OPS + "def Bad : Nothing;\n"})
    result = invoke(*BUILD)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("toy.td:3:11: error: ")
    assert result.stderr.endswith("\ndef Bad : Nothing;\n          ^\n")
    assert snapshot("generated") == before


def test_flags_override_the_configuration():
    config = 'files = ["toy.td"]\ninclude-dirs = ["inc"]\noutput = "a"\nquiet = true'
    write({"pyproject.toml": f"[tool.tdgen]\n{config}\n"})
    assert invoke("build").output == ""
    assert invoke("build", "-o", "b", "--no-quiet").output.startswith("b: 1 dialect")
    assert snapshot("a") == snapshot("b")


@pytest.mark.parametrize(
    "arguments",
    [["build"], ["build", "--nothing"], [*BUILD, "--target", "c"], ["show"]],
)
def test_a_usage_error_exits_2(arguments):
    write({"pyproject.toml": ""})
    assert invoke(*arguments).exit_code == 2


def test_version():
    assert invoke("--version").output == f"tdgen {tdgen.__version__}\n"


def test_a_repeated_build_loads_no_stage_yet_sees_each_change():
    config = (
        '[tool.tdgen]\nfiles = ["toy.td"]\ninclude-dirs = ["inc"]\nstamp = "stamp"\n'
    )
    write({"pyproject.toml": config})
    spawn("build")
    os.utime("stamp", (0, 0))
    again = spawn("build", python_flags=["-X", "importtime"])
    assert again.stdout == "generated: 1 dialect, 1 op; up to date\n"
    assert "tdgen.support.cache" in again.stderr and "typer" not in again.stderr
    assert os.stat("stamp").st_mtime > 0
    os.remove("generated/toy/ops.py")
    assert spawn("build").stdout.endswith("wrote 1 file\n")
    write({"toy.td": OPS + VERIFIED_OP})
    assert "2 ops" in spawn("build").stdout
    write({"pyproject.toml": config + 'output = "other"\n'})
    assert spawn("build").stdout.startswith("other: ")


def test_a_terminal_sees_progress_which_is_then_wiped():
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "tdgen", *BUILD]
    subprocess.run(command, env=environment(), stderr=theirs, check=True)
    shown = os.read(ours, 1000).decode()
    os.close(ours), os.close(theirs)
    assert "\r[1/1] reading toy.td\r" in shown
    assert shown.endswith(f"\r{' ' * len('generating Python')}\r")


@pytest.mark.parametrize("name", ["build", "list"])
def test_quiet_keeps_progress_from_a_terminal(name):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "tdgen", name, "toy.td", "-I", "inc", "--quiet"]
    subprocess.run(command, env=environment(), stderr=theirs, check=True)
    os.write(theirs, b"end")
    assert os.read(ours, 1000) == b"end"
    os.close(ours), os.close(theirs)


@pytest.mark.parametrize(
    ("redirection", "status", "complaint"),
    [
        (">&-", 0, ""),
        ("2>&- >out", 0, ""),
        ("| true", 0, ""),
        (">/dev/full", 1, "error: [Errno 28] No space left on device\n"),
    ],
)
def test_any_stream_is_met_without_a_traceback(redirection, status, complaint):
    line = f'"$0" -m tdgen dump toy.td -I inc {redirection}'
    command = ["sh", "-c", line, sys.executable]
    result = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (status, complaint)


def test_a_cache_that_others_may_write_to_is_named_and_left_alone(monkeypatch):
    os.mkdir("shared")
    os.chmod("shared", 0o777)
    monkeypatch.setenv("TDGEN_CACHE_DIR", "shared")
    assert invoke(*BUILD).stderr.startswith("warning: not using the cache in 'shared'")
    assert os.listdir("shared") == []
