import dataclasses
import importlib
import subprocess
import sys

import pytest
from xdsl.passes import ModulePass
from xdsl.transforms import get_all_passes
from xdsl.utils.arg_spec import parse_spec
from xdsl.utils.exceptions import PassFailedException

from tdgen.driver.pipeline import generate_files
from tdgen.emit.output import Options, Topic
from tdgen.runtime.pipelines import passes_in
from tests.runtime.rewrite.demo import OPS, chain, function, used

PASSES = r"""
include "mlir/Pass/PassBase.td"
def Unroll : Pass<"demo-unroll", "func::FuncOp"> {
  let summary = "Unrolls loops.";
  let options = [
    Option<"factor", "factor", "unsigned", "-1u", "How many times.">,
    Option<"full", "full-unroll", "bool", "", "All the way.">,
    Option<"ratio", "max_ratio", "double", "0.5f", "">,
    Option<"label", "name", "std::string", "\"loop\"", "">,
    Option<"limit", "limit", "int64_t", "kLimit", "">,
    Option<"mode", "mode", "Mode", "Mode::Fast", "How.", [{llvm::cl::values(
      clEnumValN(ns::Mode::Fast, "fast", "Guess."), clEnumValN(ns::Mode::Safe, "safe", "Prove."))}]>,
    ListOption<"sizes", "sizes", "int64_t", "">,
    ListOption<"tags", "tags", "std::string", "">
  ];
}
def Cse : Pass<"cse">;
"""


@pytest.fixture(scope="module")
def package(build):
    return build(PASSES, prelude="")


@pytest.fixture(scope="module")
def passes(package):
    return importlib.import_module(".passes", package.__name__)


def test_options_are_typed_fields_with_their_defaults(passes):
    fields = {f.name: (f.type, f.default) for f in dataclasses.fields(passes.Unroll)}
    assert fields == {
        "factor": ("int", 2**32 - 1),
        "full_unroll": ("bool", False),
        "max_ratio": ("float", 0.5),
        "name_": ("str", "loop"),
        "limit": ("int | None", None),
        "mode": ('Literal["fast", "safe"]'.replace('"', "'"), "fast"),
        "sizes": ("tuple[int, ...]", ()),
        "tags": ("tuple[str, ...]", ()),
    }
    assert issubclass(passes.Unroll, ModulePass)
    assert passes.Unroll.__doc__.startswith("Unrolls loops.")
    with pytest.raises(dataclasses.FrozenInstanceError):
        passes.Unroll().factor = 2


def test_the_text_has_the_options_that_were_set(passes):
    unroll = passes.Unroll(full_unroll=True, max_ratio=2.0, name_="a b", sizes=(1, 2))
    text = 'demo-unroll{full-unroll=true max_ratio=2.0 name="a b" sizes=1,2}'
    assert str(unroll) == text
    assert passes.Cse().pipeline_text == "builtin.module(cse)"
    assert passes.pipeline(unroll, passes.Cse()) == f"builtin.module(any({text}),cse)"
    assert passes.Unroll.from_spec(parse_spec(text)) == unroll
    assert str(passes.Unroll(tags=("a b", "c d"))) == 'demo-unroll{tags={"a b","c d"}}'


def read(passes, text):
    known = get_all_passes() | {"demo-unroll": lambda: passes.Unroll}
    return list(passes_in(text, known))


@pytest.mark.parametrize(
    "options",
    [
        {"max_ratio": 1e-5, "limit": -3, "mode": "safe", "sizes": (1, -2)},
        *({"name_": text} for text in ("007", "1.50", "", "a/b.c", 'a,"b" }', "a\\b")),
        *({"tags": tags} for tags in (("a b", "c,d"), ("c,d",), ("f(x,y)", "g(z)"))),
    ],
)
def test_a_pipeline_text_is_read_back(passes, options):
    unroll = passes.Unroll(**options)
    assert read(passes, passes.pipeline(unroll, unroll)) == [unroll, unroll]


