"""Constructors and accessors, on the inputs in tests/cases."""

import pytest
from xdsl.dialects.builtin import (
    DenseArrayBase,
    IndexType,
    IntegerAttr,
    ModuleOp,
    StringAttr,
    UnitAttr,
    f32,
    i1,
    i32,
    i64,
)
from xdsl.ir import Block
from xdsl.utils.exceptions import VerifyException

from tests.support import CASES, import_package, parse, printed, values, write_package

NAMES = """base_member_names default_attrs doc_escapes included_dialect keyword_names
native_properties odd_mnemonics optional_before_required sized_segments variadic_of_variadic"""


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    write_package(folder, [CASES / f"{name}.td" for name in NAMES.split()])
    return import_package(folder)


def sizes(*numbers):
    return DenseArrayBase.from_list(i32, numbers)


def test_a_field_does_not_replace_a_member_of_the_base_class(cases):
    block = Block(arg_types=[i32, i32])
    a, b = block.args
    label = cases.kiln.LabelOp("glaze")
    stack = cases.kiln.StackOp(a, b, True)
    fire = cases.kiln.FireOp([a, b], results_types=[i32])
    block.add_ops([label, stack, fire])
    for op in block.ops:
        op.verify()
    assert printed(label) == '"kiln.label"() <{name = "glaze"}> : () -> ()'
    assert (label.name, label.name_) == ("kiln.label", StringAttr("glaze"))
    assert (stack.parent, stack.parent_, stack.location_) == (block, a, b)
    assert stack.verify_ != stack.verify__ == IntegerAttr(1, i1)
    assert (fire.operands_, fire.results_) == ((a, b), tuple(fire.results))


def test_defaults_and_unit_attributes_may_be_left_out(cases):
    read = parse(cases, '"kettle.boil"() <{cups = 2}> : () -> ()').body.block.first_op
    for op in (cases.kettle.BoilOp(2), read):
        op.verify()
        assert op.degrees == IntegerAttr(95, i32)
        assert op.blend == StringAttr("green")
        assert op.keep_warm == IntegerAttr(1, i1)
        assert op.whistle is None
        # As in MLIR, only the optional default stays out of the IR.
        assert set(op.properties) == {"cups", "degrees", "blend"}


def test_attributes_can_be_assigned(cases):
    op = cases.kettle.BoilOp(2, degrees=0, whistle=True)
    assert op.degrees == IntegerAttr(0, i32)
    assert op.whistle is not None
    op.whistle, op.degrees, op.cups = False, None, 5
    assert (op.whistle, op.degrees, op.cups) == (
        None,
        IntegerAttr(95, i32),
        IntegerAttr(5, i64),
    )
    with pytest.raises(TypeError, match="'kettle.boil' op requires attribute 'cups'"):
        op.cups = None


def test_inherent_attributes_are_read_from_either_dictionary(cases):
    op = parse(
        cases, '"kettle.boil"() {cups = 2, other} : () -> ()'
    ).body.block.first_op
    assert op.properties["cups"] == IntegerAttr(2, i64)
    assert list(op.attributes) == ["other"]


def test_docstrings_keep_their_text(cases):
    doc = cases.scroll.UnrollOp.__doc__
    assert 'reads D:\\users\\new until it meets "end"' in doc
    assert "\\xi \\times \\Nu, about 3 µm. Both \"\"\" and ''' may occur." in doc
    assert 'run, \\""", and a final backslash \\\n' in doc


def test_the_builtin_dialect_is_not_generated(cases):
    assert "builtin" not in cases.DIALECTS
    op = cases.plinth.EngraveOp("ad astra")
    op.verify()
    assert op.motto == StringAttr("ad astra")


def test_keywords_gain_an_underscore_and_builtins_do_not(cases):
    a, b = values(i32, i32)
    cross = cases.ferry.CrossOp(a, in_=b, lambda_=3, async_=True)
    assert (cross.from_, cross.in_, cross.yield_.type) == (a, b, i32)
    assert cross.else_ is cross.regions[0]
    assert set(cross.properties) == {"lambda", "async"}
    count = cases.ferry.CountOp(property=a, list=b, len=a, isinstance=1)
    count.verify()
    assert (count.property, count.list, count.len) == (a, b, a)


def test_native_properties_are_not_operands(cases):
    (knob,) = values(f32)
    op = cases.dial.TurnOp(7, knob)
    op.verify()
    assert tuple(op.operands) == (knob,)
    assert (op.notch, op.locked, op.clicks) == (
        IntegerAttr(7, i64),
        None,
        IntegerAttr(3, i32),
    )
    given = cases.dial.TurnOp(7, knob, locked=True, clicks=4)
    assert (given.locked, given.clicks) == (UnitAttr(), IntegerAttr(4, i32))
    with pytest.raises(TypeError, match="notch"):
        cases.dial.TurnOp(knob=knob)


def test_odd_mnemonics_keep_their_spelling(cases):
    names = [op.name for op in cases.buoy.DIALECT.operations]
    assert names == ["buoy.3way", "buoy.raise", "buoy.tide.low", "buoy.tide-low"]
    for cls in cases.buoy.DIALECT.operations:
        assert getattr(cases.buoy, cls.__name__) is cls
        text = f'%a = "test.op"() : () -> i32 "{cls.name}"(%a) : (i32) -> ()'
        op = parse(cases, text).ops.last
        assert type(op) is cls and printed(op).startswith(f'"{cls.name}"(')


