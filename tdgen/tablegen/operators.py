"""The operands and result type of each bang operator."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from ..support.diagnostics import TdgenError, did_you_mean
from . import syntax
from .types import (
    ANY_RECORD,
    BIT,
    DAG,
    INT,
    STRING,
    ListType,
    RecordType,
    Type,
    common_type,
)
from .values import List, Value, Variable, described, type_of

if TYPE_CHECKING:
    from .expressions import Evaluator


class _Kind(Struct, frozen=True):
    """What an operand may be."""

    description: str
    accepts: Callable[[Type], bool]
    may_be_unset: bool = False
    # Passed down to type the operand, as a field's type is.
    hint: Type | None = None


def _like(kind: Type, description: str = "") -> _Kind:
    return _Kind(
        description or f"a value of type '{kind}'",
        lambda found: common_type(kind, found) is not None,
        hint=kind,
    )


def _converts(description: str, *kinds: Type) -> _Kind:
    return _Kind(description, lambda found: any(map(found.converts_to, kinds)))


_ANY = _Kind("a value", lambda kind: True, may_be_unset=True)
_TYPED = _Kind("a value with a type", lambda kind: True)
_NUMBER = _like(INT, "a bit, bits or an int")
_STRING = _like(STRING, "a string")
_DAG = _like(DAG, "a dag")
_INT = _Kind("an int", lambda kind: kind is INT)
_LIST = _Kind("a list", lambda kind: isinstance(kind, ListType))
_KEY = _Kind("an index or a name", lambda kind: kind in (INT, STRING))
_NAME = _Kind("a string", lambda kind: kind is STRING)
_LIST_OR_DAG = _Kind("a list or a dag", lambda k: k is DAG or isinstance(k, ListType))
_SIZED = _Kind(
    "a string, a list or a dag", lambda k: k is STRING or _LIST_OR_DAG.accepts(k)
)
_ORDERED = _converts("a number or a string", INT, STRING)
_EQUATABLE = _converts("a number, a string or a record", INT, STRING, ANY_RECORD)
_WORDS = _converts("a list of strings or numbers", INT.list, STRING.list)
_NAMES = _Kind("a list of strings", lambda kind: kind is STRING.list, True)
_ANY_INT = replace(_INT, may_be_unset=True)
_ANY_NAME = replace(_NAME, may_be_unset=True)
_ANY_LIST = replace(_LIST, may_be_unset=True)


class _Use:
    """One operator as it is being read."""

    __slots__ = ("argument", "evaluator", "expected", "node")

    def __init__(
        self, evaluator: Evaluator, node: syntax.Bang, expected: Type | None
    ) -> None:
        self.evaluator = evaluator
        self.node = node
        self.expected = expected
        self.argument = self._type_argument()

    def _type_argument(self) -> Type | None:
        name, node = self.node.name, self.node.type
        if node is None:
            if name in _TAKE_A_TYPE:
                raise TdgenError(f"!{name} needs a type: !{name}<type>(...)")
            return None
        if name not in _TAKE_A_TYPE and name != "getdagop":
            raise TdgenError(f"!{name} takes no type")
        if node.name == "code":
            raise TdgenError("an operator cannot take the type 'code'; use 'string'")
        return self.evaluator.type(node)

    def nodes(self, least: int, most: int | None) -> list[syntax.Expression]:
        nodes = [self.plain(node) for node in self.node.operands]
        if len(nodes) < least or (most is not None and len(nodes) > most):
            count = f"{least} or more" if most is None else f"{least} to {most}"
            noun = "operand" if most == least == 1 else "operands"
            raise TdgenError(
                f"!{self.node.name} takes {least if least == most else count} {noun},"
                f" found {len(nodes)}"
            )
        return nodes

    def plain(self, node: syntax.Expression | syntax.Case) -> syntax.Expression:
        if isinstance(node, syntax.Case):
            message = f"this operand of !{self.node.name} cannot have a ':'"
            raise self.evaluator.error_in(message, node.condition)
        return node

    def cases(
        self, nodes: Sequence[syntax.Expression | syntax.Case]
    ) -> list[syntax.Case]:
        for node in nodes:
            if not isinstance(node, syntax.Case):
                raise self.evaluator.error_in("expected 'condition: value'", node)
        return [node for node in nodes if isinstance(node, syntax.Case)]

    def read(self, node: syntax.Expression, kind: _Kind) -> Value:
        value = self.evaluator.value(node, kind.hint)
        found = type_of(value)
        if not (kind.accepts(found) if found else kind.may_be_unset):
            message = f"!{self.node.name} needs {kind.description} here"
            message += f", found {described(value)}"
            if self.node.name in _CHECKED_AT_THE_END:
                raise self.evaluator.error_at_close(message, self.node)
            raise self.evaluator.error_in(message, node)
        return value

    def read_typed(self, node: syntax.Expression, kind: _Kind) -> tuple[Value, Type]:
        value = self.read(node, kind)
        found = type_of(value)
        assert found is not None
        return value, found

    def require_fit(self, result: Type) -> None:
        if self.expected and not result.converts_to(self.expected):
            raise TdgenError(
                f"expected a value of type '{self.expected}',"
                f" but !{self.node.name} gives '{result}'"
            )

    def arms_type(self, arms: Sequence[Value]) -> Type:
        result = self.evaluator.unify(arms, self.node)
        if result is None:
            message = f"cannot tell the type of this !{self.node.name}"
            raise self.evaluator.error_after(message, self.node)
        return result

    def apply(self, result: Type, *operands: Value, name: str = "") -> Value:
        operator = self.evaluator.operator(name or self.node.name, result, self.node.at)
        operator.argument = self.argument or result
        return operator.apply(operands, self.evaluator.resolver)

    def chain(self, result: Type, values: list[Value]) -> Value:
        """More than two operands nest to the right."""
        last = values.pop()
        while values:
            last = self.apply(result, values.pop(), last)
        return last

    def bind(
        self,
        names: Sequence[syntax.Expression],
        kinds: Sequence[Type],
        body: syntax.Expression,
        expected: Type | None,
    ) -> tuple[tuple[str, ...], Value]:
        evaluator, variables = self.evaluator, []
        for node, kind in zip(names, kinds, strict=True):
            if not isinstance(node, syntax.Identifier):
                raise evaluator.error_in("expected the name of a variable", node)
            if node.name in evaluator.bound or evaluator.is_field(node.name):
                raise evaluator.error_in(f"'{node.name}' is already defined", node)
            variables.append(Variable(node.name, kind))
        outer = evaluator.bound
        evaluator.bound = outer | {variable.name: variable for variable in variables}
        value = evaluator.value(body, expected)
        evaluator.bound = outer
        return tuple(variable.name for variable in variables), value

    def apply_bound(
        self, result: Type, names: tuple[str, ...], *values: Value
    ) -> Value:
        operator = self.evaluator.operator(self.node.name, result, self.node.at)
        operator.variables = names
        return operator.apply(values, self.evaluator.resolver)


_Reader = Callable[[_Use], Value]


def _fixed(
    result: Type | None, *kinds: _Kind, last: Value = None, fits: bool = False
) -> _Reader:
    """`last` is the default of the last operand. Without `result`, the type given is it.

    With `fits`, the result must suit its place, even if a suffix follows.
    """

    def read(use: _Use) -> Value:
        kind = result or use.argument or ANY_RECORD
        if fits:
            use.require_fit(kind)
        nodes = use.nodes(len(kinds) - (last is not None), len(kinds))
        values = [*map(use.read, nodes, kinds), last]
        return use.apply(kind, *values[: len(kinds)])

    return read


def _binary(result: Type | None, first: _Kind, second: _Kind) -> _Reader:
    return _fixed(result, first, second, fits=True)


def _chained(result: Type, kind: _Kind) -> _Reader:
    def read(use: _Use) -> Value:
        use.require_fit(result)
        return use.chain(result, [use.read(node, kind) for node in use.nodes(2, None)])

    return read


def _strconcat(use: _Use) -> Value:
    use.require_fit(STRING)
    return use.apply(STRING, *[use.read(node, _STRING) for node in use.nodes(2, None)])


def _comparison(kind: _Kind) -> _Reader:
    def read(use: _Use) -> Value:
        use.require_fit(BIT)
        first, second = use.nodes(2, 2)
        left, left_type = use.read_typed(first, kind)
        return use.apply(BIT, left, use.read(second, _like(left_type)))

    return read


def _lists(use: _Use) -> Value:
    """`!listconcat` and `!listremove`: each list widens the type."""
    result, values = use.expected, []
    if result and not isinstance(result, ListType):
        use.require_fit(result.list)
    for node in use.nodes(2, None if use.node.name == "listconcat" else 2):
        value, kind = use.read_typed(node, _like(result) if result else _LIST)
        result = common_type(result or kind, kind)
        values.append(value)
    assert result is not None
    return use.chain(result, values)


def _listsplat(use: _Use) -> Value:
    item_node, count = use.nodes(2, 2)
    item, kind = use.read_typed(item_node, _TYPED)
    use.require_fit(kind.list)
    return use.apply(kind.list, item, use.read(count, _INT))


def _of_list(use: _Use) -> Value:
    """`!head`, `!tail` and `!listflatten`."""
    name = use.node.name
    value, kind = use.read_typed(use.nodes(1, 1)[0], _LIST)
    assert isinstance(kind, ListType)
    if isinstance(value, List) and (not value.items or value.items[0] is None):
        message = f"!{name} needs a list with a first element, found {described(value)}"
        raise use.evaluator.error_at_close(message, use.node)
    flattens = name == "listflatten" and isinstance(kind.element, ListType)
    return use.apply(kind.element if flattens or name == "head" else kind, value)


def _range(use: _Use) -> Value:
    nodes = use.nodes(1, 3)
    either = _Kind("a list or an int", lambda kind: kind is INT or _LIST.accepts(kind))
    first, kind = use.read_typed(nodes[0], either)
    if kind is not INT:
        use.nodes(1, 1)
        first = use.apply(INT, first, name="size")
    rest = [use.read(node, _INT) for node in nodes[1:]]
    return use.apply(INT.list, *([first, *rest, 1][:3] if rest else [0, first, 1]))


def _if(use: _Use) -> Value:
    condition, *arms = use.nodes(3, 3)
    test = use.evaluator.value(condition)
    values = [use.evaluator.value(arm, use.expected) for arm in arms]
    return use.apply(use.arms_type(values), test, *values)


def _cond(use: _Use) -> Value:
    values: list[Value] = []
    for condition, arm in use.cases(use.node.operands):
        values += use.evaluator.value(condition), use.evaluator.value(arm, use.expected)
    return use.apply(use.arms_type(values[1::2]), *values)


def _switch(use: _Use) -> Value:
    """`!switch(key, case: value, ..., default)` is a `!cond` of `!eq`s."""
    operands = use.node.operands
    if len(operands) < 2 or isinstance(operands[-1], syntax.Case):
        raise TdgenError("!switch needs a key first and a default value last")
    key, kind = use.read_typed(use.plain(operands[0]), _EQUATABLE)
    values: list[Value] = []
    for label, arm in use.cases(operands[1:-1]):
        values.append(use.apply(BIT, key, use.read(label, _like(kind)), name="eq"))
        values.append(use.evaluator.value(arm, use.expected))
    values += 1, use.evaluator.value(operands[-1], use.expected)
    return use.apply(use.arms_type(values[1::2]), *values, name="cond")


def _subst(use: _Use) -> Value:
    old, new, subject = use.nodes(3, 3)
    values = use.evaluator.value(old), use.evaluator.value(new, use.expected)
    value, kind = use.read_typed(subject, replace(_TYPED, hint=use.expected))
    return use.apply(kind, *values, value)


def _dag(use: _Use) -> Value:
    nodes = use.nodes(3, 3)
    head, values, names = map(use.read, nodes, (_ANY, _ANY_LIST, _NAMES))
    if values is None and names is None:
        raise use.evaluator.error_in("!dag needs arguments or names", nodes[1])
    return use.apply(DAG, head, values, names)


def _getdagop(use: _Use) -> Value:
    if not isinstance(use.argument, RecordType | None):
        raise TdgenError("the type of !getdagop must be a class")
    return _fixed(None, _ANY)(use)


def _instances(use: _Use) -> Value:
    assert use.argument is not None
    patterns = [use.read(node, _NAME) for node in use.nodes(0, 1)]
    return use.apply(use.argument.list, *(patterns or [".*"]))


def _each(use: _Use) -> Value:
    """`!foreach`, `!filter` and `!sort`."""
    name = use.node.name
    variable, source, body_node = use.nodes(3, 3)
    items, kind = use.read_typed(source, _LIST_OR_DAG if name == "foreach" else _LIST)
    hint = None
    if not isinstance(kind, ListType) or not isinstance(use.expected, ListType):
        use.require_fit(kind)
    elif name != "sort":
        hint = use.expected.element if name == "foreach" else INT
    item = kind.element if isinstance(kind, ListType) else DAG
    names, body = use.bind([variable], [item], body_node, hint)
    body_type = type_of(body)
    if name == "sort" and not (body_type and _ORDERED.accepts(body_type)):
        message = (
            f"!sort needs a number or a string as its key, found {described(body)}"
        )
        raise use.evaluator.error_in(message, body_node)
    if name == "foreach" and kind is not DAG:
        if body_type is None:
            raise use.evaluator.error_after("cannot tell this list's type", use.node)
        kind = body_type.list
    return use.apply_bound(kind, names, items, body)


def _foldl(use: _Use) -> Value:
    start_node, source, *variables, body_node = use.nodes(5, 5)
    start, result = use.read_typed(start_node, _TYPED)
    items, kind = use.read_typed(source, _LIST)
    assert isinstance(kind, ListType)
    names, body = use.bind(variables, [result, kind.element], body_node, None)
    if type_of(body) is not result:
        message = (
            f"!foldl starts with type '{result}', but goes on with {described(body)}"
        )
        raise use.evaluator.error_at_close(message, use.node)
    return use.apply_bound(result, names, start, items, body)


_TAKE_A_TYPE = {"cast", "exists", "getdagarg", "instances", "isa"}
_CHECKED_AT_THE_END = {"empty", "head", "listflatten", "size", "subst", "tail"}

_READERS: dict[str, _Reader] = {
    **dict.fromkeys(("add", "mul", "and", "or", "xor"), _chained(INT, _NUMBER)),
    **dict.fromkeys(
        ("sub", "div", "shl", "sra", "srl"), _binary(INT, _NUMBER, _NUMBER)
    ),
    **dict.fromkeys(("not", "logtwo", "initialized", "isa"), _fixed(INT, _ANY)),
    **dict.fromkeys(("eq", "ne"), _comparison(_EQUATABLE)),
    **dict.fromkeys(("lt", "le", "gt", "ge"), _comparison(_ORDERED)),
    **dict.fromkeys(
        ("tolower", "toupper", "repr", "getdagopname"), _fixed(STRING, _ANY)
    ),
    **dict.fromkeys(("size", "empty"), _fixed(INT, _SIZED)),
    **dict.fromkeys(("head", "tail", "listflatten"), _of_list),
    **dict.fromkeys(("listconcat", "listremove"), _lists),
    **dict.fromkeys(("foreach", "filter", "sort"), _each),
    "strconcat": _strconcat,
    "interleave": _binary(STRING, _WORDS, _NAME),
    "match": _binary(BIT, _STRING, _STRING),
    "substr": _fixed(STRING, _ANY_NAME, _ANY_INT, _ANY_INT, last=2**63 - 1, fits=True),
    "find": _fixed(INT, _ANY_NAME, _ANY_NAME, _ANY_INT, last=0, fits=True),
    "subst": _subst,
    "if": _if,
    "cond": _cond,
    "switch": _switch,
    "cast": _fixed(None, _ANY),
    "exists": _fixed(INT, _NAME),
    "instances": _instances,
    "foldl": _foldl,
    "listsplat": _listsplat,
    "range": _range,
    "con": _chained(DAG, _DAG),
    "dag": _dag,
    "getdagop": _getdagop,
    "getdagarg": _binary(None, _DAG, _ORDERED),
    "getdagname": _binary(STRING, _DAG, _NUMBER),
    "setdagop": _binary(DAG, _DAG, _like(ANY_RECORD, "a record")),
    "setdagopname": _binary(DAG, _DAG, _STRING),
    "setdagarg": _fixed(DAG, _ANY, _KEY, _ANY),
    "setdagname": _fixed(DAG, _ANY, _KEY, _ANY_NAME),
}


def evaluate_bang(
    evaluator: Evaluator, node: syntax.Bang, expected: Type | None
) -> Value:
    if node.name not in _READERS:
        hint = did_you_mean(f"!{node.name}", [f"!{name}" for name in _READERS])
        raise TdgenError(f"unknown operator '!{node.name}'{hint}")
    return _READERS[node.name](_Use(evaluator, node, expected))
