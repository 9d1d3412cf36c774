from xdsl.dialects.builtin import UnregisteredOp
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
