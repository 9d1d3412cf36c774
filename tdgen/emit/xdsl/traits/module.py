"""Writes `traits.py`: a class for each distinct trait, and the objects of `effects`."""

import re
from collections.abc import Hashable, Iterable
from itertools import count
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from ....ods.model.interfaces import Interface
from ....ods.model.ops import Op
from ....ods.model.traits import (
    Declaration,
    Effect,
    EffectsTrait,
    NativeTrait,
    PlainTrait,
    PredicateTrait,
    Resource,
    Trait,
    TraitClass,
    TraitList,
    flatten,
    is_from_mlir,
)
from ...natives.lookup import USER_MODULE, Native
from ...python.code import (
    Assign,
    Bracketed,
    Expr,
    Function,
    Line,
    Parameter,
    Symbol,
    call,
    list_of,
    string,
    subscript,
    tuple_of,
)
from ...python.modules import SharedModule
from ...python.names import Namespace
from ...symbols import SEQUENCE, runtime
from ...translate.natives import is_users
from ..classes import PythonClass, render_classes
from ..context import Context
from ..cpp.attempts import Attempt
from ..cpp.checks import Checks
from ..files import Files
from ..interfaces.module import Interfaces
from ..mapping.predicates import Predicates
from ..mapping.signatures import ANY
from ..names.package import MEMBER_MODULES
from ..records import export_key, record_assignment, record_of
from .effects import EffectObjects
from .meanings import family_doc, trait_doc

_MAX_NAME = 56
_OP_TRAIT = Symbol("xdsl.traits", "OpTrait")
_TRAIT = runtime("ops.traits", "Trait")
_SELF_AND_OP = (Parameter("self"), Parameter("op", ANY))
# Before MLIR 16, this also meant that an op can be speculated.
_OLD_PURE = "NoSideEffect"


class Body(Struct, frozen=True):
    """What a trait comes to on one op."""

    base: Expr
    assignments: tuple[Assign, ...] = ()
    methods: tuple[Function, ...] = ()


