"""What `interfaces.py` holds."""

import inspect
from importlib import import_module

import pytest
from xdsl.dialects.builtin import f32, i32

from tests.support import values

TD = """
def Demo_Laid : OpInterface<"LaidOut"> {
  let description = "Has a layout.";
  let cppNamespace = "::demo";
  let verify = "return check($_op);";
  let methods = [
    InterfaceMethod<"The layout.", "StringRef", "data_format">,
    InterfaceMethod<"", "::mlir::Value", "getInput">,
    InterfaceMethod<"", "::mlir::Value", "getMask">,
    InterfaceMethod<"", "::llvm::ArrayRef<int64_t>", "getStrides">,
    InterfaceMethod<"", "bool", "getFused">,
    InterfaceMethod<"", "::mlir::Block *", "getBody">,
    InterfaceMethod<"", "SmallVector<unsigned, 4>", "GetLayoutArgs">,
    InterfaceMethod<"", "void", "resize", (ins "unsigned":$newSize)>,
    InterfaceMethod<"", "LogicalResult", "resize",
        (ins "const std::optional<Type> &":$in, "SmallVectorImpl<Value> &":$out)>,
    InterfaceMethod<"", "Whatever", "walk">,
    StaticInterfaceMethod<"", "::mlir::Operation *", "make">,
  ];
}
def Demo_Tiled : OpInterface<"Tiled", [Demo_Laid]> {
  let methods = [InterfaceMethod<"", "int", "getSize">];
}
def Demo_Sized : OpInterface<"Sized"> {
  let methods = [InterfaceMethod<"", "StringRef", "getSize">];
}
def Demo_Idle : OpInterface<"Idle">;
def Demo_Wide : TypeInterface<"Wide"> {
  let methods = [InterfaceMethod<"", "unsigned", "getWidth">,
                 InterfaceMethod<"", "unsigned", "getDepth">];
}
def Demo_Word : TypeDef<Demo_Dialect, "Word", [Demo_Wide]> {
  let mnemonic = "word";
  let parameters = (ins "unsigned":$width);
  let assemblyFormat = "`<` $width `>`";
}
def ConvOp : Demo_Op<"conv", [DeclareOpInterfaceMethods<Demo_Tiled>, Demo_Laid, Demo_Sized]> {
  let arguments = (ins AnyType:$input, Optional<I32>:$mask, StrAttr:$data_format,
                       I64ArrayAttr:$strides, UnitAttr:$fused);
  let regions = (region AnyRegion:$body);
}
def PadOp : Demo_Op<"pad", [Demo_Laid]> {
  let extraClassDeclaration = [{
    SmallVector<unsigned, 4> GetLayoutArgs() { return {0, 2}; }
  }];
}
def Side : I32EnumAttr<"Side", "", [I32EnumAttrCase<"Left", 3>]> { let cppNamespace = "::demo"; }
def Demo_Turned : OpInterface<"Turned"> {
  let cppNamespace = "::demo";
  let methods = [
    InterfaceMethod<"", "Side", "getSide">,
    InterfaceMethod<"", "::mlir::StringAttr", "getTagAttr">,
    InterfaceMethod<"", "std::pair<unsigned, WordType>", "split",
        (ins "function_ref<bool(Value part, Location)>":$keep, "DenseMap<Value, int> &":$seen)>,
  ];
}
def TurnOp : Demo_Op<"turn", [Demo_Turned]> {
  let arguments = (ins Side:$side, StrAttr:$tag, Optional<Demo_Wide>:$wide);
  let results = (outs Optional<AnyShaped>:$grid);
}
def PlainOp : Demo_Op<"plain">;
"""


@pytest.fixture(scope="module")
def package(build):
    return build(TD)


@pytest.fixture(scope="module")
def interfaces(package):
    return import_module(f"{package.__name__}.interfaces")


@pytest.fixture
def conv(package):
    return package.demo.ConvOp(*values(f32), "NHWC", [1, 2])


