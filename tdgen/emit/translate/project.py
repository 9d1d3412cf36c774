"""Calls of the project's own functions, which are translated on demand."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ..python.code import Assign, Expr, Line, call
from . import effects
from .catalog import Context, class_bindings, template_bindings
from .conversions import as_function, convert, initial
from .library import Compiled
from .overloads import Formal, Match, best, deduced, match
from .packs import expanded
from .scope import Closure, Engine, Instance, Scope
from .sorts import AUTO, BRACES, NOTHING, PACK, VOID, Sort, unpacked
from .terms import Missing, Term, Untranslatable, refuse_store

# What a trait's or an interface's C++ calls the class that has it.
_CONCRETE = ("ConcreteType", "ConcreteOp", "ConcreteAttr")


def concrete(owner: Sort | None) -> dict[str, Sort]:
    return dict.fromkeys(_CONCRETE, owner) if owner else {}


def formals_of(
    scope: Scope,
    parameters: Sequence[cpp.Parameter],
    context: Context,
    is_kept: bool = False,
) -> list[Formal]:
    """One whose type is not known takes its argument's. A constructor keeps references."""
    formals = []
    for parameter in parameters:
        try:
            sort = scope.catalog.held(parameter.type, context, is_kept)
        except Untranslatable:
            sort = AUTO
        if (
            sort.is_list
            and not (is_out(parameter) and sort.name == "SmallVector")
            and parameter.type.is_const
        ):
            sort = replace(sort, name="ArrayRef")
        formals.append(Formal(parameter.name, sort, parameter))
    return formals


def is_out(parameter: cpp.Parameter) -> bool:
    """Whether the caller may see what is done to it."""
    type = parameter.type
    return bool(type.is_reference or type.pointers) and not type.is_const


def may_be_out(engine: Engine, parameter: cpp.Parameter, sort: Sort) -> bool:
    if not is_out(parameter) or sort.is_erased:
        return False
    if engine.catalog.is_mutable(sort) and not sort.is_optional:
        return False
    if sort.name == "Pointer":
        return False
    depth = parameter.type.is_reference + parameter.type.pointers
    return depth > engine.catalog.own_stars(parameter.type, sort)


def choose(
    scope: Scope,
    overloads: Iterable[Found],
    arguments: Sequence[Term],
    templates: Sequence[cpp.TemplateArgument] = (),
    owner: Sort | None = None,
) -> tuple[Found, Match] | None:
    functions = [
        expanded(f, len(arguments))
        for f in overloads
        if isinstance(f.node, cpp.Function)
    ]
    if not functions:
        return None
    outer = class_bindings(owner) if owner else {}
    special = [f for f in functions if getattr(f.node, "is_specialization", False)]
    if special and any(getattr(f.node, "template_parameters", ()) for f in functions):
        # The template competes, and only then gives way to them.
        functions = [f for f in functions if f not in special]
    matches = [(f, _match(scope, f, arguments, templates, outer)) for f in functions]
    chosen, certain = best(matches), (m for f, m in matches if not _is_conditional(f))
    if chosen and _is_conditional(chosen[0]) and any(certain):
        obstacle = f"an overload of {chosen[0].name} under an #if"
        raise Untranslatable(obstacle, Missing("helper", chosen[0].name))
    for found in special:
        matched = _match_parameters(scope, found, arguments, outer, {})
        if chosen and matched and _specializes(scope, (found, matched), chosen):
            return found, matched
    return chosen


def _specializes(
    scope: Scope, special: tuple[Found, Match], chosen: tuple[Found, Match]
) -> bool:
    """Whether it is for just the template arguments that the call gives or implies."""
    (found, matched), (template, bound) = special, chosen
    parameters = getattr(template.node, "template_parameters", ())
    taken, wanted = ([sort for sort, _ in each.given] for each in (matched, bound))
    if not parameters or taken != wanted:
        return False
    home = scope.child()
    home.where, home.names, home.types = found.scope, {}, {}
    spelled = getattr(found.node, "specialization", ())
    own = [template_argument(home, each) for each in spelled]
    given = unpacked(bound.bindings.get(p.name, AUTO) for p in parameters)
    return all(
        str(first) == str(second) or second == AUTO
        for first, second in zip(own, given, strict=False)
    )


def _is_conditional(found: Found) -> bool:
    return isinstance(found.node, cpp.Function) and found.node.is_conditional


def _match(
    scope: Scope,
    found: Found,
    arguments: Sequence[Term],
    templates: Sequence[cpp.TemplateArgument],
    outer: dict[str, Sort],
) -> Match | None:
    node = found.node
    assert isinstance(node, cpp.Function)
    if node.template_parameters or node.specialization:
        matched = _match_template(scope, found, arguments, templates, outer)
    elif templates:
        return None
    else:
        matched = _match_parameters(scope, found, arguments, outer, {})
    # A template loses to a plain function, and a declaration to a definition.
    extra = bool(node.template_parameters) + (node.body is None)
    return replace(matched, cost=matched.cost + extra) if matched and extra else matched