class TraitClasses:
    def __init__(
        self,
        context: Context,
        predicates: Predicates,
        interfaces: Interfaces,
        checks: Checks,
    ) -> None:
        self._checks = checks
        self._context = context
        self._predicates = predicates
        self._interfaces = interfaces
        model = context.model
        self._namespace = Namespace()
        # A def keeps a name that it shares with a class.
        named = sorted(model.traits, key=lambda d: isinstance(d, TraitClass))
        records = [(d.origin.record, isinstance(d, TraitClass)) for d in named]
        names = self._namespace.claim_all(record or "" for record, _ in records)
        self._record_names = dict(zip(records, names, strict=True))
        self._defs = {
            d.origin.record: d for d in named if not isinstance(d, TraitClass)
        }
        self._taken = set(names)
        self.effects = EffectObjects(model.traits, self._name)
        self._classes: dict[Hashable, PythonClass] = {}
        self._interface_names: dict[Interface, str] = {}
        self._exported: dict[str, str] = {}
        self._first: dict[Trait, PythonClass] = {}
        self._references: dict[tuple[Trait, Op | None], Symbol] = {}
        # What ops have asked for. A body is given if it depends on the op.
        self.asked: list[tuple[Trait | Effect, Symbol | None, Body | None]] = []

    def native(self, trait: NativeTrait) -> Native | None:
        return self._context.natives.find("trait", trait.cpp_name)

    def op_names(self, trait: NativeTrait, op: Op | None) -> tuple[str, ...]:
        """The IR's names of the ops that its arguments name; empty unless all are known."""
        found = [self.op_name(argument, op) for argument in trait.arguments]
        return () if "" in found else tuple(found)

    def op_name(self, cpp_name: str, user: Op | None) -> str:
        namespace = user.cpp_namespace if user else ""
        if name := self._predicates.overview.op_name(cpp_name, namespace):
            return name
        native = self._context.natives.find("named", cpp_name, namespace)
        return native.arguments[0] if native else ""

    def reference(self, trait: PlainTrait, op: Op | None) -> Symbol:
        """The class for `trait` on `op`, which this call causes to be written."""
        key = (trait, op if self._depends_on_op(trait) else None)
        if key not in self._references:
            known, body = len(self._classes), self._body(trait, op)
            self._references[key] = symbol = self.with_body(trait, body)
            if len(self._classes) > known:
                self.asked.append((trait, symbol, body if key[1] else None))
        return self._references[key]

    def effect(self, effect: Effect) -> Symbol:
        """Its object, which this call causes to be written."""
        self.asked.append((effect, symbol := self.effects.effect(effect), None))
        return symbol

    def name_interface(self, interface: Interface) -> None:
        """Offer an interface that acts as a trait here too, under its record's name."""
        if interface not in self._interface_names:
            self.asked.append((interface, None, None))
            wanted = interface.origin.record or interface.name
            self._interface_names[interface] = self._name(None, wanted)

    def with_body(self, trait: PlainTrait, body: Body) -> Symbol:
        key = (trait, repr(body))
        if key not in self._classes:
            self._classes[key] = self._new_class(trait, body)
            self._first.setdefault(trait, self._classes[key])
        return Symbol(".traits", self._classes[key].name)

    def _new_class(self, trait: PlainTrait, body: Body) -> PythonClass:
        record, bases = trait.origin.record, _with_record_base(body.base)
        assignments = body.assignments
        doc = trait_doc(
            trait,
            is_known=not isinstance(trait, NativeTrait) or body != Body(_OP_TRAIT),
        )
        if record and trait in self._first:
            # A named trait whose check differs from op to op.
            bases = [self._first[trait].name]
            name = self._name(None, record)
        else:
            wanted = _tidy_name(trait)
            if (wanted, False) in self._record_names:
                # Typically the C++ part of a list of the same name.
                wanted += "Impl"
            name = self._name(trait, wanted)
            if imported := self._imported(trait):
                return PythonClass(trait.origin, name, (), "", imported=imported)
            if key := export_key(trait):
                assignments = (record_assignment(trait), *assignments)
                self._exported.setdefault(key, name)
            if trait.instantiation:
                family = self._trait_class(trait.instantiation.trait_class)
                bases = [family] if body.base == _OP_TRAIT else [body.base, family]
        return PythonClass(trait.origin, name, bases, doc, [assignments], body.methods)

    def _trait_class(self, trait_class: TraitClass) -> str:
        origin = trait_class.origin
        if (key := (origin.record, True)) not in self._classes:
            name = self._record_names[key]
            doc = family_doc(origin)
            imported = self._context.used.trait(record_of(trait_class))
            if not imported:
                self._exported[record_of(trait_class)] = name
            groups = [[record_assignment(trait_class)]]
            self._classes[key] = PythonClass(
                origin, name, [_TRAIT], doc, groups, imported=imported
            )
        return self._classes[key].name

    def _imported(self, trait: PlainTrait) -> Symbol | None:
        """A used package's class, unless the trait comes to something else here."""
        own = self._context.natives.user
        if self._depends_on_op(trait) or any(
            isinstance(member, NativeTrait) and self.native(member) in own
            for member in flatten([trait])
        ):
            return None
        return self._context.used.trait(export_key(trait))

    def _depends_on_op(self, trait: Trait) -> bool:
        """Whether it has C++ names, which mean what they do in the op that has the trait."""
        if isinstance(trait, TraitList):
            return any(map(self._depends_on_op, trait.members))
        if isinstance(trait, NativeTrait):
            return self._checks.depends_on_op(trait)
        return isinstance(trait, PredicateTrait)

    def _name(self, declaration: Declaration | None, wanted: str) -> str:
        """Of the defs that several roots give one name, the first keeps it."""
        if declaration and (record := declaration.origin.record):
            if self._defs.get(record) == declaration:
                return self._record_names[record, False]
            wanted = record
        numbered = (f"{wanted}_{n}" if n > 1 else wanted for n in count(1))
        name = next(name for name in numbered if name not in self._taken)
        self._taken.add(name)
        return self._namespace.claim(name)

    def _body(self, trait: PlainTrait, op: Op | None) -> Body:
        match trait:
            case NativeTrait():
                return self._native_body(trait, op)
            case PredicateTrait():
                return self._predicate_body(trait, op)
            case EffectsTrait():
                return self._effects_body(trait)
            case TraitList():
                members = tuple_of(self._members(trait, op))
                return Body(
                    runtime("ops.traits", "TraitList"), (Assign("members", members),)
                )
        assert_never(trait)

    def _members(self, traits: TraitList, op: Op | None) -> Iterable[Expr]:
        for member in traits.members:
            if isinstance(member, Interface):
                yield self._interfaces.reference(member)
            else:
                yield self.reference(member, op)

    def translated(
        self, trait: NativeTrait, op: Op | None
    ) -> dict[str, Attempt] | None:
        """None where a native is to be used. A shipped class also speaks to xDSL's passes."""
        native = self.native(trait)
        if native and (native.is_class or is_users(native)):
            return None
        made = self._checks.of_trait(trait, op)
        is_better = made is not None and all(m.outranks(native) for m in made.values())
        return made if is_better or not native else None

    def _native_body(self, trait: NativeTrait, op: Op | None) -> Body:
        native = self.native(trait)
        if (written := self.translated(trait, op)) is not None:
            checks = (
                Function(n, _SELF_AND_OP, "None", tuple(m.body))
                for n, m in written.items()
                if m.body
            )
            return Body(_OP_TRAIT, methods=tuple(checks))
        if not (native and native.symbol):
            return Body(_OP_TRAIT)
        arguments = trait.arguments
        if not native.is_class:
            native.require_arity(1 + len(arguments))
            check = Line(call(native.symbol, "op", *map(string, arguments)))
            return Body(
                _OP_TRAIT, methods=(Function("verify", _SELF_AND_OP, "None", (check,)),)
            )
        if native.symbol.module == USER_MODULE:
            made = Line(list_of([call(native.symbol)]), "return")
            returns = subscript(SEQUENCE, _OP_TRAIT)
            implied = Function("implied", _SELF_AND_OP[:1], returns, (made,))
            return Body(_TRAIT, methods=(implied,))
        base = replace(native.symbol, qualified=True)
        if arguments:
            names = tuple_of(map(string, self.op_names(trait, op)))
            return Body(base, (Assign("op_names", names),))
        return Body(base)

    def _predicate_body(self, trait: PredicateTrait, op: Op | None) -> Body:
        is_relation = trait.same_types or trait.derives
        base = runtime(
            "ops.traits", "TypeRelation" if is_relation else "PredicateTrait"
        )
        summary = Assign("summary", string(trait.summary))
        if op is None:
            # Its names mean nothing until an op has it.
            return Body(base, (summary,))
        test = self._predicates.condition(trait.predicate, op=op).expr
        returns = Symbol("builtins", "object")
        holds = Function(
            "holds", _SELF_AND_OP, returns, (Line(test or "True", "return"),)
        )
        return Body(base, (summary,), (holds,))

    def _effects_body(self, trait: EffectsTrait) -> Body:
        if not trait.is_about_memory:
            return Body(_OP_TRAIT)
        if not trait.effects:
            name = "Pure" if trait.origin.record == _OLD_PURE else "NoMemoryEffect"
            return Body(Symbol("xdsl.traits", name, qualified=True))
        effects = Bracketed("", "{}", tuple(map(self.effects.effect, trait.effects)))
        getter = Function(
            "get_effects",
            (Parameter("cls"), Parameter("op", Symbol("xdsl.ir", "Operation"))),
            subscript(
                Symbol("builtins", "set"), Symbol("xdsl.traits", "EffectInstance")
            ),
            (Line(effects, "return"),),
            (Symbol("builtins", "classmethod"),),
        )
        return Body(runtime("ops.effects", "Effects"), methods=(getter,))

    def _add(self, declaration: Declaration) -> None:
        if isinstance(declaration, Resource):
            self.effects.resource(declaration.cpp_name, declaration)
        elif isinstance(declaration, Effect):
            if declaration.is_about_memory:
                self.effects.effect(declaration)
        elif isinstance(declaration, TraitClass):
            self._trait_class(declaration)
        elif declaration not in self._first:
            self.reference(declaration, None)

    def _is_spelled_out(self, declaration: Declaration) -> bool:
        """Whether it is a list whose members are all in use, as by `List.traits`."""
        if not isinstance(declaration, TraitList):
            return False
        members = flatten(declaration.members)
        plain = [m for m in members if not isinstance(m, Interface | TraitList)]
        return bool(plain) and all(member in self._first for member in plain)

    def write(self, files: Files) -> None:
        for declaration in self._context.model.traits:
            if not is_from_mlir(declaration.origin) or self._is_spelled_out(
                declaration
            ):
                self._add(declaration)
        files.exported_traits = self._exported
        groups = self.effects.assignments
        own_names = [assignment.target for group in groups for assignment in group]
        own_names += (cls.name for cls in self._classes.values())
        own_names += (*self._interface_names.values(), "op")
        module = SharedModule(".traits", own_names, MEMBER_MODULES)
        aliases = [
            Assign(name, self._interfaces.reference(interface))
            for interface, name in self._interface_names.items()
        ]
        objects = [module.block(group, 0) for group in (*groups, aliases) if group]
        classes = render_classes(self._classes.values(), module, files)
        files.write(module, "traits.py.jinja", objects=objects, classes=classes)


def _with_record_base(base: Expr) -> list[Expr]:
    if base == _OP_TRAIT:
        return [_TRAIT]
    is_ours = isinstance(base, Symbol) and base.module.startswith("._runtime.ops.")
    return [base] if is_ours else [base, runtime("identity", "FromRecord")]


def _tidy_name(trait: PlainTrait) -> str:
    """For an anonymous def: its class and arguments, or else the words of its summary."""
    made = trait.instantiation
    words = [made.trait_class.origin.record or "", *made.words] if made else []
    if isinstance(trait, PredicateTrait) and len(words) < 2:
        words = [
            word[0].upper() + word[1:]
            for word in re.findall(r"[A-Za-z0-9]+", trait.summary)
        ]
        return _shortened(words, "") or "Predicate"
    if isinstance(trait, NativeTrait) and not words:
        words = [
            name.rpartition("::")[2] for name in (trait.cpp_name, *trait.arguments)
        ]
    return _shortened(words, "_") or "Traits"


def _shortened(words: list[str], separator: str) -> str:
    while len(words) > 1 and len(separator.join(words)) > _MAX_NAME:
        words = words[:-1]
    return separator.join(words)
