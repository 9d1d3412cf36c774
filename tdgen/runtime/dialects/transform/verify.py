"""Native traits of the `transform` dialect."""

from xdsl.ir import Operation
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...ops.traits import Trait

_MATCHER = "transform.match.structured"


@native.trait("mlir::transform::StructuredOpPredicateOpTrait")
def verify_structured_predicate(op: Operation) -> None:
    parent = op.parent_op()
    if parent is None:
        return
    if parent.name != _MATCHER:
        raise VerifyException(f"expects parent op to be '{_MATCHER}'")
    arguments = op.parent.args if op.parent else ()
    if arguments and op.operands[0] is not arguments[0]:
        raise VerifyException(
            "expected predicate to apply to the surrounding structured op"
        )


@native.trait("mlir::transform::ReportTrackingListenerFailuresOpTrait")
class Marker(Trait):
    """States a property, and checks nothing."""
