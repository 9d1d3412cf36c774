"""A user's project folder, and tdgen's command line run within it."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tdgen.cli.app import app
from tests.support import REPOSITORY

# Just enough ODS for an op, so that a build takes no time.
TINY_ODS = """\
def ins; def outs;
class Pred; class CPred<code text> : Pred { code predExpr = text; }
class TypeConstraint<string what> { Pred predicate = CPred<"true">; string summary = what; }
class Type<string what> : TypeConstraint<what>;
def AnyType : Type<"any type">;
class Dialect { string name = ?; string cppNamespace = "::toy"; }
class Op<Dialect dialect, string mnemonic> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string cppNamespace = dialect.cppNamespace;
  string summary = "";
  dag arguments = (ins);
  dag results = (outs);
  bit hasVerifier = 0;
}
"""

BASE = 'include "ods.td"\ndef Toy_Dialect : Dialect { let name = "toy"; }\n'
OPS = 'include "base.td"\ndef Toy_AddOp : Op<Toy_Dialect, "add">;\n'
TOY = {"inc/ods.td": TINY_ODS, "inc/base.td": BASE, "toy.td": OPS}

VERIFIED_OP = 'def Toy_OddOp : Op<Toy_Dialect, "odd"> { let hasVerifier = 1; }\n'


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """Work in a fresh folder that holds `TOY`."""
    monkeypatch.chdir(tmp_path)
    write(TOY)
    return tmp_path


def write(files, folder=Path()):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def snapshot(folder):
    """Each file's bytes, by its path within `folder`."""
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def timestamps(folder):
    return {name: Path(folder, name).stat().st_mtime_ns for name in snapshot(folder)}


def invoke(*arguments):
    """Run the command line in this process."""
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def environment(**variables):
    """One in which this checkout's tdgen can be imported from anywhere."""
    # To compile a package for each command that imports it would double a test's time.
    ours = {"PYTHONPATH": str(REPOSITORY), "PYTHONDONTWRITEBYTECODE": ""}
    return os.environ | ours | variables


def command_environment(folder):
    """One in which the commands `python` and `tdgen`, written to `folder`, are ours."""
    python = shlex.quote(sys.executable)
    for name, command in {"python": python, "tdgen": f"{python} -m tdgen"}.items():
        (folder / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (folder / name).chmod(0o755)
    path = [str(folder), os.path.dirname(sys.executable), os.environ["PATH"]]
    return environment(PATH=os.pathsep.join(path))


def spawn(*arguments, python_flags=(), **variables):
    """Run the command line in a process of its own."""
    return subprocess.run(
        [sys.executable, *python_flags, "-m", "tdgen", *arguments],
        env=environment(**variables),
        capture_output=True,
        text=True,
    )
