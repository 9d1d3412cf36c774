"""Syntax that only C++ knows: through a native, or else kept as text."""

import pickle
from io import StringIO

import pytest
from xdsl.dialects.builtin import f32, i32
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from tdgen.runtime.mlir_api.opaque import Undecided, parameter
from tests.runtime.definitions.reading import definition, error_of, read
from tests.support import PRELUDE, import_package, parse, printed, write_package

CUSTOM = "let hasCustomAssemblyFormat = 1;"
DEFINITIONS = [
    definition("Type", "Blob", '"int":$size', extra=CUSTOM),
    definition("Attr", "Odd", '"Field":$field', "$field"),
    definition("Type", "Gap", '"int":$a', "`<` custom<Absent>($a) `>`"),
    definition("Type", "Span", '"int":$low, "int":$high', extra=CUSTOM),
    definition(
        "Attr",
        "Scaled",
        '"int":$unit, OptionalParameter<"int">:$size',
        '`<` $unit (custom<Times>(ref($unit), $size, "2")^ `*`)? `>`',
    ),
]
NATIVES = """
from xdsl.utils.exceptions import VerifyException
from . import native

@native.syntax("!demo.span")
class Span:
    @staticmethod
    def parse(parser, low, high):
        with parser.in_angle_brackets():
            low.value = parser.parse_integer()
            parser.parse_keyword("to")
            high.value = parser.parse_integer()

    @staticmethod
    def print(printer, low, high):
        printer.print_string(f"<{low} to {high}>")

@native.verifier("!demo.span")
def ordered(span):
    if span.low > span.high:
        raise VerifyException("the span is reversed")

@native.directive("demo::Times")
class Times:
    @staticmethod
    def parse(parser, unit, size, factor):
        count = parser.parse_optional_integer()
        if count is None:
            return False
        size.value = count * unit * int(factor)

    @staticmethod
    def print(printer, unit, size, factor):
        printer.print_string(str(size // unit // int(factor)))
"""


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("custom")
    root, natives = folder / "demo.td", folder / "out" / "mine.py"
    root.write_text(PRELUDE + "".join(DEFINITIONS))
    natives.parent.mkdir()
    natives.write_text(NATIVES)
    output = write_package(natives.parent, [root], natives=(natives,))
    package = import_package(natives.parent)
    package.output = output
    return package


def test_a_native_gives_the_whole_syntax(package):
    assert read(package, "!demo.span<1 to 4>") == package.demo.SpanType(1, 4)
    assert str(package.demo.SpanType(1, 4)) == "!demo.span<1 to 4>"


def test_a_native_verifies(package):
    with pytest.raises(VerifyException, match="the span is reversed"):
        package.demo.SpanType(4, 1)
    assert error_of(package, "!demo.span<4 to 1>")[1] == "the span is reversed"


def test_a_directive_may_open_a_group(package):
    for text, size in (("#demo.scaled<8 3 *>", 48), ("#demo.scaled<8>", 0)):
        assert read(package, text).size == size and str(read(package, text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "!demo.blob",
        '!demo.blob<(a, ">") -> [b]>',
        "#demo<odd a = <1>>",
        "[#demo<odd a> : i32, #demo.odd<b> : f32]",
        "!demo.undeclared<4 x ptr>",
        "#demo<never.seen 1>",
    ],
)
def test_without_a_native_the_body_is_kept(package, text):
    value = read(package, text)
    copy = pickle.loads(pickle.dumps(value))
    assert str(value) == str(copy) == text and copy == value


def test_what_no_file_defines_asks_for_its_file(package):
    with pytest.raises(Undecided, match="no .td file of the build defines #demo.stray"):
        parameter(read(package, "#demo.stray<1>"), "type")


def test_xdsl_can_rebuild_text(package):
    value = read(package, "#demo<odd a> : i32")
    assert value.new(value.parameters) == value


def test_text_is_compared_without_its_spaces(package):
    blob = package.demo.BlobType
    assert read(package, "!demo<blob<a, b>>") == blob.from_text("<a,b>")
    assert blob.from_text('<"a b">') != blob.from_text('<"ab">')


def test_aliases_in_text_are_spelled_out(package):
    source = '!a = i32\n"test.op"() {t = !demo.blob<!a, "!a", !a.b>} : () -> ()'
    assert '!demo.blob<i32, "!a", !a.b>' in printed(parse(package, source))


def test_cpp_that_reads_a_parameter_of_text_names_the_native(package):
    with pytest.raises(Undecided, match=r'@native.syntax\("!demo.blob"\)'):
        parameter(read(package, "!demo.blob<1>"), "size")


