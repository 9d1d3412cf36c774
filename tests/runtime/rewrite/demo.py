"""A small dialect to rewrite, and a short way to see what became of some IR."""

import importlib

OPS = """
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Unary<string name, list<Trait> traits = []> : Demo_Op<name, [Pure] # traits> {
  let arguments = (ins AnyInteger:$x);
  let results = (outs AnyInteger:$y);
}
class Binary<string name, list<Trait> traits = []>
    : Demo_Op<name, [Pure, SameOperandsAndResultType] # traits> {
  let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs);
  let results = (outs AnyInteger:$sum);
}
def Demo_ConstOp : Demo_Op<"const", [Pure, ConstantLike, AllTypesMatch<["value", "y"]>]> {
  let arguments = (ins APIntAttr:$value);
  let results = (outs AnyInteger:$y);
}
def Demo_AOp : Unary<"a">;
def Demo_BOp : Unary<"b">;
def Demo_COp : Unary<"c">;
def Demo_UseOp : Demo_Op<"use"> { let arguments = (ins Variadic<AnyType>:$values); }
"""


def function(package, body):
    """A module of one function of `%x` and `%y`, both `i32`."""
    return package.parse(f"func.func @f(%x: i32, %y: i32) {{\n{body}\nreturn\n}}")


def patterns_of(package):
    return importlib.import_module(".patterns", package.__name__)


def used(module):
    """What the last `demo.use` is given, as nested calls: `a(add(x, 1))`."""
    module.verify()
    use = [op for op in module.walk() if op.name == "demo.use"][-1]
    return ", ".join(map(_spelled, use.operands))


def _spelled(value):
    op = getattr(value, "op", None)
    if op is None:
        return "xy"[value.index]
    if op.name == "demo.const":
        return str(op.value.value.data)
    items = [*map(_spelled, op.operands), *map(str, op.properties.values())]
    suffix = f"#{value.index}" if len(op.results) > 1 else ""
    return f"{op.name.removeprefix('demo.')}({', '.join(items)}){suffix}"


def chain(*names):
    """`use(a(b(x)))` for `"a", "b"`. Each op has its name as its location."""
    lines, value = [], "%x"
    for number, name in enumerate(reversed(names)):
        lines.append(f'%{number} = "demo.{name}"({value}) : (i32) -> i32 loc("{name}")')
        value = f"%{number}"
    return "\n".join([*lines, f'"demo.use"({value}) : (i32) -> ()'])
