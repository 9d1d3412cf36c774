"""A user's own module of natives."""

import subprocess
import sys
from textwrap import dedent

import pytest

import tdgen
from tdgen.emit.natives import bindings
from tdgen.runtime import native
from tdgen.support.diagnostics import Source, TdgenError
from tests.support import PRELUDE, write_package

TD = """
include "mlir/Interfaces/InferTypeOpInterface.td"

def Small : NativeOpTrait<"Small"> { let cppNamespace = "::demo"; }
class AtMost<int n> : ParamNativeOpTrait<"AtMost", !cast<string>(n)>;
def Priced : OpInterface<"Priced"> {
  let methods = [InterfaceMethod<"", "unsigned", "getPrice", (ins "unsigned":$count)>,
                 InterfaceMethod<"", "unsigned", "getPrice">,
                 InterfaceMethod<"", "StringRef", "getCurrency">];
}
def Even : Type<CPred<"::demo::isEven($_self)">, "even">;
def Coin : Type<CPred<"::llvm::isa<::demo::CoinType>($_self)">, "coin">;
class Doubling;
def GrowOp : Demo_Op<"grow", [Small, AtMost<1>, Priced, Commutative,
                              DeclareOpInterfaceMethods<InferTypeOpInterface>]>, Doubling {
  let arguments = (ins Variadic<Even>:$seeds);
  let results = (outs AnyInteger:$plant);
  let hasVerifier = 1;
}
def PayOp : Demo_Op<"pay", [NoTerminator]> {
  let arguments = (ins Coin:$coin);
  let regions = (region AnyRegion:$body);
  let hasRegionVerifier = 1;
}
"""

NATIVES = """
from collections.abc import Sequence

from xdsl.dialects.builtin import IntegerType
from xdsl.ir import Attribute, Operation, ParametrizedAttribute, TypeAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.traits import OpTrait
from xdsl.utils.exceptions import VerifyException

from .out import native, traits
from .out.demo.ops import GrowOp, PayOp
from .out.native import helper


def width(op: Operation) -> int:
    seed = op.operands[0].type
    return seed.bitwidth if isinstance(seed, IntegerType) else 0


@native.cpp_class("demo::CoinType")
@irdl_attr_definition
class CoinType(ParametrizedAttribute, TypeAttribute):
    name = "demo.coin"


@helper("demo::isEven")
def is_even(type: Attribute) -> bool:
    return isinstance(type, IntegerType) and type.bitwidth % 2 == 0


@native.trait("Small")
class Small(OpTrait):
    def verify(self, op: Operation) -> None:
        if op.has_trait(traits.Small) and width(op) > 16:
            raise VerifyException("is too big")


@native.trait("mlir::OpTrait::AtMost")
def at_most(op: Operation, count: str) -> None:
    if len(op.operands) > int(count):
        raise VerifyException(f"takes at most {count}")


@native.trait("mlir::OpTrait::IsCommutative")
def commutes(op: Operation) -> None:
    if width(op) == 6:
        raise VerifyException("does not commute")


@native.verifier("demo.grow")
def verify_grow(op: GrowOp) -> None:
    if width(op) == 2:
        raise VerifyException("is too small")


@native.region_verifier("demo.pay")
def verify_pay(op: PayOp) -> None:
    if not op.body.blocks:
        raise VerifyException("buys nothing")


@native.inference("Doubling")
def infer(op: Operation) -> Sequence[Attribute]:
    return [IntegerType(2 * width(op))]


@native.method("demo.grow", "getPrice")
def price(op: GrowOp, count: int) -> int:
    return count * width(op)


@native.method("Priced", "get_currency")
def currency(op: Operation) -> str:
    return "beans"
"""

PROGRAM = """
from xdsl.context import Context
from xdsl.dialects.builtin import IntegerType, i8
from xdsl.ir import Block
from xdsl.parser import Parser

from garden.out import demo, register

def grow(*widths, **keywords):
    return demo.GrowOp(Block(arg_types=map(IntegerType, widths)).args, **keywords)

register(context := Context())
coin = Block(arg_types=[Parser(context, "!demo.coin").parse_type()]).args[0]
for op in (
    grow(8), grow(7), grow(32), grow(8, 8), grow(6), grow(2), grow(8, plant_type=i8),
    demo.PayOp(coin), demo.PayOp(grow(8)),
):
    try:
        op.verify()
        print(op.plant.type, op.get_price(3), op.get_currency())
    except Exception as error:
        print(error)
"""


