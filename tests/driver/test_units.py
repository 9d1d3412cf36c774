"""Each dialect is compiled alone and kept. An edit redoes few, and changes no result."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

import pytest

import tdgen
from tdgen.emit.xdsl.mapping import overview
from tdgen.emit.xdsl.package.units import Linker
from tdgen.ods.model.dialects import Dialect
from tdgen.tablegen import Loader
from tests.project import snapshot, spawn, write

BASE = """\
#ifndef BASE
#define BASE
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Ore : Dialect { let name = "ore"; let cppNamespace = "ore"; }
def Ore_Lump : TypeDef<Ore, "Lump"> { let mnemonic = "lump"; }
def Heavy : NativeOpTrait<"Heavy">;
def Weighed : OpInterface<"Weighed"> {
  let cppNamespace = "ore";
  let methods = [InterfaceMethod<"", "int", "weight">];
}
#endif
"""

ORE = """\
include "base.td"
def Ore_DigOp : Op<Ore, "dig", [Heavy, Weighed]> {
  let summary = "Digs";
  let results = (outs Ore_Lump:$lump);
  let extraClassDeclaration = [{ int weight() { return 3; } }];
}
def Ore_PitOp : Op<Ore, "pit"> { let regions = (region AnyRegion:$body); }
def Ore_SiftOp : Op<Ore, "sift", [HasParent<"PitOp">]> {
  let arguments = (ins TensorOf<[I8, I16, I32, F32]>:$depth);
}
"""

FORGE = """\
include "base.td"
def Forge : Dialect { let name = "forge"; let cppNamespace = "forge"; }
def Forge_PitOp : Op<Forge, "pit"> { let regions = (region AnyRegion:$body); }
def Forge_MeltOp : Op<Forge, "melt", [HasParent<"PitOp">]> {
  let arguments = (ins Ore_Lump:$lump);
  let hasVerifier = 1;
}
def Forge_CoolOp : Op<Forge, "cool"> {
  let hasVerifier = 1;
  let extraClassDeclaration = [{ int odd() { return unheardOf(); } }];
}
"""

CART = """\
include "base.td"
def Cart : Dialect { let name = "cart"; let cppNamespace = "cart"; }
def Cart_PushOp : Op<Cart, "push"> {
  let summary = "Pushes";
  let arguments = (ins TensorOf<[I8, I16, I32, F32]>:$load);
}
"""

CPP = """\
using namespace mlir;
LogicalResult forge::MeltOp::verify() {
  auto dig = getLump().getDefiningOp<ore::DigOp>();
  if (dig && dig.weight() > 5)
    return emitOpError("is overloaded");
  if ((*this)->getParentOp()->hasTrait<OpTrait::Heavy>())
    return emitOpError("is crushed");
  return success();
}
"""

NATIVES = """\
from out import native

