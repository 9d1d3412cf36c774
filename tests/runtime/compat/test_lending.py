"""Generated ops under xDSL's own passes, and beside xDSL's own ops."""

import pytest
from xdsl.context import Context
from xdsl.dialects import arith, math, ptr
from xdsl.dialects.builtin import IndexType, IntegerAttr, ModuleOp, f32
from xdsl.irdl import IRDLOperation, OpDef
from xdsl.transforms.canonicalize import CanonicalizePass
from xdsl.utils.exceptions import VerifyException

from tdgen.runtime.compat.mends import original
from tests.support import values

# A little of two dialects that xDSL has, with one property that xDSL's class lacks.
TWINS = """
include "mlir/IR/OpBase.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Arith_ConstantOp : Op<Arith_Dialect, "constant", [Pure]> {
  let arguments = (ins AnyAttr:$value);
  let results = (outs AnyType:$result);
}
def Arith_AddIOp : Op<Arith_Dialect, "addi", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs, UnitAttr:$saturating,
      DefaultValuedAttr<Arith_IntegerOverflowAttr,
                        "::mlir::arith::IntegerOverflowFlags::none">:$overflowFlags,
      DefaultValuedAttr<I32Attr, "1">:$lanes);
  let results = (outs AnyType:$result);
}
def Arith_NegFOp : Op<Arith_Dialect, "negf", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$operand, Arith_FastMathAttr:$fastmath);
  let results = (outs AnyType:$result);
}
def Arith_MulIOp : Op<Arith_Dialect, "muli">, Arguments<(ins I32:$lhs, I32:$rhs)>, Results<(outs I32)>;
def Ptr_Dialect : Dialect { let name = "ptr_xdsl"; let cppNamespace = "::ptr"; }
def Ptr_Ptr : TypeDef<Ptr_Dialect, "Ptr"> { let mnemonic = "ptr"; }
def Ptr_NullOp : Op<Ptr_Dialect, "null"> { let results = (outs Ptr_Ptr:$result); }
"""

SUM = """
%a = "arith.constant"() <{value = 2 : i32}> : () -> i32
%b = "arith.addi"(%a, %a) <{PROPERTIES}> : (i32, i32) -> i32
"test.op"(%b) : (i32) -> ()
"""


@pytest.fixture(scope="module")
def package(build):
    return build(TWINS, prelude="")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("way", ["call", "apply", "bare context"])
def test_a_pass_rewrites_generated_ops_into_generated_ops(package, way):
    module = package.parse(SUM.replace("PROPERTIES", ""))
    if way == "call":
        package.run_passes(module, "canonicalize")
    else:
        context = package.new_context() if way == "apply" else Context()
        CanonicalizePass().apply(context, module)
    constant, _ = module.ops
    assert (type(constant), constant.value.value.data) == (package.arith.ConstantOp, 4)


def test_the_pass_alone_would_do_nothing(package):
    module = package.parse(SUM.replace("PROPERTIES", ""))
    original(CanonicalizePass, "apply")(
        CanonicalizePass(), package.new_context(), module
    )
    assert len(module.ops) == 3


def test_the_warning_has_the_whole_reason(package):
    module = package.parse(
        SUM.replace("PROPERTIES", "").replace("i32", "f32").replace("2 :", "2.0 :")
    )
    with pytest.warns(UserWarning, match="does not verify: .*f32"):
        package.run_passes(module, "canonicalize")


def test_an_op_that_xdsl_cannot_hold_is_kept_and_named(package):
    module = package.parse(SUM.replace("PROPERTIES", "saturating"))
    before = package.to_text(module)
    with pytest.warns(UserWarning, match="leave alone a 'arith.addi'.*saturating"):
        package.run_passes(module, "canonicalize")
    assert package.to_text(module) == before


