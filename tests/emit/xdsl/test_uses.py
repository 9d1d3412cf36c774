"""`--uses`: a package that imports what another has generated."""

import importlib
import os
import shutil
import subprocess
import sys

import pytest
from xdsl.traits import get_effects
from xdsl.utils.exceptions import VerifyException

import tdgen
from tests.project import snapshot
from tests.runtime.packages import FORGE, ORE, ORE_NATIVES, Workshop

pytestmark = pytest.mark.usefixtures("shared_includes")


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    return Workshop(tmp_path_factory.mktemp("uses"))


@pytest.fixture(scope="module")
def mine(workshop):
    return workshop.load({"ore.td": ORE}, ORE_NATIVES, ship_td=True)


@pytest.fixture(scope="module")
def smith(workshop, mine):
    uses = [workshop.folder / mine.__name__]
    return workshop.load({"forge.td": FORGE}, uses=uses, ship_td=True)


def test_only_its_own_is_generated(workshop, mine, smith):
    ours, theirs = (snapshot(workshop.folder / p.__name__) for p in (smith, mine))
    assert smith.DIALECTS == {"forge": "forge"}
    assert [name for name in ours if name.endswith(".td")] == ["include/forge.td"]
    assert [name for name in ours if name.startswith("_runtime/")] == []
    assert "_runtime/ops/op.py" in theirs
    assert smith.traits.Ore_Heavy is mine.traits.Ore_Heavy
    assert smith.interfaces.Costed is mine.interfaces.Costed


def test_it_has_the_dialects_and_natives_of_the_used(mine, smith):
    cast = smith.forge.CastOp(mine.ore.DigOp(1), mine.ore.Grade.High, "low")
    cast.verify()
    assert (type(cast.finish), cast.get_cost()) == (mine.ore.GradeAttr, 7)
    with pytest.raises(VerifyException, match="is too deep"):
        smith.parse("%iron = ore.dig 10")
    text = '%g = "test.op"() : () -> TYPE\nforge.weigh %g : TYPE {}'
    assert "forge.weigh %g : i8" in smith.to_text(
        smith.parse(text.replace("TYPE", "i8"))
    )
    with pytest.raises(VerifyException, match="must be integer of even width"):
        smith.parse(text.replace("TYPE", "i7"))


def test_uses_chain_and_go_by_name_and_can_extend(workshop, mine, smith):
    text = """include "forge.td"
    def Ore_SiftOp : Op<Ore_Dialect, "sift", [SingleBlock]> {
      let arguments = (ins Forge_Steel:$steel);
    }"""
    sifter = workshop.load({"sift.td": text}, uses=[smith.__name__])
    context = sifter.new_context()
    assert context.get_op("ore.sift") is sifter.ore.SiftOp
    assert context.get_op("ore.dig") is mine.ore.DigOp
    assert context.get_op("forge.cast") is smith.forge.CastOp


def test_what_only_has_the_name_of_a_used_trait_or_rule_is_its_own(workshop):
    text = """include "mlir/Interfaces/SideEffectInterfaces.td"
    include "mlir/IR/PatternBase.td"
    def Own : Dialect { let name = "NAME"; }
    def StopOp : Op<Own, "stop">;
    def Touch : EFFECT<DefaultResource>;
    def GoOp : Op<Own, "go", [MemoryEffects<[Touch]>]>;
    def : Pat<(StopOp), (GoOp)>;"""
    reading, writing = (
        {"ops.td": text.replace("NAME", name).replace("EFFECT", effect)}
        for name, effect in (("a", "MemRead"), ("b", "MemWrite"))
    )
    user = workshop.load(writing, uses=[workshop.load(reading).__name__])
    assert [effect.kind.name for effect in get_effects(user.b.GoOp())] == ["WRITE"]
    (rule,) = importlib.import_module(".patterns", user.__name__).SETS["ops"]
    assert rule.root is user.b.StopOp


def test_passes_and_patterns_come_from_the_used(workshop):
    rules = """
    include "mlir/IR/PatternBase.td"
    include "mlir/Pass/PassBase.td"
    def Ore_SortOp : Op<Ore_Dialect, "sort">, Arguments<(ins I32:$x)>, Results<(outs I32)>;
    def SortOnce : Pat<(Ore_SortOp $x), (replaceWithValue $x)>;
    def Tidy : Pass<"ore">;"""
    used = workshop.load({"ore.td": ORE + rules}, ship_td=True)
    user = workshop.load({"forge.td": FORGE}, uses=[used.__name__])
    for pipeline in ("ore", "apply-patterns{set=forge}"):
        module = user.parse(
            '%0 = "test.op"() : () -> i32\n%1 = "ore.sort"(%0) : (i32) -> i32'
        )
        user.run_passes(module, pipeline)
        assert [op.name for op in module.ops] == ["test.op"]
    files = snapshot(workshop.folder / user.__name__)
    assert "class SortOnce" not in str(files["patterns.py"])
    assert "class Tidy" not in str(files["passes.py"])


def test_a_method_is_annotated_as_in_the_used_interface(workshop):
    interface = """def Ore_Graded : OpInterface<"Graded"> {
      let cppNamespace = "::ore";
      let methods = [InterfaceMethod<"", "::ore::GradeAttr", "best", (ins), [{}],
                                     [{ return $_op.getFinishAttr(); }]>];
    }"""
    used = workshop.load({"ore.td": ORE + interface}, ship_td=True)
    text = FORGE.replace("Ore_Costed]", "Ore_Graded]")
    user = workshop.load({"forge.td": text}, uses=[used.__name__])
    for cls in (used.interfaces.Graded, user.forge.CastOp):
        assert vars(cls)["best"].__annotations__["return"].endswith(".GradeAttr")


