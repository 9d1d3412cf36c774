from io import StringIO

import pytest
from xdsl.dialects.builtin import UnregisteredOp
from xdsl.printer import Printer
from xdsl.traits import ConstantLike

import generated
from tdgen.runtime.compat.mends import original


def test_canonicalize_leaves_an_unknown_op_in_its_loop():
    context = generated.new_context(allow_unregistered=True)
    module = generated.parse(
        """
        func.func @tick(%from: index, %to: index) {
          scf.for %i = %from to %to step %to { "clock.tick"() : () -> () }
          return
        }""",
        context,
    )
    generated.run_passes(module, "canonicalize")
    (tick,) = (op for op in module.walk() if isinstance(op, UnregisteredOp))
    assert tick.parent_op().name == "scf.for"


def test_xdsl_still_takes_an_unknown_op_for_a_constant():
    assert original(UnregisteredOp, "has_trait").__func__(UnregisteredOp, ConstantLike)


def test_printing_never_changes_an_op_that_another_thread_may_read():
    context = generated.new_context(allow_unregistered=True)
    op, seen = generated.parse('"some.op"() ({}) : () -> ()', context).ops.first, []

    class Watching(Printer):
        def print_regions(self, regions):
            seen.append(op.op_name.data)

    Watching(StringIO()).print_op(op)
    assert seen == ["some.op"]
    with pytest.raises(ValueError, match="op_name__"):
        original(Printer, "print_op")(Watching(StringIO()), op)
