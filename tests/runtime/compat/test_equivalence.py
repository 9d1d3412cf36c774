import pytest
from xdsl.ir import Operation
from xdsl.transforms.common_subexpression_elimination import OperationInfo, cse

from tdgen.runtime.compat.mends import original
from tests.support import parse


@pytest.fixture(scope="module")
def package(build):
    return build("""
        include "mlir/Interfaces/SideEffectInterfaces.td"
        def Demo_MakeOp : Demo_Op<"make", [Pure]> {
          let results = (outs AnyType);
          let regions = (region VariadicRegion<AnyRegion>:$bodies);
        }
        def Demo_UseOp : Demo_Op<"use", [Terminator]> {
          let arguments = (ins Variadic<AnyType>);
        }
        """)


def twins(package, *inner_types):
    """A module of two ops, each with one region for each of its inner types."""
    inner = '{{ %0 = "demo.make"() : () -> {0}  "demo.use"(%0) : ({0}) -> () }}'
    first, second = (", ".join(map(inner.format, types)) for types in inner_types)
    return parse(
        package,
        f"""
        %a = "demo.make"() ({first}) : () -> i32
        %b = "demo.make"() ({second}) : () -> i32
        "demo.use"(%a, %b) : (i32, i32) -> ()
        """,
    )


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [(["i8"], ["i8"], 1), (["i8"], ["i16"], 2), (["i8"], ["i8", "i8"], 2)],
)
def test_cse_merges_only_ops_whose_regions_agree(package, first, second, kept):
    module = twins(package, first, second)
    cse(module)
    assert len(module.body.block.ops) == kept + 1


def test_xdsl_still_ignores_result_types(package):
    first, second, _ = twins(package, ["i8"], ["i16"]).ops
    narrow, wide = (op.regions[0].block.first_op.clone() for op in (first, second))
    assert original(Operation, "is_structurally_equivalent")(narrow, wide)
    assert not narrow.is_structurally_equivalent(wide)


def test_xdsl_still_fails_on_regions_that_differ_in_number(package):
    first, second, _ = twins(package, ["i8"], ["i8", "i8"]).ops
    with pytest.raises(ValueError, match="zip"):
        original(OperationInfo, "__eq__")(OperationInfo(first), OperationInfo(second))
