"""Works out the result types that a constructor was not given."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from xdsl.dialects.builtin import NoneAttr
from xdsl.ir import Attribute, Operation, TypeAttribute
from xdsl.utils.exceptions import VerifyException

from ..compat.storage import item_at, operands_of
from ..mlir_api import typed
from ..mlir_api.opaque import NULL, Undecided, same_type
from .faults import ask, is_undecided
from .fields import AttrField, GroupField
from .traits import Trait
from .verification import VerifiedOp


def type_of(attribute: Attribute | None) -> Attribute | None:
    """The type of a typed attribute. A type, as an attribute, stands for itself."""
    if attribute is None or isinstance(attribute, TypeAttribute):
        return attribute
    found: Attribute | None = _known(typed.type_of, attribute)
    return found


def _known(function: Callable[..., Any], *arguments: Attribute) -> Any:
    try:
        found = function(*arguments)
    except Undecided:
        return None
    return None if isinstance(found, NoneAttr) else found


class TypeRule:
    """A result's type is that of the field `source`, passed through `how`."""

    def __init__(
        self,
        result: GroupField[Any],
        source: GroupField[Any] | AttrField[Any, Any],
        *,
        how: Callable[..., Any] | None = None,
    ) -> None:
        self.result, self._source, self._how = result, source, how

    def infer(self, op: Operation, known: Sequence[Any]) -> Any:
        """The type, or for a variadic result the types. `known` has each result's."""
        source, how = self._source, self._how
        if isinstance(source, AttrField):
            found = type_of(source.read(op))
        elif source.kind == "result":
            found = known[source.index]
            if source.is_variadic and not self.result.is_variadic:
                found = next(iter(found or ()), None)
        elif source.is_variadic and self.result.is_variadic:
            return [value.type for value in source.items(op)]
        elif source.groups.variable_count:
            found = next((value.type for value in source.items(op)), None)
        else:
            found = item_at(operands_of(op), source.index).type
        return _known(how, found) if how and found is not None else found


class InferringOp(VerifiedOp):
    # In an order in which each finds its source known.
    _type_rules: ClassVar[Sequence[TypeRule]] = ()

    def _infer_result_types(self) -> Sequence[Any]:
        """What the op's native inference gives, if it has one."""
        return ()

    def _complete_result_types(self, given: list[Any]) -> list[Any]:
        try:
            entries = _inferred(self, given)
        except ValueError as error:
            error.add_note(f"'{self.name}' cannot infer its result types; give them")
            raise
        if field := _first_unknown(self, entries):
            raise TypeError(
                f"cannot infer the type of result '{field.accessor}' of"
                f" '{self.name}' from these operands and attributes; give it"
            )
        return entries


def by_result(
    infer: Callable[[Any], Sequence[Attribute]],
) -> Callable[[Any], Sequence[Any]]:
    """Makes a native's entries of what translated C++ gives: the types of all results."""

    def entries(op: Any) -> Sequence[Any]:
        try:
            types = list(infer(op))
        except VerifyException as error:
            raise ValueError(str(error)) from None
        except Exception as error:
            if is_undecided(error):
                return ()
            raise
        results = op._layout.results
        spare = len(types) - len(results.fields)
        if results.variable_count > 1 or NULL in types:
            return ()
        if spare < -results.variable_count or (spare and not results.variable_count):
            raise ValueError(
                f"{len(types)} types were inferred for {len(results.fields)} results"
            )
        found: list[Any] = []
        for field in results.fields:
            is_single = not (field.is_variadic or field.is_optional)
            taken = [types.pop(0) for _ in range(1 if is_single else spare + 1)]
            found.append(taken if field.is_variadic else next(iter(taken), None))
        return found

    return entries


def _inferred(op: InferringOp, given: list[Any]) -> list[Any]:
    if inferred := op._infer_result_types():
        if not isinstance(inferred, list | tuple) or len(inferred) != len(given):
            raise TypeError(
                f"the inference for '{op.name}' must give a list with an entry for each"
                f" of its {len(given)} results, but gave {inferred!r}"
            )
        given = [i if g is None else g for g, i in zip(given, inferred, strict=True)]
    for field in op._layout.results.fields:
        if given[field.index] is None:
            given[field.index] = field.fixed_type
    for rule in op._type_rules:
        if given[rule.result.index] is None:
            given[rule.result.index] = rule.infer(op, given)
    return given


def _first_unknown(op: InferringOp, entries: list[Any]) -> GroupField[Any] | None:
    for field in op._layout.results.fields:
        if entries[field.index] is None and not field.is_optional:
            return field
    return None


class InferredResultTypes(Trait):
    """The results have just the types that inference gives, as `InferTypeOpInterface` asks."""

    def is_local_on(self, cls: Any) -> bool:
        return cls._infer_result_types is InferringOp._infer_result_types

    def agree(self, op: Any, inferred: Sequence[Attribute]) -> bool:
        return len(inferred) == len(op.results) and all(
            map(same_type, inferred, op.result_types)
        )

    def verify_regions(self, op: Any) -> None:
        fields = op._layout.results.fields
        try:
            entries = _inferred(op, [None] * len(fields))
        except Undecided:
            return
        except ValueError as error:
            raise VerifyException(f"failed to infer returned types: {error}") from None
        if _first_unknown(op, entries):
            return
        pairs = zip(fields, entries, strict=True)
        inferred = tuple(t for field, entry in pairs for t in field.flatten(entry, {}))
        if not self.agree(op, inferred):
            raise VerifyException(
                f"inferred type(s) {_listed(inferred)} are incompatible with return"
                f" type(s) of operation {_listed(op.result_types)}"
            )


class CompatibleResultTypes(InferredResultTypes):
    """For an op with an `isCompatibleReturnTypes` of its own."""

    def agree(self, op: Any, inferred: Sequence[Attribute]) -> bool:
        return bool(ask(op, "is_compatible_return_types", inferred, op.result_types))


class RefinedResultTypes(Trait):
    """For an op that holds its results to a `refineReturnTypes` of its own."""

    def verify_regions(self, op: Any) -> None:
        op._refine_result_types()


class ResultsOfOperandType(InferredResultTypes):
    """What mlir-tblgen adds to `SameOperandsAndResultType`: equal, not just compatible."""

    holds_for_one_type = True


def _listed(types: Sequence[Attribute]) -> str:
    return ", ".join(f"'{type}'" for type in types)
