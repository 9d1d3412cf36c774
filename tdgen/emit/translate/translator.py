"""The way into the translator: by a function's name, a snippet or an expression.

Each raises `Untranslatable` unless all of its C++, and all that this calls, translates.
With `partial`, what does not is listed in `Compiled.gaps` instead.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found, Index
from ...cpp.index import Scope as Where
from ...cpp.parser import parse_body, parse_expression, parse_type
from ...ods.model.code import Code
from ...ods.model.definitions import Definition
from ...ods.model.dialects import Dialect
from ...ods.model.interfaces import Interface
from ...ods.model.ops import Op
from ...ods.model.predicates import Predicate, cpp_text
from ..cpp_index import start_of
from . import aliases, calls, captures, expressions, lambdas, project
from .catalog import Catalog, Context
from .conversions import initial
from .directory import Directory
from .functions import CONTEXTS, FAULTS, RESERVED, Functions, unexpected
from .library import Compiled, Library
from .names import Names
from .routine import NeedsStatements, Routine
from .scope import Closure, Instance, Scope
from .sorts import AUTO, Sort
from .terms import Term, Untranslatable

Owner = Op | Definition | Interface | Dialect


def text_of(predicate: Predicate) -> cpp.Expression:
    return parse_expression(cpp_text(predicate))


def where_of(owner: Owner) -> Where:
    return Where(owner.cpp_name, owner.origin.location.source.path)


class Translator:
    def __init__(self, directory: Directory, index: Index, names: Names) -> None:
        self.catalog = Catalog(directory, index)
        self.library = Library(self.catalog, names)
        self.names = names
        self._functions = Functions(self)

    def method(
        self, owner: Owner, name: str, arity: int | None = None, partial: bool = False
    ) -> Compiled | None:
        """None if no C++ defines it. `arity` counts all that C++ passes."""
        found = self.catalog.index.members(owner.cpp_name, name)
        chosen = _defined(found, arity)
        return self.definition(chosen, owner, partial) if chosen else None

    def function(
        self, name: str, where: Where, arity: int | None = None, partial: bool = False
    ) -> Compiled | None:
        chosen = _defined(self.catalog.index.find(name, where), arity)
        return self.definition(chosen, None, partial) if chosen else None

    def definition(
        self, found: Found, owner: Owner | None = None, partial: bool = False
    ) -> Compiled:
        assert isinstance(found.node, cpp.Function)
        sort = self.catalog.of(owner) if owner else None
        context = Context(found.scope, project.concrete(sort))
        formals = project.formals_of(
            self.scope(found.scope), found.node.parameters, context
        )
        for formal in formals:
            if formal.sort.is_open:
                raise Untranslatable(
                    f"the type {formal.node.type.plain}", place=found.place
                )
        instance = Instance(found, tuple(formal.sort for formal in formals), sort)
        return self.whole(instance, partial)

    def snippet(
        self,
        text: str,
        parameters: Mapping[str, str | Sort],
        result: str | Sort = "auto",
        *,
        name: str,
        where: Where,
        owner: Owner | None = None,
        is_static: bool = False,
        partial: bool = False,
    ) -> Compiled:
        """A function of an expression or of statements.

        `parameters` are C++ names or placeholders, with their C++ types. `name` is what
        to call it, and says in which class or namespace. With `owner`, it is a method.
        """
        file, line = (
            start_of(text)
            if isinstance(text, Code)
            else ("", owner.origin.location.line if owner else 1)
        )
        node = parse_expression(text.rstrip("; \n"))
        body = (
            parse_body(text, line)
            if isinstance(node, cpp.Unknown)
            or text.lstrip().startswith("{")
            and ";" in text
            else (cpp.Return(node, line=line),)
        )
        types: dict[str, Sort] = {}

        def spelled(type: str | Sort) -> cpp.Type:
            if isinstance(type, str):
                return parse_type(type)
            types[alias := f"T{len(types)}"] = type
            return cpp.Type(alias)

        formals = tuple(cpp.Parameter(n, spelled(t)) for n, t in parameters.items())
        function = cpp.Function(
            name, formals, spelled(result), body, is_static=is_static, line=line
        )
        where = Where(where.namespace, file or where.file)
        found = Found(name, function, where, f"{formals} {result} {text}")
        sort = self.catalog.of(owner) if owner else None
        given = project.formals_of(self.scope(where), formals, Context(where, types))
        for formal in given:
            if formal.sort.is_open:
                raise Untranslatable(
                    f"the type {formal.node.type.plain}", place=found.place
                )
        sorts = tuple(formal.sort for formal in given)
        return self.whole(Instance(found, sorts, sort, tuple(types.items())), partial)

    def whole(self, instance: Instance, partial: bool = False) -> Compiled:
        compiled = self.compile(instance)
        gaps = self.library.gaps(compiled.symbol)
        if gaps and not partial:
            raise gaps[0].again()
        return replace(compiled, gaps=gaps)

    # Expressions, which stand in a module that the caller writes.

    def scope(
        self,
        where: Where,
        names: Mapping[str, Term | Untranslatable] = {},
        owner: Op | None = None,
        reserved: Collection[str] = RESERVED,
    ) -> Scope:
        """No variable of an expression takes a name in `reserved`."""
        routine = Routine(reserved, is_expression=True)
        sort = self.catalog.of(owner) if owner else None
        return Scope(
            self, self.catalog, routine, where, {**CONTEXTS, **names}, {}, sort
        )

    def expression(
        self, node: cpp.Expression, scope: Scope, wanted: Sort = AUTO
    ) -> Term:
        """What needs statements becomes a function, and this a call of it."""
        try:
            term = scope.term(node)
            return (
                term if wanted == AUTO else Term(initial(scope, term, wanted), wanted)
            )
        except FAULTS as fault:
            raise unexpected(fault) from fault
        except NeedsStatements:
            if scope.hole and expressions.HOLE in cpp.walk(node):
                raise
        return self.statements((cpp.Return(node),), scope, wanted)

    def statements(
        self, body: tuple[cpp.Statement, ...], scope: Scope, wanted: Sort = AUTO
    ) -> Term:
        """A call of a function of `body`, which takes what that reads of `scope`."""
        used = {
            n.name for n in cpp.walk(body) if isinstance(n, cpp.Name | cpp.Placeholder)
        }
        read = {
            name: term
            for name in scope.names
            if name in used - {"this"} and (term := scope.find(name))
        }
        this = scope.find("this")
        parameters = tuple(cpp.Parameter(name, cpp.Type("auto")) for name in read)
        name = f"{scope.owner.name if scope.owner else scope.namespace}::{'holds' if wanted.name == 'bool' else 'compute'}".lstrip(
            ":"
        )
        node = cpp.Function(
            name, parameters, cpp.Type("Result"), body, is_static=not this
        )
        found = Found(name, node, scope.where, repr(node))
        sorts = tuple(term.sort for term in read.values())
        made = self.compile(Instance(found, sorts, scope.owner, (("Result", wanted),)))
        if not made.returns_result:
            raise Untranslatable("statements that give nothing")
        return project.invoke(scope, made, list(read.values()), this)

    # For the parts of the translator, as `Engine` describes.

    def term(self, node: cpp.Expression, scope: Scope) -> Term:
        if scope.hole and node == expressions.HOLE:
            return expressions.term(text_of(scope.hole), scope.with_hole(None))
        return expressions.term(node, scope)

    def call(self, callee: Term, arguments: Sequence[Term], scope: Scope) -> Term:
        return lambdas.call_value(callee, arguments, scope)

    def function_value(self, closure: Closure, wanted: Sort, scope: Scope) -> Term:
        return lambdas.function_value(closure, wanted, scope)

    def kept(self, closure: Closure, scope: Scope) -> Closure:
        return captures.kept(closure, scope)

    def require_apart(
        self,
        callee: cpp.Function | cpp.Lambda,
        arguments: Sequence[Term],
        written: Sequence[Sequence[Term]],
        this: Term | None,
        scope: Scope,
    ) -> None:
        aliases.require_apart(scope, callee, arguments, written, this)

    def construct(self, sort: Sort, arguments: Sequence[Term], scope: Scope) -> Term:
        return calls.construct(scope, sort, arguments)

    def compile(self, instance: Instance) -> Compiled:
        return self._functions.compile(instance)


def _defined(overloads: Iterable[Found], arity: int | None) -> Found | None:
    for found in overloads:
        node = found.node
        if (
            isinstance(node, cpp.Function)
            and node.body is not None
            and arity in (None, len(node.parameters))
        ):
            return found
    return None
