"""MLIR's native traits."""

import pytest

from tests.runtime.ops.verdicts import verdict, verdict_on

RELATIONS = """
    Elementwise ResultsAreFloatLike ResultsBroadcastableShape SameOperandsAndResultElementType
    SameOperandsAndResultRank SameOperandsAndResultShape SameOperandsAndResultType
    SameOperandsElementType SameOperandsShape SameTypeOperands
""".split()

TD = """
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

class Holder<string name, list<Trait> traits> : Demo_Op<name, traits> {
  let regions = (region AnyRegion:$body);
}
def EndOp : Demo_Op<"end", [Terminator, ParentOneOf<["LoopOp", "FuncOp"]>]>;
def TopOp : Demo_Op<"top", [HasParent<"ModuleOp">]>;
def StrayOp : Demo_Op<"stray", [HasParent<"elsewhere::OtherOp">]>;
def LoopOp : Holder<"loop", [SingleBlockImplicitTerminator<"EndOp">, NoRegionArguments]>;
def GraphOp : Holder<"graph", [NoTerminator]>;
def CellOp : Holder<"cell", [IsolatedFromAbove]>;
def TableOp : Holder<"table", [SymbolTable, NoTerminator]>;
def NameOp : Demo_Op<"name", [Symbol]>;
def FuncOp : Holder<"func", [FunctionOpInterface]> {
  let arguments = (ins StrAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs);
}
class Unary<string name> : Demo_Op<name, [SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$a);
  let results = (outs AnyType:$r);
}
def ExactOp : Unary<"exact">;
def LaxOp : Unary<"lax"> {
  let extraClassDeclaration = "static bool isCompatibleReturnTypes(TypeRange, TypeRange);";
}
""" + "".join(
    f"""
def {trait}Op : Demo_Op<"{trait}", [{trait}]> {{
  let arguments = (ins Variadic<AnyType>:$ins);
  let results = (outs Variadic<AnyType>:$outs);
}}""" for trait in RELATIONS
)

T2, T3, T_ANY, T_UNRANKED = (f"tensor<{s}xf32>" for s in ("2", "3", "?", "*"))
NOT_UNIFORM = "all non-scalar operands/results must have the same shape and base type"


@pytest.fixture(scope="module")
def package(build):
    return build(TD)


@pytest.mark.parametrize(
    ("op", "message"),
    [
        ("SameTypeOperands () -> (i1)", None),
        (
            f"SameTypeOperands ({T2}, {T_ANY}) -> ()",
            "requires all operands to have the same type",
        ),
        (f"SameOperandsShape ({T2}, {T_ANY}, {T_UNRANKED}) -> (i1)", None),
        ("SameOperandsShape () -> ()", "expected 1 or more operands, but found 0"),
        (
            f"SameOperandsShape ({T_ANY}, {T2}, {T3}) -> ()",
            "requires the same shape for all operands",
        ),
        (f"SameOperandsElementType ({T2}, f32) -> (i1)", None),
        (
            f"SameOperandsElementType ({T2}, i1) -> ()",
            "requires the same element type for all operands",
        ),
        ("SameOperandsAndResultShape (i1) -> (f32)", None),
        ("SameOperandsAndResultShape (i1) -> ()", "expected 1 or more results"),
        (
            "SameOperandsAndResultShape (vector<[2]xi1>) -> (vector<2xi1>)",
            "requires the same shape for all operands and results",
        ),
        (
            f"SameOperandsAndResultElementType ({T2}) -> (i1)",
            "requires the same element type for all operands and results",
        ),
        (f"SameOperandsAndResultType ({T2}, {T_UNRANKED}) -> ({T_ANY})", None),
        (
            f"SameOperandsAndResultType ({T2}) -> (f32)",
            "requires the same type for all operands and results",
        ),
        (
            f'SameOperandsAndResultType ({T2}) -> (tensor<2xf32, "e">)',
            "requires the same encoding for all operands and results",
        ),
        (
            f"exact ({T2}) -> ({T_ANY})",
            f"inferred type(s) '{T2}' are incompatible with return type(s) of"
            f" operation '{T_ANY}'",
        ),
        (f"lax ({T2}) -> ({T_ANY})", None),
        (f"SameOperandsAndResultRank ({T2}, {T_UNRANKED}) -> ({T3})", None),
        (
            f"SameOperandsAndResultRank ({T2}, tensor<f32>) -> ()",
            "operands don't have matching ranks",
        ),
        (
            f"SameOperandsAndResultRank ({T2}) -> (tensor<f32>)",
            "result type has different rank than operands",
        ),
        (f"ResultsAreFloatLike (i1) -> ({T2}, f16)", None),
        ("ResultsAreFloatLike (i1) -> (i1)", "requires a floating point type"),
        (f"Elementwise (i1, {T2}) -> ({T_ANY})", None),
        (f"Elementwise ({T2}) -> (vector<2xf32>)", NOT_UNIFORM),
        (f"Elementwise ({T2}) -> ({T3})", NOT_UNIFORM),
        (
            f"Elementwise (f32) -> ({T2})",
            "if a result is non-scalar, then at least one operand must be non-scalar",
        ),
        (
            f"Elementwise ({T2}) -> (f32)",
            "if an operand is non-scalar, then there must be at least one non-scalar result",
        ),
        (
            f"Elementwise ({T2}) -> ({T2}, f32)",
            "if an operand is non-scalar, then all results must be non-scalar",
        ),
        (
            f"ResultsBroadcastableShape (tensor<3x1xi1>, {T_ANY}) -> (tensor<3x5xi1>)",
            None,
        ),
        (
            f"ResultsBroadcastableShape ({T2}, {T3}) -> ({T_ANY})",
            "operands don't have broadcast-compatible shapes",
        ),
        (
            f"ResultsBroadcastableShape (tensor<?x1xi1>, {T2}) -> ({T2})",
            "result type '2' not broadcast compatible with broadcasted operands's"
            " shapes '?x2'",
        ),
        (
            f"ResultsBroadcastableShape ({T2}) -> (vector<2xf32>)",
            "cannot broadcast vector with tensor",
        ),
    ],
)
def test_relations_between_types(package, op, message):
    assert verdict_on(package, op) == message