def _match_parameters(
    scope: Scope,
    found: Found,
    arguments: Sequence[Term],
    types: dict[str, Sort],
    bindings: dict[str, Sort],
) -> Match | None:
    node, context = found.node, Context(found.scope, types)
    assert isinstance(node, cpp.Function)
    formals = formals_of(scope, node.parameters, context, node.result is None)
    return match(scope, formals, arguments, bindings)


def _match_template(
    scope: Scope,
    found: Found,
    arguments: Sequence[Term],
    templates: Sequence[cpp.TemplateArgument],
    outer: dict[str, Sort],
) -> Match | None:
    node = found.node
    assert isinstance(node, cpp.Function)
    given = unpacked(template_argument(scope, argument) for argument in templates)
    if node.specialization:
        own = [scope.catalog.sort(a, Context(found.scope)) for a in node.specialization]
        if given and own != given:
            return None
    names = [parameter.name for parameter in node.template_parameters]
    bindings = template_bindings(node.template_parameters, given)
    variables = {name: Sort(name, kind="variable") for name in names}
    # `Ts` in a parameter `tuple<Ts...>` is deduced.
    for argument in (a for p in node.parameters for a in p.type.arguments[-1:]):
        if isinstance(argument, cpp.Type) and bindings.get(argument.name) == Sort(
            "pack"
        ):
            del bindings[argument.name]
            variables[argument.name] = Sort(argument.name, (), "variable", PACK)
    matched = _match_parameters(scope, found, arguments, outer | variables, bindings)
    if matched is None:
        return None
    for parameter in node.template_parameters:
        if parameter.name not in bindings and parameter.default is not None:
            home = scope.child()
            home.where, home.names, home.types = found.scope, {}, {**outer, **bindings}
            with suppress(Untranslatable):
                bindings[parameter.name] = template_argument(home, parameter.default)
    if any(
        _is_needed(p, node) for p in node.template_parameters if p.name not in bindings
    ):
        return None
    home = scope.child() if cpp.requirements(node) else scope
    for condition in cpp.requirements(node):
        home.where, home.names, home.types = found.scope, {}, {**outer, **bindings}
        holds = template_argument(home, condition).name
        if holds not in ("True", "False"):
            raise Untranslatable(f"the `enable_if` of {found.name}", place=found.place)
        if holds == "False":
            return None
    return matched


def _is_needed(parameter: cpp.Parameter, function: cpp.Function) -> bool:
    """Whether a call must spell this argument of the template."""
    if parameter.default or parameter.type.is_pack or not parameter.name:
        return False
    spelled = (getattr(node, "name", "") for node in cpp.walk(function.parameters))
    is_pack_written_out = any(p.type.name == "auto" for p in function.parameters)
    return parameter.name not in spelled and not is_pack_written_out


def template_argument(scope: Scope, argument: cpp.TemplateArgument) -> Sort:
    """A name may be a constant's."""
    if not isinstance(argument, cpp.Type):
        value = scope.term(argument)
    else:
        try:
            return scope.sort(argument)
        except Untranslatable:
            value = scope.term(
                cpp.Name(argument.name, argument.arguments, argument.scope_arguments)
            )
    return Sort(str(value.expr), kind="constant", origin=value)


def call_found(
    scope: Scope,
    found: Found,
    matched: Match,
    owner: Sort | None = None,
    this: Term | None = None,
) -> Term:
    node = found.node
    assert isinstance(node, cpp.Function)
    home = scope.child()
    home.where, home.owner, home.names = found.scope, owner, {}
    if any(_is_generic(sort) for sort, _ in matched.given):
        return _in_place(scope, home, found, matched, this)
    home.types.update(matched.bindings)
    arguments = passed(scope, home, node, matched, this)
    bindings = tuple(matched.bindings.items())
    sorts = tuple(argument.sort for argument in arguments)
    try:
        compiled = scope.engine.compile(Instance(found, sorts, owner, bindings))
    except Untranslatable as error:
        missing = error.missing if error.missing.name else Missing("helper", found.name)
        raise Untranslatable(error.obstacle, missing, error.place) from None
    if compiled.has_self and this is None:
        raise Untranslatable(f"a call of {found.name} without an object")
    result = invoke(scope, compiled, arguments, this if compiled.has_self else None)
    if not (node.result and node.result.is_reference):
        return result
    is_value = not scope.catalog.is_mutable(result.sort) and not node.result.is_const
    return replace(result, is_lent=True, store=refuse_store if is_value else None)


def _is_generic(sort: Sort) -> bool:
    """Whether it is a lambda or a function's name, whose parameters only a call settles."""
    node = sort.origin.node if isinstance(sort.origin, Closure) else None
    if isinstance(node, cpp.Lambda):
        return any(parameter.type.name == "auto" for parameter in node.parameters)
    return node is not None


