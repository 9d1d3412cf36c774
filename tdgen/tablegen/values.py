"""TableGen's values.

A concrete value is `None` (for `?`), a `bool` (a bit), an `int`, a `str`, a `Record`, or a
`Bits`, `List` or `Dag` of concrete values. Any other is `Open`: it waits for a template
argument, a loop variable or a field. Open values are resolved a step at a time, as in
llvm-tblgen, because the steps decide which anonymous records come to exist.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from ..support.diagnostics import TdgenError
from .limits import (
    CHARACTERS_PER_ELEMENT,
    MAX_DEPTH,
    MAX_ELEMENTS,
    check_elements,
    too_deep,
)
from .types import BIT, DAG, INT, STRING, ListType, Type, bits_type

if TYPE_CHECKING:
    from .limits import Budget
    from .records import Record


class Code(str):
    """A string written `[{ ... }]`. It differs only in how it prints."""

    __slots__ = ()


def encoded(text: str) -> bytes:
    """A string as llvm-tblgen sees it. `!substr` can leave part of a character in one."""
    return text.encode(errors="surrogateescape")


class Node:
    """A value that is not one of Python's own."""

    __slots__ = ()
    type: Type

    def key(self) -> Hashable:
        """Equal for values that TableGen holds to be the same."""
        return self


Value: TypeAlias = Node | int | str | None


class Compound(Node):
    """A value made of `items`. Items are shared, so `size` can far exceed its memory."""

    __slots__ = ("depth", "has_variables", "items", "size", "type")
    depth: int
    has_variables: bool
    size: int

    def __init__(self, items: tuple[Value, ...], type: Type) -> None:
        size, depth, has_variables = len(items), 0, False
        for item in items:
            if isinstance(item, Compound):
                size += item.size
                has_variables |= item.has_variables
                if item.depth >= depth:
                    depth = item.depth + 1
            elif isinstance(item, str):
                size += len(item) // CHARACTERS_PER_ELEMENT
        if size > MAX_ELEMENTS:
            check_elements(size)
        if depth > MAX_DEPTH:
            raise TdgenError(too_deep("values"))
        self.items = items
        self.type = type
        self.size = size
        self.depth = depth
        self.has_variables = has_variables


class Open(Compound):
    """A value that is not known yet. `str()` gives it as TableGen."""

    __slots__ = ()

    def resolve(self, resolver: Resolver) -> Value:
        raise NotImplementedError

    def key(self) -> Hashable:
        return self.type, str(self)

    def obstacle(self) -> str:
        """Why this is still open once everything else is known."""
        for item in self.items:
            if isinstance(item, Open):
                return item.obstacle()
        return f"{brief(self)} cannot be evaluated"


class Resolver:
    """Replaces the variables that `bindings` names, in the bindings too."""

    __slots__ = ("_settled", "bindings", "budget", "final", "misses", "record")

    def __init__(
        self,
        bindings: dict[str, Value],
        budget: Budget,
        record: Record | None = None,
        final: bool = False,
    ) -> None:
        self.bindings = bindings
        self.budget = budget
        self.record = record
        # Set for a record's last pass, after which no other record can be waited for.
        self.final = final
        # How many lookups have left a variable behind.
        self.misses = 0
        self._settled: dict[str, Value] = {}

    def lookup(self, variable: Variable) -> Value:
        """For one that is not bound to a concrete value."""
        name = variable.name
        value = self.bindings.get(name, variable)
        if value is variable or not isinstance(value, Open):
            return value
        if name not in self._settled:
            # Bound to itself meanwhile, so that a cycle stays open.
            self._settled[name] = variable
            self._settled[name] = value.resolve(self)
        return self._settled[name]

    def one(self, value: Value) -> Value:
        return value.resolve(self) if isinstance(value, Open) else value

    def each(self, values: tuple[Value, ...]) -> tuple[Value, ...]:
        """The same tuple, if none of them changes."""
        self.budget.spend(len(values))
        resolved, is_same = [], True
        for value in values:
            if isinstance(value, Open) and (new := value.resolve(self)) is not value:
                value, is_same = new, False
            resolved.append(value)
        return values if is_same else tuple(resolved)


class ShadowingResolver(Resolver):
    """Keeps an operator's own variables from `outer`."""

    __slots__ = ("names", "outer")

    def __init__(self, outer: Resolver, names: tuple[str, ...]) -> None:
        super().__init__({}, outer.budget, outer.record, outer.final)
        self.outer = outer
        self.names = names

    def lookup(self, variable: Variable) -> Value:
        return variable if variable.name in self.names else variable.resolve(self.outer)


class Variable(Open):
    __slots__ = ("name",)

    def __init__(self, name: str, type: Type) -> None:
        super().__init__((), type)
        self.name = name
        self.has_variables = True

    def resolve(self, resolver: Resolver) -> Value:
        value = resolver.bindings.get(self.name)
        if value is not None and not isinstance(value, Open):
            return value
        misses = resolver.misses
        value = resolver.lookup(self)
        resolver.misses = misses + (isinstance(value, Open) and value.has_variables)
        return value

    def obstacle(self) -> str:
        return f"'{self.name}' is unset or depends on itself"

    def __str__(self) -> str:
        return self.name


class Bits(Compound):
    """`items` has the least significant bit first."""

    __slots__ = ()

    def key(self) -> Hashable:
        return Bits, *map(key_of, self.items)

    def __str__(self) -> str:
        return "{ " + ", ".join([show(bit) for bit in reversed(self.items)]) + " }"


