"""Translates statements.

One that has no translation is a gap. There the function ends with `Undecided`, unless it
is a verifier and the statement can do nothing but fail, when it is left out.
"""

from collections.abc import Mapping, Sequence
from typing import assert_never

from ...cpp import nodes as cpp
from ..python.code import Expr, If, Line, While, With, call
from . import declarations, effects, forms, operators
from .conditions import Condition, any_of
from .conversions import convert, initial, settled
from .emptiness import NULL
from .expressions import test
from .loops import Loops
from .routine import Block, Loop, branch, breaks, ends, without_last
from .scope import Scope
from .skipping import skip
from .sorts import AUTO, DIAGNOSTIC, VOID
from .terms import Term, Untranslatable, api, ungrouped

# Each is an `elif`, which Python and its checkers nest.
_MAX_CASES = 500
_LEAVING = (cpp.Break, cpp.Continue)
_FAILURES = ("False", "None", NULL, api("regions", "INTERRUPT"))


def run(statements: Sequence[cpp.Statement], scope: Scope) -> None:
    """Emits them. What they declare goes into `scope`."""
    routine, inherited = scope.routine, dict(scope.names)
    for index, statement in enumerate(statements):
        if ends(routine.block):
            return
        is_leaving = type(statement) in _LEAVING
        if is_leaving and _pending_diagnostic(scope, inherited):
            break
        start, gaps, returns = (
            len(routine.block),
            len(routine.gaps),
            len(routine.frame.returns),
        )
        try:
            if guard := _guard(statement, scope):
                with routine.nested() as block:
                    run(statements[index + 1 :], scope)
                scope.emit(*[With(guard, block)] * bool(block))
                break
            _statement(statement, scope)
        except Untranslatable as error:
            error.place = error.place or scope.locate(statement.line)
            if routine.is_expression or routine.is_exhausted:
                raise
            del (
                routine.block[start:],
                routine.gaps[gaps:],
                routine.frame.returns[returns:],
            )
            if skip(statement, scope, inherited, error):
                error.is_skipped = True
            else:
                if routine.frame.result == AUTO:
                    raise
                forms.undecided(scope, f"no translation for {error.obstacle}")
                routine.stops.append(routine.block)
            routine.gaps.append(error)
    if not ends(routine.block) and (pending := _pending_diagnostic(scope, inherited)):
        scope.emit(Line(pending, "raise"))


def _guard(statement: cpp.Statement, scope: Scope) -> Expr | None:
    """The context manager of a variable that acts as its scope ends."""
    if type(statement) is cpp.Variable and statement.type.last_name == "InsertionGuard":
        match statement.value:
            case cpp.Call(_, (held,)) | cpp.Braces(_, (held,)):
                return call(api("builders", "keeping_place"), scope.term(held).expr)
    return None


def nested(
    statements: Sequence[cpp.Statement], scope: Scope, is_link: bool = False
) -> Block:
    with scope.routine.nested(is_link=is_link) as block:
        run(statements, scope.child())
    return block


def _statement(node: cpp.Statement, scope: Scope) -> None:
    scope.routine.step()
    match node:
        case cpp.Evaluate(expression):
            evaluate(expression, scope)
        case cpp.Variable():
            declarations.variable(scope, node)
        case cpp.Unpack(names, type, value):
            assert value is not None
            declarations.unpack(scope, names, scope.term(value), type.is_reference)
        case cpp.If():
            _if(node, scope.child())
        case cpp.Return(value):
            _return(value, scope)
        case cpp.Block(body):
            run(body, scope.child())
        case cpp.For() | cpp.ForEach() | cpp.While() | cpp.DoWhile():
            Loops(scope.child(), run, evaluate).write(node)
        case cpp.Switch():
            _switch(node, scope.child())
        case cpp.Break():
            scope.emit(Line("break"))
        case cpp.Continue():
            _continue(scope)
        case cpp.Class() | cpp.Enum() | cpp.Alias():
            declarations.local_type(scope, node)
        case cpp.UsingNamespace():
            pass
        case cpp.Unknown():
            raise Untranslatable(node.construct)
        case _:
            assert_never(node)


def evaluate(node: cpp.Expression, scope: Scope) -> None:
    if isinstance(node, cpp.Increment):
        node = cpp.Increment(node.operator, node.target, is_prefix=True)
    given = node.arguments if isinstance(node, cpp.Call) else ()
    if isinstance(node, cpp.Call) and any(map(effects.is_new_diagnostic, given)):
        return _report_after(node, scope.child())
    return forms.discard(scope, scope.term(node))


def _report_after(node: cpp.Call, scope: Scope) -> None:
    """A diagnostic that is made for a call is reported when the statement ends."""
    started = next(filter(effects.is_new_diagnostic, node.arguments))
    term, name = scope.term(started), cpp.Placeholder("$_diagnostic")
    held = scope.names[name.name] = scope.declare("diagnostic", term.sort, term.expr)
    given = tuple(name if each is started else each for each in node.arguments)
    forms.discard(scope, scope.term(cpp.Call(node.callee, given)))
    if term.sort == DIAGNOSTIC:
        scope.emit(Line(held.expr, "raise"))


