import json
from pathlib import Path

import pytest

from tests.project import invoke, write

pytestmark = pytest.mark.usefixtures("shared_includes")

YARD = """\
include "mlir/IR/OpBase.td"
def Yard_Dialect : Dialect { let name = "yard"; let cppNamespace = "::yard"; }
def Yard_Level : Type<CPred<"isLevel($_self)">, "level type">;
def Yard_Priced : OpInterface<"Priced"> {
  let methods = [InterfaceMethod<"", "unsigned", "getPrice", (ins "unsigned":$count)>];
}
class Yard_Op<string name, list<Trait> traits = []> : Op<Yard_Dialect, name, traits>;
def Yard_DigOp : Yard_Op<"dig", [DeclareOpInterfaceMethods<Yard_Priced>]> {
  let summary = "Digs a hole";
  let arguments = (ins Optional<Yard_Level>:$ground);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}
def Yard_RakeOp : Yard_Op<"rake"> {
  let arguments = (ins Variadic<Yard_Level>:$beds, OptionalAttr<I64Attr>:$times);
  let assemblyFormat = "custom<Times>($times) custom<Beds>($beds, type($beds)) attr-dict";
}
"""
IR = {
    "ir/generic.mlir": '// yard.dig\n"yard.dig"() {note = "yard.rake"} : () -> ()\n',
    "ir/dig.mlir": "yard.dig\n",
    "ir/deep/both.mlir": "yard.rake\nyard.dig\n",
    "ir/pieces.mlir": "// expected-error {{no}}\nnonsense\n// -----\n\n%0 = )\n",
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write({"yard.td": YARD, "pyproject.toml": '[tool.tdgen]\nfiles = ["yard.td"]\n'})


def headings(*arguments):
    lines = invoke("report", *arguments).stdout.splitlines()
    return [line for line in lines if line.startswith("@")]


def test_totals_come_first_and_then_the_native_that_supplies_most():
    assert invoke("report").stdout.startswith(
        "yard: 3 checks, 3 parsers, 1 method\n"
        "3 checks, 3 parsers, 1 method only in C++; 6 names to bind\n"
        "\n"
        '@native.helper("isLevel")  2 checks\n'
        "  operand 'ground': yard.dig\n"
        "  operand 'beds': yard.rake\n"
    )
    assert headings("--topic", "syntax", "--topic", "method") == [
        '@native.directive("Beds")  1 parser',
        '@native.directive("Times")  1 parser',
        '@native.syntax("yard.dig")  1 parser',
        '@native.method("yard.dig", "getPrice")  1 method',
    ]


@pytest.mark.parametrize(
    ("flags", "error"),
    [
        (["--strict"], "and 3 checks, 3 parsers, 1 method exist only in C++"),
        (["--strict-on", "method"], "and 1 method exists only in C++"),
        (["--strict", "--strict-on", "pattern"], ""),
        (
            ["--strict-on", "parsers"],
            "unknown topic 'parsers'; there are check, syntax",
        ),
    ],
)
def test_strictness_can_be_narrowed(flags, error):
    result = invoke("build", *flags)
    assert error in result.stderr
    assert (result.exit_code, Path("generated").exists()) == (bool(error), not error)


@pytest.mark.parametrize(
    "inference", ["", "DeclareOpInterfaceMethods<InferTypeOpInterface>,"]
)
def test_the_helper_that_gives_a_type_is_what_its_syntax_needs(inference):
    peek = f"""include "mlir/Interfaces/InferTypeOpInterface.td"
    def Yard_PeekOp : Yard_Op<"peek", [{inference}
        TypesMatchWith<"", "pot", "soil", "soilOf($_self)">]> {{
      let arguments = (ins AnyType:$pot);
      let results = (outs AnyType:$soil);
      let assemblyFormat = "$pot attr-dict `:` type($pot)";
    }}"""
    unannotated = (
        'from generated import native\n@native.helper("soilOf")\ndef f(t): ...'
    )
    write({"yard.td": YARD + peek, "own.py": unannotated})
    assert '@native.helper("soilOf")  1 parser' in headings("--topic", "syntax")
    kind = "inference" if inference else "syntax"
    found = headings("--topic", "syntax", "--natives", "own.py")
    assert f'@native.{kind}("yard.peek")  1 parser' in found


def test_an_op_that_lacks_only_its_printer_blocks_nothing():
    parser = "ParseResult yard::DigOp::parse(OpAsmParser &p, OperationState &s)"
    write({"lib/Yard.cpp": parser + " { return success(); }", "a.mlir": "yard.dig\n)"})
    assert '@native.syntax("yard.dig")  1 parser' in headings(
        "--cpp", "lib", "--ir", "a.mlir"
    )


def test_a_dialects_own_pattern_is_not_given_a_native():
    adds = """struct Tidy : RewritePattern {};
    void yard::YardDialect::getCanonicalizationPatterns(RewritePatternSet &all) const {
      all.add<Tidy>(getContext());
    }"""
    yard = YARD.replace('"::yard";', '"::yard"; let hasCanonicalizer = 1;')
    write({"yard.td": yard, "lib/Yard.cpp": adds})
    report = invoke("report", "--cpp", "lib", "--topic", "folder").stdout
    assert "0 names to bind\n\nNo native takes the place of these:  1 folder" in report
    refusal = invoke("build", "--cpp", "lib", "--strict-on", "folder").stderr
    assert "yard: canonicalizer Tidy is left out" in refusal


def test_ir_puts_first_what_blocks_most_files_and_writes_nothing():
    write(IR)
    lines = invoke("report", "--ir", "ir").stdout.splitlines()
    assert lines[3:5] == [
        "1 of 4 files load",
        "the first error of 1 names no native; see the end",
    ]
    assert lines[-1].startswith("  ir/pieces.mlir:5:6: ")
    assert [line for line in lines if "blocks" in line] == [
        '@native.syntax("yard.dig")  blocks 2 files; 1 parser',
        '@native.directive("Beds")  blocks 1 file; 1 parser',
        '@native.directive("Times")  blocks 1 file; 1 parser',
    ]
    assert not Path("generated").exists()


def test_a_types_method_is_reported_and_has_a_stub():
    sized = """
    def Yard_Sized : TypeInterface<"Sized"> {
      let methods = [InterfaceMethod<"", "unsigned", "getArea">, InterfaceMethod<"", "unsigned", "getSide">];
    }
    def Yard_Plot : TypeDef<Yard_Dialect, "Plot", [DeclareTypeInterfaceMethods<Yard_Sized>]> {
      let mnemonic = "plot";
      let parameters = (ins "unsigned":$side);
      let assemblyFormat = "`<` $side `>`";
    }"""
    write({"yard.td": YARD + sized})
    assert [line for line in headings() if "!yard" in line] == [
        '@native.method("!yard.plot", "getArea")  1 method'
    ]
    assert "(value: yard.PlotType) -> int:" in invoke("report", "--stubs").stdout


def test_ir_is_read_as_users_save_it():
    text = b'\xef\xbb\xbf"yard.dig"() {note = "\xff"} : () -> ()\r\n// -----\r\n'
    Path("saved.mlir").write_bytes(text)
    assert "1 of 1 files load\n" in invoke("report", "--ir", "saved.mlir").stdout


def test_a_stub_stays_unknown_until_it_is_filled_in():
    write(IR | {"shop/__init__.py": ""})
    stubs = invoke("report", "--stubs", "-o", "shop/ir").stdout
    assert "from shop.ir import native, yard\n" in stubs
    assert "(op: yard.DigOp, count: int) -> int:" in stubs
    assert "beds: native.Out[list[UnresolvedOperand]]" in stubs
    assert '"""Digs a hole\n' in stubs
    write({"shop/natives.py": stubs})
    own = ["--natives", "shop/natives.py", "-o", "shop/ir"]
    assert headings(*own) == headings()

    parse = "-> yard.DigOp:\n        raise NotImplementedError"
    write(
        {
            "shop/natives.py": stubs.replace(
                parse, "-> yard.DigOp:\n        return op_class()"
            )
        }
    )
    data = json.loads(invoke("report", *own, "--ir", "ir/dig.mlir", "--json").stdout)
    assert data["files"] == [{"path": "ir/dig.mlir", "error": None}]
    assert len(data["unknown"]) == 6


@pytest.mark.parametrize(
    ("flags", "error"),
    [
        (["--ir", "absent.mlir"], "cannot read 'absent.mlir': No such file"),
        (["--ir", "."], "there is no .mlir file in '.'"),
        (["--stubs", "-o", "my-ir"], "natives cannot import 'my-ir'"),
        (["--stubs", "--target", "mlir"], "the target 'mlir' takes no natives"),
    ],
)
def test_a_mistake_is_named(flags, error):
    assert invoke("report", *flags).stderr.startswith(f"error: {error}")