def op(name, body=None, attributes=""):
    region = "" if body is None else f"({{{body}}})"
    return f'"{name}"() {region} {{{attributes}}} : () -> ()\n'


END, OTHER = op("demo.end"), op("some.op")
NAMED = op("demo.name", attributes='sym_name = "a"')
VALUE, USE = '%0 = "some.value"() : () -> i1\n', '"some.use"(%0) : (i1) -> ()\n'


def function(body, more=""):
    return op("demo.func", body, f'sym_name = "f", function_type = (i1) -> (){more}')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (op("demo.loop", END) + op("demo.loop", "") + op("demo.top"), None),
        (op("demo.graph", op("demo.stray")), None),
        (op("demo.graph", f"{OTHER} ^b: {OTHER}"), None),
        (op("demo.graph", op("demo.top")), "expects parent op 'builtin.module'"),
        (END, "expects parent op to be one of 'demo.loop, demo.func'"),
        (
            op("demo.loop", END + END),
            "must be the last operation in the parent block",
        ),
        (
            op("demo.loop", OTHER),
            "expects regions to end with 'demo.end', found 'some.op'",
        ),
        (
            op("demo.loop", f"{END} ^b: {END}"),
            "expects region #0 to have 0 or 1 blocks",
        ),
        (op("demo.loop", "^a:"), "expects a non-empty block"),
        (op("demo.loop", f"^a(%x: i1): {END}"), "region should have no arguments"),
        (op("demo.cell", VALUE + op("some.holder", USE)), None),
        (
            VALUE + op("demo.cell", op("some.holder", USE)),
            "using value defined outside the region",
        ),
        (NAMED + op("demo.table", NAMED), None),
        (op("demo.table", NAMED + NAMED), "redefinition of symbol named 'a'"),
        (
            op("demo.table", ""),
            "Operations with a 'SymbolTable' must have exactly one block",
        ),
        (op("demo.graph", NAMED), "symbol's parent must have the SymbolTable trait"),
        (op("demo.name"), "requires string attribute 'sym_name'"),
        (
            op("demo.name", attributes='sym_name = "a", sym_visibility = "shy"'),
            'visibility expected to be one of ["public", "private", "nested"],'
            ' but got "shy"',
        ),
        (function(f"^a(%x: i1): {END}", ", arg_attrs = [{a.b}]"), None),
        (
            function(END),
            "entry block must have 1 arguments to match function signature",
        ),
        (
            function(f"^a(%x: i8): {END}"),
            "type of entry block argument #0('i8') must match the type of the"
            " corresponding argument in function signature('i1')",
        ),
        (
            function("", ", arg_attrs = [{b}]"),
            "arguments may only have dialect attributes",
        ),
    ],
)
def test_structure(package, text, message):
    found = verdict(package, text)
    assert (found and found.split("' op ", 1)[-1]) == message


def test_a_parent_that_the_input_lacks_is_reported(package):
    gaps = [(gap.owner, gap.kind, gap.name) for gap in package.output.unchecked]
    assert gaps == [("demo.stray", "named", "elsewhere::OtherOp")]


def test_a_detached_op_needs_no_parent(package):
    package.demo.EndOp().verify()
