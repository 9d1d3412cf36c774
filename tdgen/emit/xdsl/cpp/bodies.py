"""The bodies of the Python methods through which a class reaches translated C++."""

from collections.abc import Callable, Mapping, Sequence

from ....cpp import nodes as cpp
from ....cpp.index import Found
from ....cpp.index import Scope as Where
from ....cpp.parser import parse_body
from ....ods.model.definitions import Definition
from ....ods.model.enums import EnumDef
from ....ods.model.ops import Op
from ...cpp_index import TRAIT
from ...python.code import Expr, Line, Parameter, Statement, Symbol, call
from ...symbols import runtime
from ...translate import definitions, project, statements, untyped
from ...translate.catalog import Context
from ...translate.conversions import convert
from ...translate.emptiness import contents
from ...translate.fields import Fields
from ...translate.functions import RESERVED
from ...translate.interfaces import is_plain
from ...translate.library import expressions_in, symbols_in
from ...translate.routine import Routine, whole_body
from ...translate.scope import Scope
from ...translate.sorts import STATUS, VOID, Sort
from ...translate.terms import Term, Untranslatable, may_act
from ...translate.translator import Owner, Translator, where_of
from ..mapping.methods import Signature
from ..mapping.signatures import ANY
from .attempts import Attempt, attempt

# Translates the call, given the arguments.
Caller = Callable[[Scope, Sequence[Term]], Term]

_CAST = Symbol("typing", "cast")


def by_name(name: str) -> Caller:
    """Of a member that is written, or of one that mlir-tblgen writes for a field.

    Those of `Operation` do not count: a function's `getResultTypes` is not its op's.
    """

    def caller(scope: Scope, arguments: Sequence[Term]) -> Term:
        assert scope.owner
        owner, this, found = scope.owner.origin, scope.find("this"), None
        if this and isinstance(owner, Op):
            found = Fields(scope, owner, this.expr).member(name, arguments)
        elif this and isinstance(owner, Definition):
            found = definitions.member(scope, this, owner, name, arguments)
        if found:
            return found
        if written := with_bodies(scope.catalog.index.members(scope.owner.name, name)):
            return of_function(*written)(scope, arguments)
        raise Untranslatable(f"{scope.owner.name}::{name}, which has no body")

    return caller


def of_function(*overloads: Found, bindings: Mapping[str, Sort] = {}) -> Caller:
    """`bindings` are the template arguments of the classes around it."""

    def caller(scope: Scope, arguments: Sequence[Term]) -> Term:
        if not (chosen := project.choose(scope, overloads, arguments)):
            found = overloads[0]
            raise Untranslatable(f"the parameters of {found.name}", place=found.place)
        chosen[1].bindings.update(bindings)
        return project.call_found(scope, *chosen, scope.owner, scope.find("this"))

    return caller


