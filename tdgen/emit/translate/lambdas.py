"""Translates lambdas, for each set of sorts that they are called with."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ..python import code
from ..python.code import Line, lambda_
from . import effects, forms, project, statements
from .bodies import Body
from .catalog import Context
from .conversions import convert, initial
from .library import Compiled
from .members import Lookup
from .overloads import match
from .routine import Frame
from .rows import SUCCESS
from .scope import Closure, Scope
from .sorts import AUTO, DIAGNOSTIC, STATUS, VOID, Sort, function_of
from .terms import Term, Untranslatable


def _lambda_of(closure: Closure, count: int) -> cpp.Lambda:
    if isinstance(closure.node, cpp.Lambda):
        return closure.node
    names = [f"$item{index or ''}" for index in range(count)]
    reference = cpp.Type("auto", is_reference=True)
    parameters = tuple(cpp.Parameter(name, reference) for name in names)
    forwarded = cpp.Call(closure.node, tuple(map(cpp.Placeholder, names)))
    return cpp.Lambda(parameters, (cpp.Return(forwarded),))


def _is_recursive(closure: Closure) -> bool:
    own = [name for name, term in closure.scope.names.items() if term == closure.term]
    return bool(own) and not effects.mentioned(closure.node).isdisjoint(own)


def _key(result: Sort, is_fixed: bool, sorts: tuple[Sort, ...]) -> tuple[Sort, ...]:
    return (result, Sort(str(is_fixed)), *sorts)


def _instantiate(
    closure: Closure,
    node: cpp.Lambda,
    sorts: tuple[Sort, ...],
    result: Sort,
    scope: Scope,
    is_fixed: bool = False,
) -> Compiled:
    """Defines it where it was written if it has a name, and otherwise here."""
    is_fixed |= _is_recursive(closure)
    key = _key(result, is_fixed, sorts)
    if key in closure.instances and closure.slot is not None:
        if (known := closure.instances[key]) is None:
            raise Untranslatable("a lambda that calls itself")
        return known
    closure.instances[key] = None
    try:
        made = _define(closure, node, sorts, result, scope, is_fixed)
    finally:
        del closure.instances[key]
    closure.instances[key] = made
    return made


def _define(
    closure: Closure,
    node: cpp.Lambda,
    sorts: tuple[Sort, ...],
    result: Sort,
    scope: Scope,
    is_fixed: bool,
) -> Compiled:
    routine, inner = scope.routine, closure.scope.child()
    key = _key(result, is_fixed, sorts)
    if node.result is not None and (result.is_open or result == STATUS):
        result = inner.sort(node.result)
    if closure.slot is None:
        inner.variables.update(scope.variables)
    names = (parameter.name for parameter in node.parameters)
    compiled = Compiled("", tuple(zip(names, sorts, strict=True)), result)
    if _is_recursive(closure) and not result.is_open:
        # Its calls of itself must know what it returns before its body has shown that.
        compiled.symbol = _name(closure, compiled, inner)
        compiled.returns_result = result != VOID
        compiled.outs = tuple(
            index
            for index, pair in enumerate(zip(node.parameters, sorts, strict=True))
            if project.may_be_out(scope.engine, *pair)
        )
        closure.instances[key] = compiled
    frame = Frame(AUTO if result.is_open else result, shares_result=_lends(node))
    with routine.inside(frame) as block:
        body = Body(inner, compiled, node.parameters)
        formals = project.formals_of(
            inner, node.parameters, Context(inner.where, inner.types)
        )
        for formal, sort in zip(formals, sorts, strict=True):
            term = inner.names[formal.name] if formal.name else None
            if isinstance(term, Term) and not (formal.sort.is_open or sort.is_erased):
                expr = convert(inner, term, formal.sort)
                is_same = expr == term.expr
                inner.names[formal.name] = (
                    replace(term, sort=formal.sort)
                    if is_same
                    else Term(expr, formal.sort)
                )
        _copy_changed_values(inner, node)
        statements.run(node.body, inner)
        function = body.finish("", block, is_fixed, closure.slot is None)
    if closure.slot is None and not compiled.outs:
        match function.body:
            case [Line(value, "return" | "")] if value != "pass":
                compiled.symbol = lambda_(
                    ", ".join(p.name for p in function.parameters), value
                )
                return compiled
    compiled.symbol = name = str(compiled.symbol) or _name(closure, compiled, inner)
    if closure.slot is None:
        scope.emit(replace(function, name=name))
    else:
        closure.slot.append(replace(function, name=name))
    return compiled


def _lends(node: cpp.Lambda) -> bool:
    return node.result is not None and node.result.is_reference


def _name(closure: Closure, compiled: Compiled, scope: Scope) -> str:
    """It may be called from a frame other than its own, so its name is no other's."""
    wanted = closure.name or ("check" if compiled.result.name == "bool" else "handle")
    scope = scope.child()
    scope.variables.update(dict.fromkeys(scope.routine.names))
    scope.routine.functions.add(name := scope.unused(wanted))
    return name


