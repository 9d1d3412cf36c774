"""What the printer remembers between ops, and printers shared between packages."""

from io import StringIO

import pytest
from xdsl.dialects.builtin import IntegerAttr, ModuleOp, StringAttr, f32, i32
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.rewriter import Rewriter
from xdsl.utils.exceptions import VerifyException

from tests.runtime.syntax.samples import read, shown
from tests.support import PRELUDE, context_for, printed

OPS = """
def AddOp : Demo_Op<"add", [SameOperandsAndResultType]> {
  let arguments = (ins AnyInteger:$a, AnyInteger:$b, DefaultValuedAttr<I32Attr, "1">:$times);
  let results = (outs AnyInteger:$out);
  let assemblyFormat = "`{` $b `,` $a `}` attr-dict `:` type($out)";
}
def MaybeOp : Demo_Op<"maybe"> {
  let arguments = (ins Optional<I32>:$a);
  let assemblyFormat = "$a attr-dict";
}
def NoteOp : Demo_Op<"note"> {
  let arguments = (ins OptionalAttr<StrAttr>:$text);
  let assemblyFormat = "($text^)? attr-dict";
}
def EndOp : Demo_Op<"end", [Terminator, HasParent<"ScopeOp">]> { let assemblyFormat = "attr-dict `now`"; }
def ScopeOp : Demo_Op<"scope", [NoTerminator]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}
"""
SQUARE = """
def SquareOp : Demo_Op<"square"> {
  let arguments = (ins I32:$a, I32:$b);
  let assemblyFormat = "$a `,` $b attr-dict";
  let hasVerifier = 1;
}
"""
SQUARE_VERIFIER = """
from xdsl.utils.exceptions import VerifyException
from tdgen.runtime import native

@native.verifier("demo.square")
def verify_square(op):
    if op.a is not op.b:
        raise VerifyException("needs one value twice")
"""
ADDS = "\n".join(f"%{name} = demo.add{{%i, %j}} : i32" for name in "pqr")


@pytest.fixture(scope="module")
def package(build):
    return build(OPS)


@pytest.mark.parametrize(
    "text",
    [
        f"{ADDS}\n%s = demo.add{{%r, %r}} : i32\n%t = demo.add{{%s, %p}} : i32",
        f"%s = demo.add{{%i, %i}} : i32\n%t = demo.add{{%i, %i}} : i32\n{ADDS}",
        f"{ADDS}\n%s = demo.add{{%t, %i}} : i32\n%t = demo.add{{%i, %s}} : i32",
        f"{ADDS}\n%s = demo.add{{%i, %j}} {{times = 2 : i32}} : i32",
        f'{ADDS}\n%s = "demo.add"(%i, %f) <{{times = 1 : i32}}> : (i32, f32) -> i32',
        "demo.maybe \n" * 3 + f'"demo.maybe"() : () -> ()\n{ADDS}',
        '"demo.note"() : () -> ()\n"demo.end"() : () -> ()',
        "demo.scope {\n  demo.end now\n}\n" * 3 + '"demo.end"() : () -> ()',
    ],
)
def test_an_op_after_others_like_it(package, text):
    assert shown(read(package, text)) == text


def test_a_printer_sees_each_change(package):
    *_, op = adds = list(read(package, ADDS).ops)[1:]
    printer = Printer(stream := StringIO())

    def again():
        start = stream.tell()
        printer.print_op(op)
        return stream.getvalue()[start:]

    assert {again() for _ in adds} == {"%r = demo.add{%i, %j} : i32"}
    op.a, op.b = op.b, op.a
    assert again() == "%r = demo.add{%j, %i} : i32"
    for times in range(2, 9):
        op.times = IntegerAttr(times, i32)
        assert again() == again() == again()
        assert f"times = {times}" in again()
    op.attributes["note"] = StringAttr("{0}")
    assert again() == again() == again()
    assert 'note = "{0}"' in again()
    Rewriter.replace_value_with_new_type(op.out, f32)
    assert '"demo.add"' in again()


def test_a_verifier_of_the_op_is_always_asked(package):
    class Fussy(package.demo.AddOp):
        def verify_(self):
            if self.next_op is None:
                raise VerifyException("must not come last")

    source = read(package, "").body.block.first_op.clone()
    a, b, *_ = source.results
    lines = printed(ModuleOp([source, *(Fussy(a, b) for _ in range(4))])).splitlines()
    assert ['"demo.add"' in line for line in lines[2:-1]] == [False, False, False, True]


def test_a_native_verifier_is_asked_about_each_op(build, tmp_path, monkeypatch):
    (natives := tmp_path / "square_natives.py").write_text(SQUARE_VERIFIER)
    monkeypatch.syspath_prepend(tmp_path)
    package = build(SQUARE, natives=(natives,))
    text = 'demo.square %i, %i\n"demo.square"(%i, %j) : (i32, i32) -> ()'
    assert shown(read(package, text)) == text


@pytest.mark.parametrize(
    "change",
    [
        lambda add, end: add.properties.update(times=StringAttr("many")),
        lambda add, end: add.properties.pop("times")
        and add.attributes.update(times=i32),
        lambda add, end: setattr(add, "operands", add.operands[:1]),
        lambda add, end: Rewriter.replace_value_with_new_type(add.a, f32),
        lambda add, end: end.parent.add_op(add.clone()),
    ],
)
def test_a_change_since_verifying_is_seen(package, change):
    module = read(package, "%p = demo.add{%i, %j} : i32\ndemo.scope {\ndemo.end now\n}")
    module.verify()
    assert '"demo.' not in printed(module)
    change(*(op for op in module.walk() if op.name in ("demo.add", "demo.end")))
    assert printed(module).count('"demo.') == 1


def test_what_has_verified_is_not_checked_again(package):
    asked = []

    class Counted(package.demo.MaybeOp):
        def verify_(self):
            asked.append(self)

    module = ModuleOp([op := Counted()])
    module.verify()
    assert "demo.maybe" in printed(module)
    assert asked == [op]


def test_ops_of_two_packages_nest(package, build):
    wrapper = Printer.print_op
    other = build(OPS, prelude=PRELUDE.replace('name = "demo"', 'name = "other"'))
    assert Printer.print_op is wrapper
    context = context_for(package)
    other.register(context)
    text = """\
builtin.module {
  demo.scope {
    other.scope {
      demo.scope {
        other.scope {
          other.end now
        }
        demo.end now
      }
    }
  }
}"""
    assert printed(Parser(context, text).parse_module()) == text
