"""`matchPattern`. A matcher is no value here: it is translated where it is applied."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...cpp.index import Scope as Where
from ...cpp.parser import parse_expression
from ..python.code import call
from . import effects, project, rows
from .emptiness import truth
from .forms import function, method
from .scope import Closure, Scope
from .sorts import BOOL, OP, Sort
from .table import table
from .terms import Term, Untranslatable, api

_SUBJECT = cpp.Placeholder("$_matched")
_DEFINING = cpp.Placeholder("$_defining")
_OWN = cpp.Placeholder("$_match")
_ANY_SUBJECT = cpp.Parameter(_SUBJECT.name, cpp.Type("auto"))
_MATCH_PATTERN = cpp.Name("matchPattern")
# Those of MLIR's that have no row in the table.
_SPECIAL = ("m_Op", "m_Val", "op_matcher")
_MLIRS = ("mlir", "mlir::detail", "mlir::matchers")


@function("matchPattern")
def _match_pattern(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    if len(given) != 2:
        return None
    return _matches(scope, scope.stable(scope.term(given[0]), "subject"), given[1])


def _matches(scope: Scope, subject: Term, matcher: cpp.Expression) -> Term:
    if held := _held(scope, matcher):
        return scope.engine.call(held, [subject], scope)
    if not (written := _written(matcher)):
        raise Untranslatable("a matcher that is not written in place")
    name, templates, arguments = written
    if own := _own(scope, name, len(arguments)):
        found = _matches_own(scope, subject, own, templates, arguments)
        return Term(truth(scope, found), BOOL)
    last = name.rpartition("::")[2]
    inner = scope.bind(_SUBJECT.name, subject)
    if last in ("m_Op", "op_matcher") and templates:
        return _matches_op(scope, subject, templates[0], arguments)
    if last == "m_Op" and len(arguments) == 1:
        named = parse_expression(f"{_DEFINING.name}->getName().getStringRef()")
        test = cpp.Logic("&&", (_DEFINING, cpp.Binary("==", named, arguments[0])))
        return _with_defining_op(scope, subject).term(test)
    if last == "m_Val" and len(arguments) == 1:
        return inner.term(cpp.Binary("==", _SUBJECT, arguments[0]))
    if known := table().find("", f"matches::{last}"):
        given = [Term(subject.expr, Sort("Matched")), *map(scope.term, arguments)]
        if applied := rows.apply(scope, known, given):
            return applied
    raise Untranslatable(f"the matcher {name}")


def _written(
    node: cpp.Expression,
) -> tuple[str, Sequence[cpp.TemplateArgument], Sequence[cpp.Expression]] | None:
    match _unmoved(node):
        case cpp.Call(cpp.Name(name, templates), arguments):
            return name, templates, arguments
        case cpp.Braces(cpp.Type(name, templates), arguments):
            return name, templates, arguments
    return None


def _is_builtin(name: str) -> bool:
    last = name.rpartition("::")[2]
    return last in _SPECIAL or bool(table().find("", f"matches::{last}"))


def _matches_op(
    scope: Scope,
    subject: Term,
    type: cpp.TemplateArgument,
    matchers: Sequence[cpp.Expression],
) -> Term:
    inner, op = _with_defining_op(scope, subject), _DEFINING.name
    assert isinstance(type, cpp.Type)
    tests: list[cpp.Expression] = [
        cpp.Cast("isa", (type,), _DEFINING, allows_null=True)
    ]
    if matchers:
        tests.append(parse_expression(f"{op}->getNumOperands() == {len(matchers)}"))
    for index, matcher in enumerate(matchers):
        operand = parse_expression(f"{op}->getOperand({index})")
        tests.append(cpp.Call(_MATCH_PATTERN, (operand, matcher)))
    return inner.term(cpp.Logic("&&", tuple(tests)) if matchers else tests[0])


def _with_defining_op(scope: Scope, subject: Term) -> Scope:
    defining = Term(call(api("matchers", "defining_op"), subject.expr), OP)
    return scope.bind(_DEFINING.name, scope.stable(defining, "op"))


# A project's own matchers. Each becomes a lambda of the subject and of the data that it holds.


def _own(scope: Scope, name: str, count: int) -> Found | None:
    """The class, or the function of `count` arguments, that `name` stands for."""
    fitting = [
        found
        for found in scope.catalog.index.find(name, scope.where)
        if not (_is_builtin(name) and found.name.rpartition("::")[0] in _MLIRS)
        and (isinstance(found.node, cpp.Class) or _takes(found.node, count))
    ]
    defined = [f for f in fitting if getattr(f.node, "body", ()) is not None]
    if fitting and len(defined) != 1:
        raise Untranslatable(f"the matcher {name}, which has no single definition")
    return defined[0] if defined else None


def _takes(node: cpp.Node, count: int) -> bool:
    if not isinstance(node, cpp.Function):
        return False
    required = sum(each.default is None for each in node.parameters)
    return required <= count <= len(node.parameters)


def _is_matcher(scope: Scope, node: cpp.Expression, where: Where) -> bool:
    if not (written := _written(node)):
        return bool(_held(scope, node))
    if _is_builtin(name := written[0]):
        return True
    for each in scope.catalog.index.find(name, where):
        match each.node:
            case cpp.Class() as cls if "match" in cls.by_name:
                return True
            case cpp.Function(body=(cpp.Return(made),)) if made and _written(made):
                return _is_matcher(scope, made, each.scope)
    return False


def _matches_own(
    scope: Scope,
    subject: Term,
    found: Found,
    templates: Sequence[cpp.TemplateArgument],
    arguments: Sequence[cpp.Expression],
) -> Term:
    match found.node:
        case cpp.Function(body=(cpp.Return(made),)) as maker if made:
            held = list(zip_longest(maker.parameters, arguments))
            body = (cpp.Return(cpp.Call(_MATCH_PATTERN, (_SUBJECT, made))),)
            test = cpp.Lambda((_ANY_SUBJECT,), body)
        case cpp.Class(bases=()) as cls if test_of := _test_of(cls):
            held, test = _members(cls, arguments), test_of
        case _:
            raise Untranslatable(f"the matcher {found.name}", place=found.place)
    home = _home(scope, found, templates)
    unbound = {name for name, sort in home.types.items() if sort.is_open}
    parameters, given = [*test.parameters], []
    for parameter, argument in held:
        if argument and _is_matcher(scope, argument, scope.where):
            inner = cpp.Return(cpp.Call(_MATCH_PATTERN, (_SUBJECT, argument)))
            applied = Closure(cpp.Lambda((_ANY_SUBJECT,), (inner,)), scope)
            home.names[parameter.name] = applied.term
            continue
        if not unbound.isdisjoint(parameter.type.heads):
            deduced = replace(parameter.type, name="auto", arguments=())
            parameter = replace(parameter, type=deduced)
        value = argument or parameter.default
        if value is None or isinstance(value, cpp.Type):
            raise Untranslatable(
                f"'{parameter.name}' of {found.name}, which has no value"
            )
        parameters.append(replace(parameter, default=None))
        given.append((scope if argument else home).term(value))
    return _applied(
        home, subject, replace(test, parameters=tuple(parameters)), given, scope
    )


def _test_of(cls: cpp.Class) -> cpp.Lambda | None:
    match cls.by_name.get("match"):
        case [cpp.Function(parameters=(_,)) as test] if test.body:
            return cpp.Lambda(test.parameters, test.body, test.result)
    return None


def _members(
    cls: cpp.Class, arguments: Sequence[cpp.Expression]
) -> list[tuple[cpp.Parameter, cpp.Expression | None]]:
    """Each data member, with the argument that it is given."""
    members = [
        cpp.Parameter(each.name, each.type, each.value)
        for each in cls.members
        if isinstance(each, cpp.Variable)
    ]
    # A constant takes no argument.
    constants = {each.name for each in cls.members if getattr(each, "is_static", False)}
    members.sort(key=lambda each: each.name in constants)
    constructors = cls.by_name.get(cls.name.rpartition("::")[2], [])
    if not constructors and len(arguments) <= len(members):
        return list(zip_longest(members, arguments))
    match [each for each in constructors if _takes(each, len(arguments))]:
        case [cpp.Function(parameters=taken, body=()) as constructor]:
            names: list[cpp.Expression] = [cpp.Name(each.name) for each in taken]
            passed = dict(zip(names, arguments, strict=False))
            given = {
                each.callee: passed.get(_unmoved(each.arguments[0]))
                for each in constructor.initializers
                if len(each.arguments) == 1
            }
            # A number would be converted twice.
            numbers = {p.type.name for p in taken if p.type.name[0].islower()}
            if (
                all(given.values())
                and len(given) == len(constructor.initializers)
                and {n for n in numbers if "::" not in n}
                <= {m.type.name for m in members}
            ):
                return [(each, given.get(cpp.Name(each.name))) for each in members]
    raise Untranslatable(f"a constructor of {cls.name} that does more than store")


def _home(
    scope: Scope, found: Found, templates: Sequence[cpp.TemplateArgument]
) -> Scope:
    assert isinstance(node := found.node, cpp.Function | cpp.Class)
    home = scope.child()
    home.where, home.names, home.types, home.owner = found.scope, {}, {}, None
    home.locate = lambda line: f"{found.path}:{line or node.line}"
    for parameter in node.template_parameters:
        if parameter.type.is_pack:
            raise Untranslatable(f"the pack of {found.name}")
        home.types[parameter.name] = Sort(parameter.name, kind="variable")
    for parameter, argument in zip(node.template_parameters, templates, strict=False):
        # One that names the class of a matcher within stays open.
        with suppress(Untranslatable):
            home.types[parameter.name] = project.template_argument(scope, argument)
    return home


def _applied(
    home: Scope, subject: Term, test: cpp.Lambda, given: Sequence[Term], scope: Scope
) -> Term:
    routine = scope.routine
    routine.add_code(cpp.Function("match", test.parameters, test.result, test.body))
    routine.assigned = {*routine.assigned, *effects.changed(test.body)}
    inner = scope.bind(_OWN.name, Closure(test, home).term).bind(_SUBJECT.name, subject)
    data = [cpp.Placeholder(f"$_held{index}") for index in range(len(given))]
    inner.names.update(
        (each.name, term) for each, term in zip(data, given, strict=True)
    )
    if test.parameters[0].type.last_name != "Operation":
        return inner.term(cpp.Call(_OWN, (_SUBJECT, *data)))
    both = cpp.Logic("&&", (_DEFINING, cpp.Call(_OWN, (_DEFINING, *data))))
    return _with_defining_op(inner, subject).term(both)


def _unmoved(node: cpp.Expression) -> cpp.Expression:
    match node:
        case cpp.Call(cpp.Name("std::move" | "std::forward"), (moved,)):
            return moved
    return node


def _held(scope: Scope, node: cpp.Expression) -> Term | None:
    node = _unmoved(node)
    found = scope.find(node.name) if isinstance(node, cpp.Name) else None
    return found if found and isinstance(found.sort.origin, Closure) else None


@method("match")
def _match(scope: Scope, node: cpp.Method) -> Term | None:
    if not _held(scope, node.receiver):
        return None
    return scope.term(cpp.Call(node.receiver, node.arguments or ()))


@function("*::matchOperandOrValueAtIndex")
def _match_operand(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    op, index, matcher = given
    operand = cpp.Method(op, "getOperand", (index,), is_arrow=True)
    return _match_pattern(scope, node, (operand, matcher))