class Bodies:
    def __init__(self, translator: Translator) -> None:
        self.translator = translator
        self.index = translator.catalog.index

    def defined(self, owner: Owner, name: str) -> list[Found]:
        """The methods of this name that `owner` has or inherits, and whose bodies are at hand."""
        return with_bodies(self.index.members(owner.cpp_name, name))

    def own(self, owner: Owner, name: str) -> list[Found]:
        """As `defined`, but not an interface's default."""
        found = self.defined(owner, name)
        return [f for f in found if not f.scope.namespace.endswith(f"::{TRAIT}")]

    def scope(self, owner: Owner, this: str = "self") -> Scope:
        """With no `this`, that of a static method."""
        scope = self.free_scope(where_of(owner))
        scope.owner = self.translator.catalog.of(owner)
        if this:
            scope.names["this"] = Term(this, scope.owner)
            scope.variables[this] = None
        return scope

    def free_scope(self, where: Where) -> Scope:
        scope = self.translator.scope(where)
        scope.routine = Routine(RESERVED)
        return scope

    def finished(
        self, scope: Scope, *last: Statement, hiding: Sequence[str] = ()
    ) -> Attempt:
        """What has been emitted into `scope`. `hiding` are the method's parameters."""
        body = whole_body([*scope.routine.block, *last]) or [Line("pass")]
        if scope.routine.gaps:
            raise scope.routine.gaps[0].again()
        for symbol in symbols_in(body):
            name = _spelling_of(symbol)
            if name in hiding or name in scope.routine.names:
                raise Untranslatable(f"a parameter named {name}")
        library = self.translator.library
        gaps = [gap for each in expressions_in(body) for gap in library.gaps(each)]
        return Attempt(body, list(dict.fromkeys(gaps)))

    def check(self, scope: Scope, caller: Caller, *arguments: Term) -> Attempt:
        """A body that raises if the C++ fails."""

        def translate() -> Attempt:
            holds = convert(scope, caller(scope, arguments), STATUS)
            if holds == "True":
                return self.finished(scope)
            return self.finished(
                scope, Line(call(runtime("ops.faults", "require"), holds))
            )

        return attempt(translate)

    def terms(self, scope: Scope, text: str) -> list[Term]:
        """C++ statements, of which the last returns braces: what is in those."""
        *first, last = parse_body(text)
        assert isinstance(last, cpp.Return) and isinstance(last.value, cpp.Braces)
        statements.run(first, scope)
        return [scope.term(item) for item in last.value.items]

    def method(
        self,
        owner: Owner,
        signature: Signature,
        declared: Found,
        caller: Caller,
    ) -> Attempt:
        """The body of a public method, which takes and gives what `signature` says."""

        def translate() -> Attempt:
            node = declared.node
            assert isinstance(node, cpp.Function)
            scope = self.scope(owner, "" if node.is_static else "self")
            context = Context(declared.scope, project.concrete(scope.owner))
            arguments = self.arguments(scope, signature.parameters[1:], node, context)
            term = caller(scope, arguments)
            hiding = [parameter.name for parameter in signature.parameters]
            if signature.returns.item == "None":
                last = [Line(term.expr)] * may_act(term.expr)
                return self.finished(scope, *last, hiding=hiding)
            assert node.result
            wanted = scope.catalog.sort(node.result, context)
            if not wanted.is_open:
                term = Term(convert(scope, term, wanted), wanted)
            value = _published(scope, term, signature)
            return self.finished(scope, Line(value, "return"), hiding=hiding)

        return attempt(translate)

    def arguments(
        self,
        scope: Scope,
        parameters: Sequence[Parameter],
        node: cpp.Function,
        context: Context,
    ) -> list[Term]:
        formals = project.formals_of(scope, node.parameters, context)
        if len(formals) != len(parameters):
            raise Untranslatable(f"the parameters of {node.name}")
        arguments = []
        for parameter, formal in zip(parameters, formals, strict=True):
            sort, name = formal.sort, parameter.name
            scope.variables[name] = None
            if sort.is_open or not is_plain(scope, formal.node, sort):
                raise Untranslatable(f"a parameter of the type {formal.node.type}")
            expr: Expr = name
            if not sort.is_erased and scope.annotation(sort) != parameter.annotation:
                is_null = sort.kind == "attr" and parameter.default == "None"
                taken = call(runtime("mlir_api.opaque", "or_null"), name)
                expr = (
                    taken
                    if is_null
                    else call(runtime("ops.interfaces", "downcast"), name)
                )
            arguments.append(Term("None" if sort.is_erased else expr, sort))
        return arguments


def _spelling_of(symbol: Symbol) -> str:
    """The name by which a dialect's module reaches it."""
    package, _, module = symbol.module.rpartition(".")
    prefix = "cpp_" * package.endswith("._cpp")
    return prefix + module if symbol.qualified else symbol.name


def with_bodies(overloads: Sequence[Found]) -> list[Found]:
    return [
        f
        for f in overloads
        if isinstance(f.node, cpp.Function) and f.node.body is not None
    ]


def _published(scope: Scope, term: Term, signature: Signature) -> Expr:
    """A null is None, and the value of an enum is its member."""
    while term.sort.is_optional and term.sort.item.may_be_none:
        term = Term(contents(Term(term.expr, term.sort)).expr, term.sort.item)
    sort, expr, returns = term.sort, term.expr, signature.returns
    if sort == VOID:
        raise Untranslatable("a method that gives nothing")
    may_differ = (
        sort.kind == "attr" or sort.is_list or scope.catalog.base(sort, "Value")
    )
    if scope.annotation(sort) == returns.annotation and not may_differ:
        return untyped.annotated(returns.annotation, expr)
    item = sort.item if sort.is_list or sort.is_optional else sort
    is_member = isinstance(item.origin, EnumDef) and item.kind == "enum"
    classes = [returns.item] if is_member and returns.item != ANY else []
    value = call(runtime("ops.interfaces", "published"), expr, *classes)
    return (
        value if returns.annotation == ANY else call(_CAST, returns.annotation, value)
    )