def test_ops_come_back_as_they_were_even_after_an_error(package):
    module = package.parse(
        SUM.replace("PROPERTIES", "overflowFlags = #arith.overflow<nsw>")
    )
    before, (_, add, _) = package.to_text(module), module.ops
    with pytest.raises(KeyError), package.as_xdsl(module) as context:
        assert type(add) is arith.AddiOp is context.get_op("arith.addi")
        assert type(add.overflow_flags) is arith.IntegerOverflowAttr
        raise KeyError
    assert (type(add), package.to_text(module)) == (package.arith.AddIOp, before)


def test_a_new_op_sheds_a_default_that_its_generated_class_lacks(package):
    module = package.parse(SUM.replace("PROPERTIES", ""))
    with package.as_xdsl(module):
        constant = module.body.block.first_op
        module.body.block.add_op(made := arith.MuliOp(constant, constant))
    assert (type(made), made.properties) == (package.arith.MulIOp, {})


def test_attributes_pass_both_ways(package):
    ours, theirs = package.arith.FastMathFlagsAttr("fast"), arith.FastMathFlagsAttr(
        "fast"
    )
    assert ours == theirs and theirs == ours and hash(ours) == hash(theirs)
    assert ours != arith.FastMathFlagsAttr("none")
    (x,) = values(f32)
    exp = math.ExpOp(x, ours)
    exp.verify()
    assert str(exp).endswith("fastmath<fast> : f32")
    assert type(package.arith.NegFOp(x, theirs).fastmath) is type(ours)


def test_cse_takes_both_spellings_for_one(package):
    module = package.parse("""
    %x = "test.op"() : () -> f32
    %a = math.exp %x fastmath<fast> : f32
    %b = "math.exp"(%x) <{fastmath = #arith.fastmath<fast>}> : (f32) -> f32
    "test.op"(%a, %b) : (f32, f32) -> ()""")
    package.run_passes(module, "cse")
    assert [op.name for op in module.ops].count("math.exp") == 1


def test_an_op_of_xdsl_takes_a_generated_type(package):
    load = ptr.LoadOp(null := package.ptr_xdsl.NullOp(), f32)
    with pytest.raises(VerifyException):
        original(OpDef, "verify")(load.get_irdl_definition(), load)
    ModuleOp([null, load]).verify()
    assert null.result.type == package.ptr_xdsl.PtrType()


def test_xdsl_alone_keeps_a_generated_attribute(package):
    exp = math.ExpOp(*values(f32))
    exp.properties["fastmath"] = package.arith.FastMathFlagsAttr("fast")
    original(IRDLOperation, "__post_init__")(exp)
    assert type(exp.fastmath) is not arith.FastMathFlagsAttr


# xDSL's classes for these say that the binary ops are pure, and that the function is not isolated.
STRICTER = """
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Arith_Dialect : Dialect { let name = "arith"; }
class Binary<string name, list<Trait> traits> : Op<Arith_Dialect, name, traits>,
    Arguments<(ins I32:$lhs, I32:$rhs)>, Results<(outs I32:$result)>;
def Arith_CeilDivSIOp : Binary<"ceildivsi", [NoMemoryEffect]>;
def Arith_MaxSIOp : Binary<"maxsi", [MemoryEffects<[MemWrite]>]>;
def Arith_MinSIOp : Binary<"minsi", [Pure]>;
def LLVM_Dialect : Dialect { let name = "llvm"; }
def LLVM_FuncOp : Op<LLVM_Dialect, "func", [IsolatedFromAbove, NoTerminator]> {
  let regions = (region SizedRegion<1>:$body);
}
"""
LOOP = """
func.func @f(%x: i32, %n: index, %m: index) {
  scf.for %i = %n to %m step %n {
    %0 = "arith.NAME"(%x, %x) : (i32, i32) -> i32
  }
  return
}"""


@pytest.fixture(scope="module")
def stricter(build):
    return build(STRICTER, prelude="")