class OpenBits(Bits, Open):
    __slots__ = ()

    def resolve(self, resolver: Resolver) -> Value:
        resolver.budget.spend(len(self.items))
        bits = []
        source = resolved = None
        for bit in self.items:
            if isinstance(bit, BitOf):
                if bit.items[0] is not source:  # Neighbours share their source.
                    source, resolved = bit.items[0], resolver.one(bit.items[0])
                new = bit if resolved is source else bit_of(resolved, bit.index)
            else:
                new = bit_of(resolver.one(bit), 0)
            # A bit of a field that is still unset stays a reference to that field.
            bits.append(bit if new is None and resolver.final else new)
        return make_bits(bits)


class BitOf(Open):
    __slots__ = ("index",)

    def __init__(self, value: Value, index: int) -> None:
        super().__init__((value,), BIT)
        self.index = index

    def resolve(self, resolver: Resolver) -> Value:
        return bit_of(resolver.one(self.items[0]), self.index)

    def __str__(self) -> str:
        return f"{show(self.items[0])}{{{self.index}}}"


class List(Compound):
    __slots__ = ()
    type: ListType

    def __iter__(self) -> Iterator[Value]:
        return iter(self.items)

    def key(self) -> Hashable:
        return self.type, *map(key_of, self.items)

    def __str__(self) -> str:
        return "[" + ", ".join([show(item) for item in self.items]) + "]"


class OpenList(List, Open):
    __slots__ = ()

    def resolve(self, resolver: Resolver) -> Value:
        items = resolver.each(self.items)
        return self if items is self.items else make_list(items, self.type.element)


class Dag(Compound):
    """Iterating gives each argument with its name."""

    __slots__ = ("arguments", "name", "names", "operator")

    def __init__(
        self,
        operator: Value,
        name: str | None,
        arguments: tuple[Value, ...],
        names: tuple[str | None, ...],
    ) -> None:
        super().__init__((*arguments, operator), DAG)
        self.operator = operator
        self.name = name
        self.arguments = arguments
        self.names = names

    def __iter__(self) -> Iterator[tuple[Value, str | None]]:
        return zip(self.arguments, self.names, strict=True)

    def key(self) -> Hashable:
        return self.name, self.names, *map(key_of, self.items)

    def __str__(self) -> str:
        head = _named(self.operator, self.name)
        tail = ", ".join([_named(value, name) for value, name in self])
        return f"({head} {tail})" if tail else f"({head})"


class OpenDag(Dag, Open):
    __slots__ = ()

    def resolve(self, resolver: Resolver) -> Value:
        if (items := resolver.each(self.items)) is self.items:
            return self
        return make_dag(items[-1], self.name, items[:-1], self.names)


def _named(value: Value, name: str | None) -> str:
    return show(value) if name is None else f"{show(value)}:${name}"


def _any_open(values: Iterable[Value]) -> bool:
    for value in values:
        if isinstance(value, Open):
            return True
    return False


def make_bits(items: Iterable[Value]) -> Bits:
    bits = tuple(items)
    return (OpenBits if _any_open(bits) else Bits)(bits, bits_type(len(bits)))


def make_list(items: tuple[Value, ...], element: Type) -> List:
    return (OpenList if _any_open(items) else List)(items, element.list)


def concatenated(a: List, b: List) -> List:
    """It looks at no item, since a fold adds to one list over and over."""
    check_elements(a.size + b.size)
    whole = (OpenList if isinstance(a, Open) or isinstance(b, Open) else List)(
        (), a.type
    )
    whole.items, whole.size = a.items + b.items, a.size + b.size
    whole.depth = max(a.depth, b.depth)
    whole.has_variables = a.has_variables or b.has_variables
    return whole


def make_dag(
    operator: Value,
    name: str | None,
    arguments: tuple[Value, ...],
    names: tuple[str | None, ...],
) -> Dag:
    is_open = isinstance(operator, Open) or _any_open(arguments)
    return (OpenDag if is_open else Dag)(operator, name, arguments, names)


def bit_of(value: Value, index: int) -> Value:
    if isinstance(value, Bits) and index < len(value.items):
        return value.items[index]
    if isinstance(value, int):
        return bool(value >> index & 1)
    return value if value is None or type_of(value) is BIT else BitOf(value, index)


_PYTHON_TYPES: dict[type, Type] = {bool: BIT, int: INT, str: STRING, Code: STRING}


def type_of(value: Value) -> Type | None:
    """`?` has no type."""
    return value.type if isinstance(value, Node) else _PYTHON_TYPES.get(type(value))


def key_of(value: Value) -> Hashable:
    if isinstance(value, Node):
        return value.key()
    # Python holds these equal to the plain string or number.
    return (isinstance(value, Code), value) if type(value) in (Code, bool) else value


def mentions(value: Value, variable: Variable) -> bool:
    if isinstance(value, Variable):
        return value.name == variable.name
    return isinstance(value, Open) and any(mentions(v, variable) for v in value.items)


def show(value: Value) -> str:
    """The value as llvm-tblgen prints it."""
    if value is None:
        return "?"
    if isinstance(value, str):
        return f"[{{{value}}}]" if type(value) is Code else f'"{value}"'
    return str(int(value)) if isinstance(value, int) else value.__str__()


def brief(value: Value) -> str:
    """The value, cut to fit a message."""
    text = " ".join(show(value).split())
    return text if len(text) <= 80 else text[:77] + "..."


def described(value: Value) -> str:
    kind = type_of(value)
    return f"{brief(value)} of type '{kind}'" if kind else "?"