@native.verifier("forge.cool")
def verify_cool(op): ...
"""

FILES = {
    "base.td": BASE,
    "ore.td": ORE,
    "forge.td": FORGE,
    "cart.td": CART,
    "lib/Forge.cpp": CPP,
    "own.py": NATIVES,
}
ROOTS = ["ore.td", "forge.td", "cart.td"]
ALL = {"ore", "forge", "cart", "constraints", "interfaces"}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(FILES)


@pytest.fixture
def compiled(monkeypatch):
    """The units that are compiled. None may look at the ops of another."""
    names, compile_, slot = set(), Linker._compile, Dialect.ops

    def watched(linker, job):
        def ops(dialect):
            assert dialect is job.dialect
            return slot.__get__(dialect)

        names.add(job.home.folder or job.home.module)
        with monkeypatch.context() as patch:
            patch.setattr(Dialect, "ops", property(ops))
            return compile_(linker, job)

    monkeypatch.setattr(Linker, "_compile", watched)
    return names


def build(roots=ROOTS, **settings):
    settings = {"cpp": ["lib"], "natives": ["own.py"], **settings}
    result = tdgen.build(roots, output="out", **settings)
    return snapshot("out"), result.unchecked


def cold(monkeypatch, *arguments, **settings):
    with monkeypatch.context() as patch:
        # Nothing can be kept below a file.
        patch.setenv("TDGEN_CACHE_DIR", "base.td/cache")
        return build(*arguments, **settings)


def edit(name, old, new):
    text = Path(name).read_text()
    assert old in text
    write({name: text.replace(old, new, 1)})


@pytest.mark.parametrize(
    ("name", "old", "new", "redone"),
    [
        ("cart.td", "Pushes", "Shoves", {"cart"}),
        ("ore.td", '"sift"', '"sieve"', {"ore"}),
        (
            "ore.td",
            "def Ore_Sift",
            'def Ore_NewOp : Op<Ore, "new">;\ndef Ore_Sift',
            {"ore"},
        ),
        # A trait comes from another file, and the package numbers it otherwise.
        ("ore.td", '[HasParent<"PitOp">]', "[]", {"ore", "forge"}),
        # The report has other lines.
        ("forge.td", "def Forge_Cool", "\n\ndef Forge_Cool", {"forge"}),
        # What another dialect's C++ uses.
        ("ore.td", "return 3", "return 7", {"ore", "forge"}),
        ("ore.td", '"dig"', '"mine"', {"ore", "forge"}),
        ("cart.td", '"push">', '"push", [Heavy]>', {"cart", "forge"}),
        # A constraint is named for its first use.
        ("ore.td", "$depth", "$reach", {"ore", "cart", "constraints"}),
        (
            "cart.td",
            '"Pushes";',
            '""; let results = (outs I1);',
            {"cart", "constraints"},
        ),
        # An interface's method gives way to a field.
        ("ore.td", "$lump", "$weight", ALL),
        ("base.td", '"lump"', '"nugget"', ALL),
        (
            "base.td",
            '"lump";',
            '"lump"; let description = "Raw.";',
            {"ore", "forge", "constraints"},
        ),
        ("lib/Forge.cpp", "> 5", "> 6", ALL),
        ("own.py", "verify_cool", "check_cool", ALL),
    ],
)
def test_an_edit_redoes_the_units_that_it_bears_on(
    compiled, monkeypatch, name, old, new, redone
):
    before = build()
    edit(name, old, new)
    compiled.clear()
    after = build()
    assert compiled == redone
    assert before != after == cold(monkeypatch)


def test_a_native_that_only_a_kept_dialect_takes_is_used_until_that_changes(compiled):
    build()
    edit("cart.td", "Pushes", "Shoves")
    build()
    edit("forge.td", '"cool"', '"quench"')
    with pytest.raises(
        tdgen.TdgenError, match="nothing in the input takes the verifier"
    ):
        build()


def test_an_edit_to_a_used_package_is_seen(compiled, monkeypatch):
    def use():
        tdgen.build("ore.td", output="ore_ir", natives=["mine.py"])
        return build(ROOTS, uses=["ore_ir"])

    write({"mine.py": ""})
    before = use()
    edit("cart.td", "Pushes", "Shoves")
    compiled.clear()
    assert before != use()
    assert compiled == {"cart"}
    heavy = 'from ore_ir import native\n@native.trait("Heavy")\ndef heavy(op): ...\n'
    write({"mine.py": heavy})
    edit("cart.td", '"push">', '"push", [Heavy]>')
    assert use() == cold(monkeypatch, uses=["ore_ir"])
    write({"mine.py": ""})
    assert use() == cold(monkeypatch, uses=["ore_ir"])


def test_two_dialects_may_mean_different_traits_by_one_name():
    build(natives=[])
    assert (
        "HasParent_PitOp_2 as HasParent_PitOp" in Path("out/forge/ops.py").read_text()
    )
    traits = Path("out/traits.py").read_text()
    first, second = (
        traits.partition(f"class {name}(")[2]
        for name in ("HasParent_PitOp", "HasParent_PitOp_2")
    )
    assert first.partition("op_names = ")[2].startswith('("ore.pit",)')
    assert second.partition("op_names = ")[2].startswith('("forge.pit",)')


def test_several_processes_write_what_one_does(monkeypatch):
    many = (
        'foreach n = 0...49 in def {0}_N#n#Op : Op<{0}, "n"#n, [HasParent<"PitOp">]>;\n'
    )
    write(
        {"ore.td": ORE + many.format("Ore"), "forge.td": FORGE + many.format("Forge")}
    )
    flags = ["--cpp", "lib", "--natives", "own.py", "-o", "out"]
    assert spawn("build", *ROOTS, *flags).stderr == ""
    assert snapshot("out") == cold(monkeypatch)[0]


@pytest.fixture
def evaluated(monkeypatch):
    names, load = [], Loader.load

    def watched(loader, root, *arguments, **keywords):
        names.append(Path(root).stem)
        return load(loader, root, *arguments, **keywords)

    monkeypatch.setattr(Loader, "load", watched)
    return names


SHARED = "TensorOf<[I8, I16, I32, F32]>"


@pytest.mark.parametrize(
    ("name", "old", "new", "redone"),
    [
        ("forge.td", '"melt"', '"smelt"', "forge"),
        # The later roots hold parts that have only moved.
        ("ore.td", "def Ore_Dig", "\n\ndef Ore_Dig", "ore"),
        # A later root is now the first to have a part, or no longer is.
        ("ore.td", SHARED, "I1", "ore cart"),
        ("ore.td", "(outs Ore_Lump:$lump)", "(outs)", "ore"),
        (
            "ore.td",
            'include "base.td"',
            'include "base.td"\ninclude "cart.td"',
            "ore cart",
        ),
        ("base.td", '"lump"', '"nugget"', "ore forge cart"),
        ("lib/Forge.cpp", "> 5", "> 6", ""),
    ],
)
def test_an_edit_evaluates_the_roots_that_it_bears_on(
    evaluated, monkeypatch, name, old, new, redone
):
    build()
    for change in ((old, new), (new, old)):
        edit(name, *change)
        evaluated.clear()
        after = build()
        assert evaluated == redone.split()
        assert after == cold(monkeypatch)


def test_a_root_that_an_edit_to_another_makes_wrong_is_refused():
    build()
    edit(
        "ore.td",
        "def Ore_Dig",
        'def Cart : Dialect { let name = "cart"; }\ndef X : Op<Cart, "push">;\ndef Ore_Dig',
    )
    with pytest.raises(
        tdgen.TdgenError, match=r"cart.td:3.*'cart.push' is defined twice"
    ):
        build()


def test_the_number_of_an_anonymous_def_does_not_depend_on_the_cache(monkeypatch):
    build()
    edit("cart.td", '"Pushes"', '"Pushes " # !cast<string>(TensorOf<[F64]>)')
    after = build()
    assert b"Pushes anonymous_" in after[0]["cart/ops.py"]
    assert after == cold(monkeypatch)


def test_an_interfaces_verifier_is_translated_once(compiled, monkeypatch):
    check = "let verify = [{ return success(cast<Weighed>($_op).weight() < 9); }];"
    edit("base.td", "  let methods", f"{check}\n  let methods")
    edit(
        "cart.td",
        '"push"> {',
        '"push", [Weighed]> { let extraClassDeclaration = "int weight() { return 1; }";',
    )
    files, _ = build()
    having = [name for name, text in files.items() if b"def weighed_verify" in text]
    assert having == ["_cpp/interfaces.py"]
    assert b"weighed_verify(self)" in files["cart/ops.py"]
    edit("cart.td", "return 1", "return 2")
    compiled.clear()
    after = build()
    assert compiled == {"cart"}
    assert after == cold(monkeypatch)


def test_a_dialect_is_redone_if_less_of_its_constraint_is_checked(
    compiled, monkeypatch
):
    edit(
        "ore.td",
        "int weight()",
        "static bool fits(Type t) { return t.isF32(); } int weight()",
    )
    edit("cart.td", SHARED, 'Type<CPred<"ore::DigOp::fits($_self)">>')
    _, unchecked = build(cpp=[])
    assert not [each for each in unchecked if each.dialect == "cart"]
    for call, redone in {
        "isF64": {"ore", "constraints"},
        "isOdd": ALL - {"forge", "interfaces"},
    }.items():
        write({"ore.td": re.sub(r"t\.is\w+", f"t.{call}", Path("ore.td").read_text())})
        compiled.clear()
        after = build(cpp=[])
        assert compiled == redone
        assert after == cold(monkeypatch, cpp=[])
    assert [each.subject for each in after[1] if each.dialect == "cart"] == [
        "operand 'load'"
    ]


def test_an_op_that_a_pattern_names_redoes_only_its_dialect(compiled, monkeypatch):
    rule = "def Rest : Pattern<(Cart_PushOp $load), []>;"
    write(
        {"rules.td": f'include "cart.td"\ninclude "mlir/IR/PatternBase.td"\n{rule}\n'}
    )
    arguments = {"roots": [*ROOTS, "rules.td"], "canonicalize": ["rules"]}
    build(**arguments)
    edit("cart.td", "$load", "$cargo")
    compiled.clear()
    after = build(**arguments)
    assert compiled == {"cart"}
    assert b"cargo" in after[0]["cart/ops.py"]
    assert after == cold(monkeypatch, **arguments)
    edit("rules.td", "Cart_PushOp $load", "Ore_SiftOp $load")
    edit("rules.td", '"cart.td"', '"ore.td"')
    assert build(**arguments) == cold(monkeypatch, **arguments)


def test_an_edit_during_a_build_is_forgotten_once_it_is_undone(monkeypatch):
    index_of = overview.index_of

    def edited_first(*arguments):
        write({"lib/Forge.cpp": CPP.replace("> 5", "> 6")})
        return index_of(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(overview, "index_of", edited_first)
        meanwhile = build()
    write({"lib/Forge.cpp": CPP})
    assert build() == cold(monkeypatch) != meanwhile


def test_builds_in_two_threads_take_turns():
    steps, limit = [], sys.getrecursionlimit()

    def build_one(root):
        tdgen.build(root, output=root[:-3], progress=lambda _: steps.append(root))

    with ThreadPoolExecutor() as pool:
        list(pool.map(build_one, ROOTS))
    assert sorted(root for root, _ in groupby(steps)) == sorted(ROOTS)
    assert sys.getrecursionlimit() == limit
