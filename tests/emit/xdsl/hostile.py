"""A dialect that uses most of ODS, with a name of the caller's choosing in each role."""

from string import Template

from xdsl.dialects.builtin import (
    IntegerAttr,
    ModuleOp,
    UnrealizedConversionCastOp,
    f32,
    i32,
)
from xdsl.ir import Block

from tests.support import parse, printed

SOURCE = Template("""
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Td_Dialect : Dialect {
  let name = "@dialect";
  let cppNamespace = "::ns";
  let discardableAttrs = (ins "::mlir::StringAttr":$@discardable, "::mlir::StringAttr":$td_last);
}

def @constraint : AnyTypeOf<[I32, F32]>;
def @native_trait : NativeOpTrait<"Marked">;
def @pred_trait : PredOpTrait<"has operands", CPred<"$_op.getNumOperands() > 0">>;
def @resource : Resource<"Heap">;

def Td_OpInterface : OpInterface<"@op_interface"> {
  let cppNamespace = "::ns::ops";
  let methods = [
    InterfaceMethod<"", "::mlir::Type", "@method", (ins "::mlir::Value":$@argument)>,
    InterfaceMethod<"", "::llvm::ArrayRef<::mlir::Attribute>", "tdLast", (ins "::mlir::Operation *":$a)>
  ];
}
def Td_TypeInterface : TypeInterface<"@type_interface"> {
  let cppNamespace = "::ns::types";
  let methods = [InterfaceMethod<"", "::mlir::Type", "@type_method">];
}

def Td_Enum : I32EnumAttr<"@enum", "", [I32EnumAttrCase<"@case", 1>, I32EnumAttrCase<"td_other", 2>]> {
  let cppNamespace = "::ns::enums";
  let genSpecializedAttr = 0;
}
def Td_EnumAttr : EnumAttr<Td_Dialect, Td_Enum, "mode"> {
  let cppClassName = "@enum_attr";
  let assemblyFormat = "`<` $value `>`";
}
def Td_Bits : I32BitEnumAttr<"@bit_enum", "", [I32BitEnumAttrCaseBit<"@bit", 0>, I32BitEnumAttrCaseBit<"td_other", 1>]> {
  let cppNamespace = "::ns::bits";
}

def Td_Type : TypeDef<Td_Dialect, "Box", [Td_TypeInterface]> {
  let cppClassName = "@type";
  let mnemonic = "box";
  let parameters = (ins "unsigned":$@parameter, @constraint:$td_element,
                        ArrayRefParameter<"int64_t">:$td_shape, EnumParameter<Td_Enum>:$td_mode);
  let assemblyFormat = "`<` $@parameter `,` $td_element `,` `[` $td_shape `]` $td_mode `>`";
}
def Td_Attr : AttrDef<Td_Dialect, "Tag"> {
  let cppClassName = "@attr";
  let mnemonic = "tag";
  let parameters = (ins StringRefParameter<>:$@attr_parameter, OptionalParameter<"::mlir::Type">:$td_type);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Main_@op : Op<Td_Dialect, "main", [Td_OpInterface, @native_trait, @pred_trait, NoTerminator,
    AttrSizedOperandSegments, AllTypesMatch<["@operand", "@result"]>]> {
  let arguments = (ins Arg<@constraint, "", [MemRead<@resource>]>:$@operand, Variadic<Td_Type>:$@variadic,
                       Optional<Td_TypeInterface>:$@optional, I32Attr:$@attribute, Td_Attr:$td_tag,
                       DefaultValuedAttr<Td_EnumAttr, "::ns::enums::@enum::@case">:$@defaulted,
                       Td_Bits:$td_bits, UnitAttr:$@unit, OptionalAttr<StrArrayAttr>:$td_names);
  let results = (outs @constraint:$@result);
  let regions = (region AnyRegion:$@region);
  DerivedAttr @derived = DerivedAttr<"size_t", "return getNumOperands();">;
  let assemblyFormat = [{
    $@operand `(` $@variadic `:` type($@variadic) `)` (`with` $@optional^ `:` type($@optional))?
    $@attribute $td_tag $td_bits oilist(`mode` $@defaulted | `flag` $@unit) $@region attr-dict `:` type($@operand)
  }];
}
def Td_TdSecondOp : Op<Td_Dialect, "second", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins I32:$td_input);
  let results = (outs I32);
}
""".replace("$", "$$").replace("@", "$"))
ROLES = SOURCE.get_identifiers()
# These name a def or a field, so they must be no word of TableGen's or of ODS.
_RECORD_ROLES = "constraint derived native_trait pred_trait resource".split()
_FREE = "Block Mapping Operand Sequence StringAttr Value None lambda self tuple".split()


def names(pool, random):
    """A different name for each role."""
    chosen = dict(zip(_RECORD_ROLES, random.sample(_FREE, 5), strict=True))
    roles = [role for role in ROLES if role not in chosen]
    rest = sorted(set(pool) - set(chosen.values()))
    return chosen | dict(zip(roles, random.sample(rest, len(roles)), strict=True))


def exercise(package, names):
    """Build, verify, print and parse the dialect's op, finding each class by its IR name."""
    module = getattr(package, package.DIALECTS[names["dialect"]])
    classes = {
        cls.name.rpartition(".")[2]: cls
        for cls in (*module.DIALECT.operations, *module.DIALECT.attributes)
    }
    box = classes["box"](7, f32, [2, 3], 1)
    block = Block(arg_types=[i32, box])
    op = classes["main"](block.args[0], [block.args[1]], 5, classes["tag"]("a"), 3)
    fields = {f.name: getattr(op, f.accessor) for f in reversed(op._layout.fields)}
    assert fields[names["operand"]] is block.args[0]
    assert fields[names["variadic"]] == (block.args[1],)
    assert fields[names["attribute"]] == IntegerAttr(5, i32)
    assert fields[names["result"]].type == i32
    assert (
        str(fields[names["defaulted"]]) == f"#{names['dialect']}.mode<{names['case']}>"
    )
    second = classes["second"](op)
    source = UnrealizedConversionCastOp.get([], [i32, box])
    op.operands = source.results
    whole = ModuleOp([source, op, second])
    whole.verify()
    again = parse(package, printed(whole))
    assert printed(again, generic=True) == printed(whole, generic=True)