def write_project(top):
    garden = top / "garden"
    garden.mkdir()
    (garden / "__init__.py").touch()
    (garden / "natives.py").write_text(NATIVES)
    (top / "demo.td").write_text(PRELUDE + TD)
    output = write_package(
        garden / "out", [top / "demo.td"], natives=(garden / "natives.py",)
    )
    assert output.unchecked == []
    return top


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return write_project(tmp_path_factory.mktemp("project"))


def python(folder, *arguments):
    command = [sys.executable, *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("first", ["natives", "out.demo.ops", "out.traits"])
def test_each_kind_applies_whichever_module_loads_first(project, first):
    blocked = "import sys; sys.modules['tdgen'] = None"
    printed = python(project, "-c", f"{blocked}; import garden.{first}\n{PROGRAM}")
    assert printed.splitlines() == [
        "i16 24 beans",
        "'demo.grow' op operand #0 must be variadic of even, but got 'i7'",
        "'demo.grow' op is too big",
        "'demo.grow' op takes at most 1",
        "'demo.grow' op does not commute",
        "'demo.grow' op is too small",
        "'demo.grow' op inferred type(s) 'i16' are incompatible with return type(s) of"
        " operation 'i8'",
        "'demo.pay' op buys nothing",
        "'demo.pay' op operand #0 must be coin, but got 'i16'",
    ]


def build_with(folder, source):
    (folder / "demo.td").write_text(PRELUDE + TD)
    (folder / "mine.py").write_text(source)
    natives = (folder / "mine.py",)
    return write_package(folder / "out", [folder / "demo.td"], natives=natives)


def test_a_module_within_the_package_is_kept_and_imported_relatively(tmp_path):
    source = """
        from . import native
        @native.method("demo.grow", "getCurrency")
        def currency(op): return "peas"
    """
    (tmp_path / "demo.td").write_text(PRELUDE + TD)
    module = tmp_path / "out" / "mine.py"
    module.parent.mkdir()
    module.write_text(dedent(source))
    for defines in ([], ["AGAIN"]):
        tdgen.build(
            [tmp_path / "demo.td"],
            output=module.parent,
            natives=[module],
            defines=defines,
        )
    assert module.read_text() == dedent(source)
    program = "from out import demo; print(demo.GrowOp.create().get_currency())"
    assert python(tmp_path, "-c", program) == "peas\n"


@pytest.mark.parametrize(
    ("binding", "column", "message"),
    [
        (
            'verifier("demo.gorw")',
            2,
            "nothing in the input takes the verifier 'demo.gorw';"
            " did you mean 'demo.grow'?",
        ),
        (
            'helper("demo::isEvn")',
            2,
            "nothing in the input takes the helper 'demo::isEvn';"
            " did you mean 'demo::isEven'?",
        ),
        (
            'isa("demo::ConType")',
            2,
            "nothing in the input takes the isa 'demo::ConType';"
            " did you mean 'demo::CoinType'?",
        ),
        (
            'helper("demo::CoinType")',
            2,
            "nothing in the input takes the helper 'demo::CoinType';"
            " did you mean native.isa?",
        ),
        (
            'derived("demo.grow", "N")',
            2,
            "nothing in the input takes the derived 'demo.grow'",
        ),
        ('trait("Zzz")', 2, "nothing in the input takes the trait 'Zzz'"),
        (
            'helper("demo::Small")',
            2,
            "nothing in the input takes the helper 'demo::Small';"
            " did you mean native.trait?",
        ),
        (
            'method("demo.grow", "getPrise")',
            2,
            "'demo.grow' has no interface method 'getPrise'; did you mean 'getPrice'?",
        ),
        (
            'verifer("demo.grow")',
            2,
            "'verifer' is not a kind of native; did you mean 'verifier'?",
        ),
        ("verifier(NAME)", 18, "a native's names must be string literals, by position"),
        ("verifier", 2, "native.verifier takes one name"),
        ('method("demo.grow")', 2, "native.method takes two names"),
        (
            'named("demo::CoinType", "!a.b")',
            2,
            "native.named must be a statement of its own",
        ),
        ('verifier("demo.grow"', 17, "'(' was never closed"),
    ],
)
def test_a_mistaken_binding_is_a_located_error(tmp_path, binding, column, message):
    with pytest.raises(TdgenError) as caught:
        build_with(
            tmp_path, f"from out import native\n@native.{binding}\ndef f(x): ..."
        )
    assert str(caught.value.location) == f"{tmp_path / 'mine.py'}:2:{column}"
    assert caught.value.message == message


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (
            '@native.verifier("demo.grow")\ndef f(op): ...\n' * 2,
            "the verifier 'demo.grow' is bound twice",
        ),
        (
            'class C:\n  @native.verifier("demo.grow")\n  def f(op): ...',
            "a native must decorate a top-level `def` or `class`",
        ),
        (
            '@native.verifier("demo.grow")\ndef f(op): ...\n'
            '@native.region_verifier("demo.pay")\ndef f(op): ...',
            "'f' is the name of an earlier native",
        ),
        (
            'native.named("demo::CoinType", "demo.coin")',
            "'demo.coin' names an op; write '!demo.coin' for a type",
        ),
        (
            '@native.cpp_class("demo::CoinType")\nclass C:\n  name = "coin"',
            "the name 'coin' must start with a dialect and a dot",
        ),
        ('@native.cpp_class("demo::CoinType")\ndef f(): ...', "must decorate a class"),
        (
            '@native.cpp_class("demo::ConType")\nclass C: ...',
            "takes the cpp_class 'demo::ConType'; did you mean 'demo::CoinType'",
        ),
        ('@native.isa("demo::CoinType")\nclass C: ...', "must decorate a function"),
        ('@native.verifier("demo.grow")\ndef f(): ...', "must take 1 argument\n"),
        ('@native.helper("isEven")\ndef f(a, b): ...', "must take 1 argument\n"),
        ('@native.trait("AtMost")\ndef f(op): ...', "must take 2 arguments"),
        ('@native.method("Priced", "getCurrency")\ndef f(): ...', "must take 1 arg"),
        (
            '@native.verifier("demo.grow")\ndef f(op):\n  if op.seeds: return False',
            "a check returns nothing; raise VerifyException to refuse",
        ),
        (
            '@native.trait("Small")\ndef f(op) -> bool: return all(op.seeds)',
            "a check returns nothing",
        ),
        (
            '@native.helper("isEven")\ndef f(t) -> "a b": ...',
            "cannot read the return annotation of 'f'",
        ),
    ],
)
def test_a_binding_that_would_misbehave_is_an_error(tmp_path, source, message):
    with pytest.raises(TdgenError, match=message):
        build_with(tmp_path, source)


