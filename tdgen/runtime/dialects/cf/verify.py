"""The checks that the `cf` dialect has in C++."""

from typing import Any

from xdsl.utils.exceptions import VerifyException

from ... import native
from ...mlir_api import attributes


@native.verifier("cf.switch")
def verify_switch(op: Any) -> None:
    values, targets = op.case_values, len(op.successors) - 1
    if values is not None and attributes.stored_type(values) != op.flag.type:
        raise VerifyException(
            f"'flag' type ('{op.flag.type}') should match case value type"
            f" ('{attributes.stored_type(values)}')"
        )
    if (count := 0 if values is None else attributes.stored_count(values)) != targets:
        raise VerifyException(
            f"number of case values ({count}) should match number of case destinations"
            f" ({targets})"
        )
