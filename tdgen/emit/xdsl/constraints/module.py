"""Writes `constraints.py`: each distinct constraint that the package uses, once."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from ....cpp.scopes import CppScopes
from ....ods.model.constraints import Constraint, ConstraintKind
from ....ods.model.definitions import Definition
from ....ods.model.interfaces import Interface
from ....ods.model.ops import Attribute, Group, Op
from ...natives.lookup import USER_MODULE
from ...python.code import (
    Assign,
    Bracketed,
    Expr,
    Joined,
    Line,
    Symbol,
    call,
    lambda_,
    string,
    subscript,
    symbols_within,
    union,
)
from ...python.modules import SharedModule
from ...symbols import ATTRIBUTE, builtin, runtime
from ...translate.builtin_classes import BUILTIN_CLASSES, FLOATS, named
from ...translate.library import variables_in
from ..context import Context
from ..files import Files
from ..mapping.constraint_names import MODULE
from ..mapping.methods import interfaces_of
from ..mapping.predicates import Missing, Predicates
from ..mapping.signatures import Signatures
from ..mapping.values import Values, with_any_numbers
from ..names.package import MEMBER_MODULES
from ..op_class import OpClass
from .groups import ConstraintGroup, grouped

_CLASSES = {
    ConstraintKind.TYPE: runtime("ops.constraints", "TypeConstraint"),
    ConstraintKind.ATTRIBUTE: runtime("ops.constraints", "AttrConstraint"),
    ConstraintKind.PROPERTY: runtime("ops.constraints", "AttrConstraint"),
    ConstraintKind.REGION: runtime("ops.constraints", "RegionConstraint"),
    ConstraintKind.SUCCESSOR: runtime("ops.constraints", "SuccessorConstraint"),
}
_FLOAT_CLASSES = frozenset(named("AnyFloat", *FLOATS.values()))
# A longer union helps no reader.
_MAX_UNION = 7
_SHAPED = named("ShapedType", "UnrankedTensorType", "UnrankedMemRefType")


class Constraints:
    def __init__(
        self,
        context: Context,
        predicates: Predicates,
        values: Values,
        signatures: Signatures,
    ) -> None:
        self._context = context
        self._predicates = predicates
        self._values = values
        self._signatures = signatures
        self._annotations: dict[Constraint, Expr] = {}

    def reference(self, constraint: Constraint) -> Symbol:
        """The constraint's object, which is written if any module refers to it."""
        return self._predicates.overview.constraint_symbol(constraint)

    def missing(self, constraint: Constraint) -> tuple[Missing, ...]:
        """The natives for want of which it is not fully checked."""
        return self._predicates.outline(constraint).missing

    def contribute(self, cls: OpClass) -> None:
        """Name each of the op's constraints that is not fully checked."""
        for subject, constraint in _subjects(cls.op):
            for missing in self.missing(constraint):
                cls.leave_unchecked(subject, *missing)

    def annotation(self, constraint: Constraint) -> Expr:
        """The narrowest class of all that a type or attribute constraint accepts."""
        if constraint not in self._annotations:
            self._annotations[constraint] = self._annotation(constraint)
        return self._annotations[constraint]

    def _annotation(self, constraint: Constraint) -> Expr:
        narrows = self._predicates.outline(constraint).narrows
        classes = narrows.get(self._predicates.subject(constraint), ())
        classes = classes or self._declared_classes(constraint)
        if classes == named("ArrayAttr"):
            while constraint.element is None and constraint.base:
                constraint = constraint.base
            item = (
                self.annotation(constraint.element) if constraint.element else ATTRIBUTE
            )
            # Only a plain class keeps the annotation on one line.
            if isinstance(item, Symbol) and item != ATTRIBUTE:
                return subscript(classes[0], item)
        floats = _FLOAT_CLASSES.intersection(classes)
        if len(floats) > 2 or builtin("AnyFloat") in floats:
            widened = (builtin("AnyFloat") if c in floats else c for c in classes)
            classes = tuple(dict.fromkeys(widened))
        return union(*classes) if 0 < len(classes) <= _MAX_UNION else ATTRIBUTE

    def _declared_classes(self, constraint: Constraint) -> tuple[Expr, ...]:
        """Where the predicate does not tell: the class that C++ casts a value to."""
        name = constraint.cpp_type
        if constraint.kind is ConstraintKind.PROPERTY:
            return ()
        if name == "mlir::ShapedType":
            return _SHAPED + self._own_shaped
        if known := BUILTIN_CLASSES.get(name.removeprefix("mlir::")):
            return known.classes if name.startswith("mlir::") else ()
        interface = self._interfaces.find(name)
        return (self._context.names.symbol(interface),) if interface else ()

    @cached_property
    def _own_shaped(self) -> tuple[Expr, ...]:
        shaped = (d for d in self._definitions if d.implements("mlir::ShapedType"))
        return tuple(filter(None, map(self._signatures.generated_class, shaped)))

    @cached_property
    def _interfaces(self) -> CppScopes[Interface]:
        """Those that only generated classes are known to implement."""
        natives = self._context.natives
        return CppScopes(
            (interface.cpp_name, interface)
            for definition in self._definitions
            for interface in interfaces_of(definition)
            if interface.cpp_namespace != "mlir"
            and not natives.find("isa", interface.cpp_name)
            and not natives.find("named", interface.cpp_name)
        )

    @property
    def _definitions(self) -> list[Definition]:
        context = self._context
        return [d for d in context.model.definitions if context.is_whole(d.dialect)]

    def write(self, wanted: Iterable[Symbol], files: Files) -> None:
        needed = self._needed([*wanted, *map(self.reference, self.declared)])
        checks = [Line(self._predicates.check(c).expr) for c in needed.values()]
        # A dialect may have the name of a variable.
        taken = {*variables_in(checks), *map(self._predicates.subject, needed.values())}
        taken.update(symbol.name for symbol in needed)
        module = SharedModule(MODULE, taken, MEMBER_MODULES)
        groups: list[ConstraintGroup] = []
        defined: set[Symbol] = set()
        for title, members in grouped(needed.values()):
            groups.append(ConstraintGroup(title, []))
            for constraint in members:
                block = module.statement(self._definition(constraint, defined), 0)
                groups[-1].constraints.append(block)
                defined.add(self.reference(constraint))
                if not constraint.is_anonymous:
                    files.output.snippets.setdefault(constraint.name, block + "\n")
        blocks = [block for group in groups for block in group.constraints]
        files.write(module, "constraints.py.jinja", groups=groups, constraints=blocks)

    def _needed(self, roots: Iterable[Symbol]) -> dict[Symbol, Constraint]:
        """Those that `roots` are or lead to, through checks and translated functions."""
        written = self._predicates.overview.constraint_names.written
        library = self._predicates.translator.library
        found: set[Symbol] = set()
        pending = set(roots)
        while pending:
            found |= pending
            trees: list[object] = [
                library.definitions[s] for s in library.needed(pending)
            ]
            # A check is compiled here, in an order that must not be that of a set.
            trees += (
                self._predicates.check(c).expr
                for s, c in written.items()
                if s in pending
            )
            pending = set(symbols_within(trees)) - found
        return {symbol: each for symbol, each in written.items() if symbol in found}

    @property
    def declared(self) -> list[Constraint]:
        """The user's own named constraints, which exist whether or not an op uses them."""
        if self._context.options.dialects:
            return []
        return [
            constraint
            for constraint in self._context.model.constraints
            if constraint.kind in (ConstraintKind.TYPE, ConstraintKind.ATTRIBUTE)
            and not constraint.classes & _NOT_CONSTRAINTS
            and not constraint.location.source.name.startswith("mlir/")
            and constraint.name not in self._context.used.constraints
        ]

    def _definition(self, constraint: Constraint, defined: set[Symbol]) -> Assign:
        """`defined` are those that stand above it."""
        cls, symbol = _CLASSES[constraint.kind], self.reference(constraint)
        arguments = [string(constraint.summary), *self._test(constraint, defined)]
        if constraint.kind in (ConstraintKind.REGION, ConstraintKind.SUCCESSOR):
            return Assign(symbol.name, call(cls, *arguments))
        stored = self.annotation(constraint)
        if constraint.kind is ConstraintKind.TYPE:
            return Assign(symbol.name, call(cls, *arguments), subscript(cls, stored))
        plain = self._values.plain_form(constraint)
        keywords = {"convert": plain.converter} if plain else {}
        if storage := self._predicates.storage(constraint):
            keywords["stored_as"] = storage
        taken = with_any_numbers(plain.annotation) if plain else stored
        annotation = subscript(cls, stored, taken)
        return Assign(symbol.name, call(cls, *arguments, **keywords), annotation)

    def _test(self, constraint: Constraint, defined: set[Symbol]) -> list[Expr]:
        subject = self._predicates.subject(constraint)
        match self._predicates.check(constraint).expr:
            case "True":
                return []
            case Bracketed(Symbol(module, _, False) as f, "()", (only,)) if (
                only == subject and module != USER_MODULE
            ):
                return [f]
            case Bracketed(
                Joined((Symbol(".constraints") as other, ".test")) as f, "()", (only,)
            ) if (only == subject and other in defined):
                return [f]
            case expr:
                return [lambda_(subject, expr)]


# These are constraints only by descent, and have classes of their own.
_NOT_CONSTRAINTS = frozenset(
    """AttrOrTypeDef DerivedAttr EnumAttrCaseInfo EnumAttrInfo EnumCase Interface
    StructAttr Variadic Optional""".split()
)


def _subjects(op: Op) -> list[tuple[str, Constraint]]:
    kinds: dict[str, Sequence[Group | Attribute]] = {
        "operand": op.operands,
        "attribute": op.attributes,
        "result": op.results,
        "region": op.regions,
        "successor": op.successors,
    }
    return [
        (
            f"{kind} '{field.name}'" if field.name else f"{kind} #{index}",
            field.constraint,
        )
        for kind, fields in kinds.items()
        for index, field in enumerate(fields)
    ]
