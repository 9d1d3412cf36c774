"""Packages that were generated apart, from files in common."""

import pytest
from xdsl.dialects.builtin import i32
from xdsl.utils.exceptions import VerifyException

from tests.runtime.packages import FORGE, ORE, ORE_NATIVES, Workshop
from tests.support import values

pytestmark = pytest.mark.usefixtures("shared_includes")


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    return Workshop(tmp_path_factory.mktemp("apart"))


@pytest.fixture(scope="module")
def mine(workshop):
    return workshop.load({"ore.td": ORE}, ORE_NATIVES)


@pytest.fixture(scope="module")
def smith(workshop):
    return workshop.load({"forge.td": FORGE, "ore.td": ORE})


@pytest.fixture
def cast(mine, smith):
    grade = mine.ore.Grade
    return smith.forge.CastOp(mine.ore.DigOp(1), grade.High, grade.Low)


def registered(*packages):
    context = packages[0].new_context()
    for package in packages[1:]:
        package.register(context)
    return context


def test_traits_and_interfaces_are_the_same_in_both(mine, smith, cast):
    for trait in (mine.traits.Pure, mine.traits.Ore_Heavy, mine.interfaces.Costed):
        assert cast.has_trait(trait)
    assert type(cast.get_trait(mine.traits.Ore_Heavy)) is smith.traits.Ore_Heavy
    assert isinstance(cast, mine.interfaces.Costed)
    assert isinstance(mine.ore.DigOp(1), smith.interfaces.Costed)
    assert not smith.forge.WeighOp.has_trait(mine.traits.Ore_Heavy)
    assert not issubclass(smith.forge.WeighOp, mine.interfaces.Costed)


def test_enums_types_and_ops_are_the_same_in_both(mine, smith, cast):
    cast.verify()
    assert isinstance(cast.finish.value, mine.ore.Grade)
    assert cast.finish == mine.ore.GradeAttr("low")
    assert isinstance(cast.iron.type, smith.ore.IronType)
    assert isinstance(smith.ore.DigOp(1), mine.ore.DigOp)
    assert not isinstance(cast, mine.ore.DigOp)


def test_a_namesake_of_another_project_is_not_the_same(workshop, mine):
    other = workshop.load({"rock.td": ORE.replace('"::ore"', '"::rock"')})
    dig = mine.ore.DigOp(1)
    assert not dig.has_trait(other.traits.Ore_Heavy)
    assert not isinstance(dig, other.interfaces.Costed)
    with pytest.raises(TypeError, match="expected Grade"):
        other.ore.GradeAttr(mine.ore.Grade.Low)


def test_an_interface_constraint_judges_the_types_of_the_other(mine, smith):
    steel, ash = values(smith.forge.SteelType(), smith.forge.AshType())
    mine.ore.MeltOp(steel).verify()
    with pytest.raises(VerifyException, match="but got '!forge.ash'"):
        mine.ore.MeltOp(ash).verify()


def test_it_does_so_with_no_implementer_of_its_own(workshop, smith):
    bare = workshop.load({"ore.td": ORE.replace(", [Ore_Meltable]>", ">")})
    steel, ash, word = values(smith.forge.SteelType(), smith.forge.AshType(), i32)
    bare.ore.MeltOp(steel).verify()
    # It is there for some type, so C++ may well attach it to a builtin one.
    bare.ore.MeltOp(word).verify()
    with pytest.raises(VerifyException, match="but got '!forge.ash'"):
        bare.ore.MeltOp(ash).verify()


def test_a_builtin_type_may_have_an_interface_that_cpp_attaches(workshop, mine):
    cpp = workshop.folder / "Ore.cpp"
    cpp.write_text(
        "namespace ore { struct M : Meltable::ExternalModel<M, IntegerType> {}; }"
    )
    attaching = workshop.load({"ore.td": ORE}, cpp=[cpp])
    attaching.ore.MeltOp(*values(i32)).verify()
    with pytest.raises(VerifyException, match="but got 'i32'"):
        mine.ore.MeltOp(*values(i32)).verify()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("order", [1, -1])
def test_an_included_dialect_yields_to_its_root(mine, smith, order):
    context = registered(*[mine, smith][::order])
    assert context.get_op("ore.dig") is mine.ore.DigOp
    assert context.get_type("ore.iron") is mine.ore.IronType
    with pytest.raises(VerifyException, match="is too deep"):
        smith.parse("%iron = ore.dig 10", context)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("order", [1, -1])
def test_an_op_that_the_includer_adds_joins_the_dialect(workshop, mine, order):
    more = 'include "ore.td"\ndef Ore_SiftOp : Op<Ore_Dialect, "sift">;'
    sifter = workshop.load({"sift.td": more, "ore.td": ORE})
    context = registered(*[mine, sifter][::order])
    assert context.get_op("ore.dig") is mine.ore.DigOp
    assert context.get_op("ore.sift") is sifter.ore.SiftOp


@pytest.mark.parametrize("order", [1, -1])
def test_a_root_has_the_types_that_it_includes(workshop, order):
    head, _, ops = ORE.partition("def Ore_DigOp")
    files = {"ops.td": f'include "ore.td"\ndef Ore_DigOp{ops}', "ore.td": head}
    owner = workshop.load(files)
    includer = workshop.load({"forge.td": FORGE, "ore.td": head})
    context = registered(*[owner, includer][::order])
    assert context.get_type("ore.iron") is owner.ore.IronType


def test_a_disagreement_is_told(workshop, mine, smith):
    changed = workshop.load({"ore.td": ORE.replace("I32Attr:", "I64Attr:")})
    with pytest.warns(
        UserWarning, match="disagree about the dialect 'ore', on ore.dig;"
    ):
        assert registered(mine, changed).get_op("ore.dig") is changed.ore.DigOp
    with pytest.warns(UserWarning, match="has it as a root goes first"):
        assert registered(changed, smith).get_op("ore.dig") is changed.ore.DigOp


def test_a_subclass_can_be_what_the_parser_makes(mine):
    class Shaft(mine.ore.DigOp):
        pass

    context = mine.new_context()
    mine.register(context, subclasses=[Shaft])
    module = mine.parse(
        '%a = ore.dig 1\n%b = "ore.dig"() <{depth = 1 : i32}> : () -> !ore.iron',
        context,
    )
    assert [type(op) for op in module.ops] == [Shaft, Shaft]
    assert not isinstance(mine.ore.DigOp(1), Shaft)
    assert "%b = ore.dig 1" in mine.to_text(module)