def test_a_pipeline_may_mix_both_spellings(passes):
    first, second = read(passes, "demo-unroll{factor=0x10 full-unroll=1 sizes=}, cse")
    assert (first, second.name) == (passes.Unroll(factor=16, full_unroll=True), "cse")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            "mode=slow",
            "option 'mode' of 'demo-unroll' takes one of fast, safe, not 'slow'",
        ),
        (
            "factor=x",
            "option 'factor' of 'demo-unroll' takes a value of type int, not 'x'",
        ),
        ("speed=1", "'demo-unroll' has no option 'speed'; it has factor, full-unroll,"),
    ],
)
def test_a_bad_option_is_named(passes, options, message):
    with pytest.raises(ValueError, match=message):
        passes.Unroll.from_spec(parse_spec(f"demo-unroll{{{options}}}"))


def test_a_pass_without_a_body_says_so_and_hides_none_of_xdsls(package, passes):
    assert list(passes.PASSES) == ["demo-unroll"]
    assert {gap.topic for gap in package.output.unchecked} == {Topic.PASS}
    with pytest.raises(PassFailedException, match=r'pass_body\("demo-unroll"\)'):
        package.run_passes(package.parse("module {}"), "demo-unroll")


RULES = OPS + """include "mlir/Pass/PassBase.td"
def : Pat<(Demo_AOp $x), (Demo_BOp $x)>;
"""


@pytest.fixture(scope="module")
def nested(build):
    return build(RULES + """
        def Named : Pass<"demo", "func::FuncOp">;
        def Whole : Pass<"whole", "::mlir::ModuleOp">;""")


def test_only_a_pass_with_the_name_of_a_set_applies_it(build, nested):
    nested.run_passes(module := function(nested, chain("a")), "demo")
    assert used(module) == "b(x)"
    other = build(RULES + 'def Other : Pass<"inline">;')
    assert [g.name for g in other.output.unchecked if g.topic is Topic.PASS] == [
        "inline"
    ]


@pytest.mark.parametrize(
    ("pipeline", "names"),
    [
        ("builtin.module(any(demo))", "bbb"),
        ("builtin.module(func.func(demo))", "aba"),
        ("func.func(demo)", "aba"),
        ("builtin.module(func.func(apply-patterns{set=demo}))", "aba"),
        ("builtin.module(any(apply-patterns{set=demo}))", "abb"),
        ("builtin.module(builtin.module(func.func(demo)))", "aab"),
    ],
)
def test_a_nested_pass_sees_only_the_ops_that_it_is_nested_in(nested, pipeline, names):
    body = '%x = "test.op"() : () -> i32\n' + chain("a")
    within = f"func.func @f() {{\n{body}\nreturn\n}}"
    outside = body.replace("%", "%v")
    module = nested.parse(f"{outside}\n{within}\nmodule {{ {within} }}")
    nested.run_passes(module, pipeline)
    found = (op.name[-1] for op in module.walk() if op.name in ("demo.a", "demo.b"))
    assert "".join(found) == names


@pytest.mark.parametrize("name", ["whole", "lower-affine"])
def test_a_pass_for_modules_is_not_nested(nested, name):
    with pytest.raises(ValueError, match=f"'{name}' runs on the whole module, not in"):
        nested.run_passes(nested.parse("module {}"), f"func.func({name})")


def test_a_native_is_a_body(build, tmp_path, monkeypatch):
    natives = tmp_path / "unrolling.py"
    natives.write_text(
        "from xdsl.dialects.builtin import IntAttr\n"
        "from tdgen.runtime import native\n"
        '@native.pass_body("demo-unroll")\n'
        "def unroll(options, context, module):\n"
        '    module.attributes["factor"] = IntAttr(options.factor)\n'
    )
    monkeypatch.syspath_prepend(tmp_path)
    package = build(PASSES, prelude="", natives=(natives,))
    package.run_passes(module := package.parse("module {}"), "demo-unroll{factor=3}")
    assert module.attributes["factor"].data == 3


def test_the_mlir_target_needs_no_xdsl(tmp_path):
    (tmp_path / "passes.td").write_text(PASSES)
    output = generate_files([tmp_path / "passes.td"], [], Options(), "mlir")
    (tmp_path / "out").mkdir()
    for name, text in output.files.items():
        (tmp_path / "out" / name).write_text(text)
    program = "from out import passes; print(passes.Unroll(mode='safe').pipeline_text)"
    command = [sys.executable, "-S", "-c", program]
    text = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert text == "builtin.module(any(demo-unroll{mode=safe}))\n"
