"""defs/mlir, as a dialect of any year sees it."""

import re

import pytest
from xdsl.dialects.builtin import VectorType, f32, i32
from xdsl.utils.exceptions import VerifyException

from tdgen.driver.includes import BUNDLED_INCLUDES
from tdgen.driver.pipeline import load_model
from tdgen.support.diagnostics import TdgenError
from tests.support import PRELUDE, REPOSITORY, values

FILES = sorted(
    path.relative_to(BUNDLED_INCLUDES).as_posix()
    for path in BUNDLED_INCLUDES.glob("mlir/**/*.td")
    if path.parent.name != "Core"
)


@pytest.fixture
def read(tmp_path):
    """The ops of `.td` text, by mnemonic."""

    def read(text, *defines):
        (tmp_path / "demo.td").write_text(PRELUDE + text)
        return {
            op.mnemonic: op
            for op in load_model([tmp_path / "demo.td"], [], defines).ops
        }

    return read


@pytest.fixture(scope="module")
def demo(build):
    return build("""
        include "mlir/Interfaces/SideEffectInterfaces.td"

        // MLIR 13.
        class Old_Op<string name, list<OpTrait> traits> : Demo_Op<name, traits>;
        def Bundle : OpTraitList<[SameTypeOperands, NoSideEffect]>;
        def Mode : StrEnumAttr<"Mode", "", [StrEnumAttrCase<"up">, StrEnumAttrCase<"down">]>;
        def Demo_OldOp : Old_Op<"old", [Bundle, Pure]> {
          let arguments = (ins AnyVector:$a, VectorOf<[F32, I32]>:$b, Mode:$mode,
                               Confined<I32Attr, [IntMinValue<2>]>:$count);
        }

        // Names that the library has too.
        class VectorOf<Type only> : VectorOfAnyRankOf<[only]>;
        def I128 : TypeAlias<I32, "our own I128">;
        def Demo_OwnOp : Demo_Op<"own"> { let arguments = (ins VectorOf<I128>:$a); }
        """).demo


def refusal(op):
    with pytest.raises(VerifyException) as error:
        op.verify()
    return error.value.args[0]


def test_old_names_verify_as_they_did(demo):
    floats, ints = values(VectorType(f32, [2]), VectorType(i32, [2]))
    up = demo.Mode("up")
    demo.OldOp(floats, floats, up, 2).verify()
    assert refusal(demo.OldOp(floats, ints, up, 2)) == (
        "'demo.old' op requires all operands to have the same type"
    )
    assert refusal(demo.OldOp(floats, floats, up, 1)) == (
        "'demo.old' op attribute 'count' failed to satisfy constraint:"
        " 32-bit signless integer attribute whose minimum value is 2"
    )


def test_a_dialect_can_take_a_name_for_itself(demo):
    floats, ints = values(VectorType(f32, []), VectorType(i32, []))
    demo.OwnOp(ints).verify()
    assert refusal(demo.OwnOp(floats)) == (
        "'demo.own' op operand #0 must be vector of our own I128 values,"
        " but got 'vector<f32>'"
    )


def test_all_files_can_be_included_together_and_twice(read):
    ops = read("".join(f'include "{name}"\n' for name in FILES + FILES))
    assert {"module", "addi", "cond_br", "forall", "pad", "cbrt"} < set(ops)


def test_the_manual_lists_each_dialect_file():
    manual = (REPOSITORY / "docs" / "includes.md").read_text()
    rows = re.findall(r"^\| `(Dialect/\S+)` \| (.*) \|$", manual, re.MULTILINE)
    listed = [
        f"mlir/{top}{name.strip('`')}" for top, row in rows for name in row.split(", ")
    ]
    assert sorted(listed) == [
        name for name in FILES if name.startswith("mlir/Dialect/")
    ]