@pytest.mark.parametrize(
    ("annotation", "meaning"),
    [
        ('"bool"', "bool"),
        ("typing.Optional[int]", "int | None"),
        ("None | builtin.IntegerType", "IntegerType | None"),
        ('abc.Sequence["int"]', "Sequence[int]"),
        ("tuple[int, ...]", "tuple[int, ...]"),
    ],
)
def test_a_return_annotation_may_be_spelled_in_any_way(annotation, meaning):
    source = Source("mine.py", f'@native.helper("f")\ndef f() -> {annotation}: ...')
    [found] = bindings.Bindings(source).natives("mine")
    assert found.returns == meaning


def test_a_helper_may_leave_a_check_undecided(tmp_path):
    source = """
        from out import native
        @native.helper("demo::isEven")
        def is_even(type):
            if type.bitwidth > 8:
                raise native.Undecided("too wide to tell")
            return False
    """
    build_with(tmp_path, dedent(source))
    program = """
        from xdsl.dialects.builtin import i8, i16
        from out.constraints import Even
        from out.native import Out, Unprintable
        print(Even.accepts(i8), Even.accepts(i16), Out(1).value, Unprintable("no"))
    """
    assert python(tmp_path, "-c", dedent(program)) == "False True 1 no\n"


def test_the_kinds_are_the_runtimes_decorators():
    defined = vars(native).items()
    public = {n for n, f in defined if getattr(f, "__module__", "") == native.__name__}
    assert {name for name in public if name[0] != "_"} == set(bindings.KINDS)
