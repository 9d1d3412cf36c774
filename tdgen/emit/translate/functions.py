"""Translates whole functions, each once."""

import keyword
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...ods.model.definitions import Definition
from ...ods.model.interfaces import Interface
from ...ods.model.ops import Op
from ...ods.model.traits import Trait, flatten
from ..python import code
from ..python.code import Line, Symbol, call, string
from ..python.names import snake_case
from . import calls, effects, operators, project, statements, trait_classes
from .bodies import Body
from .catalog import Context, class_bindings
from .expressions import arguments_of
from .library import Compiled, expressions_in, origin_of
from .routine import Block, Routine, finished
from .scope import Engine, Instance, Scope
from .sorts import AUTO, BUILDER, CONTEXT, VOID, Sort
from .terms import Missing, Term, Untranslatable, leaves, opaque

RESERVED = frozenset(
    [
        *keyword.kwlist,
        "bool",
        "float",
        "int",
        "self",
        "str",
        "dict",
        "list",
        "set",
        "tuple",
        "type",
    ]
)
CONTEXTS = {
    "$_builder": Term("None", BUILDER),
    **dict.fromkeys(("$_ctxt", "$_ctx"), Term("None", CONTEXT)),
}
_THIS = ("this", "$_op", "$_type", "$_attr", "$_self")
_VERIFYING = re.compile(r"(?i)verify|check|validate")
_STATIC_OF_OP = ("build", "canonicalize", "getCanonicalizationPatterns", "parse")
_STATIC_OF_DEFINITION = ("get", "getChecked", "parse", "verify", "verifyInvariants")
_MAX_CALL_DEPTH = 24
_MAX_TYPE_PARTS = 1000
_OPERATORS = {
    **{"==": "equals", "!=": "differs", "<": "less", "<=": "atMost", ">": "greater"},
    **{">=": "atLeast", "+": "plus", "-": "minus", "*": "times", "/": "over"},
    **{"&": "bitAnd", "|": "bitOr", "^": "bitXor", "~": "inverted", "<<": "write"},
    **{"[]": "at", "()": "call"},
}


# No compiler has checked the C++, so it may break what the translator takes for granted.
FAULTS = (AssertionError, AttributeError, LookupError, TypeError, ValueError)


def unexpected(fault: Exception, place: str = "") -> Untranslatable:
    return Untranslatable(f"C++ of an unexpected shape ({fault!r})", place=place)


def _are_huge(sorts: tuple[Sort, ...]) -> bool:
    """A template that calls itself can double its argument's type each time."""
    parts = list(sorts)
    for part in parts:
        if len(parts) > _MAX_TYPE_PARTS:
            return True
        parts += part.items
    return False


