"""The typed descriptors with which an op declares its operands, results and the rest."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Never,
    Self,
    TypeAlias,
    TypedDict,
    TypeVar,
    Unpack,
    overload,
)

from xdsl.dialects.builtin import DenseArrayBase, IntegerType, Signedness, i32
from xdsl.ir import Attribute, Block, Operation, OpResult, Region, SSAValue, SSAValues

from ..compat.builtin.dense import dense_values
from ..compat.storage import item_at
from ..compat.twins import adopted, is_twin
from ..mlir_api.opaque import Undecided, build
from .constraints import (
    AttrConstraint,
    Constraint,
    RegionConstraint,
    SuccessorConstraint,
    TypeConstraint,
)
from .values import with_signedness

if TYPE_CHECKING:
    from .layout import Groups

# An op with one result stands for that result.
Value: TypeAlias = SSAValue | Operation
Body: TypeAlias = Region | Block | Sequence[Block] | Sequence[Operation]

_Read_co = TypeVar("_Read_co", covariant=True)
_Written_contra = TypeVar("_Written_contra", contravariant=True)
_A = TypeVar("_A", bound=Attribute)
_Plain = TypeVar("_Plain")


class Field(Generic[_Read_co]):
    # The name in Python; `name` is the one in ODS and in the IR.
    accessor: str
    name: str

    def __set_name__(self, owner: type, accessor: str) -> None:
        self._owner: Any = owner
        self.accessor = accessor
        self.__dict__.setdefault("name", accessor)

    @overload
    def __get__(self, op: None, owner: type) -> Self: ...
    @overload
    def __get__(self, op: Operation, owner: type) -> _Read_co: ...
    def __get__(self, op: Operation | None, owner: type) -> Any:
        return self if op is None else self.read(op)

    def read(self, op: Operation) -> Any:
        raise NotImplementedError

    def __set__(self, op: Operation, value: Never) -> None:
        self.write(op, value)

    def write(self, op: Operation, value: Any) -> None:
        raise AttributeError(f"'{self.accessor}' of '{op.name}' cannot be assigned")


class _Assignable(Field[_Read_co], Generic[_Read_co, _Written_contra]):
    def __set__(self, op: Operation, value: _Written_contra) -> None:
        self.write(op, value)


class GroupField(Field[_Read_co]):
    """A run of an op's operands, results, regions or successors."""

    kind: ClassVar[str]
    is_optional: ClassVar[bool] = False
    is_variadic: ClassVar[bool] = False
    # What a variadic one reads as.
    _collection: ClassVar[type[tuple[Any, ...]]] = tuple

    def __init__(self, constraint: Constraint[Any], *, name: str | None = None) -> None:
        self.constraint = constraint
        if name is not None:
            self.name = name

    @cached_property
    def groups(self) -> Groups:
        groups: Groups = getattr(self._owner._layout, f"{self.kind}s")
        return groups

    @cached_property
    def index(self) -> int:
        return self.groups.fields.index(self)

    @cached_property
    def fixed_type(self) -> Attribute | None:
        return None

    @cached_property
    def place(self) -> int | None:
        """That of a single item, from the start or from the end, unless both may vary."""
        fields, index = self.groups.fields, self.index
        varies = [other.is_optional or other.is_variadic for other in fields]
        if not any(varies[: index + 1]):
            return index
        return None if any(varies[index:]) else index - len(fields)

    @cached_property
    def items(self) -> Callable[[Operation], tuple[Any, ...]]:
        all_items, spans, index = self.groups.all_items, self.groups.spans, self.index
        if span := self.groups.fixed_span(index):
            return lambda op: item_at(all_items(op), span)
        return lambda op: item_at(all_items(op), spans(op)[index])

    @cached_property
    def read(  # pyright: ignore[reportIncompatibleMethodOverride]
        self,
    ) -> Callable[[Operation], Any]:
        items, collection = self.items, self._collection
        if self.is_variadic:
            return lambda op: collection(items(op))
        if self.is_optional:
            return lambda op: next(iter(items(op)), None)
        all_items, index = self.groups.all_items, self.index
        if self.groups.fixed_span(index):
            return lambda op: item_at(all_items(op), index)
        return lambda op: items(op)[0]

    def flatten(self, given: Any, properties: dict[str, Attribute]) -> Sequence[Any]:
        """What a caller gave for this group, as a sequence."""
        if not self.is_variadic:
            return () if given is None and self.is_optional else (given,)
        return self._sequence(given)

    def _sequence(self, given: Any) -> tuple[Any, ...]:
        if not isinstance(given, list | tuple | Iterable):
            raise TypeError(f"'{self.accessor}' takes a sequence, not {_brief(given)}")
        return tuple(given)


