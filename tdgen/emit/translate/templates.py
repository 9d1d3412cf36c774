"""Turns the Python in a row of the API table into a tree, with its names filled in."""

import ast
import builtins
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from ..python.code import (
    Bracketed,
    Expr,
    Joined,
    Symbol,
    dict_of,
    generator,
    lambda_,
    string,
    subscript,
    tuple_of,
)
from .terms import api, as_literal, chain, choice, field, joined, negated, operand

# Any other name ahead of a dot is a module of `runtime/mlir_api`.
_MODULES = {
    "abc": "collections.abc",
    "builtin": "xdsl.dialects.builtin",
    "ir": "xdsl.ir",
    "math": "math",
    "typing": "typing",
}
_OPERATORS: dict[type[ast.AST], str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"},
    **{ast.Mod: "%", ast.BitOr: "|", ast.BitAnd: "&", ast.BitXor: "^"},
    **{ast.LShift: "<<", ast.RShift: ">>", ast.USub: "-", ast.Invert: "~"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">"},
    **{ast.GtE: ">=", ast.Is: "is", ast.IsNot: "is not", ast.In: "in"},
    **{ast.NotIn: "not in", ast.And: "and", ast.Or: "or"},
}
# `x ?= f()` is parsed as this operator.
IF_PRESENT = ast.MatMult


@cache
def statements_of(body: str) -> list[ast.stmt]:
    return ast.parse(body.replace(" ?= ", " @= ")).body


@cache
def reads_of(body: str) -> list[str]:
    """Each name, as often as it is read."""
    nodes = (node for each in statements_of(body) for node in ast.walk(each))
    return [
        node.id
        for node in nodes
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    ]


class Filler:
    def __init__(
        self,
        values: Mapping[str, Expr | list[Expr]],
        fresh: Callable[[str], str] = str,
    ) -> None:
        """A list among `values` is a pack. `fresh` names a variable that hides none."""
        self.values = dict(values)
        self._fresh = fresh

    def text(self, source: str) -> Expr:
        (statement,) = statements_of(source)
        assert isinstance(statement, ast.Expr)
        return self.fill(statement.value)

    def fill(self, node: ast.expr) -> Expr:
        if type(node) is ast.Name and node.id in self.values:
            given = self.values[node.id]
            return tuple_of(given) if isinstance(given, list) else given
        if type(node) is ast.Attribute:
            if module := self._module(node.value):
                return Symbol(module, node.attr)
            return field(self.fill(node.value), node.attr)
        if type(node) is ast.Call:
            head, listed = operand(self.fill(node.func)), self._all(node.args)
            for each in node.keywords:
                listed += (Joined((f"{each.arg}=", self.fill(each.value))),)
            return Bracketed(head, "()", listed)
        match node:
            case ast.Name(name) if hasattr(builtins, name):
                is_reserved = name in ("bool", "float", "int", "str")
                return name if is_reserved else Symbol("builtins", name)
            case ast.Constant(str(text)):
                return string(text)
            case ast.Constant(value):
                return "..." if value is ... else repr(value)
            case ast.Subscript(owner, ast.Tuple(items)):
                return subscript(operand(self.fill(owner)), *self._all(items))
            case ast.Subscript(owner, index):
                return subscript(operand(self.fill(owner)), self.fill(index))
            case ast.Slice(lower, upper, None):
                return _slice(*(self.fill(b) if b else None for b in (lower, upper)))
            case ast.Tuple(items):
                return tuple_of(self._all(items))
            case ast.List(items):
                return Bracketed("", "[]", self._all(items))
            case ast.Dict([], []):
                return dict_of([])
            case ast.GeneratorExp(item, [loop]):
                return self._loop(item, loop)
            case ast.ListComp(item, [loop]):
                return Bracketed("", "[]", (self._loop(item, loop),))
            case ast.Lambda(arguments, body):
                names = [self._bound(argument.arg) for argument in arguments.args]
                return lambda_(", ".join(names), self.fill(body))
        return self._operation(node)

    def _operation(self, node: ast.expr) -> Expr:
        match node:
            case ast.BinOp(left, how, right) | ast.Compare(left, [how], [right]):
                return chain(_OPERATORS[type(how)], self.fill(left), self.fill(right))
            case ast.BoolOp(junction, [first, *others]):
                whole = self.fill(first)
                for other in others:
                    whole = joined(_OPERATORS[type(junction)], whole, self.fill(other))
                return whole
            case ast.UnaryOp(ast.Not(), inner):
                return negated(self.fill(inner))
            case ast.UnaryOp(sign, inner):
                return signed(_OPERATORS[type(sign)], self.fill(inner))
            case ast.IfExp(test, then, otherwise):
                return choice(self.fill(test), self.fill(then), self.fill(otherwise))
        raise ValueError(f"a row cannot hold `{ast.unparse(node)}`")

    def _all(self, nodes: Sequence[ast.expr]) -> tuple[Expr, ...]:
        found: list[Expr] = []
        for node in nodes:
            if type(node) is not ast.Starred:
                found.append(self.fill(node))
            elif isinstance(
                pack := self.values.get(getattr(node.value, "id", "")), list
            ):
                found += pack
            else:
                found.append(Joined(("*", operand(self.fill(node.value)))))
        return tuple(found)

    def _module(self, node: ast.expr) -> str:
        if type(node) is ast.Name:
            is_value = node.id in self.values or node.id in ("dict", "str")
            return "" if is_value else _MODULES.get(node.id) or api(node.id, "").module
        match node:
            case ast.Attribute(ast.Name("xdsl"), name):
                return f"xdsl.{name}"
            case ast.Attribute(
                ast.Attribute(ast.Name("xdsl" | "runtime") as top, a), b
            ):
                return f"{'xdsl' if top.id == 'xdsl' else '._runtime'}.{a}.{b}"
        return ""

    def _bound(self, name: str) -> str:
        self.values[name] = fresh = self._fresh(name)
        return fresh

    def _loop(self, item: ast.expr, loop: ast.comprehension) -> Expr:
        source = operand(self.fill(loop.iter), "or")
        match item, loop.target:
            # `f(x) for x in xs` reads better with a lambda's body in it.
            case ast.Call(ast.Name(function), [ast.Name(given)]), ast.Name(target):
                match self.values.get(function):
                    case Joined((str(head), body)) if given == target:
                        name = head.removeprefix("lambda ").removesuffix(": ")
                        return generator(body, name, source)
        targets = [n.id for n in ast.walk(loop.target) if isinstance(n, ast.Name)]
        names = ", ".join(map(self._bound, targets))
        if loop.ifs:
            raise ValueError("a row's comprehension cannot have an `if`")
        return generator(self.fill(item), names, source)


def signed(sign: str, inner: Expr) -> Expr:
    if (number := as_literal(inner)) is not None:
        return str(-number if sign == "-" else ~number)
    return Joined((sign, operand(inner)))


def _slice(lower: Expr | None, upper: Expr | None) -> Expr:
    """Black puts spaces around the colon unless the bounds are simple."""

    def is_simple(bound: Expr | None) -> bool:
        if isinstance(bound, Joined) and bound.parts[0] == "-":
            return is_simple(bound.parts[1])
        return bound is None or isinstance(bound, str)

    gap = "" if is_simple(lower) and is_simple(upper) else " "
    colon = f"{gap * bool(lower)}:{gap * bool(upper)}"
    return Joined((lower or "", colon, upper or ""))