def _in_place(
    scope: Scope, home: Scope, found: Found, matched: Match, this: Term | None
) -> Term:
    """A template that is given such a function becomes a lambda of its caller's."""
    node = found.node
    assert isinstance(node, cpp.Function) and node.body is not None
    home.types = {**concrete(home.owner), **matched.bindings}
    home.locate = lambda line: f"{found.path}:{line or node.line}"
    if this:
        home.names["this"] = scope.stable(this, "owner")
    parameters, arguments = [], []
    for parameter, (sort, terms) in zip(node.parameters, matched.given, strict=True):
        if _is_generic(sort) and terms:
            home.names[parameter.name] = terms[0]
        else:
            parameters.append(parameter)
            arguments += terms
    scope.routine.add_code(node)
    scope.routine.assigned = {*scope.routine.assigned, *effects.changed_by(node)}
    result = node.result if node.result and node.result.name != "auto" else None
    function = cpp.Lambda(tuple(parameters), node.body, result)
    closure = Closure(function, home, node.name.rpartition("::")[2])
    return scope.engine.call(closure.term, arguments, scope)


def passed(
    scope: Scope,
    home: Scope,
    callee: cpp.Function | cpp.Lambda,
    matched: Match,
    this: Term | None = None,
) -> list[Term]:
    """Each argument in its parameter's sort. Defaults are translated in `home`."""
    arguments = []
    for parameter, (sort, terms) in zip(callee.parameters, matched.given, strict=True):
        if sort.is_erased:
            arguments.append(Term("None", sort))
            continue
        default = parameter.default
        if terms:
            term = terms[0]
        else:
            assert default is not None
            term = home.term(
                cpp.Name(default.name) if isinstance(default, cpp.Type) else default
            )
        if parameter.type.pointers and term.sort == BRACES and not term.parts:
            term = Term("None", NOTHING)
        if isinstance(closure := term.sort.origin, Closure):
            if _may_keep(callee, parameter):
                closure = scope.engine.kept(closure, scope)
            term = as_function(scope, closure, sort)
            if isinstance(sort.origin, Closure):
                named = {n: term.sort for n, s in matched.bindings.items() if s == sort}
                matched.bindings.update(named)
                sort = term.sort
        sort = deduced(scope, sort, term, matched.bindings)
        sort = scope.catalog.pointed(parameter.type, sort)
        is_shared = parameter.type.is_reference or parameter.type.pointers
        expr = convert(scope, term, sort) if is_shared else initial(scope, term, sort)
        arguments.append(Term(expr, sort, store=term.store))
    written = [terms for _, terms in matched.given]
    scope.engine.require_apart(callee, arguments, written, this, scope)
    return arguments


def _may_keep(callee: cpp.Function | cpp.Lambda, parameter: cpp.Parameter) -> bool:
    """Whether the function that it is given may be called once it has returned."""
    if parameter.type.last_name == "function_ref":
        return False
    nodes, own = cpp.walk(callee), cpp.Name(parameter.name)
    return nodes.count(own) > sum(
        getattr(node, "callee", None) == own for node in nodes
    )


def invoke(
    scope: Scope,
    compiled: Compiled,
    arguments: Sequence[Term],
    this: Term | None = None,
) -> Term:
    given = [
        a.expr for a in (*[this] * bool(this), *arguments) if a and not a.sort.is_erased
    ]
    expr: Expr = call(compiled.symbol, *given)
    sort = compiled.result
    result = Term("None" if sort == VOID or sort.is_erased else "True", sort)
    if not compiled.outs:
        if compiled.returns_result:
            return Term(expr, sort)
        scope.emit(Line(expr))
        return result
    stores = [arguments[index].store for index in compiled.outs]
    places = [a.expr for n, a in enumerate(arguments) if n in compiled.outs and a.store]
    if len(set(places)) < len(places):
        raise Untranslatable("a call that assigns one variable through two references")
    if not compiled.returns_result and len(stores) == 1 and stores[0]:
        stores[0](expr)
        return result
    targets, later = [], []
    if compiled.returns_result:
        result = Term(scope.variable("outcome", sort).name, sort)
        targets.append(str(result.expr))
    for index in compiled.outs:
        argument = arguments[index]
        variable = scope.variable_of(argument)
        if (
            variable
            and argument.store == variable.store
            and variable.frame is scope.routine.frame
        ):
            variable.is_assigned, variable.home = True, None
            variable.annotate()
            targets.append(variable.name)
        else:
            targets.append(
                scope.variable(compiled.parameters[index][0], argument.sort).name
            )
            later.append((argument.store, targets[-1]))
    scope.emit(Assign(", ".join(targets), expr))
    for store, name in later:
        if store:
            store(name)
    return result