class Functions:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._known: dict[Instance, Compiled | Untranslatable] = {}
        # Those that are being translated, and whether each has been called meanwhile.
        self._open: dict[Instance, bool] = {}

    def compile(self, instance: Instance) -> Compiled:
        if _are_huge(instance.parameters):
            raise Untranslatable("a type of this size")
        known = self._known.get(instance)
        if instance in self._open:
            self._open[instance] = True
            if isinstance(known, Compiled) and known.result == AUTO:
                raise Untranslatable("a recursive function whose result is `auto`")
        if known is None:
            if len(self._open) >= _MAX_CALL_DEPTH:
                raise Untranslatable("calls that nest this deeply")
            self._open[instance] = False
            try:
                self._translate(instance)
            except Untranslatable as error:
                error.place = error.place or instance.found.place
                self._abandon(instance, error)
            except RecursionError:
                place = instance.found.place
                self._abandon(
                    instance, Untranslatable("C++ that nests this deeply", place=place)
                )
            except FAULTS as fault:
                self._abandon(instance, unexpected(fault, instance.found.place))
            finally:
                del self._open[instance]
            known = self._known[instance]
        if isinstance(known, Untranslatable):
            raise known.again()
        return known

    def _abandon(self, instance: Instance, error: Untranslatable) -> None:
        """What called it meanwhile needs something to call."""
        begun = self._known.get(instance)
        if self._open[instance] and isinstance(begun, Compiled):
            assert isinstance(begun.symbol, Symbol)
            anything = Symbol("typing", "Any")
            reason = call(
                opaque("Undecided"), string(f"no translation for {error.obstacle}")
            )
            parameters, body = [code.Parameter("*arguments", "object")], [
                Line(reason, "raise")
            ]
            stub = code.Function(
                begun.symbol.name,
                parameters,
                anything,
                body,
                doc=origin_of(instance.found),
            )
            self._engine.library.define(begun.symbol, stub, [error])
        self._known[instance] = error

    def _translate(self, instance: Instance) -> None:
        found, node, engine = instance.found, instance.found.node, self._engine
        assert isinstance(node, cpp.Function)
        if node.body is None:
            raise Untranslatable(
                f"{found.name}, which has no body", Missing("helper", found.name)
            )
        types = {**self._of_trait(instance), **_types(instance)}
        context = Context(found.scope, types)
        result = instance.owner or AUTO
        if node.result is not None:
            try:
                result = engine.catalog.sort(node.result, context)
            except Untranslatable:
                result = AUTO
        symbol = engine.names.claim(found.path, _name_of(instance))
        compiled = Compiled(
            symbol,
            tuple(
                zip((p.name for p in node.parameters), instance.parameters, strict=True)
            ),
            AUTO if result.is_open else result,
            has_self=bool(instance.owner and node.result) and not _is_static(instance),
        )
        compiled.returns_result = result != VOID and not result.is_erased
        compiled.outs = tuple(
            index
            for index, pair in enumerate(
                zip(node.parameters, instance.parameters, strict=True)
            )
            if project.may_be_out(engine, *pair)
        )
        self._known[instance] = compiled
        reserved = RESERVED
        while True:
            routine = Routine(reserved)
            definition = self._body(instance, compiled, routine, types)
            within = leaves(expressions_in([definition]))
            symbols = [leaf for leaf in within if type(leaf) is Symbol]
            used = {name for s in symbols for name in _spellings(s, symbol.module)}
            if not used & routine.names:
                break
            reserved |= used
        engine.library.define(symbol, definition, routine.gaps, within)

    def _of_trait(self, instance: Instance) -> dict[str, Sort]:
        """The template arguments of the trait from which its class has the method."""
        owner, engine = instance.owner, self._engine
        trait = owner and trait_classes.trait_of(owner, instance.found.scope.namespace)
        if not (owner and trait):
            return {}
        where = replace(trait_classes.where_of(trait), namespace=owner.name)
        scope = Scope(engine, engine.catalog, Routine(RESERVED), where, {}, {}, owner)
        return trait_classes.bindings(scope, trait, owner)

    def _body(
        self,
        instance: Instance,
        compiled: Compiled,
        routine: Routine,
        types: dict[str, Sort],
    ) -> code.Function:
        found, node, owner = instance.found, instance.found.node, instance.owner
        assert isinstance(node, cpp.Function) and node.body is not None
        assert isinstance(compiled.symbol, Symbol)
        scope = Scope(
            self._engine,
            self._engine.catalog,
            routine,
            found.scope,
            dict(CONTEXTS),
            dict(types),
            owner,
        )
        scope.locate = lambda line: f"{found.path}:{line or node.line}"
        routine.add_code(node)
        routine.assigned = effects.changed_by(node)
        routine.may_skip = compiled.result.is_status and bool(
            _VERIFYING.search(node.name.rpartition("::")[2])
        )
        routine.frame.result = compiled.result
        routine.frame.shares_result = bool(
            node.result and (node.result.is_reference or node.result.pointers)
        )
        parameters = []
        if owner and compiled.has_self:
            parameters.append(code.Parameter("self", scope.annotation(owner)))
            scope.names.update(dict.fromkeys(_THIS, Term("self", owner)))
        body = Body(scope, compiled, node.parameters)
        if owner and node.result is None:
            given = {}
            later = _reading_members(owner, node)
            for each in node.initializers[: len(node.initializers) - len(later)]:
                assert isinstance(each.callee, cpp.Name)
                if entry := self._engine.library.struct(owner).fields.get(
                    each.callee.name
                ):
                    arguments = arguments_of(each.arguments, scope)
                    is_shared = entry[2].type.is_reference or entry[2].type.pointers
                    given[each.callee.name] = (
                        arguments[0]
                        if is_shared and arguments
                        else calls.construct(scope, entry[1], arguments)
                    )
                elif each.callee.name not in _data_members(owner):
                    other = _base_named(scope, owner, each.callee)
                    base = calls.construct(
                        scope, other, [*map(scope.term, each.arguments)]
                    )
                    given |= calls.inherited_fields(scope, other, base.expr)
            scope.emit(code.Assign("self", calls.with_fields(scope, owner, given)))
            scope.names["this"], routine.frame.shares_result = Term("self", owner), True
            for each in later:
                assert isinstance(each.callee, cpp.Name)
                target = scope.term(
                    cpp.Method(cpp.Name("this"), each.callee.name, None)
                )
                value = calls.construct(
                    scope, target.sort, arguments_of(each.arguments, scope)
                )
                operators.assign(scope, target, value)
            statements.run([*node.body, cpp.Return(cpp.Name("this"))], scope)
        else:
            statements.run(node.body, scope)
        if any(block is routine.block for block in routine.stops) and not (
            routine.may_skip and _checks_anything(routine.block[:-1])
        ):
            raise routine.gaps[-1]
        made = body.finish(
            compiled.symbol.name, routine.block, is_fixed=self._open[instance]
        )
        return replace(
            made, parameters=[*parameters, *made.parameters], doc=origin_of(found)
        )


