"""What the C++ name of a type or attribute class means: its test, getters and constructor."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from ....cpp.scopes import CppScopes
from ....ods.model.definitions import Definition
from ....ods.model.enums import EnumDef
from ....ods.model.interfaces import Interface, InterfaceKind
from ....ods.model.ops import Field, Op
from ....ods.model.traits import NativeTrait
from ....support.diagnostics import TdgenError
from ...natives.lookup import Native
from ...python.code import Bracketed, Expr, Symbol, call, member, string
from ...symbols import runtime
from ...translate.builtin_classes import ABSENT_CLASSES, BUILTIN_CLASSES
from ...translate.classes import getter_name, without_optional
from ...translate.conditions import ALWAYS, NEVER, Condition, any_of, membership
from ...translate.sorts import converted, cpp_sort, optional
from ...translate.terms import (
    INT,
    Missing,
    Sort,
    Term,
    Untranslatable,
    as_literal,
    attr,
    attributes,
    opaque,
    python,
)
from ..context import Context
from .definition_formats import MissingNative
from .definitions import Definitions
from .enums import Enums

_SHAPED = "mlir::ShapedType"


class CppNames:
    def __init__(
        self, context: Context, enums: Enums, definitions: Definitions
    ) -> None:
        self._context = context
        self._enums = enums
        self._definitions = definitions
        self._all = [d for d in context.model.definitions if d.dialect != "builtin"]
        self._by_name = CppScopes((d.cpp_name, d) for d in self._all)
        self._interfaces = CppScopes(
            (interface.cpp_name, interface)
            for interface in context.model.interfaces
            if interface.kind is not InterfaceKind.OP
        )

    def definition(self, name: str, namespace: str) -> Definition | None:
        return self._by_name.find(name, namespace)

    def helper(self, name: str, namespace: str) -> Native | None:
        return self._context.natives.find("helper", name, namespace)

    def accessors(self, op: Op) -> Mapping[Field, str]:
        return self._context.names.fields(op)

    def builtin_name(self, name: str, namespace: str) -> str | None:
        """The name within `mlir::`, unless it is not builtin or a dialect's hides it."""
        short = name.removeprefix("mlir::")
        if short not in BUILTIN_CLASSES:
            return None
        return None if short == name and self.definition(name, namespace) else short

    def is_shaped(self, name: str, namespace: str) -> bool:
        definition = self.definition(name, namespace)
        return definition is not None and definition.spelling in self._implementers.get(
            _SHAPED, ()
        )

    def sort(self, cpp_type: str, namespace: str) -> Sort | None:
        if self._enums.find(cpp_type, namespace):
            return INT
        definition = self.definition(cpp_type, namespace)
        return attr(definition.cpp_name) if definition else cpp_sort(cpp_type)

    def enum_case(self, name: str, namespace: str) -> Expr | None:
        owner, _, symbol = name.rpartition("::")
        enum = self._enums.find(owner, namespace)
        return self._enums.member(enum, symbol) if enum else None

    def stored_enum(self, name: str, namespace: str) -> EnumDef | None:
        """The enum of an attribute class that is an `IntegerAttr` of its cases."""
        is_candidate = name.endswith("Attr") and not self.definition(name, namespace)
        return self._enums.find(name[:-4], namespace) if is_candidate else None

    def holds_enum(self, subject: Expr, enum: EnumDef) -> Condition:
        """Whether it is an attribute that is defined to hold `enum`."""
        return any_of(self._is_defined(subject, d) for d in self._all if d.enum is enum)

    def isa(self, subject: Expr, name: str, namespace: str) -> Condition:
        short = name.removeprefix("mlir::")
        if short in ("Attribute", "Type"):
            return ALWAYS
        if builtin := self.builtin_name(name, namespace):
            names = self._implementers.get(f"mlir::{builtin}", [])
            known = BUILTIN_CLASSES[builtin].holds_for(subject)
            # The runtime knows shaped types by their class.
            if not names or f"mlir::{builtin}" == _SHAPED:
                return known
            return any_of([known, _is_named(subject, names)])
        if interface := self._interfaces.find(name, namespace):
            return self._implements(subject, interface.cpp_name, "")
        if definition := self.definition(name, namespace):
            return self._is_defined(subject, definition)
        if native := self._native_test(subject, name, namespace):
            return native
        if enum := self.stored_enum(name, namespace):
            return _is_stored_enum(subject, enum)
        if short in ABSENT_CLASSES:
            return Condition(call(opaque("implements"), subject))
        raise Untranslatable(Missing("isa", name))

    def has_trait(self, subject: Expr, name: str, namespace: str) -> Condition:
        if self.builtin_name(name, namespace):
            return self.isa(subject, name, namespace)
        traits = CppScopes((trait, trait) for trait in self._implementers)
        return self._implements(
            subject, traits.find(name, namespace) or name, namespace
        )

    def _native_test(
        self, subject: Expr, name: str, namespace: str
    ) -> Condition | None:
        natives = self._context.natives
        if (test := natives.find("isa", name, namespace)) and test.symbol:
            return Condition(call(test.symbol, subject))
        if cls := natives.find("cpp_class", name, namespace):
            return self._is_native_class(subject, cls)
        if tie := natives.find("named", name, namespace):
            for spelled in tie.arguments:
                if not spelled.startswith(("!", "#")):
                    message = (
                        f"'{spelled}' names an op; write '!{spelled}' for a type or"
                        f" '#{spelled}' for an attribute"
                    )
                    raise TdgenError(message, tie.location)
            return _is_named(subject, tie.arguments)
        return None

    def _implements(self, subject: Expr, name: str, namespace: str) -> Condition:
        """A native supplies the types to which C++ attaches an interface from outside."""
        attached = self._native_test(subject, name, namespace)
        names = self._implementers.get(name, [])
        if not (attached or names):
            raise Untranslatable(Missing("isa", name))
        test = opaque("declares" if attached else "implements")
        declared = call(test, subject, *map(string, names))
        return any_of([attached or NEVER, Condition(declared)])

    @cached_property
    def _implementers(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for definition in self._all:
            for trait in definition.traits:
                if isinstance(trait, Interface | NativeTrait):
                    found.setdefault(trait.cpp_name, []).append(definition.spelling)
        return found

    def _is_defined(self, subject: Expr, definition: Definition) -> Condition:
        cls = self._class(definition)
        if definition.is_struct:
            dictionary = BUILTIN_CLASSES["DictionaryAttr"].classes
            return Condition(
                call(member(cls, "matches"), subject), (), {subject: dictionary}
            )
        if not definition.has_mnemonic:
            return self._is_spelled_by_cpp(subject, definition)
        condition = _is_named(subject, [definition.spelling])
        return self._narrowed(condition, subject, cls, definition.dialect)

    def _is_native_class(self, subject: Expr, native: Native) -> Condition:
        assert native.symbol
        if native.mlir_name is None:
            return Condition(python("isinstance", subject, native.symbol))
        sigil = "#" if native.name.endswith(("Attr", "Attribute")) else "!"
        condition = _is_named(subject, [sigil + native.mlir_name])
        dialect = native.mlir_name.partition(".")[0]
        return self._narrowed(condition, subject, native.symbol, dialect)

    def _narrowed(
        self, test: Condition, subject: Expr, cls: Expr, dialect: str
    ) -> Condition:
        """A dialect that was left out may well be xDSL's, with classes of its own."""
        is_left_out = dialect not in self._context.dialects and any(
            other.name == dialect for other in self._context.model.dialects
        )
        return test if is_left_out else test._replace(narrows={subject: (cls,)})

    def _is_spelled_by_cpp(self, subject: Expr, definition: Definition) -> Condition:
        test = call(opaque("may_be"), subject, string(definition.spelling))
        unsure = Condition(test, (Missing("isa", definition.cpp_name),))
        return self._native_test(subject, definition.cpp_name, "") or unsure

    def _class(self, definition: Definition) -> Symbol:
        """Through its dialect's package, which loads a module only when it is used."""
        module, name, _ = self._context.names.symbol(definition)
        return Symbol(module.rpartition(".")[0], name, qualified=True)

    def getter(self, owner: Term, method: str, namespace: str) -> Term | None:
        """A parameter of a definition, if `method` is its getter."""
        definition = self.definition(owner.sort.cpp_class, namespace)
        if definition is None or definition.is_struct:
            return None
        for parameter in definition.parameters:
            if method == getter_name(parameter.name):
                self._require_readable(definition)
                cpp_type, is_optional = without_optional(parameter.cpp_type)
                sort = self.sort(cpp_type, definition.cpp_namespace)
                if sort is None:
                    return None
                read = call(opaque("parameter"), owner.expr, string(parameter.name))
                if is_optional or (parameter.default and sort.name == "attr"):
                    return optional(read, sort)
                return Term(
                    optional(read, sort).expr if parameter.default else read, sort
                )
        return None

    def _require_readable(self, definition: Definition) -> None:
        syntax = self._definitions.syntax(definition)
        if isinstance(syntax, MissingNative):
            raise Untranslatable(Missing(*syntax))

    def construct(
        self, name: str, arguments: Sequence[Term], namespace: str
    ) -> Term | None:
        """`name::get(arguments)`, if those are its parameters."""
        definition = self.definition(name, namespace)
        if definition is None:
            return None if arguments else self._construct_bare(name, namespace)
        parameters = definition.parameters
        omitted = parameters[len(arguments) :]
        if len(arguments) > len(parameters) or not all(p.default for p in omitted):
            return None
        if parameters:
            self._require_readable(definition)
        values = []
        for parameter, argument in zip(parameters, arguments, strict=False):
            sort = self.sort(parameter.cpp_type, definition.cpp_namespace)
            with suppress(Untranslatable):
                values += [converted(argument, sort)] if sort else []
        if len(values) < len(arguments):
            return None
        cls = self._class(definition)
        is_plain = all(as_literal(value) is not None for value in values)
        expr = call(cls, *values) if is_plain else call(opaque("build"), cls, *values)
        return Term(expr, attr(definition.cpp_name))

    def _construct_bare(self, name: str, namespace: str) -> Term | None:
        natives = self._context.natives
        native = natives.find("cpp_class", name, namespace)
        if native and native.symbol:
            return Term(call(opaque("build"), native.symbol), attr(native.name))
        tie = natives.find("named", name, namespace)
        if tie and len(tie.arguments) == 1 and self._is_kept_as_text(*tie.arguments):
            bare = call(
                runtime("definitions.undeclared", "kept"), string(tie.arguments[0])
            )
            return Term(bare, attr(tie.name))
        return None

    def _is_kept_as_text(self, spelling: str) -> bool:
        """Only then is its class known before there is a context to ask."""
        sigil, name = spelling[0], spelling[1:].partition(".")[0]
        return all(d.spelling != spelling for d in self._all) and any(
            dialect.name == name and sigil in dialect.undeclared
            for dialect in self._context.dialects.values()
        )


def _is_named(subject: Expr, names: Sequence[str]) -> Condition:
    return Condition(membership(call(opaque("ir_name"), subject), map(string, names)))


def _is_stored_enum(subject: Expr, enum: EnumDef) -> Condition:
    values = sorted({case.value % (1 << enum.width) for case in enum.cases})
    cases: Expr = Bracketed("", "{}", tuple(map(str, values)))
    if enum.is_bit_enum:
        bits = 0
        for value in values:
            bits |= value
        cases = f"0x{bits:X}"
    elif values == list(range(len(values))):
        cases = python("range", str(len(values)))
    test = attributes("is_bit_enum" if enum.is_bit_enum else "is_enum")
    narrows = {subject: BUILTIN_CLASSES["IntegerAttr"].classes}
    return Condition(call(test, subject, str(enum.width), cases), (), narrows)
