"""Compares tdgen's TableGen with llvm-tblgen 22 on one input."""

import json
import re
import subprocess

from tdgen.support.diagnostics import TdgenError
from tdgen.tablegen import load
from tdgen.tablegen.dump import dump_json

_LOCS = re.compile(rb'"!locs":\[[^\]]*\],')
_FIRST_ERROR = re.compile(r"^(?:(.+?):(\d+):\d+: )?error: .*", re.MULTILINE)


def _records(dump):
    """Line ends are left out, since llvm-tblgen keeps a file's CRLF in its code blocks."""
    return json.loads(_LOCS.sub(b"", dump).replace(rb"\r\n", rb"\n"))


def run_reference(file, include_dirs=(), defines=()):
    options = [f"-I{folder}" for folder in include_dirs] + [f"-D{d}" for d in defines]
    command = [
        "llvm-tblgen-22",
        "--dump-json",
        "--no-warn-on-unused-template-args",
        *options,
        str(file),
    ]
    return subprocess.run(command, capture_output=True, timeout=60)


def compare(file, include_dirs=(), defines=()):
    """Assert equal records, or an error on the same line. Returns which it was.

    Only `!locs` may differ: anonymous records must have the same numbers too.
    """
    reference = run_reference(file, include_dirs, defines)
    report = reference.stderr.decode(errors="replace")
    expected = _FIRST_ERROR.search(report)
    try:
        dump = dump_json(load(file, include_dirs, defines))
    except TdgenError as error:
        assert reference.returncode, f"only tdgen rejects {file}:\n{error}"
        if expected and expected[1]:
            place = error.location.source.path, error.location.line
            assert place == (expected[1], int(expected[2])), f"{expected[0]}\n{error}"
        return "error"
    assert not reference.returncode, f"only llvm-tblgen rejects {file}:\n{report[:500]}"
    if dump.encode() != reference.stdout:
        ours, theirs = _records(dump.encode()), _records(reference.stdout)
        for name in sorted(ours.keys() | theirs.keys(), key=lambda n: n[:1] == "!"):
            assert ours.get(name) == theirs.get(name), f"{file}: {name} differs"
    return "records"