def _is_static(instance: Instance) -> bool:
    """A definition does not say so if the declaration is one that mlir-tblgen writes."""
    node, owner = instance.found.node, instance.owner and instance.owner.origin
    assert isinstance(node, cpp.Function)
    if node.is_static or node.is_const or not isinstance(owner, Op | Definition):
        return node.is_static
    name = node.name.rpartition("::")[2]
    own = _STATIC_OF_OP if isinstance(owner, Op) else _STATIC_OF_DEFINITION
    return name in own or name in _static_methods(owner.traits)


@lru_cache(maxsize=1024)
def _static_methods(traits: tuple[Trait, ...]) -> set[str]:
    interfaces = (t for t in flatten(traits) if isinstance(t, Interface))
    return {m.name for each in interfaces for m in each.methods if m.is_static}


def _base_named(scope: Scope, owner: Sort, name: cpp.Name) -> Sort:
    """A base that is a template's class needs no arguments here."""
    bases = scope.catalog.lineage(owner)
    named = (base for base in bases if base.name.rpartition("::")[2] == name.name)
    return next(named, None) or scope.sort(cpp.Type(name.name, name.template_arguments))


def _reading_members(owner: Sort, constructor: cpp.Function) -> Sequence[cpp.Call]:
    """Its initializers, from the first that needs the object to exist."""
    members = getattr(getattr(owner.origin, "node", None), "members", ())
    names = {m.name for m in members if not getattr(m, "is_static", True)}
    names -= {parameter.name for parameter in constructor.parameters}
    return list(
        dropwhile(
            lambda each: not names & effects.mentioned(each.arguments),
            constructor.initializers,
        )
    )


def _data_members(sort: Sort) -> list[str]:
    members = getattr(getattr(sort.origin, "node", None), "members", ())
    return [member.name for member in members if isinstance(member, cpp.Variable)]


def _checks_anything(block: Block) -> bool:
    return any(
        isinstance(s, code.If | code.For | code.While | Line) for s in finished(block)
    )


def _types(instance: Instance) -> dict[str, Sort]:
    is_own = (
        instance.owner is None or instance.owner.name == instance.found.scope.namespace
    )
    outer = class_bindings(instance.owner) if instance.owner else {}
    concrete = {} if is_own else project.concrete(instance.owner)
    # No lookup finds a class that a function declares.
    owner = instance.owner
    if owner and getattr(owner.origin, "signature", "").startswith("local"):
        outer = {**outer, owner.name.rpartition("::")[2]: owner}
    return {**concrete, **outer, **dict(instance.bindings)}


def _name_of(instance: Instance) -> str:
    last = instance.found.name.rpartition("::")[2]
    last = _OPERATORS.get(last.removeprefix("operator").strip(), last)
    if instance.owner is None:
        return snake_case(last)
    owner = instance.owner.name.rpartition("::")[2]
    return f"{snake_case('make' if last == owner else owner)}_{snake_case(last)}"


def _spellings(symbol: Symbol, user: str) -> tuple[str, ...]:
    """The names by which the module `user` may reach it."""
    if not symbol.qualified or user == symbol.module:
        return (symbol.name,)
    *_, package, module = ["", *symbol.module.split(".")]
    return module, f"{package}_{module}".lstrip("_")
