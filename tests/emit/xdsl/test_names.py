"""No name or text in a .td can break, shadow or escape anything."""

import builtins
import inspect
import keyword
import warnings
from random import Random

import black
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xdsl.dialects.builtin import StringAttr, i32
from xdsl.ir import Block

from tdgen.driver.pipeline import generate_files
from tdgen.emit.output import Options
from tdgen.emit.xdsl.names.package import OP_MEMBERS
from tests.emit.xdsl import hostile
from tests.support import import_package, printed, write_package

pytestmark = pytest.mark.usefixtures("shared_includes")

# Names that mean something to Python, to xDSL or to the generated code.
LOADED = """Attr Attribute Block Body Mapping Op Operand Region Result Sequence Value Context
Dialect DIALECT StringAttr I32 IntegerType annotations attrs constraints enums interfaces ops
syntax traits types values cls self op __init__ __class__ __x _ _1 a_type a_types result
operand_0 builtins loc ip _ods_init _Any _Dialect"""
NAMES = sorted({*LOADED.split(), *OP_MEMBERS, *keyword.kwlist, *dir(builtins)})
names = st.sampled_from(LOADED.split()) | st.sampled_from(NAMES)
texts = st.lists(
    st.sampled_from(
        [*"\"'\\{}\n\t #é😀\x0c\u2028\u202e", '"""', "\\N", "{{x}}", "exit(1)"]
    ),
    max_size=8,
).map("".join)


def literal(text):
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n"}
    return '"' + "".join(escapes.get(c, c) for c in text) + '"'


def source(dialect, classes, fields, text):
    operand, attribute, result, region = fields
    lines = ['include "mlir/IR/OpBase.td"']
    lines.append(
        f"def D : Dialect {{ let name = {literal(dialect)}; let summary = {literal(text)}; }}"
    )
    for number, name in enumerate(classes):
        default = literal(literal(text).replace("\x0c", "").replace("\u2028", ""))
        lines.append(
            f"""def P{number}_{name} : Op<D, {literal(f"{number}{name}")}, [NoTerminator]> {{
          let summary = {literal(text)}; let description = {literal(text)};
          let arguments = (ins Arg<I32, {literal(text)}>:${operand},
                               DefaultValuedAttr<StrAttr, {default}>:${attribute});
          let results = (outs Type<I32.predicate, {literal(text)}>:${result});
          let regions = (region AnyRegion:${region});
        }}"""
        )
    return "\n".join(lines)


@settings(max_examples=12)
@given(
    dialect=names.filter(lambda name: not name.startswith("_")),
    classes=st.lists(names, min_size=2, max_size=3),
    fields=st.lists(names, min_size=4, max_size=4, unique=True),
    text=texts,
)
def test_any_names_and_text_give_working_ops(
    tmp_path_factory, dialect, classes, fields, text
):
    folder = tmp_path_factory.mktemp("names")
    (folder / "d.td").write_text(
        source(dialect, classes, fields, text), encoding="utf-8"
    )
    output = write_package(folder / "out", [folder / "d.td"])
    with warnings.catch_warnings():
        warnings.simplefilter("error", SyntaxWarning)
        package = import_package(folder / "out")
    subpackage = package.DIALECTS[dialect]
    code = output.files[f"{subpackage}/ops.py"]
    assert black.format_str(code, mode=black.Mode()) == code
    ops = list(getattr(package, subpackage).DIALECT.operations)
    assert len(ops) == len(classes)
    for cls in ops:
        value = Block(arg_types=[i32]).args[0]
        _, attribute, result_type, *_ = inspect.signature(cls).parameters
        op = cls(value, **{attribute: "given", result_type: i32})
        op.verify()
        assert op.properties == {fields[1]: StringAttr("given")}
        read = [getattr(op, field.accessor) for field in cls._layout.fields]
        assert read == [value, StringAttr("given"), op.results[0], op.regions[0]]
    bindings = generate_files([folder / "d.td"], [], Options(), "mlir").files
    for name, code in bindings.items():
        compile(code, name, "exec")


@pytest.mark.parametrize("seed", range(6))
def test_any_name_serves_in_any_role(tmp_path, seed):
    names = hostile.names(LOADED.split() if seed % 2 else NAMES, Random(seed))
    (tmp_path / "d.td").write_text(hostile.SOURCE.substitute(names), encoding="utf-8")
    write_package(tmp_path / "out", [tmp_path / "d.td"])
    hostile.exercise(import_package(tmp_path / "out"), names)


@settings(max_examples=15)
@given(
    dialect=st.lists(
        st.sampled_from(["..", "/", "\\", "a", "_runtime", "\n", "C:", "é"]),
        min_size=1,
        max_size=4,
    ).map("".join)
)
def test_a_dialects_name_cannot_lead_outside_the_folder(tmp_path_factory, dialect):
    root = tmp_path_factory.mktemp("paths") / "d.td"
    root.write_text(source(dialect, ["A"], "abcd", ""), encoding="utf-8")
    for target in ("xdsl", "mlir"):
        for path in generate_files([root], [], Options(), target).files:
            parts = path.removesuffix(".py").removesuffix(".typed").split("/")
            assert all(part.isidentifier() for part in parts)


def test_every_member_of_an_op_is_reserved(build):
    demo = build("""
    def Demo_AOp : Demo_Op<"a", [SameOperandsAndResultType]> {
      let arguments = (ins AnyType:$x);
      let results = (outs AnyType:$y);
      let assemblyFormat = "$x attr-dict `:` type($x)";
    }""")
    block = Block(arg_types=[i32])
    op = demo.demo.AOp(block.args[0])
    op.verify()
    printed(op)
    members = {name for name in dir(op) if not name.startswith("__")}
    assert members - OP_MEMBERS == {"x", "y"}


def test_two_records_with_one_class_name_both_exist(build):
    package = build(
        'def A_Op : Demo_Op<"a">; def B_Op : Demo_Op<"b">; def C_Op_ : Demo_Op<"c">;'
    )
    demo = package.demo
    assert (demo.Op.name, demo.Op_.name, demo.Op__.name) == (
        "demo.a",
        "demo.c",
        "demo.b",
    )
