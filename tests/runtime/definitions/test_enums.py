import enum
import importlib
import operator
import warnings

import numpy
import pytest

from tdgen.emit.xdsl.names.members import ENUM_MEMBERS
from tdgen.runtime.definitions.enums import BitEnum
from tests.runtime.definitions.reading import error_of, read
from tests.support import CASES

ENUMS = """
def Size : I64EnumAttr<"Size", "", [
  I64EnumAttrCase<"Small", 0, "small">, I64EnumAttrCase<"Tiny", 0, "tiny">,
  I64EnumAttrCase<"_1D", 5, "1D">, I64EnumAttrCase<"None", -1, "none">,
  I64EnumAttrCase<"value", 7>]> { let cppNamespace = "::demo"; }
def SizeAttr : EnumAttr<Demo_Dialect, Size, "size">;

def Read : I64BitEnumAttrCaseBit<"Read", 0, "r">;
def Write : I64BitEnumAttrCaseBit<"Write", 1, "w">;
def Mode : I64BitEnumAttr<"Mode", "access", [
  Read, Write, I64BitEnumAttrCaseGroup<"Both", [Read, Write], "rw">,
  I64BitEnumAttrCaseBit<"Top", 63, "top">]> { let cppNamespace = "::demo"; }
def ModeAttr : EnumAttr<Demo_Dialect, Mode, "mode"> {
  let assemblyFormat = "`<` $value `>`";
}
def File : AttrDef<Demo_Dialect, "File"> {
  let mnemonic = "file";
  let parameters = (ins "Mode":$mode);
  let assemblyFormat = "`<` $mode `>`";
}

def Step : StrEnumAttr<"Step", "", [StrEnumAttrCase<"UP">, StrEnumAttrCase<"DOWN">]>;
"""


@pytest.fixture(scope="module")
def package(build):
    return build(ENUMS)


def case(build, name):
    return build((CASES / f"{name}.td").read_text(encoding="utf-8"), prelude="")


def test_a_member_has_its_integer_and_keyword(package):
    size = package.demo.Size
    assert issubclass(size, enum.IntEnum)
    assert [(m.name, m.value, str(m)) for m in size] == [
        ("Small", 0, "small"),
        ("Case_1D", 5, "1D"),
        ("None_", -1, "none"),
        ("value_", 7, "value"),
    ]
    assert size("1D") is size(5) and f"{size(5)}" == "1D"
    assert size(2**64 - 1) is size.None_


def test_an_alias_is_read_but_not_printed(package):
    assert package.demo.Size.Tiny is package.demo.Size.Small
    assert str(read(package, "#demo<size tiny>")) == "#demo<size small>"


def test_a_keyword_that_is_no_identifier_is_quoted(package):
    attribute = package.demo.SizeAttr(package.demo.Size(5))
    assert str(attribute) == '#demo<size "1D">'
    assert read(package, str(attribute)) == read(package, "#demo<size 1D>") == attribute


@pytest.mark.parametrize("value", [4, "x", "r|", "r|x", 2**64])
def test_what_is_no_case_is_refused(package, value):
    for cls in (package.demo.Size, package.demo.Mode):
        with pytest.raises(ValueError, match="is not a valid"):
            cls(value)


def test_a_member_of_another_enum_is_refused(package):
    with pytest.raises(TypeError, match="'value' of #demo.size: expected Size"):
        package.demo.SizeAttr(package.demo.Step.UP)


def test_flags_combine_with_no_other_enum(package):
    mode = package.demo.Mode
    assert mode.Read | mode.Write == mode.Read | 2 == mode.Both ^ 0
    for combine in (operator.or_, operator.and_, operator.xor):
        with pytest.raises(TypeError, match="cannot combine"):
            combine(mode.Read, package.demo.Size.Small)


def test_an_unknown_keyword_lists_the_known_ones(package):
    expected = "expected Mode to be one of: r, w, rw, top"
    assert error_of(package, "#demo.mode<r|x>") == ("x>", expected)


def test_bit_63_is_positive_and_reads_from_a_signed_integer(package):
    mode = package.demo.Mode
    assert mode.Top.value == 2**63 and mode(-(2**63)) is mode.Top
    assert ~mode.Both is mode.Top


def test_groups_follow_their_bits_unless_they_are_primary(package):
    assert str(read(package, "#demo.mode<rw>")) == "#demo.mode<r|w|rw>"


def test_no_bits_and_no_case_for_that_is_an_empty_string(package):
    assert read(package, '#demo.mode<"">').value == 0
    assert str(package.demo.ModeAttr(package.demo.Mode(0))) == '#demo.mode<"">'


def test_several_bits_are_quoted_in_a_plain_parameter(package):
    mode = package.demo.Mode
    assert str(package.demo.FileAttr(mode.Read)) == "#demo.file<r>"
    assert str(package.demo.FileAttr(mode.Read | mode.Top)) == '#demo.file<"r|top">'
    assert read(package, '#demo.file<"top | w">').mode == mode.Write | mode.Top


def test_string_enums_are_numbered_in_order(package):
    assert [(m.value, str(m)) for m in package.demo.Step] == [(0, "UP"), (1, "DOWN")]


def test_any_mix_of_bits_prints_each_once(build):
    package = case(build, "bit_enum_groups")
    glow, attr = package.lantern.Glow, package.lantern.GlowAttr
    assert str(glow.Red | glow.Amber | glow.Strobe) == "warm, strobe"
    assert str(attr(glow(0))) == "#lantern.glow<dark>"
    assert str(attr(glow.Amber | glow.Strobe)) == "#lantern.glow<amber, strobe>"
    for bits in (low | high for low in range(4) for high in (0, 2**31)):
        assert read(package, str(attr(glow(bits)))).value == bits


def test_each_dialect_has_its_own_enum_of_one_name(build):
    package = case(build, "two_dialects")
    assert {m.name: m.value for m in package.tram.Speed} == {"Crawl": 0, "Express": 1}
    assert {m.name: m.value for m in package.barge.Speed} == {"Drift": 0, "Towed": 7}


def test_a_summary_stays_text(build):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        enums = importlib.import_module(
            f"{case(build, 'doc_escapes').__name__}.scroll.enums"
        )
    assert enums.Side.__doc__.startswith('the side marked "up"\n')


def test_no_case_can_take_a_name_that_an_enum_uses():
    public = {name for cls in BitEnum.__mro__ for name in vars(cls) if name[0] != "_"}
    assert public <= ENUM_MEMBERS


def test_a_keyword_or_a_number_stands_for_a_member(package):
    cls = package.demo.SizeAttr
    assert cls("1D") == cls(numpy.int8(5)) == cls(package.demo.Size.Case_1D)
    assert cls.__init__.__annotations__["value"].endswith("Size | str")