def test_the_missing_native_is_named(package):
    gaps = {g.owner: (g.kind, g.name) for g in package.output.unchecked}
    assert gaps == {
        "!demo.blob": ("syntax", "!demo.blob"),
        "!demo.gap": ("directive", "Absent"),
        "#demo.odd": ("syntax", "#demo.odd"),
    }
    with pytest.raises(AttributeError, match=r'@native.directive\("Absent"\)'):
        _ = read(package, "!demo.gap<1>").a
    with pytest.raises(NotImplementedError, match=r"cannot print BlobType\(size=1\)"):
        Printer(StringIO()).print_attribute(package.demo.BlobType(1))


SHIPPED = """
include "mlir/IR/OpBase.td"
class Own<string n, string space> : Dialect { let name = n; let cppNamespace = space; }
def LLVM : Own<"llvm", "::mlir::LLVM">;
def SPIRV : Own<"spirv", "::mlir::spirv">;
def GPU : Own<"gpu", "::mlir::gpu">;
def EmitC : Own<"emitc", "::mlir::emitc">;
def HLO : Own<"stablehlo", "::mlir::stablehlo">;
foreach d = [LLVM, SPIRV, GPU, EmitC, HLO] in def Op_#d.name : Op<d, "op">;
def Array : TypeDef<LLVM, "LLVMArray"> {
  let mnemonic = "array";
  let parameters = (ins "Type":$elementType, "uint64_t":$numElements);
  let assemblyFormat = "`<` $numElements `x` custom<PrettyLLVMType>($elementType) `>`";
}
def Function : TypeDef<LLVM, "LLVMFunction"> {
  let mnemonic = "func";
  let parameters = (ins ArrayRefParameter<"Type">:$params, "bool":$varArg);
  let assemblyFormat = "`<` `(` custom<FunctionTypes>($params, $varArg) `>`";
}
let hasCustomAssemblyFormat = 1 in {
  def Struct : TypeDef<LLVM, "LLVMStruct"> { let mnemonic = "struct"; }
  def CArray : TypeDef<EmitC, "Array"> {
    let mnemonic = "array";
    let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType);
  }
  def Conv : AttrDef<HLO, "Conv"> {
    let mnemonic = "conv";
    let parameters = (ins
      "int64_t":$inputBatchDimension, "int64_t":$inputFeatureDimension,
      ArrayRefParameter<"int64_t">:$inputSpatialDimensions,
      "int64_t":$kernelInputFeatureDimension, "int64_t":$kernelOutputFeatureDimension,
      ArrayRefParameter<"int64_t">:$kernelSpatialDimensions,
      "int64_t":$outputBatchDimension, "int64_t":$outputFeatureDimension,
      ArrayRefParameter<"int64_t">:$outputSpatialDimensions);
  }
  def Gather : AttrDef<HLO, "Gather"> {
    let mnemonic = "gather";
    let parameters = (ins ArrayRefParameter<"int64_t">:$offsetDims, "int64_t":$vectorDim);
  }
}
"""


@pytest.fixture(scope="module")
def shipped(build):
    return build(SHIPPED, prelude="")


@pytest.mark.parametrize(
    ("text", "parameter", "value"),
    [
        ("!llvm.array<4 x array<2 x void>>", "numElements", 4),
        ("!llvm.func<(i32, ...)>", "varArg", True),
        ("!llvm.struct<packed (i32, f32)>", "body", (i32, f32)),
        ('!llvm.struct<"a", (struct<"a">, struct<"b", opaque>)>', "name_", "a"),
        ("!emitc.array<2x4xf32>", "shape", (2, 4)),
        (
            "!spirv.ptr<!spirv.array<4 x f32, stride=4>, Input>",
            "storage_class",
            "Input",
        ),
        ("!spirv.coopmatrix<8x4xf32, Subgroup, MatrixA>", "shape", (8, 4)),
        ("!spirv.arm.tensor<*xi32>", "shape", None),
        ('!gpu.mma_matrix<16x16xf32, "AOp">', "element_type", f32),
        (
            "#stablehlo.conv<[b, 1, 0, f]x[0, 1, i, o]->[b, f]>",
            "inputSpatialDimensions",
            (2, 1),
        ),
        ("#stablehlo.conv<raw input_batch_dimension = 7>", "inputBatchDimension", 7),
        ("#stablehlo.gather<offset_dims = [1, 2]>", "vectorDim", 0),
    ],
)
def test_shipped_natives_give_parameters(shipped, text, parameter, value):
    assert getattr(read(shipped, text), parameter) == value
    assert str(read(shipped, text)) == text


def test_nested_shorthand_means_the_whole_type(shipped):
    whole = read(shipped, "!llvm.struct<(!llvm.array<4 x !llvm.void>)>")
    assert whole == read(shipped, "!llvm.struct<(array<4 x void>)>")
    assert whole == shipped.llvm.LLVMStructType(whole.body)
