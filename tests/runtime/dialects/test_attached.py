"""Interfaces that a type or attribute has though its definition is not in the input."""

import pytest
from xdsl.utils.exceptions import VerifyException

SOURCE = """
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
def Sized : TypeInterface<"Sized"> { let cppNamespace = "::demo"; }
def Lent : TypeInterface<"Lent"> { let cppNamespace = "::demo"; }
def Own : TypeDef<Demo_Dialect, "Own",
    [Sized, VectorElementTypeInterface, DestructurableTypeInterface]> { let mnemonic = "own"; }
def Bare : TypeDef<Demo_Dialect, "Bare"> { let mnemonic = "bare"; }
def Tiled : AttrDef<Demo_Dialect, "Tiled", [BlobAttrInterface, MemRefLayoutAttrInterface]> {
  let mnemonic = "tiled";
}
class Takes<string name, Constraint c> : Demo_Op<name>, Arguments<(ins c:$x)>;
def Demo_SizedOp : Takes<"sized", Sized>;
def Demo_LentOp : Takes<"lent", Lent>;
def Demo_LaneOp : Takes<"lane", VectorElementTypeInterface>;
def Demo_PartsOp : Takes<"parts", DestructurableTypeInterface>;
def Demo_BlobOp : Takes<"blob", BlobAttrInterface>;
def Demo_LayoutOp : Takes<"layout", MemRefLayoutAttrInterface>;
def Demo_StridedOp : Takes<"strided", AnyStridedMemRef>;
"""


@pytest.fixture(scope="module")
def package(build):
    return build(SOURCE)


def take(package, name, given):
    if name in ("blob", "layout"):
        return package.parse(f'"demo.{name}"() <{{x = {given}}}> : () -> ()')
    return package.parse(
        f'%0 = "test.op"() : () -> {given}\n"demo.{name}"(%0) : ({given}) -> ()'
    )


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("lane", "f32", "none"),
        ("lane", "!demo.own", "!demo.bare"),
        ("parts", "memref<2xi8>", "memref<*xi8>"),
        ("blob", "array<i8: 1>", "[1]"),
        ("layout", "#demo.tiled", "1"),
        ("strided", "memref<2xi8, #demo.tiled>", "i8"),
    ],
)
def test_who_has_an_interface_of_mlirs(package, name, right, wrong):
    take(package, name, right)
    with pytest.raises(VerifyException, match="must be|failed to satisfy"):
        take(package, name, wrong)


def test_a_dialects_layout_is_no_memory_space(package):
    made = take(package, "strided", "memref<2xi8, #demo.tiled>").ops.first
    assert made.results[0].type.layout == package.demo.TiledAttr()


@pytest.mark.parametrize("given", ["i32", "!demo.bare"])
def test_an_interface_that_no_definition_lists_is_unknown(package, given):
    take(package, "lent", given)
    assert "demo::Lent" in [gap.name for gap in package.output.unchecked]


def test_a_refusal_says_how_to_declare_an_attachment(package):
    with pytest.raises(VerifyException, match=r'\nnote: .*isa\("demo::Sized"\)'):
        take(package, "sized", "i32")


def test_a_shipped_native_does_not_speak_for_what_a_project_attaches(build, tmp_path):
    (tmp_path / "Demo.cpp").write_text(
        "struct M : mlir::VectorElementTypeInterface::ExternalModel<M, demo::BareType> {};"
    )
    attaching = build(SOURCE, cpp=(tmp_path,))
    take(attaching, "lane", "!demo.bare")
    with pytest.raises(VerifyException, match="must be"):
        take(attaching, "lane", "none")
