"""What `constraints.py` says, and the natives that complete it."""

import ast
import importlib

import pytest
from xdsl.dialects.builtin import IntegerType, f32, i32

SOURCE = """
def Demo_Token : TypeDef<Demo_Dialect, "Token"> { let mnemonic = "token"; }
def Demo_Element : AnyTypeOf<[F32, I32], "an element">;
def Demo_Tensor : TensorOf<[Demo_Element]>;
def Demo_Unused : Type<CPred<"$_self.isF16()">, "half">;
def Demo_Wide : Type<CPred<"::demo::widthOf($_self) > 32">>;
def Demo_Odd : Type<And<[AnyInteger.predicate, CPred<"[&]{ for (;;) {} }()">]>>;
def t : AnyTypeOf<[F16, F64]>;

def UseOp : Demo_Op<"use"> {
  let arguments = (ins
    Demo_Tensor, Demo_Token, I32, I64Attr:$count, I64ArrayAttr:$sizes, AnyType, TensorOf<[t]>,
    AnyTypeOf<[F16, F32, F64, Index]>, Demo_Wide, Demo_Odd,
    TensorOf<[AnySignedInteger, AnyUnsignedInteger, AnyComplex]>:$wordy
  );
}
"""

NATIVES = """
from tdgen.runtime import native

@native.helper("demo::widthOf")
def width(t) -> int:
    return t.bitwidth

@native.helper("Demo_Odd")
def is_odd(t) -> bool:
    return t.bitwidth % 2 == 1
"""


@pytest.fixture(scope="module")
def package(build):
    return build(SOURCE)


@pytest.fixture(scope="module")
def statements(package):
    body = ast.parse(package.output.files["constraints.py"]).body
    return {node.target.id: node for node in body if isinstance(node, ast.AnnAssign)}


def constraints_of(package):
    return importlib.import_module(f"{package.__name__}.constraints")


def test_a_check_names_the_constraints_within_it(statements):
    def check(name):
        return ast.unparse(statements[name].value.args[1])

    assert check("Demo_Element") == "lambda t_: satisfies_any(t_, F32, I32)"
    tensor = "lambda t_: is_tensor(t_) and Demo_Element.test(element_type(t_))"
    assert check("Demo_Tensor") == tensor
    assert check("TensorOf_t").endswith("t.test(element_type(t_))")


@pytest.mark.parametrize(
    ("name", "annotation"),
    [
        ("I32", "TypeConstraint[IntegerType]"),
        ("AnyType", "TypeConstraint[Attribute]"),
        ("Demo_Element", "TypeConstraint[Float32Type | IntegerType]"),
        ("Demo_Tensor", "TypeConstraint[TensorType | UnrankedTensorType]"),
        ("Demo_Token", "TypeConstraint[demo.TokenType]"),
        ("F16_or_F32_or_F64_or_Index", "TypeConstraint[AnyFloat | IndexType]"),
        ("I64Attr", "AttrConstraint[IntegerAttr, SupportsIndex]"),
        (
            "I64ArrayAttr",
            "AttrConstraint[ArrayAttr[IntegerAttr], Sequence[SupportsIndex | Attribute]]",
        ),
    ],
)
def test_annotations_are_as_narrow_as_the_constraint(statements, name, annotation):
    assert ast.unparse(statements[name].annotation) == annotation


def test_a_long_name_gives_way_to_that_of_the_first_use(statements):
    assert "UseOp_wordy" in statements


def test_a_users_constraint_exists_unused_but_mlirs_does_not(statements):
    assert "Demo_Unused" in statements
    assert "I8" not in statements


def test_a_constraint_that_refuses_nothing_has_no_check(package):
    assert constraints_of(package).AnyType.accepts is None


def test_what_is_unchecked_is_named(package):
    assert [(u.subject, u.kind, u.name) for u in package.output.unchecked] == [
        ("operand #6", "helper", "demo::widthOf"),
        ("operand #7", "helper", "Demo_Odd"),
    ]


def test_natives_complete_the_checks(build, tmp_path, monkeypatch):
    (tmp_path / "demo_checks.py").write_text(NATIVES)
    monkeypatch.syspath_prepend(tmp_path)
    package = build(SOURCE, natives=(tmp_path / "demo_checks.py",))
    wide, odd = constraints_of(package).Demo_Wide, constraints_of(package).Demo_Odd
    types = [IntegerType(33), i32, f32]
    assert package.output.unchecked == []
    assert [wide.accepts(t) for t in types] == [True, False, False]
    assert [odd.accepts(t) for t in types] == [True, False, False]