def test_an_op_is_an_instance_of_its_interfaces(package, interfaces, conv):
    assert issubclass(interfaces.Tiled, interfaces.LaidOut)
    for interface in (interfaces.LaidOut, interfaces.Tiled, interfaces.Sized):
        assert isinstance(conv, interface) and conv.has_trait(interface)
        assert not package.demo.PlainOp.has_trait(interface)
    assert not isinstance(conv, interfaces.Idle)


def test_signatures(interfaces):
    methods = [name for name in vars(interfaces.LaidOut) if not name.startswith("_")]
    assert [
        name
        + str(inspect.signature(getattr(interfaces.LaidOut, name))).replace("'", "")
        for name in methods
    ] == [
        "data_format_(self) -> str",
        "get_input(self) -> SSAValue",
        "get_mask(self) -> SSAValue | None",
        "get_strides(self) -> Sequence[int]",
        "get_fused(self) -> bool",
        "get_body(self) -> Block | None",
        "get_layout_args(self) -> Sequence[int]",
        "resize(self, new_size: int) -> None",
        "resize_(self, in_: Attribute | None, out: list[SSAValue]) -> bool",
        "walk_(self) -> Any",
        "make() -> Operation | None",
    ]


def test_a_signature_names_the_dialects_own_classes(package, interfaces):
    assert interfaces.Turned.split.__annotations__ == {
        "keep": "Callable[[SSAValue, LocationAttr], bool]",
        "seen": "dict[SSAValue, int]",
        "return": "tuple[int, demo.WordType]",
    }
    turn = package.demo.TurnOp(3, "a")
    assert turn.get_side() is package.demo.Side.Left
    assert turn.get_tag_attr() is turn.tag


def test_a_constraint_is_annotated_with_its_cpp_class(package):
    annotations = import_module(f"{package.__name__}.constraints").__annotations__
    assert annotations["Demo_Wide"] == "TypeConstraint[interfaces.Wide]"
    assert annotations["AnyShaped"].startswith("TypeConstraint[ShapedType |")


def test_methods_that_meet_with_different_signatures_differ_in_name(interfaces):
    assert "get_size" in vars(interfaces.Tiled)
    assert "get_size_" in vars(interfaces.Sized)


def test_a_getter_of_a_field_needs_no_native(conv):
    assert conv.data_format_() == conv.data_format.data == "NHWC"
    assert conv.get_input() is conv.input
    assert (conv.get_strides(), conv.get_fused(), conv.get_mask()) == (
        (1, 2),
        False,
        None,
    )
    (conv.mask,) = values(i32)
    assert conv.get_mask() is conv.mask


@pytest.mark.parametrize(
    ("method", "cpp"),
    [("get_layout_args", "GetLayoutArgs"), ("get_body", "getBody"), ("make", "make")],
)
def test_any_other_method_says_what_to_bind(conv, method, cpp):
    with pytest.raises(NotImplementedError) as caught:
        getattr(conv, method)()
    assert str(caught.value) == (
        f"{cpp} of 'demo.conv' exists only in C++;"
        f' supply it with @native.method("demo.conv", "{cpp}")'
    )


def test_a_method_defined_inline_is_translated(package):
    assert package.demo.PadOp().get_layout_args() == (0, 2)


def test_a_type_implements_its_interfaces(package, interfaces):
    word = package.demo.WordType(8)
    assert isinstance(word, interfaces.Wide) and word.get_width() == 8
    with pytest.raises(NotImplementedError, match='"!demo.word", "getDepth"'):
        word.get_depth()


def test_an_interfaces_verifier_is_reported(package):
    gaps = [
        (gap.owner, gap.kind, gap.name)
        for gap in package.output.unchecked
        if gap.topic == "check"
    ]
    assert gaps == [(op, "helper", "check") for op in ("demo.conv", "demo.pad")]
