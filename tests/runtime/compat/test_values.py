"""The builtin values that the mended parser gives, as Python sees them."""

import tracemalloc

from xdsl.dialects.builtin import (
    BytesAttr,
    DenseIntOrFPElementsAttr,
    FileLineColLoc,
    LocationAttr,
    MemRefType,
    StringAttr,
    TensorType,
    UnrankedMemRefType,
    i8,
)
from xdsl.ir.core import IRWithName
from xdsl.irdl import IRDLOperation, irdl_op_definition, prop_def, result_def
from xdsl.parser import Parser

import generated
from generated._runtime.compat.mends import original
from generated._runtime.mlir_api.types import memref_type
from tests.runtime.compat.probe import new_context


def read(text):
    return Parser(new_context(), text).parse_attribute()


def test_a_splat_stays_one_element():
    text = "dense<5.000000e-01> : tensor<100000x100000xf32>"
    tracemalloc.start()
    splat, built = read(text), DenseIntOrFPElementsAttr.from_list(
        read(text).type, [0.5]
    )
    seen = len(splat), splat.is_splat(), next(splat.iter_values()), str(splat)
    is_same = splat == built and hash(splat) == hash(built)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert seen == (10**10, True, 0.5, text) and is_same and peak < 10**6


def test_a_splat_gives_xdsl_all_its_bytes():
    splat = read("dense<7> : tensor<3xi8>")
    whole = DenseIntOrFPElementsAttr(TensorType(i8, [3]), BytesAttr(b"\x07" * 3))
    assert splat == whole and hash(splat) == hash(whole)
    assert (splat.data.data, splat.get_values()) == (b"\x07" * 3, (7, 7, 7))


def test_a_long_list_is_read_across_its_chunks():
    rows = [list(range(n, n + 300)) for n in range(300)]
    values = read(f"dense<{rows}> : tensor<300x300xi32>").get_values()
    assert values == tuple(n for row in rows for n in row)


def test_floats_that_python_cannot_tell_apart_differ():
    assert read(f"0x3FFF{'0' * 27}1 : f128") != read("1.0 : f128")
    assert read(f"0x3FFF{'0' * 28} : f128") == read("1.0 : f128")
    assert read("0x7FC00001 : f32") != read("0x7FC00000 : f32")


def test_a_string_is_a_str():
    assert read('"caf\\C3\\A9"') == StringAttr("café")
    assert read('"\\FF"').data.encode(errors="surrogateescape") == b"\xff"
    typed = read('"a" : i8')
    assert isinstance(typed, StringAttr) and typed != StringAttr("a")


def test_a_range_passes_for_its_start():
    place = read('loc("f":1:2 to :9)')
    assert isinstance(place, FileLineColLoc) and isinstance(place, LocationAttr)
    assert (place.line.data, place.column.data, place.end_column.data) == (1, 2, 9)


def test_both_spellings_of_an_unregistered_type_are_one_type():
    first, second = read("tuple<!x.y<1>, !x<y<1>>>").types
    assert first == second


def test_a_colon_after_a_string_is_left_to_an_op_of_xdsl():
    @irdl_op_definition
    class Named(IRDLOperation):
        name = "x.named"
        label = prop_def()
        out = result_def()
        assembly_format = "$label attr-dict `:` type($out)"

    context = new_context()
    context.load_op(Named)
    op = Parser(context, '%0 = x.named "a" {b = "c" : i1} : i8').parse_op()
    assert (op.label, op.out.type) == (StringAttr("a"), i8)
    assert str(op.attributes["b"]) == '"c" : i1'
    assert Parser(context, '%0 = x.named "a" : i8').parse_op().out.type == i8


def test_a_value_that_is_named_by_a_number_can_be_copied():
    module = generated.parse('%_1 = "test.op"() : () -> i32')
    assert module.clone().clone().ops.first.results[0].name_hint is None
    assert original(IRWithName, "extract_valid_name").__func__(IRWithName, "_1") == ""


def test_a_memref_is_built_without_the_default_layout_and_space():
    identity, zero = read("affine_map<(i) -> (i)>"), read("0")
    assert MemRefType(i8, [2], identity, zero) == read("memref<2xi8>")
    assert memref_type([2], i8, identity, zero) == read("memref<2xi8>")
    assert UnrankedMemRefType.from_type(i8, zero) == read("memref<*xi8>")
