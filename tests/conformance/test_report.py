"""Real dialects without their C++: from the report, through stubs, to IR that loads."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.conformance.corpus import ROOTS, SOURCES
from tests.project import invoke, write

# The bodies that a user would write, by the class of the stub.
PARSERS = {
    "ArraySyntax": """\
        names = parser.parse_comma_separated_list(
            parser.Delimiter.SQUARE, parser.parse_unresolved_operand
        )
        attributes = parser.parse_optional_attr_dict()
        types = [parser.parse_type()] if parser.parse_optional_punctuation(":") else []
        operands = parser.resolve_operands(names, types * len(names), parser.pos)
        return op_class(operands, attributes=attributes)
""",
    "StructSyntax": """\
        def field():
            key = parser.parse_str_literal()
            parser.parse_punctuation(":")
            return key, parser.parse_unresolved_operand()

        fields = dict(parser.parse_comma_separated_list(parser.Delimiter.BRACES, field))
        attributes, types = parser.parse_optional_attr_dict(), []
        if parser.parse_optional_punctuation(":"):
            types = parser.parse_comma_separated_list(
                parser.Delimiter.NONE, parser.parse_type
            )
        operands = parser.resolve_operands([*fields.values()], types, parser.pos)
        return op_class(operands, [*fields], attributes=attributes)
""",
}


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tdgen(command, root, *flags):
    includes = (f"-I{folder}" for folder in root.include_dirs)
    result = invoke(command, *map(str, root.files), *includes, *flags)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_circts_debug_dialect_loads_once_its_stubs_are_filled_in():
    root = ROOTS["circt_DebugOps"]
    ir = ["--ir", str(SOURCES / "circt/test/Dialect/Debug/basic.mlir")]
    before = tdgen("report", root, *ir)
    assert "0 of 1 files load\n" in before
    assert [line for line in before.splitlines() if line.startswith("@")][:2] == [
        '@native.syntax("dbg.array")  blocks 1 file; 1 parser',
        '@native.syntax("dbg.struct")  blocks 1 file; 1 parser',
    ]
    natives = tdgen("report", root, "--stubs")
    for name, body in PARSERS.items():
        head, stub, rest = natives.partition(f"class {name}:")
        natives = (
            head + stub + rest.replace("        raise NotImplementedError\n", body, 1)
        )
    write({"natives.py": natives})
    after = tdgen("report", root, *ir, "--natives", "natives.py")
    assert "1 of 1 files load\n" in after
    assert "parser" not in after


@pytest.mark.parametrize("name", ["circt_HWOps", "circt_SV", "mlir_transform"])
def test_stubs_build_and_type_check_as_printed(name):
    root = ROOTS[name]
    write({"natives.py": tdgen("report", root, "--stubs")})
    own = ["--natives", "natives.py"]
    assert tdgen("report", root, *own) == tdgen("report", root)
    tdgen("build", root, *own)
    assert not Path("generated/_natives.py").exists()
    for tool in (["mypy", "--strict", "--follow-imports=silent"], ["black", "--check"]):
        command = [sys.executable, "-m", *tool, "natives.py"]
        result = subprocess.run(command, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