def _copy_changed_values(scope: Scope, node: cpp.Lambda) -> None:
    """The caller of a callback cannot tell which of its parameters are references."""
    changed = effects.changed(node.body) | effects.handed_on(node)
    for parameter in node.parameters:
        type, name = parameter.type, parameter.name
        if name in changed and not (type.is_reference or type.pointers):
            term = scope.names[name]
            if isinstance(term, Term) and scope.catalog.is_mutable(term.sort):
                copy = initial(scope, term, term.sort)
                scope.names[name] = scope.declare(name, term.sort, copy)


def function_value(closure: Closure, wanted: Sort, scope: Scope) -> Term:
    result, *sorts = wanted.items or (AUTO,)
    node = _lambda_of(closure, len(sorts))
    home = closure.scope
    formals = project.formals_of(home, node.parameters, Context(home.where, home.types))
    if not wanted.items:
        sorts = [formal.sort for formal in formals]
    if len(sorts) != len(formals):
        raise Untranslatable("a lambda with other parameters than its caller gives")
    sorts = [f.sort if s.is_open else s for s, f in zip(sorts, formals, strict=True)]
    if any(sort.is_open for sort in sorts) or (
        isinstance(closure.node, cpp.Name) and not wanted.items
    ):
        raise Untranslatable("a generic lambda that is passed to a template")
    is_fixed = result.is_status
    hint = STATUS if result == SUCCESS else result
    made = _instantiate(closure, node, tuple(sorts), hint, scope, is_fixed)
    if made.outs:
        raise Untranslatable("a callback that assigns its parameter")
    if made.result.is_status and not made.returns_result and result != SUCCESS:
        made = _instantiate(closure, node, tuple(sorts), made.result, scope, True)
    return Term(
        made.symbol, function_of(result if result == SUCCESS else made.result, *sorts)
    )


def call_value(callee: Term, arguments: Sequence[Term], scope: Scope) -> Term:
    closure = callee.sort.origin
    if callee.sort.kind == "struct":
        named = cpp.Method(cpp.Name(""), "operator()", ())
        return Lookup(scope, callee.sort, callee, named, arguments).require()
    if not isinstance(closure, Closure):
        if (
            callee.sort.name != "function_ref"
            or len(callee.sort.items) != len(arguments) + 1
        ):
            raise Untranslatable(f"a call of {callee.sort}")
        result, *sorts = callee.sort.items
        given = []
        for term, sort in zip(arguments, sorts, strict=True):
            pass_as = convert if scope.catalog.is_mutable(sort) else initial
            given.append(Term(pass_as(scope, term, sort), sort))
        compiled = Compiled(callee.expr, (), result, returns_result=result != VOID)
        return project.invoke(scope, compiled, given)
    if arguments and arguments[0].sort.origin is closure:
        arguments = arguments[1:]
    node, home = _lambda_of(closure, len(arguments)), closure.scope
    formals = project.formals_of(home, node.parameters, Context(home.where, home.types))
    matched = match(scope, formals, arguments, {})
    if matched is None:
        raise Untranslatable("a call of a lambda with other arguments than it takes")
    given = project.passed(scope, home, node, matched)
    if (
        closure.slot is None
        and len(node.body) == 1
        and isinstance(node.body[0], cpp.Return | cpp.Evaluate)
    ):
        return _inlined(closure, node, given, scope)
    sorts_given = tuple(term.sort for term in given)
    made = _instantiate(closure, node, sorts_given, closure.result or AUTO, scope)
    if not isinstance(made.symbol, str):
        made.symbol = code.group(made.symbol)
    return replace(project.invoke(scope, made, given), is_lent=_lends(node))


def _inlined(
    closure: Closure, node: cpp.Lambda, given: Sequence[Term], scope: Scope
) -> Term:
    inner = closure.scope.child()
    inner.variables.update(scope.variables)
    for parameter, term in zip(node.parameters, given, strict=True):
        inner.names[parameter.name] = inner.stable(term, parameter.name)
    (statement,) = node.body
    value = statement.value if isinstance(statement, cpp.Return) else None
    if value is None:
        if isinstance(statement, cpp.Evaluate):
            statements.evaluate(statement.expression, inner)
        return forms.NO_VALUE
    term = inner.term(value)
    scope.variables.update(inner.variables)
    if node.result is None or term.sort == DIAGNOSTIC:
        return term
    sort = inner.sort(node.result)
    if _lends(node):
        return Term(convert(inner, term, sort), sort, is_lent=True)
    return Term(initial(inner, term, sort), sort)