class _Operands(GroupField[_Read_co], _Assignable[_Read_co, _Written_contra]):
    kind = "operand"

    def write(self, op: Operation, value: Any) -> None:
        self.groups.replace(op, self.index, value)

    def span(self, op: Operation) -> slice:
        """Its place among all the operands."""
        return self.groups.spans(op)[self.index]

    def assign(self, op: Operation, values: Sequence[SSAValue]) -> None:
        """From a list, whatever its arity."""
        if len(values) > 1 and not self.is_variadic:
            raise ValueError(f"'{self.accessor}' takes one value, not {len(values)}")
        self.write(op, values if self.is_variadic else next(iter(values), None))


def as_value(given: object, op: Operation) -> SSAValue:
    if isinstance(given, SSAValue):
        return given
    if isinstance(given, Operation) and len(given.results) == 1:
        return given.results[0]
    raise TypeError(
        f"an operand of '{op.name}' must be an SSA value or an op with one result,"
        f" not {_brief(given)}"
    )


def _brief(given: object) -> str:
    """An op's `repr` spells out all that it holds."""
    if isinstance(given, Operation):
        return f"a '{given.name}' op with {len(given.results)} result(s)"
    return repr(given)


def as_block(given: object, op: Operation) -> Block:
    if not isinstance(given, Block):
        raise TypeError(f"a successor of '{op.name}' must be a block, not {given!r}")
    return given


class Operand(_Operands[SSAValue[_A], Value]):
    if TYPE_CHECKING:

        def __init__(
            self, constraint: TypeConstraint[_A], *, name: str = ...
        ) -> None: ...


class OptionalOperand(_Operands[SSAValue[_A] | None, Value | None]):
    is_optional = True
    if TYPE_CHECKING:

        def __init__(
            self, constraint: TypeConstraint[_A], *, name: str = ...
        ) -> None: ...


class VariadicOperand(_Operands[SSAValues[SSAValue[_A]], Sequence[Value]]):
    is_variadic = True
    _collection = SSAValues
    if TYPE_CHECKING:

        def __init__(
            self, constraint: TypeConstraint[_A], *, name: str = ...
        ) -> None: ...


class NestedOperand(
    _Operands[tuple[SSAValues[SSAValue[_A]], ...], Sequence[Sequence[Value]]]
):
    """A list of lists of values, whose lengths the attribute `sizes` holds."""

    is_variadic = True

    def __init__(
        self, constraint: TypeConstraint[_A], *, sizes: str, name: str | None = None
    ) -> None:
        super().__init__(constraint, name=name)
        self.sizes = sizes
        self._last: tuple[object, tuple[int, ...]] = self, ()

    def read(  # pyright: ignore[reportIncompatibleVariableOverride]
        self, op: Operation
    ) -> Any:
        items = self.items(op)
        return tuple(SSAValues(items[a:b]) for a, b in pairwise(self.bounds(op)))

    def bounds(self, op: Operation) -> tuple[int, ...]:
        """Where each list starts, and where the last ends."""
        if (sizes := op.properties.get(self.sizes)) is not (last := self._last)[0]:
            last = self._last = sizes, (0, *accumulate(read_sizes(op, self.sizes)))
        return last[1]

    def flatten(self, given: Any, properties: dict[str, Attribute]) -> Sequence[Any]:
        rows = [self._sequence(row) for row in self._sequence(given)]
        properties[self.sizes] = sizes_attribute(tuple(map(len, rows)))
        return [value for row in rows for value in row]


