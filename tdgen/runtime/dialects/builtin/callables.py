"""What MLIR asks of functions, and what xDSL's passes ask of anything callable."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from xdsl import traits
from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, FunctionType
from xdsl.ir import Attribute, Operation, Region
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...mlir_api.operations import types_of
from ...ops.traits import Trait


def _signature(op: Operation) -> FunctionType | None:
    for name in ("function_type", "type"):
        if type(found := op.get_attr_or_prop(name)) is FunctionType:
            return found
    return None


@native.trait("mlir::CallableOpInterface")
class CanBeCalled(traits.CallableOpInterface):
    """Without a builtin function type, it takes the interface's native methods."""

    @classmethod
    def get_callable_region(cls, op: Operation) -> Region:
        return op.regions[0]

    @classmethod
    def get_argument_types(cls, op: Any) -> tuple[Attribute, ...]:
        signature = _signature(op)
        return tuple(signature.inputs.data if signature else op.get_argument_types())

    @classmethod
    def get_result_types(cls, op: Any) -> tuple[Attribute, ...]:
        signature = _signature(op)
        return tuple(signature.outputs if signature else op.get_result_types())


@native.trait("mlir::FunctionOpInterface")
class MatchesSignature(Trait):
    def verify(self, op: Operation) -> None:
        check_signature_attributes(op)
        if len(op.regions) != 1:
            raise VerifyException("expects one region")
        if entry := op.regions[0].first_block:
            with suppress(NotImplementedError):
                _check_entry(types_of(entry.args), CanBeCalled.get_argument_types(op))


def check_signature_attributes(op: Operation) -> None:
    has_any = (
        op.attributes or "arg_attrs" in op.properties or "res_attrs" in op.properties
    )
    if not has_any:
        return
    with suppress(NotImplementedError):
        inputs, outputs = CanBeCalled.get_argument_types(
            op
        ), CanBeCalled.get_result_types(op)
        _check_attributes(op, "arg_attrs", "argument", len(inputs))
        _check_attributes(op, "res_attrs", "result", len(outputs))


def _check_attributes(op: Operation, name: str, noun: str, count: int) -> None:
    entries: Any = op.get_attr_or_prop(name)
    if not isinstance(entries, ArrayAttr):
        return
    if len(entries) != count:
        raise VerifyException(
            f"expects {noun} attribute array to have the same number of elements as the"
            f" number of function {noun}s, got {len(entries)}, but expected {count}"
        )
    for entry in entries:
        if not isinstance(entry, DictionaryAttr):
            raise VerifyException(
                f"expects {noun} attribute dictionary to be a DictionaryAttr,"
                f" but got `{entry}`"
            )
        if any("." not in key for key in entry.data):
            raise VerifyException(f"{noun}s may only have dialect attributes")


def _check_entry(found: Sequence[Attribute], wanted: Sequence[Attribute]) -> None:
    if found == wanted:
        return
    if len(found) != len(wanted):
        raise VerifyException(
            f"entry block must have {len(wanted)} arguments to match function signature"
        )
    for index, (type, declared) in enumerate(zip(found, wanted, strict=True)):
        if type != declared:
            raise VerifyException(
                f"type of entry block argument #{index}('{type}') must match the type of"
                f" the corresponding argument in function signature('{declared}')"
            )