def test_a_macro_selects_the_bit_enums_of_mlir_14(read):
    text = """
        def A : BitEnumAttrCaseBit<"A", 0>;
        def B : BitEnumAttrCaseBit<"B", 2>;
        def Flags : BitEnumAttr<"Flags", "", [A, B, BitEnumAttrCaseGroup<"Both", [A, B]>]>;
        def Demo_UseOp : Demo_Op<"use"> { let arguments = (ins Flags:$flags); }
        """
    enum = read(text, "MLIR_14_BIT_ENUMS")["use"].attributes[0].constraint.enum
    assert enum.is_bit_enum
    assert {case.symbol: case.value for case in enum.cases} == {
        "A": 1,
        "B": 4,
        "Both": 5,
    }


def test_a_macro_selects_the_builders_of_mlir_11(read):
    text = """
        def Demo_UseOp : Demo_Op<"use"> {
          let builders = [OpBuilder<"int n", "one();">, OpBuilderDAG<(ins "int":$n), "two();">];
        }
        """
    builders = read(text, "MLIR_11_BUILDERS")["use"].builders
    assert [builder.body for builder in builders] == ["one();", "two();"]


def test_ops_can_use_the_bases_of_mlirs_dialects(build):
    package = build("""
        include "mlir/Bytecode/BytecodeOpInterface.td"
        include "mlir/Dialect/GPU/IR/GPUBase.td"
        include "mlir/Dialect/PDL/IR/PDLTypes.td"
        def Demo_UseOp : Demo_Op<"use", [BytecodeOpInterface]> {
          let arguments = (ins GPU_AddressSpaceAttr:$space);
          let results = (outs PDL_RangeOf<PDL_Value>:$found);
        }""")
    op = package.demo.UseOp(package.gpu.AddressSpace.Private)
    op.verify()
    assert str(op.space) == "#gpu.address_space<private>"
    assert str(op.found.type) == "!pdl.range<value>"


def test_a_macro_selects_the_enum_properties_of_mlir_20(read):
    text = """def Demo_UseOp : Demo_Op<"use"> {
      let arguments = (ins EnumProp<"Mode", "a mode", "Mode::Fast">:$mode);
    }"""
    assert read(text, "MLIR_20_ENUM_PROPS")["use"].attributes[0].default == "Mode::Fast"


def test_names_that_one_release_alone_had(read):
    text = """def Demo_UseOp : Demo_Op<"use", [ScalarConditionOrMatchingShape<["a", "b"]>]> {
      let arguments = (ins SignlessIntegerOrIndexLikeOfAnyRank:$a,
                           Type<allDimsScalableVectorTypePred>:$b);
    }"""
    assert read(text)["use"].traits[0].summary == "a is scalar or has matching shape"


@pytest.mark.parametrize(
    ("definition", "macro"),
    [
        ('BitEnumAttr<"Flags", "", []>', "MLIR_14_BIT_ENUMS"),
        ('BitEnumAttrCaseBit<"A", 0>', "MLIR_14_BIT_ENUMS"),
        ('BitEnumAttrCaseGroup<"None", []>', "MLIR_14_BIT_ENUMS"),
        ('OpBuilder<"int n">', "MLIR_11_BUILDERS"),
        ('EnumProp<"Mode">', "MLIR_20_ENUM_PROPS"),
    ],
)
def test_an_old_form_is_told_its_macro(read, definition, macro):
    with pytest.raises(TdgenError, match=f"pass -D {macro}"):
        read(f"def Old : {definition};")


@pytest.mark.parametrize(
    ("definition", "message"),
    [
        ('I8BitEnumAttrCaseBit<"A", 8>', "bit 8 does not fit in 8 bits"),
        (
            'InputMatchesTypes<["a"], [I1, I8]>',
            "each named operand needs exactly one type",
        ),
        (
            'ConstantEnumCase<I32EnumAttr<"E", "", [I32EnumAttrCase<"a", 0>]>, "b">',
            "'b' is not a case of E",
        ),
    ],
)
def test_misuse_of_a_class_is_explained(read, definition, message):
    with pytest.raises(TdgenError, match=f"assertion failed: {message}"):
        read(f"def Wrong : {definition};")