def test_it_keeps_the_part_of_the_runtime_that_the_used_lacks(workshop):
    used = workshop.generate({"ore.td": ORE})
    user = workshop.load({"forge.td": FORGE, "ore.td": ORE}, uses=[used])
    ours, theirs = (snapshot(workshop.folder / name) for name in (user.__name__, used))
    kept = {n for n in ours if n.startswith("_runtime/") and "__init__" not in n}
    assert kept and kept.isdisjoint(theirs)
    text = '%g = "test.op"() : () -> i8\nforge.weigh %g : i8 {}'
    assert "forge.weigh %g : i8" in user.to_text(user.parse(text))


def test_a_build_imports_nothing_of_the_used(workshop):
    used = workshop.generate({"ore.td": ORE}, ship_td=True)
    workshop.generate({"forge.td": FORGE}, uses=[used])
    assert used not in sys.modules


def test_a_name_that_is_not_text_builds_but_is_not_shipped(workshop):
    files = {os.fsdecode(b"\xe9re.td"): ORE}
    ops = workshop.load(files).ore.ops
    assert "in \ufffdre.td." in ops.DigOp.__doc__
    with pytest.raises(tdgen.TdgenError, match="its name is not printable"):
        workshop.generate(files, ship_td=True)


def test_other_definitions_are_refused_at_the_build(workshop, mine):
    files = {
        "forge.td": FORGE.replace("ore.td", "v2/ore.td"),
        "v2/ore.td": ORE.replace('"high"', '"fine"'),
    }
    with pytest.raises(tdgen.TdgenError, match="another version of '#ore.grade'"):
        workshop.generate(files, uses=[mine.__name__])


def test_a_changed_package_makes_a_stale_build_and_is_refused_at_import(workshop):
    used = workshop.generate({"ore.td": ORE}, ship_td=True)
    user = workshop.generate({"forge.td": FORGE}, uses=[used])
    changed = workshop.generate(
        {"ore.td": ORE.replace('"high"', '"fine"')}, ship_td=True
    )
    shutil.copytree(
        workshop.folder / changed, workshop.folder / used, dirs_exist_ok=True
    )
    with pytest.raises(
        ImportError, match=f"uses '{used}', which has another version of"
    ):
        importlib.import_module(user)
    root = workshop.folder / f"{user}_td/forge.td"
    result = tdgen.build([root], output=workshop.folder / user, uses=[used])
    assert [change.path.name for change in result.changes] == ["_uses.py"]


def test_another_tdgen_is_refused_at_the_build_and_at_import(workshop):
    used = workshop.generate({"ore.td": ORE}, ship_td=True)
    user = workshop.generate({"forge.td": FORGE}, uses=[used])
    exports = workshop.folder / used / "_exports.py"
    exports.write_text(exports.read_text().replace(tdgen.__version__, "9.0", 1))
    with pytest.raises(tdgen.TdgenError, match="was generated by tdgen 9.0"):
        workshop.generate({"forge.td": FORGE}, uses=[used])
    with pytest.raises(ImportError, match="is of tdgen's version 9.0"):
        importlib.import_module(user)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("absent", "neither the folder of a generated"),
        ("json", "it is no generated package"),
    ],
)
def test_what_is_no_generated_package_is_refused(workshop, name, message):
    with pytest.raises(tdgen.TdgenError, match=message):
        workshop.generate({"ore.td": ORE}, uses=[name])


def test_a_package_is_not_written_over_one_that_it_uses(workshop, mine, smith):
    folder = workshop.folder / mine.__name__
    root, before = workshop.folder / f"{smith.__name__}_td/forge.td", snapshot(folder)
    with pytest.raises(tdgen.TdgenError, match="cannot use a package of its own name"):
        tdgen.build([root], output=folder, uses=[folder])
    assert snapshot(folder) == before


def test_a_folder_that_python_cannot_import_is_refused(workshop, mine):
    folder = shutil.copytree(workshop.folder / mine.__name__, workshop.folder / "a-b")
    with pytest.raises(tdgen.TdgenError, match="Python cannot import .* as 'a-b'"):
        workshop.generate({"forge.td": FORGE}, uses=[folder])


def test_an_input_with_nothing_new_is_refused(workshop, mine):
    with pytest.raises(tdgen.TdgenError, match="that the used packages lack"):
        workshop.generate({"all.td": 'include "ore.td"'}, uses=[mine.__name__])


def test_the_output_is_formatted(workshop, smith):
    black = [sys.executable, "-m", "black", "--check", workshop.folder / smith.__name__]
    assert subprocess.run(black, capture_output=True, text=True).returncode == 0


def test_xdsl_opt_has_the_sets_of_every_installed_package(workshop, monkeypatch):
    def with_a_set(name):
        text = f"""include "mlir/IR/PatternBase.td"
        def D : Dialect {{ let name = "{name}"; }}
        def OldOp : Op<D, "old">;
        def NewOp : Op<D, "new">;
        def : Pat<(OldOp), (NewOp)>;"""
        return workshop.generate({f"{name}.td": text})

    installed = {with_a_set(name): name for name in ("tin", "zinc")}
    first, second = sorted(installed)
    universe = importlib.import_module(f"{first}._runtime.universe")
    monkeypatch.setattr(universe, "_installed", lambda: installed)
    cls = universe.universe_of(first).all_passes["apply-patterns"]()
    package, name = importlib.import_module(second), installed[second]
    module = package.parse(f'"{name}.old"() : () -> ()')
    cls(set=(name,)).apply(package.new_context(), module)
    assert module.ops.first.name == f"{name}.new"
