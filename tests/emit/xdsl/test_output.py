"""What a stranger finds in the generated code."""

import re
from importlib import import_module

import pytest
from xdsl.dialects.builtin import i32

TEXT = """
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Demo_Tag : TypeDef<Demo_Dialect, "Tag"> { let mnemonic = "tag"; }
def Demo_Heap : Resource<"::demo::Heap">;
def Demo_Peeks : MemoryEffects<[MemRead<Demo_Heap>]>;
//===-- A banner --===//
// The op may be run twice.
def Demo_Patient : NativeOpTrait<"Patient">;
class Demo_Sized<Attr base, int least, int most>
    : ConfinedAttr<base, [IntMinValue<least>, IntMaxValue<most>]>;
def Demo_MarkOp : Demo_Op<"mark", [Symbol, Commutative, Demo_Peeks, Demo_Patient]> {
  let arguments = (ins SymbolNameAttr:$sym_name, Demo_Sized<I64Attr, 1, 9>:$size);
  let results = (outs I32:$count, Demo_Tag:$tag);
}
"""


@pytest.fixture(scope="module")
def package(build):
    package = build(TEXT)
    import_module(f"{package.__name__}.demo.ops")
    return package


def test_a_fixed_type_stands_on_its_result(package):
    ops = package.output.files["demo/ops.py"]
    assert "count = Result(constraints.I32, type=i32)\n" in ops
    assert "TypeRule" not in ops
    op = package.demo.MarkOp("a", 1)
    assert op.result_types == (i32, package.demo.TagType())


def test_an_interface_is_one_class_and_brings_its_check(package):
    assert package.traits.Symbol is package.interfaces.SymbolOpInterface
    op = package.demo.MarkOp("a", 1)
    op.attributes["sym_visibility"] = i32
    with pytest.raises(Exception, match="'sym_visibility' to be a string attribute"):
        op.verify()


def test_traits_say_what_they_mean_and_come_before_effects(package):
    traits = package.traits
    first_lines = [
        trait.__doc__.partition("\n")[0]
        for trait in (traits.Commutative, traits.Demo_Peeks, traits.Demo_Patient)
    ]
    assert first_lines == [
        "The order of its operands does not matter.",
        "It reads `Heap`.",
        "The op may be run twice.",
    ]
    text = package.output.files["traits.py"]
    assert text.rindex("\nclass ") < text.index("\nDemo_Heap = ")


def test_constraints_are_grouped_and_none_is_named_by_a_row_of_numbers(package):
    text = package.output.files["constraints.py"]
    titles = re.findall(r"(?m)^# (Types|Attributes)(,| that)", text)
    assert list(dict.fromkeys(titles)) == [
        ("Types", ","),
        ("Attributes", ","),
        ("Attributes", " that"),
    ]
    assert package.demo.MarkOp.size.constraint is package.constraints.MarkOp_size


# What any op needs, and `definitions/` for the types that a dialect may have in C++ alone.
LEAST_RUNTIME = {
    "": "driver exports identity native pipelines registry text universe",
    "definitions": "base envelopes parameters undeclared",
    "mlir_api": "opaque typed",
    "ops": """base checks constraints errors faults fields generic inference invariants
        irdl layout op traits values verification""",
    "syntax": "forms op protocol writer",
}
FOR_A_FORMAT = "attributes elements format groups implied items reader regions styles"


@pytest.mark.parametrize(
    ("body", "more"),
    [(";", ""), ('{ let assemblyFormat = "attr-dict"; }', FOR_A_FORMAT)],
)
def test_only_the_runtime_that_can_run_is_copied(build, body, more):
    files = build(f'def Demo_NopOp : Demo_Op<"nop">{body}').output.files
    copied = re.findall(
        r"(?m)^_runtime/(?!compat)(?:(\w+)/)?([a-z]\w*)\.py", "\n".join(files)
    )
    wanted = [*LEAST_RUNTIME.items(), ("syntax", more)]
    assert set(copied) == {
        (folder, n) for folder, names in wanted for n in names.split()
    }
