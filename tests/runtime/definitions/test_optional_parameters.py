"""A parameter that is left out never takes the text of a later one."""

from itertools import product

import pytest
from xdsl.dialects.builtin import StringAttr, f32, i32

from tests.runtime.definitions.reading import definition, read
from tests.support import CASES

TYPE, TEXT = 'OptionalParameter<"Type">', 'OptionalParameter<"StringAttr">'
COUNT = 'DefaultValuedParameter<"int", "1">'
GROUPS = "`<` $n (`,` $a^)? (`,` $b^)? `>`"


@pytest.fixture(scope="module")
def package(build):
    def attribute(name, first, second, format=GROUPS):
        return definition("Attr", name, f'"int":$n, {first}:$a, {second}:$b', format)

    return build(
        attribute("Counts", COUNT, COUNT)
        + attribute("Mixed", TEXT, TYPE)
        + attribute("Listed", TEXT, TYPE, "`<` params `>`")
        + attribute("Keyed", TYPE, TYPE, "`<` $n (`,` `a` $a^)? (`,` `b` $b^)? `>`")
        + attribute("Alike", TYPE, TYPE)
    )


def test_a_later_attribute_shows_its_class(build):
    package = build(
        (CASES / "faults" / "optional_parameters.td").read_text(), prelude=""
    )
    quay = package.quay
    length, draught = quay.LengthAttr(2), quay.DraughtAttr(3)
    berths = {
        "#quay.berth<1>": quay.BerthAttr(1),
        "#quay.berth<1, <2>>": quay.BerthAttr(1, length),
        "#quay.berth<1, <2>, <3>>": quay.BerthAttr(1, length, draught),
        "#quay.berth<1, #quay.draught<3>>": quay.BerthAttr(1, draught=draught),
    }
    for text, berth in berths.items():
        assert (str(berth), read(package, text)) == (text, berth)


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("Counts", 5, 6),
        ("Mixed", StringAttr("a"), i32),
        ("Listed", StringAttr("a"), i32),
        ("Keyed", f32, i32),
    ],
)
def test_each_choice_of_parameters_reads_back(package, name, first, second):
    cls = getattr(package.demo, f"{name}Attr")
    for given in product((None, first), (None, second)):
        assert read(package, str(cls(0, *given))) == cls(0, *given)


def test_a_default_is_spelt_where_the_next_value_would_pass_for_it(package):
    assert str(package.demo.CountsAttr(0, b=6)) == "#demo.counts<0, 1, 6>"


def test_what_has_no_spelling_is_not_printed(package):
    message = "the format of demo.alike cannot spell 'b' without 'a'"
    with pytest.raises(Exception, match=message):
        str(package.demo.AlikeAttr(0, b=i32))