def _setup(statements: Sequence[cpp.Statement], scope: Scope) -> None:
    for statement in statements:
        _statement(statement, scope)


def _if(node: cpp.If, scope: Scope) -> None:
    _setup(node.setup, scope)
    holds = ungrouped(test(node.condition, scope))
    if holds in ("True", "False"):
        run(node.then if holds == "True" else node.otherwise, scope.child())
        return
    then, otherwise = nested(node.then, scope), nested(node.otherwise, scope, True)
    if ends(then):
        scope.emit(If(holds, then), *otherwise)
    elif then or otherwise:
        scope.emit(branch(holds, then, otherwise))
    else:
        forms.discard(scope, Term(holds, VOID))


def _return(value: cpp.Expression | None, scope: Scope) -> None:
    routine, frame = scope.routine, scope.routine.frame
    if value is None and frame.result.kind == "struct":
        value = cpp.Name("this")  # It is a constructor.
    if isinstance(value, cpp.Conditional) and (
        frame.result.is_status or frame.result.is_optional
    ):
        then, otherwise = cpp.Return(value.then), cpp.Return(value.otherwise)
        return _if(cpp.If(value.condition, (then,), (otherwise,)), scope)
    term = forms.NO_VALUE if value is None else scope.term(value)
    if ends(routine.block):
        return None
    if frame.result == AUTO:
        term = settled(scope, term)
        frame.result = term.sort
    if term.sort == DIAGNOSTIC and frame.result != DIAGNOSTIC:
        return scope.emit(Line(term.expr, "raise"))
    if frame.result == VOID or frame.result.is_erased:
        forms.discard(scope, term)
        if not ends(routine.block) and (pending := _pending_diagnostic(scope)):
            scope.emit(Line(pending, "raise"))
        return None if ends(routine.block) else routine.leave(None)
    variable = scope.variable_of(term)
    is_own = frame.shares_result or (
        variable and variable.slot and variable.frame is frame and term.store
    )
    expr = (
        convert(scope, term, frame.result)
        if is_own
        else initial(scope, term, frame.result)
    )
    if expr in _FAILURES and (pending := _pending_diagnostic(scope)):
        return scope.emit(Line(pending, "raise"))
    return routine.leave(expr)


def _pending_diagnostic(scope: Scope, outer: Mapping[str, object] = {}) -> Expr | None:
    """C++ reports one that a variable holds when it leaves the variable's scope."""
    for name, term in scope.names.items():
        if type(term) is Term and term.sort.name == DIAGNOSTIC.name:
            variable = scope.variable_of(term)
            is_own = variable and variable.frame is scope.routine.frame
            is_started = variable and any(
                getattr(statement, "value", "None") != "None"
                for statement in variable.slot
            )
            if is_own and is_started and term is not outer.get(name):
                return term.expr
    return None


def _continue(scope: Scope) -> None:
    for loop in reversed(scope.routine.frame.loops):
        loop.is_continued = True
        if loop.before_next:
            loop.before_next()
            return scope.emit(Line("continue"))
    raise Untranslatable("a `continue` outside a loop")


def _switch(node: cpp.Switch, scope: Scope) -> None:
    _setup(node.setup, scope)
    routine, subject = scope.routine, scope.term(node.subject)
    if not isinstance(subject.expr, str):
        subject = scope.declare("subject", subject.sort, subject.expr)
    branches: list[tuple[Expr, Block]] = []
    otherwise: Block = []
    routine.frame.loops.append(loop := Loop(None))
    try:
        for index, case in enumerate(node.cases):
            # A case falls into those that follow, up to a `break`.
            body = [inner for later in node.cases[index:] for inner in later.body]
            block = without_last("break", nested(body, scope))
            if case.is_default:
                otherwise = block
            else:
                tests = (
                    operators.equal(scope, subject, scope.term(v)) for v in case.values
                )
                branches.append((any_of(map(Condition, tests)).expr, block))
    finally:
        routine.frame.loops.pop()
    if sum(not ends(block) for _, block in branches) > _MAX_CASES:
        raise Untranslatable(f"a `switch` with more than {_MAX_CASES} cases")
    is_left_early = breaks(otherwise) or any(breaks(block) for _, block in branches)
    for holds, block in reversed(branches):
        if holds == "True":
            otherwise = block
        elif ends(block):
            otherwise = [If(holds, block), *otherwise]
        else:
            otherwise = [If(holds, block or [Line("pass")], otherwise)]
    if is_left_early and loop.is_continued:
        raise Untranslatable("a `switch` with both an early `break` and a `continue`")
    if is_left_early:
        otherwise = [
            While("True", [*otherwise, *[Line("break")] * (not ends(otherwise))])
        ]
    scope.emit(*otherwise)