def test_an_optional_operand_may_come_first(cases):
    lid, jar = values(i1, i32)
    op = cases.pantry.StoreOp(jar, 1)
    assert (op.lid, op.jar, op.tag) == (None, jar, None)
    assert tuple(cases.pantry.StoreOp(jar, 1, lid=lid).operands) == (lid, jar)
    op.lid = lid
    assert (tuple(op.operands), op.lid, op.jar) == ((lid, jar), lid, jar)
    op.verify()


def test_segment_sizes_are_computed_and_kept(cases):
    keel, log, oar = values(i32, f32, IndexType())
    op = cases.raft.LashOp(keel, [log, log], decks_types=[f32])
    assert op.properties == {
        "operandSegmentSizes": sizes(0, 1, 2, 0),
        "resultSegmentSizes": sizes(1, 0),
    }
    assert (op.sail, op.keel, op.logs, op.oar, op.spare) == (
        None,
        keel,
        (log, log),
        None,
        None,
    )
    op.logs, op.oar = [], oar
    assert (op.operandSegmentSizes, tuple(op.operands)) == ((0, 1, 0, 1), (keel, oar))
    assert log.first_use is None
    op.verify()


@pytest.mark.parametrize(
    "old", ["array<i32: 0, 1, 0, 0>", "dense<[0, 1, 0, 0]> : vector<4xi32>"]
)
def test_older_segment_sizes_are_read(cases, old):
    text = f"""%k = "test.op"() : () -> i32
    "raft.lash"(%k) {{operand_segment_sizes = {old}, resultSegmentSizes = array<i32: 0, 0>}}
        : (i32) -> ()"""
    module = parse(cases, text)
    module.verify()
    assert module.body.block.last_op.operandSegmentSizes == (0, 1, 0, 0)


def test_segment_sizes_that_an_op_lists_are_computed_too(build):
    package = build("""
    def Demo_SplitOp : Demo_Op<"split", [AttrSizedResultSegments]> {
      let arguments = (ins I32ElementsAttr:$result_segment_sizes);
      let results = (outs Variadic<I32>:$ints, Variadic<F32>:$reals);
    }""")
    text = """%x = "demo.split"() {result_segment_sizes = dense<[0, 1]> : vector<2xi32>}
        : () -> f32"""
    for op in (package.demo.SplitOp(reals_types=[f32]), parse(package, text).ops.first):
        op.verify()
        assert op.properties == {"resultSegmentSizes": sizes(0, 1)}


def test_a_variadic_of_variadics_keeps_its_rows(cases):
    a, b, c = values(i32, i32, i32)
    op = cases.orchard.PlantOp([[a, b], [], [c]])
    op.verify()
    assert (op.row_sizes, op.rows) == (sizes(2, 0, 1), ((a, b), (), (c,)))
    op.rows = [[c]]
    assert (op.row_sizes, tuple(op.operands)) == (sizes(1), (c,))


def test_a_generated_class_can_be_subclassed(cases):
    class Mug(cases.kettle.BoilOp):
        def __init__(self):
            super().__init__(1)

        def verify_(self):
            super().verify_()
            raise VerifyException(f"only {self.cups.value.data} cup")

    assert isinstance(Mug().clone(), Mug)
    with pytest.raises(VerifyException, match="only 1 cup"):
        ModuleOp([Mug()]).verify()


def test_a_refused_op_leaves_no_use_behind(cases):
    (a,) = values(i32)
    with pytest.raises(
        TypeError, match="result #0 of 'kiln.fire' needs a type, not 32"
    ):
        cases.kiln.FireOp([a], results_types=[32])
    with pytest.raises(
        TypeError, match="an operand of 'kiln.stack' must be an SSA value"
    ):
        cases.kiln.StackOp(a, i32, True)
    assert a.first_use is None


@pytest.fixture(scope="module")
def jump(build):
    return build("""
    def Demo_JumpOp : Demo_Op<"jump"> {
      let arguments = (ins VariadicOfVariadic<I32, "n">:$rows, DenseI32ArrayAttr:$n);
      let regions = (region AnyRegion:$body);
      let successors = (successor AnySuccessor:$target);
    }""").demo.JumpOp


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"rows": values(i32)}, "'rows' takes a sequence"),
        ({"target": None}, "a successor of 'demo.jump' must be a block, not None"),
        ({"body": ModuleOp([])}, "a region of 'demo.jump' must be a region, a block"),
        ({"body": [Block(), 1]}, "a region of 'demo.jump' must be a region, a block"),
        ({"attributes": {"a": 1}}, "'a' of 'demo.jump' must be an attribute, not 1"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(jump, wrong, message):
    target = Block()
    with pytest.raises(TypeError, match=message):
        jump(**{"target": target, **wrong})
    assert target.first_use is None


def test_a_successor_can_be_assigned(jump):
    first, second = Block(), Block()
    op = jump(target=first)
    op.target = second
    with pytest.raises(TypeError, match="must be a block"):
        op.target = None
    assert (op.target, first.first_use) == (second, None)
    assert second.first_use.operation is op


def test_xdsl_can_build_an_op_from_its_irdl_definition(cases):
    keel, log = values(i32, f32)
    op = cases.raft.LashOp.build(
        operands=[None, keel, [log], None], result_types=[[], None]
    )
    op.verify()
    assert (op.keel, op.logs) == (keel, (log,))