@pytest.mark.parametrize(
    ("name", "pipeline", "homes"),
    [
        ("minsi", "licm", ["func.func"]),
        ("ceildivsi", "licm", ["scf.for"]),
        ("ceildivsi", "canonicalize", []),
        *(("maxsi", each, ["scf.for"]) for each in ("cse", "canonicalize", "licm")),
    ],
)
def test_an_op_keeps_the_hazards_that_xdsls_class_lacks(
    stricter, name, pipeline, homes
):
    module = stricter.parse(LOOP.replace("NAME", name))
    stricter.run_passes(module, pipeline)
    left = [op for op in module.walk() if op.name == f"arith.{name}"]
    assert [op.parent_op().name for op in left] == homes
    assert all(hasattr(op, "__record__") for op in left)


def test_cse_shares_nothing_with_an_op_that_only_its_definition_isolates(stricter):
    uses = """%N = "test.pureop"() : () -> i32  "test.op"(%N) : (i32) -> ()"""
    inner = uses.replace("N", "1")
    module = stricter.parse(
        f'{uses.replace("N", "0")} "llvm.func"() ({{{inner}}}) : () -> ()'
    )
    stricter.run_passes(module, "cse")
    assert [op.name for op in module.walk()].count("test.pureop") == 2


def test_xdsls_folders_wrap_an_index(package):
    text = SUM.replace("PROPERTIES", "").replace("= 2 :", f"= {2**63 - 1} :")
    module = package.parse(text.replace("i32", "index"))
    package.run_passes(module, "canonicalize")
    assert str(module.ops.first.value) == "-2 : index"
    original(IntegerAttr, "__init__")(
        unmended := object.__new__(IntegerAttr), 2**64, IndexType(), truncate_bits=True
    )
    assert unmended.value.data == 2**64


def test_a_loan_of_one_module_does_not_stop_a_pass_on_another(package):
    modules = [package.parse(SUM.replace("PROPERTIES", "")) for _ in range(3)]
    lent, other, third = modules
    with package.as_xdsl(lent) as context:
        package.run_passes(other, "canonicalize")
        for each in (third, copy := lent.clone(), lent):
            CanonicalizePass().apply(context, each)
        assert type(lent.ops.first) is type(copy.ops.first) is arith.ConstantOp
    assert [str(each.ops.first.value) for each in modules] == ["4 : i32"] * 3
    assert {type(each.ops.first) for each in modules} == {package.arith.ConstantOp}


NESTED = """
include "mlir/Dialect/Func/IR/FuncOps.td"
def Ptr_UnitOp : Op<Ptr_Dialect, "unit", [IsolatedFromAbove, NoTerminator]> {
  let regions = (region AnyRegion:$first, AnyRegion:$second);
}
"""


@pytest.fixture(scope="module")
def with_functions(build):
    return build(TWINS + NESTED, prelude="", dialects=("arith", "func", "ptr_xdsl"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "left"), [("canonicalize", 1), ("cse", 2), ("dce", 3)]
)
@pytest.mark.parametrize("anchor", ["func.func", "ptr_xdsl.unit"])
def test_a_pass_can_be_nested_in_any_op(with_functions, anchor, name, left):
    body = """
        %a = "arith.constant"() <{value = 2 : i32}> : () -> i32
        %b = "arith.constant"() <{value = 2 : i32}> : () -> i32
        %c = "arith.addi"(%a, %b) : (i32, i32) -> i32
        %unused = "arith.addi"(%c, %c) : (i32, i32) -> i32
        func.call @use(%c) : (i32) -> ()"""
    module = with_functions.parse(f"""
        func.func private @use(i32)
        func.func @f() {{ {body}\nreturn }}
        "ptr_xdsl.unit"() ({{}}, {{ {body} }}) : () -> ()""")
    with_functions.run_passes(module, f"builtin.module({anchor}({name}))")
    module.verify()
    _, *holders = module.ops
    counts = {
        each.name: sum(op.dialect_name() == "arith" for op in each.walk())
        for each in holders
    }
    assert counts == {"func.func": 4, "ptr_xdsl.unit": 4, anchor: left}
