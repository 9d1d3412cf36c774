"""Translates loops. One that counts becomes a `for` over a `range`."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ..python.code import (
    Bracketed,
    Expr,
    For,
    If,
    Line,
    Store,
    Symbol,
    While,
    call,
    subscript,
)
from . import declarations, effects, integers, views
from .changes import changes
from .conversions import as_list, convert, initial, route
from .copies import can_change
from .expressions import address_in_offset, test
from .routine import Block, Loop, ends
from .scope import Closure, Scope
from .sorts import SIZE, is_unsigned, key_of
from .terms import (
    Term,
    Untranslatable,
    algorithms,
    as_literal,
    callees,
    may_act,
    negated,
    operand,
    pieces,
    python,
    ungrouped,
)

Run = Callable[[Sequence[cpp.Statement], Scope], None]
Evaluate = Callable[[cpp.Expression, Scope], None]

# Python compiles no more than 20 loops within one another.
_MAX_DEPTH = 16
_LAZY = [Symbol("builtins", name) for name in ("enumerate", "reversed", "zip")]
_COUNTING = (Symbol("builtins", "range"), algorithms("counting"))
_SEQUENCES = [Symbol("builtins", name) for name in ("list", "tuple")]
# By the comparison with the bound: the direction, and how far past the bound it stops.
_BOUNDS = {"<": (1, 0), "<=": (1, 1), ">": (-1, 0), ">=": (-1, -1)}


class Loops:
    def __init__(self, scope: Scope, run: Run, evaluate: Evaluate) -> None:
        self._scope, self._run, self._evaluate = scope, run, evaluate

    def write(self, node: cpp.For | cpp.ForEach | cpp.While | cpp.DoWhile) -> None:
        match node:
            case cpp.ForEach():
                self._each(node)
            case cpp.For(setup, condition, steps, body):
                if not self._counted(node):
                    self._declare(setup)
                    self._while((), condition, body, lambda: self._steps(steps))
            case cpp.While(condition, body, setup):
                self._while(setup, condition, body, lambda: None)
            case cpp.DoWhile(body, condition):
                self._while((), None, body, lambda: self._leave_unless(condition))

    def _declare(self, setup: Sequence[cpp.Statement]) -> None:
        for statement in setup:
            if isinstance(statement, cpp.Variable):
                declarations.variable(self._scope, statement)
            elif isinstance(statement, cpp.Evaluate):
                self._evaluate(statement.expression, self._scope)
            else:
                raise Untranslatable("this start of a loop")

    def _steps(self, steps: Sequence[cpp.Expression]) -> None:
        for step in steps:
            self._evaluate(step, self._scope)

    def _leave_unless(self, condition: cpp.Expression) -> None:
        holds = test(condition, self._scope)
        if holds != "True":
            leave = Line("break")
            self._scope.emit(leave if holds == "False" else If(negated(holds), [leave]))

    def _body(
        self,
        body: Sequence[cpp.Statement],
        before_next: Callable[[], None],
        block: Block,
    ) -> Block:
        routine = self._scope.routine
        if len(routine.frame.loops) >= _MAX_DEPTH:
            raise Untranslatable("loops that nest this deeply")
        routine.frame.loops.append(Loop(before_next))
        try:
            with routine.nested(block):
                self._run(body, self._scope.child())
                if not ends(block):
                    before_next()
        finally:
            routine.frame.loops.pop()
        return block

    def _while(
        self,
        setup: Sequence[cpp.Statement],
        condition: cpp.Expression | None,
        body: Sequence[cpp.Statement],
        before_next: Callable[[], None],
    ) -> None:
        scope = self._scope
        with scope.routine.nested() as block:
            self._declare(setup)
            holds = "True" if condition is None else ungrouped(test(condition, scope))
        if block and holds != "True":
            block.append(If(negated(holds), [Line("break")]))
            holds = "True"
        scope.emit(While(holds, self._body(body, before_next, block)))

    def _counted(self, node: cpp.For) -> bool:
        scope = self._scope
        match node.condition, node.steps:
            case cpp.Binary(symbol, cpp.Name(name), bound), (
                step,
            ) if stride := _stride(name, step):
                counters = [s for s in node.setup if getattr(s, "name", "") == name]
            case _:
                return False
        if symbol == "!=" and abs(stride) == 1:
            symbol = "<" if stride > 0 else ">"
        direction, beyond = _BOUNDS.get(symbol, (0, 0))
        used = (scope.names.get(each) for each in effects.mentioned(node.body))
        called = [t.sort.origin for t in used if isinstance(t, Term)]
        lambdas = tuple(each.node for each in called if isinstance(each, Closure))
        fixed = {name, *effects.mentioned(bound)}
        varying = effects.changed((node.body, lambdas)) & fixed
        for each in fixed & effects.handed_whole((node.body, lambdas)):
            held = scope.names.get(each)
            if isinstance(held, Term) and scope.catalog.is_mutable(held.sort):
                varying.add(each)
        if (
            not counters
            or varying
            or direction * stride <= 0
            or name in effects.mentioned(bound)
        ):
            return False
        counter, *_ = counters
        assert isinstance(counter, cpp.Variable)
        if counter.value is None or any(
            name in effects.mentioned(s) for s in node.setup
        ):
            return False
        with scope.routine.nested() as block:
            start = scope.term(counter.value)
            sort = declarations.declared_sort(scope, counter.type)
            sort = start.sort if sort.is_open else sort
            if sort.kind != "int" or (is_unsigned(sort) and symbol == ">="):
                return False
            self._declare([s for s in node.setup if s is not counter])
        scope.emit(*block)
        stop = scope.term(bound)
        if stop.sort.is_real:
            rounded = Symbol("math", "ceil" if symbol in ("<", ">=") else "floor")
            stop = Term(call(rounded, stop.expr), sort)
        elif not stop.sort.is_whole:
            stop = Term(convert(scope, stop, sort), sort)
        elif symbol[0] == "<" and is_unsigned(both := integers.common(sort, stop.sort)):
            stop = replace(stop, expr=integers.converted(stop, both))
        if beyond:
            stop = integers.binary(
                "+",
                replace(stop, sort=scope.catalog.in_table("int64_t")),
                integers.literal(beyond),
            )
        first = convert(scope, start, sort)
        limits = [first, stop.expr, str(stride)][: 2 + (stride != 1)]
        made = scope.variable(name, sort)
        is_small = (
            integers.is_small(start)
            if stride > 0
            else (as_literal(stop.expr) or 0) >= -1
            and as_literal(stop.expr) is not None
        )
        scope.names[name] = Term(made.name, sort, is_small=is_small)
        for each in fixed & effects.handed_on(node.body):
            if isinstance(term := scope.names.get(each), Term) and term.sort.is_whole:
                scope.names[each] = replace(term, store=_refuse_change)
        source = python("range", *limits[first == "0" and stride == 1 :])
        scope.emit(For(made.name, source, self._body(node.body, lambda: None, [])))
        return True

    def _each(self, node: cpp.ForEach) -> None:
        scope, target = self._scope, node.target
        items = as_list(scope, scope.term(node.range))
        item, source = items.sort.item, _lazy(items.expr)
        block: Block = []
        index: list[str] = []
        zipped = _zipped(scope, node.range)
        views.require_steady_range(scope, node, item, _is_live(source))

        def position() -> str:
            if not index:
                index.append(scope.variable("index", SIZE).name)
            return index[0]

        def put(vector: Term | None, value: Expr) -> None:
            if not vector or vector.sort.name != "SmallVector" or may_act(vector.expr):
                raise Untranslatable("a change to the items of a range")
            scope.emit(Store(subscript(operand(vector.expr), position()), "=", value))

        def finish(names: str) -> None:
            self._body(node.body, lambda: None, block)
            if not index:
                return scope.emit(For(names, source, block))
            names = f"{index[0]}, ({names})" if "," in names else f"{index[0]}, {names}"
            return scope.emit(For(names, python("enumerate", source), block))

        def through(vector: Term | None, name: Expr, value: Expr) -> None:
            variable = scope.variables[str(name)]
            assert variable
            variable.store(value)
            put(vector, name)

        if isinstance(target, cpp.Unpack) and item.kind != "struct":
            is_copy = not target.type.is_reference and zipped is None
            names = declarations.targets(scope, target.names, item, is_copy)
            for name, vector in zip(target.names, zipped or (), strict=False):
                if vector and (part := scope.find(name)):
                    store_part = partial(through, vector, part.expr)
                    scope.names[name] = replace(part, store=store_part)
            with scope.routine.nested(block):
                for name in target.names if is_copy else ():
                    self._copy_if_changed(name, node.body)
            return finish(names)
        made = scope.variable(
            target.name if isinstance(target, cpp.Variable) else "each", item
        )

        def store(value: Expr) -> None:
            if zipped is None:
                return through(items, made.name, value)
            made.store(value)
            # Which part was assigned is not known.
            vectors = [pair for pair in enumerate(zipped) if pair[1]] or [(0, None)]
            for number, vector in vectors:
                put(vector, subscript(made.name, str(number)))

        if isinstance(target, cpp.Variable) and target.type.is_reference:
            offsets = (address_in_offset(each) for each in cpp.walk(node.body))
            if (address := f"&{target.name}") in offsets:
                scope.names[address] = Term(position(), SIZE, is_small=True)
        is_count = (
            isinstance(items.expr, Bracketed)
            and items.expr.head == Symbol("builtins", "range")
            and items.expr.items[:-1] in ((), ("0",), ("1",))
        )
        is_reference = target.type.is_reference
        each = Term(
            made.name,
            item,
            store=made.store if zipped is None and not is_reference else store,
            is_small=is_count,
        )
        with scope.routine.nested(block):
            if isinstance(target, cpp.Unpack):
                declarations.unpack(scope, target.names, each, is_reference)
            else:
                scope.names[target.name] = self._as_declared(target, each, node.body)
        return finish(made.name)

    def _copy_if_changed(self, name: str, body: tuple[cpp.Statement, ...]) -> None:
        scope = self._scope
        term = scope.find(name)
        if term and can_change(scope, term.sort) and changes(scope, body, {name}):
            scope.names[name] = scope.declare(
                name, term.sort, initial(scope, term, term.sort)
            )

    def _as_declared(
        self, target: cpp.Variable, each: Term, body: Sequence[cpp.Statement]
    ) -> Term:
        scope = self._scope
        sort = declarations.declared_sort(scope, target.type)
        sort = each.sort if sort.is_open or each.sort.name == "Pointer" else sort
        is_copy = not target.type.is_reference and can_change(scope, sort)
        if (
            route(scope, each, sort)
            and convert(scope, each, sort) == each.expr
            and not (
                is_copy
                and not target.type.is_const
                and effects.may_change(tuple(body), target.name)
            )
        ):
            return replace(each, sort=sort)
        return declarations.holding(scope, target, replace(each, store=None))


def _zipped(scope: Scope, node: cpp.Expression) -> list[Term | None] | None:
    """For tuples of references: the vector that each part is of, where a variable holds it."""
    match node:
        case cpp.Call(cpp.Name(name), given) if key_of(name) in effects.ZIPS:
            held = [
                scope.find(g.name) if isinstance(g, cpp.Name) else None for g in given
            ]
            vectors = [v if v and v.sort.name == "SmallVector" else None for v in held]
            return [None] * name.endswith("enumerate") + vectors
        case cpp.Name(name) if effects.zipping(name) in scope.routine.assigned:
            return []
        case cpp.Call(_, (inner, *_)) if _zipped(scope, inner) is not None:
            return []
    return None


def _refuse_change(value: Expr) -> None:
    raise Untranslatable("a call that changes the counter or the bound of a loop")


def _stride(name: str, step: cpp.Expression) -> int:
    match step:
        case cpp.Increment(symbol, cpp.Name(stepped)) if stepped == name:
            return 1 if symbol == "++" else -1
        case cpp.Assign(
            "+=" | "-=" as symbol, cpp.Name(stepped), cpp.Literal(int(size))
        ):
            return (stepped == name) * (size if symbol == "+=" else -size)
    return 0


def _is_live(items: Expr) -> bool:
    """Whether Python goes through the very vectors, and so sees what is assigned meanwhile."""
    if isinstance(items, Bracketed) and items.head in _LAZY:
        return all(map(_is_live, items.items))
    is_count = isinstance(items, Bracketed) and items.head in _COUNTING
    return is_count or not (
        any(callees(items)) or any(str(p).strip() == ":" for p in pieces(items))
    )


def _lazy(items: Expr) -> Expr:
    """A loop needs no list of what it goes through once."""
    match items:
        case Bracketed(head, "()", (Bracketed(inner) as lazy,)):
            if head in _SEQUENCES and inner in _LAZY:
                return lazy
    return items
