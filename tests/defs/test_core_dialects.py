"""A new dialect beside the bundled ones, with no MLIR on the machine."""

import runpy

import pytest
from xdsl.builder import ImplicitBuilder
from xdsl.dialects.builtin import FunctionType, ModuleOp, i32
from xdsl.ir import Block
from xdsl.utils.exceptions import VerifyException

TD = """
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/Dialect/Complex/IR/ComplexOps.td"
include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.td"
include "mlir/Dialect/Func/IR/FuncOps.td"
include "mlir/Dialect/Index/IR/IndexOps.td"
include "mlir/Dialect/Math/IR/MathOps.td"
include "mlir/Dialect/MemRef/IR/MemRefOps.td"
include "mlir/Dialect/SCF/IR/SCFOps.td"
include "mlir/Dialect/Shape/IR/ShapeOps.td"
include "mlir/Dialect/Tensor/IR/TensorOps.td"

def Demo_KernelOp : Demo_Op<"kernel", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def Demo_DoneOp : Demo_Op<"done", [Terminator]> { let assemblyFormat = "attr-dict"; }
def Demo_ClipOp : Demo_Op<"clip", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins SignlessIntegerOrFloatLike:$input);
  let results = (outs SignlessIntegerOrFloatLike:$output);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
"""
PROGRAM = """\
builtin.module {
  func.func @norm(%row: tensor<?xf32>, %exact: i1) -> f32 {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %size = tensor.dim %row, %zero : tensor<?xf32>
    %start = arith.constant 0.000000e+00 : f32
    %sum = scf.for %i = %zero to %size step %one iter_args(%so_far = %start) -> (f32) {
      %cell = tensor.extract %row[%i] : tensor<?xf32>
      %clipped = demo.clip %cell : f32
      %next = math.fma %clipped, %clipped, %so_far fastmath<fast> : f32
      scf.yield %next : f32
    }
    cf.cond_br %exact, ^root, ^leave(%sum : f32)
  ^root:
    %length = math.sqrt %sum : f32
    cf.br ^leave(%length : f32)
  ^leave(%answer: f32):
    return %answer : f32
  }
  memref.global "private" constant @waves : memref<4xcomplex<f32>>
  func.func @height(%n: i32) -> f32 {
    %at = index.casts %n : i32 to index
    %waves = memref.get_global @waves : memref<4xcomplex<f32>>
    %wave = memref.load %waves[%at] : memref<4xcomplex<f32>>
    %height = complex.abs %wave : complex<f32>
    return %height : f32
  }
  demo.kernel @main(%data: tensor<?xf32> {demo.shared}) attributes {demo.entry} {
    %shape = shape.shape_of %data : tensor<?xf32> -> tensor<1xindex>
    %yes = arith.constant true
    %r = scf.if %yes -> (f32) {
      %n = func.call @norm(%data, %yes) : (tensor<?xf32>, i1) -> f32
      scf.yield %n : f32
    } else {
      %half = arith.constant 5.000000e-01 : f32
      scf.yield %half : f32
    }
    demo.done
  }
}
"""


@pytest.fixture(scope="module")
def package(build):
    return build(TD)


def test_a_program_of_eleven_dialects_reads_verifies_and_prints(package):
    module = package.parse(PROGRAM)
    assert package.to_text(module).strip() == PROGRAM.strip()
    classes = {type(op) for op in module.walk()} - {ModuleOp}
    assert {cls.__module__.partition(".")[0] for cls in classes} == {package.__name__}
    assert len({cls.dialect_name() for cls in classes}) == 11


def test_the_bundled_ops_are_checked(package):
    with pytest.raises(
        VerifyException, match="'math.sqrt' op operand #0 must be floating"
    ):
        package.parse(
            PROGRAM.replace("sqrt %sum : f32", "sqrt %one : index").replace(
                "%length :", "%sum :"
            )
        )


def test_a_program_is_built_from_their_classes(package):
    arith, demo, func = package.arith, package.demo, package.func
    with ImplicitBuilder(body := Block(arg_types=[i32])) as (x,):
        func.ReturnOp([demo.ClipOp(arith.AddIOp(x, x))])
    twice = func.FuncOp("twice", FunctionType.from_lists([i32], [i32]), body=body)
    ModuleOp([twice]).verify()
    assert [op.name for op in body.ops] == ["arith.addi", "demo.clip", "func.return"]


@pytest.mark.parametrize(
    ("view", "message"),
    [
        ("subview %a[0, 0] [2, 4] [1, 1]", "expected 1 offset values, got 2"),
        (
            "reinterpret_cast %a to offset: [0], sizes: [8], strides: [1]",
            "expected 2 size values, got 1",
        ),
    ],
)
def test_a_view_has_as_many_bounds_as_its_rank(package, view, message):
    with pytest.raises(VerifyException, match=message):
        package.parse(f"""%a = memref.alloc() : memref<8xf32>
            %b = memref.{view} : memref<8xf32> to memref<2x4xf32>""")


def test_a_target_of_xdsls_takes_generated_ops(package, tmp_path, capsys, monkeypatch):
    (path := tmp_path / "kernel.mlir").write_text("""
        "gpu.module"() <{sym_name = "m"}> ({
          "gpu.func"() <{function_type = () -> ()}> ({
            %one = arith.constant 1 : index
            "gpu.return"() : () -> ()
          }) {sym_name = "k", gpu.kernel} : () -> ()
        }) : () -> ()""")
    monkeypatch.setattr("sys.argv", ["driver", str(path), "-t", "wgsl"])
    runpy.run_module(package.__name__, run_name="__main__")
    assert "let vone : u32 = 1u;" in capsys.readouterr().out
