"""The parameters of generated types and attributes."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, Generic, NamedTuple, Never, Self, TypeVar, cast, overload

from xdsl.ir import Attribute, Data
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from ..mlir_api.opaque import NULL, brief
from ..ops.constraints import Constraint
from ..ops.fields import UnknownDefault

_T = TypeVar("_T")

_REQUIRED: Any = object()


class Boxed(Data[Hashable]):
    """Stands among `parameters` for a value that xDSL has no attribute for."""

    name = "builtin.boxed"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Hashable:
        parser.raise_error("a boxed value has no syntax")

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(f"<{self.data!r}>")


class Kind(Generic[_T]):
    """What a parameter can hold, and how the IR spells it."""

    summary = "a value"

    def convert(self, value: object) -> _T:
        """Raises `TypeError` or `ValueError` for what the parameter cannot hold."""
        raise NotImplementedError

    def key(self, value: _T) -> Hashable:
        """What is compared and hashed in place of `value`."""
        return value

    def wrap(self, value: _T) -> Attribute:
        """`value` as one of xDSL's `parameters`. `convert` takes that too."""
        return value if isinstance(value, Attribute) else Boxed(value)

    def parse_optional(self, parser: AttrParser) -> _T | None:
        raise NotImplementedError

    def parse(self, parser: AttrParser) -> _T:
        value = self.parse_optional(parser)
        if value is None:
            parser.raise_error(f"expected {self.summary}")
        return value

    def print(self, printer: Printer, value: _T) -> None:
        raise NotImplementedError

    def print_qualified(self, printer: Printer, value: _T) -> None:
        self.print(printer, value)


class Computed(NamedTuple):
    """A default that a native gives, once its module has loaded."""

    make: Callable[[], object]


class Parameter(Generic[_T]):
    def __init__(
        self,
        kind: Kind[_T],
        *,
        default: object = _REQUIRED,
        constraint: Callable[[], Constraint[Attribute]] | None = None,
        self_type: bool = False,
        name: str = "",
    ) -> None:
        """`name` is the IR's, if that is not the accessor's."""
        self.kind = kind
        self.constraint = constraint
        self.is_self_type = self_type
        # Whether a directive is given it, as `ref(...)`.
        self.is_referred_to = False
        self.is_required = default is _REQUIRED
        self.name = name
        self._default = default

    def __set_name__(self, owner: type, accessor: str) -> None:
        self.accessor = accessor
        self.name = self.name or accessor

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> _T: ...
    def __get__(self, instance: Any, owner: type) -> Self | _T:
        # An instance that has the value holds it in its `__dict__`, which comes first.
        if instance is None:
            return self
        remedy = getattr(
            instance.syntax, "remedy", "a parameter's syntax needs a native"
        )
        raise AttributeError(
            f"'{self.name}' cannot be read, since {brief(instance)} is kept as text:"
            f" {remedy}"
        )

    def held_by(self, owner: object) -> _T:
        value: _T = getattr(owner, self.accessor)
        return value

    @cached_property
    def default(self) -> _T:
        given = self._default
        return self.kind.convert(given.make() if isinstance(given, Computed) else given)

    def is_default(self, value: _T) -> bool:
        key = self.kind.key
        return not self.is_required and key(value) == key(self.default)

    def convert(self, value: object, owner: str) -> _T:
        if value is None and not self.is_required:
            return self.default
        if value is NULL and self.is_required:
            # Only translated C++ passes this, for a type or attribute that is null.
            return cast(_T, value)
        try:
            return self.kind.convert(value)
        except (TypeError, ValueError) as error:
            raise type(error)(f"'{self.name}' of {owner}: {error}") from None

    def verify(self, value: object) -> None:
        if self.constraint and isinstance(value, Attribute) and value is not NULL:
            constraint = self.constraint()
            if constraint.accepts and not constraint.accepts(value):
                raise VerifyException(
                    f"failed to verify '{self.name}': {constraint.summary}"
                )


class UnknownDefaultParameter(Parameter[_T]):
    """May be left out, but cannot then be read. `helper` is the native that it lacks."""

    def __init__(self, kind: Kind[_T], *, helper: str, **options: Any) -> None:
        super().__init__(kind, default=None, **options)
        self._helper = helper

    def held_by(self, owner: object) -> _T:
        """None if it was left out."""
        held: dict[str, _T] = vars(owner)
        if self.accessor in held:
            return held[self.accessor]
        return super().__get__(owner, type(owner))

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> _T: ...
    def __get__(self, instance: Any, owner: type) -> Self | _T:
        if instance is None:
            return self
        if (value := self.held_by(instance)) is None:
            raise UnknownDefault.of(self.name, owner.__name__, self._helper)
        return value

    def __set__(self, instance: object, value: Never) -> None:
        """With this method, `__get__` comes ahead of the instance's `__dict__`."""
        raise AttributeError(f"{type(instance).__name__} is immutable")


Values = dict[Parameter[Any], Any]
# Under this key is the value of another class that a parser gave, as `!d.int<8>` may `i8`.
SUBSTITUTE: Any = object()