class Result(GroupField[OpResult[_A]]):
    """`type` is the one type that it can have, or what makes that type."""

    kind = "result"

    def __init__(
        self,
        constraint: TypeConstraint[_A],
        *,
        type: Attribute | Callable[[], Any] | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(constraint, name=name)
        self._type = type

    @cached_property
    def fixed_type(self) -> Attribute | None:
        try:
            return build(self._type) if callable(self._type) else self._type
        except Undecided:
            return None


class OptionalResult(GroupField[OpResult[_A] | None]):
    kind = "result"
    is_optional = True
    if TYPE_CHECKING:

        def __init__(
            self, constraint: TypeConstraint[_A], *, name: str = ...
        ) -> None: ...


class VariadicResult(GroupField[SSAValues[OpResult[_A]]]):
    kind = "result"
    is_variadic = True
    _collection = SSAValues
    if TYPE_CHECKING:

        def __init__(
            self, constraint: TypeConstraint[_A], *, name: str = ...
        ) -> None: ...


class RegionField(GroupField[Region]):
    kind = "region"
    constraint: RegionConstraint


class VariadicRegionField(GroupField[tuple[Region, ...]]):
    kind = "region"
    is_variadic = True
    constraint: RegionConstraint


class _Successors(GroupField[_Read_co], _Assignable[_Read_co, _Written_contra]):
    kind = "successor"
    constraint: SuccessorConstraint

    def write(self, op: Operation, value: Any) -> None:
        self.groups.replace(op, self.index, value)


class Successor(_Successors[Block, Block]):
    pass


class VariadicSuccessor(_Successors[tuple[Block, ...], Sequence[Block]]):
    is_variadic = True


class _Options(TypedDict, total=False):
    name: str
    is_property: bool
    is_unsigned: bool


class AttrField(_Assignable[_Read_co, _Written_contra]):
    """An inherent attribute or a native property. Both live in `op.properties`."""

    is_required: ClassVar[bool] = False
    # Whether a new op that lacks the attribute is given its default, as in MLIR.
    stores_default: ClassVar[bool] = False
    _default: object = None

    def __init__(
        self,
        constraint: AttrConstraint[Any, Any],
        *,
        name: str | None = None,
        is_property: bool = False,
        is_unsigned: bool = False,
    ) -> None:
        """With `is_unsigned`, it reads as unsigned what MLIR stores as signless."""
        self._is_unsigned = is_unsigned
        self.is_property = is_property
        self.constraint = constraint
        if name is not None:
            self.name = name

    @cached_property
    def default(self) -> Attribute | None:
        given = self._default
        return self.convert(given() if callable(given) else given)

    def convert(self, given: object) -> Attribute | None:
        if given is None:
            return None
        if isinstance(given, Attribute):
            if self._is_unsigned:
                return with_signedness(given, Signedness.SIGNLESS)
            return adopted(given, self._owner) if is_twin(type(given)) else given
        if self.constraint.convert is None:
            raise TypeError(f"'{self.accessor}' takes an attribute, not {given!r}")
        try:
            return self.constraint.convert(given)
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"attribute '{self.accessor}': {error}") from None

    def read(self, op: Operation) -> Any:
        found = op.properties.get(self.name)
        if found is None:
            found = op.attributes.get(self.name, self.default)
            if found is None and self.is_required:
                raise AttributeError(f"'{op.name}' op requires attribute '{self.name}'")
        return (
            with_signedness(found, Signedness.UNSIGNED) if self._is_unsigned else found
        )

    def write(self, op: Operation, value: Any) -> None:
        attribute = self.convert(value)
        if attribute is None and self.stores_default:
            attribute = self.default
        if attribute is not None:
            op.properties[self.name] = attribute
        elif self.is_required:
            raise TypeError(f"'{op.name}' op requires attribute '{self.name}'")
        else:
            op.properties.pop(self.name, None)
        if not self.is_property:
            op.attributes.pop(self.name, None)


class Attr(AttrField[_A, _A | _Plain]):
    is_required = True
    if TYPE_CHECKING:

        def __init__(
            self,
            constraint: AttrConstraint[_A, _Plain],
            **options: Unpack[_Options],
        ) -> None: ...


class OptionalAttr(AttrField[_A | None, _A | _Plain | None]):
    if TYPE_CHECKING:

        def __init__(
            self,
            constraint: AttrConstraint[_A, _Plain],
            **options: Unpack[_Options],
        ) -> None: ...


class DefaultedOptionalAttr(AttrField[_A, _A | _Plain | None]):
    """Reads as `default` while the op lacks it."""

    def __init__(
        self,
        constraint: AttrConstraint[_A, _Plain],
        *,
        default: object | Callable[[], object],
        **options: Unpack[_Options],
    ) -> None:
        super().__init__(constraint, **options)
        self._default = default


class DefaultedAttr(DefaultedOptionalAttr[_A, _Plain]):
    stores_default = True


class UnknownDefault(Undecided, NotImplementedError):
    """A field was left out whose default exists only in C++. No check fails on it."""

    @classmethod
    def of(cls, field: str, owner: str, helper: str) -> UnknownDefault:
        return cls(
            f"the default of '{field}' of '{owner}' exists only in C++;"
            f' supply it with @native.helper("{helper}")'
        )


class UnknownDefaultAttr(AttrField[_A, _A | _Plain | None]):
    """May be left out, but cannot then be read. `helper` is the native that it lacks."""

    def __init__(
        self,
        constraint: AttrConstraint[_A, _Plain],
        *,
        helper: str,
        **options: Unpack[_Options],
    ) -> None:
        super().__init__(constraint, **options)
        self._helper = helper

    def read(self, op: Operation) -> Any:
        if (found := super().read(op)) is None:
            raise UnknownDefault.of(self.name, op.name, self._helper)
        return found


class SegmentSizes(Field[tuple[int, ...]]):
    """The number of values in each group, which the constructor and accessors keep."""

    def read(self, op: Operation) -> tuple[int, ...]:
        return read_sizes(op, self.name)


@lru_cache(maxsize=1024)
def sizes_attribute(sizes: tuple[int, ...]) -> DenseArrayBase[IntegerType]:
    return DenseArrayBase.from_list(i32, sizes)


def read_sizes(op: Operation, name: str) -> tuple[int, ...]:
    sizes: Any = op.properties.get(name)
    if type(sizes) is DenseArrayBase:
        return dense_values(sizes)
    raise AttributeError(f"'{op.name}' op requires dense i32 array attribute '{name}'")
