"""What a `getCanonicalizationPatterns` adds: rules, C++ classes and C++ functions.

The function itself is read, not translated. Each pattern stands or falls alone.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, zip_longest
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ....cpp import nodes as cpp
from ....cpp.index import Found
from ....ods.model.dialects import Dialect
from ....ods.model.ops import Op
from ....ods.model.patterns import Pattern
from ...python.code import Expr, Symbol, call
from ...translate import creation, project
from ...translate.catalog import Context, class_bindings
from ...translate.library import Compiled
from ...translate.scope import Instance, Scope
from ...translate.sorts import Sort
from ...translate.specializations import own_members
from ...translate.terms import Untranslatable
from ...translate.translator import Translator
from .construction import Argument, benefit_of, called, told_to_base
from .patterns import Patterns

_ADDING = ("add", "insert")
_MAX_NESTING = 8
_BIND = Symbol("functools", "partial")


class CppPattern(Struct, frozen=True):
    name: str
    root: Op
    benefit: Expr
    function: Expr


class Unknown(Struct, frozen=True):
    # Empty for a statement that may add any.
    name: str
    place: str
    obstacle: str
    # The helper that would supply it, if one would.
    helper: str = ""


def _unknown(name: str, error: Untranslatable, place: str) -> Unknown:
    helper = error.missing.name if error.missing.kind == "helper" else ""
    return Unknown(name, error.place or place, error.obstacle, helper)


Registered: TypeAlias = Pattern | CppPattern | Unknown


class _Site(Struct, frozen=True):
    """Within a function that adds patterns."""

    scope: Scope
    # Whose `getCanonicalizationPatterns` has led here.
    op: Op | None
    # What the function was called with.
    given: Mapping[str, Argument] = {}
    depth: int = 0

    def arguments(self, nodes: Sequence[cpp.Expression]) -> list[Argument]:
        return [Argument(node, self.scope, self.given) for node in nodes]


class Registrations:
    def __init__(self, translator: Translator, rules: Patterns) -> None:
        self._translator, self._rules = translator, rules
        self._catalog = translator.catalog

    def of(self, owner: Op | Dialect) -> list[Registered] | None:
        """None if no C++ defines the function."""
        name = "getCanonicalizationPatterns"
        for found in self._catalog.index.members(owner.cpp_name, name):
            if getattr(found.node, "body", None) is not None:
                op = owner if isinstance(owner, Op) else None
                return list(
                    self._read(found, _Site(self._translator.scope(found.scope), op))
                )
        return None

    def _read(self, found: Found, site: _Site) -> Iterator[Registered]:
        assert isinstance(found.node, cpp.Function)
        for statement in found.node.body or ():
            place = f"{found.path}:{statement.line or found.node.line}"
            try:
                yield from self._statement(statement, site, place)
            except Untranslatable as error:
                yield _unknown("", error, place)

    def _statement(
        self, node: cpp.Statement, site: _Site, place: str
    ) -> Iterator[Registered]:
        scope = site.scope
        match node:
            case cpp.Evaluate(cpp.Method(name=name) as adding) if name in _ADDING:
                yield from self._added(adding, site, place)
            case cpp.Evaluate(cpp.Call(cpp.Name(name))) if name.endswith(
                "populateWithGenerated"
            ):
                yield from self._rules.included_by(scope.where.file)
            case cpp.Evaluate(cpp.Call(cpp.Name() as name, given)) if (
                site.depth < _MAX_NESTING
            ):
                overloads, types = self._overloads(name, scope)
                home = self._translator.scope(scope.where)
                home.types |= types
                found, held = called(overloads, site.arguments(given), home)
                yield from self._read(found, _Site(home, site.op, held, site.depth + 1))
            case cpp.Alias(name, type):
                scope.types[name] = scope.sort(type)
            case cpp.Variable(value=cpp.Method(name="getContext") | cpp.Call()):
                pass
            case cpp.UsingNamespace() | cpp.Return(None):
                pass
            case _:
                raise Untranslatable("a statement that does more than add patterns")

    def _added(self, node: cpp.Method, site: _Site, place: str) -> Iterator[Registered]:
        if isinstance(node.receiver, cpp.Method) and node.receiver.name in _ADDING:
            yield from self._added(node.receiver, site, place)
        given = node.arguments or ()
        arguments = site.arguments(given)
        for written in node.template_arguments or given[:1]:
            named = written.operand if isinstance(written, cpp.Unary) else written
            name = str(named) if isinstance(named, cpp.Type | cpp.Name) else ""
            try:
                if isinstance(named, cpp.Type):
                    yield self._named(named, arguments, site)
                elif isinstance(named, cpp.Name | cpp.Lambda):
                    function = self._function(named, site.scope)
                    root = self._root(function.parameters[0][1], site)
                    yield CppPattern(name, root, benefit_of(arguments), function.symbol)
                else:
                    raise Untranslatable("a pattern that is no class or function")
            except Untranslatable as error:
                yield _unknown(name, error, place)

    def _overloads(
        self, name: cpp.Name, scope: Scope
    ) -> tuple[list[Found], dict[str, Sort]]:
        """With what their template parameters stand for. A specialization hides the rest."""
        written = self._catalog.index.find(name.name, scope.where)
        functions = [f for f in written if isinstance(f.node, cpp.Function)]
        general = [f for f in functions if not _specialization(f, scope)]
        if not general:
            raise Untranslatable(f"{name.name}, which has no body")
        types = _bound(general[0], name.template_arguments, scope)
        wanted = [*types.values()]
        special = [
            f for f in functions if wanted and _specialization(f, scope) == wanted
        ]
        return special or general, types

    def _function(self, named: cpp.Name | cpp.Lambda, scope: Scope) -> Compiled:
        if isinstance(named, cpp.Lambda):
            return self._compile(_as_function(named, scope), None, scope.types)
        overloads, types = self._overloads(named, scope)
        op_and_rewriter = [Argument(named, scope, {})] * 2
        found, _ = called(overloads, op_and_rewriter, scope.child())
        return self._compile(found, None, types)

    def _named(
        self, type: cpp.Type, arguments: Sequence[Argument], site: _Site
    ) -> Pattern | CppPattern:
        scope = site.scope
        written = self._catalog.index.find(type.name, scope.where)
        classes = [each for each in written if isinstance(each.node, cpp.Class)]
        if len(classes) == 1:
            items = tuple(_bound(classes[0], type.arguments, scope).values())
            sort = Sort(classes[0].name, items, "struct", classes[0])
        elif written or type.name in scope.types:
            sort = scope.sort(type)
        elif rule := self._rules.named(type.last_name, site.op):
            return rule
        else:
            raise Untranslatable(f"{type.name}, which no root file or C++ file defines")
        return self._class(str(type), sort, arguments, site)

    def _class(
        self, name: str, sort: Sort, arguments: Sequence[Argument], site: _Site
    ) -> CppPattern:
        scope = site.scope
        classes = {
            base: base.origin.node.members
            for base in self._catalog.lineage(sort)
            if isinstance(base.origin, Found)
            and isinstance(base.origin.node, cpp.Class)
        }
        members = [member for each in classes.values() for member in each]
        # A base's code would call its own method, where C++ calls the override.
        defined = [
            {
                m.name
                for m in each
                if isinstance(m, cpp.Function) and m.result and m.body
            }
            for each in classes.values()
        ]
        if any(first & second for first, second in combinations(defined, 2)):
            raise Untranslatable(f"the virtual methods of {name}")
        # Its constructors are not run, so one with data gets no `this`.
        is_static = any(
            isinstance(m, cpp.Variable) and not m.is_static for m in members
        )
        for base in classes:
            for found in own_members(scope, base, "matchAndRewrite"):
                types = class_bindings(base)
                function = self._compile(found, sort, types, is_static)
                told = told_to_base(scope, sort, arguments)
                named = told[0].named_op() if told else None
                root = self._root(named or function.parameters[0][1], site)
                symbol = function.symbol
                if function.has_self:
                    symbol = call(_BIND, symbol, call(scope.annotation(sort)))
                return CppPattern(name, root, benefit_of(told), symbol)
        raise Untranslatable(f"{name}, which has no matchAndRewrite")

    def _compile(
        self,
        found: Found,
        owner: Sort | None,
        types: dict[str, Sort],
        is_static: bool = True,
    ) -> Compiled:
        if not isinstance(found.node, cpp.Function) or len(found.node.parameters) != 2:
            raise Untranslatable(f"{found.name}, which is no rewrite of one op")
        context = Context(found.scope, types)
        sorts = [self._catalog.sort(p.type, context) for p in found.node.parameters]
        found = replace(found, node=replace(found.node, is_static=is_static))
        instance = Instance(found, tuple(sorts), owner, tuple(types.items()))
        return self._translator.whole(instance)

    def _root(self, sort: Sort, site: _Site) -> Op:
        """A pattern of an interface is taken for just the op that adds it."""
        root, op = sort.origin, site.op
        if sort.origin and op and sort in self._catalog.lineage(self._catalog.of(op)):
            root = op
        if not isinstance(root, Op):
            raise Untranslatable(f"a pattern of any {sort.name}")
        creation.class_of(site.scope, root)
        return root


def _as_function(pattern: cpp.Lambda, scope: Scope) -> Found:
    """`add` takes only a lambda that captures nothing."""
    root = "".join(each.type.last_name for each in pattern.parameters[:1])
    name, result = f"canonicalize{root}", cpp.Type("mlir::LogicalResult")
    line = next((statement.line for statement in pattern.body), 0)
    node = cpp.Function(name, pattern.parameters, result, pattern.body, line=line)
    return Found(f"{scope.namespace}::{name}", node, scope.where, repr(pattern))


def _specialization(found: Found, scope: Scope) -> list[Sort]:
    written = getattr(found.node, "specialization", ())
    return [scope.catalog.sort(each, Context(found.scope)) for each in written]


def _bound(
    found: Found, arguments: Sequence[cpp.TemplateArgument], scope: Scope
) -> dict[str, Sort]:
    """What the parameters of a template stand for, with their defaults."""
    parameters = getattr(found.node, "template_parameters", ())
    home = scope.child()
    home.where, home.types = found.scope, {}
    for parameter, argument in zip_longest(parameters, arguments[: len(parameters)]):
        if given := argument or parameter.default:
            sort = project.template_argument(scope if argument else home, given)
            home.types[parameter.name] = sort
    return home.types
