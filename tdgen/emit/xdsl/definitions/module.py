"""Writes a dialect's `types.py`, `attrs.py` and `enums.py`."""

from collections.abc import Iterable, Iterator, Sequence

from ....ods.model.definitions import Definition
from ....ods.model.dialects import Dialect
from ....ods.model.parameters import Parameter
from ....ods.model.traits import PredicateTrait
from ...output import Unchecked
from ...python import code
from ...python.code import (
    Assign,
    Bracketed,
    Expr,
    Function,
    Line,
    Statement,
    Symbol,
    call,
    lambda_,
    string,
)
from ...python.layout import docstring
from ...python.modules import Module
from ..classes import ClassView, write_classes
from ..constraints.module import Constraints
from ..constraints.predicates import Predicates
from ..context import Context
from ..docs import class_doc
from ..interfaces.methods import Methods, interfaces_of
from ..interfaces.module import Interfaces
from ..names.members import parameter_names
from ..symbols import runtime
from . import enums
from .formats import MissingNative, syntax_of
from .parameters import Parameters


class Definitions:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._names: dict[Definition, dict[Parameter, str]] = {}
        self._classes = {
            dialect.name: {
                context.names.symbol(d).name for d in (*dialect.types, *dialect.attrs)
            }
            for dialect in context.model.dialects
        }

    def names(self, definition: Definition) -> dict[Parameter, str]:
        if definition not in self._names:
            methods = self._context.table(Methods)
            taken = self._classes[definition.dialect].union(
                method.signature.name
                for interface in interfaces_of(definition)
                for method in methods.of(interface)
            )
            self._names[definition] = parameter_names(definition, taken)
        return self._names[definition]

    def native_base(self, definition: Definition) -> Symbol | None:
        """Our own class for one whose ODS parameters are not all that C++ stores."""
        native = self._context.natives.find("cpp_class", definition.cpp_name)
        symbol = native.symbol if native and definition.format is None else None
        # A user's classes cannot be named while the package loads.
        return symbol if symbol and not symbol.qualified else None

    def syntax(self, definition: Definition) -> Expr | MissingNative | None:
        if definition.is_struct or self.native_base(definition):
            return None
        return syntax_of(definition, self.names(definition), self._context)


def write(dialect: Dialect, context: Context) -> None:
    """Write those of the three modules that the dialect has members for."""
    if dialect.enums:
        enums.write(dialect, context)
    if dialect.types:
        _write(dialect.types, "types", context)
    if dialect.attrs:
        _write(dialect.attrs, "attributes", context)


def _write(definitions: Sequence[Definition], noun: str, context: Context) -> None:
    table = context.table(Definitions)
    own_names = ["name", "syntax", "verify"]
    for definition in definitions:
        own_names += (context.names.symbol(definition).name,)
        own_names += table.names(definition).values()
    module = Module(context.names.symbol(definitions[0]).module, own_names)
    views = [_Class(definition, context).view(module) for definition in definitions]
    summary = f"The {noun} of the `{definitions[0].dialect}` dialect."
    write_classes(views, summary, module, context)


class _Class:
    def __init__(self, definition: Definition, context: Context) -> None:
        self._definition = definition
        self._context = context
        self._names = context.table(Definitions).names(definition)
        self._typed = {
            parameter: context.table(Parameters).typed(parameter, definition)
            for parameter in definition.parameters
        }
        self._unchecked: list[Unchecked] = []

    def view(self, module: Module) -> ClassView:
        definition = self._definition
        class_name = self._context.names.symbol(definition).name
        base = self._context.table(Definitions).native_base(definition)
        interfaces = self._context.table(Interfaces)
        body: list[Iterable[Statement]] = [[]] if base else self._body()
        body[-1] = [*body[-1], *interfaces.methods(definition)]
        bases = [*interfaces.bases(definition), base or self._base()]
        sections = [module.block(statements, 1) for statements in body]
        self._context.output.unchecked += self._unchecked
        # An enum's attribute only repeats its cases.
        description = "" if definition.enum else definition.description
        doc = class_doc(
            definition.summary, description, definition.origin, self._unchecked
        )
        return ClassView(
            origin=definition.origin,
            class_name=class_name,
            header=module.class_header(class_name, bases),
            docstring=docstring(doc, 1),
            sections=sections,
        )

    def _body(self) -> list[Iterable[Statement]]:
        return [
            self._identity(),
            map(self._field, self._definition.parameters),
            self._syntax(),
            [*self._constructor(), *self._verifier()],
        ]

    def _base(self) -> Expr:
        if self._definition.is_struct:
            return runtime("definitions.structs", "StructAttr")
        name = "TypeDef" if self._definition.is_type else "AttrDef"
        return runtime("definitions.base", name)

    def _leave_unchecked(self, subject: str, kind: str, name: str) -> None:
        definition = self._definition
        self._unchecked.append(
            Unchecked(definition.dialect, definition.spelling, subject, kind, name)
        )

    def _identity(self) -> Iterator[Statement]:
        definition = self._definition
        if not definition.is_struct:
            yield Assign("name", string(definition.name))
        has_self_type = any(parameter.is_self_type for parameter in self._names)
        if definition.implements("mlir::TypedAttr") and not has_self_type:
            yield Assign("is_typed", "True")
        if definition.implements("mlir::ShapedType"):
            yield Assign("is_shaped", "True")

    def _field(self, parameter: Parameter) -> Statement:
        shape, default = self._typed[parameter]
        name = self._names[parameter]
        options: dict[str, Expr] = {} if default is None else {"default": default}
        if parameter.constraint and shape.is_attribute:
            reference = self._context.table(Constraints).reference(parameter.constraint)
            options["constraint"] = lambda_("", reference)
            check = self._context.table(Predicates).check(parameter.constraint)
            for missing in check.missing:
                self._leave_unchecked(f"parameter '{parameter.name}'", *missing)
        if parameter.is_self_type:
            options["self_type"] = "True"
        if name != parameter.name:
            options["name"] = string(parameter.name)
        value = call(
            runtime("definitions.parameters", "Parameter"), shape.kind, **options
        )
        return Assign(name, value, doc=parameter.summary)

    def _syntax(self) -> Iterator[Statement]:
        syntax = self._context.table(Definitions).syntax(self._definition)
        if isinstance(syntax, MissingNative):
            self._leave_unchecked("syntax (kept as text)", *syntax)
            syntax = call(runtime("definitions.base", "Verbatim"), *map(string, syntax))
        if syntax is not None:
            yield Assign("syntax", syntax)

    def _constructor(self) -> Iterator[Statement]:
        """A parameter with a default is keyword-only if a required one follows it."""
        positional = [code.Parameter("self")]
        by_keyword: list[code.Parameter] = []
        required = sum(default is None for _, default in self._typed.values())
        for parameter, (shape, default) in self._typed.items():
            required -= default is None
            argument = code.Parameter(self._names[parameter], shape.annotation, default)
            if isinstance(default, Bracketed) and default.head:
                # A call has no place in a signature, and None stands for the default.
                optional = code.union(shape.annotation, "None")
                argument = argument._replace(annotation=optional, default="None")
            (by_keyword if default and required else positional).append(argument)
        if by_keyword:
            positional += (code.Parameter("*"), *by_keyword)
        if self._names:
            body = Line(call("super().__init__", *self._names.values()))
            yield Function("__init__", positional, "None", [body])

    def _verifier(self) -> Iterator[Statement]:
        spelling = self._definition.spelling
        native = self._context.natives.find("verifier", spelling)
        if native and native.symbol:
            body = Line(call(native.symbol, "self"))
            yield Function("verify", [code.Parameter("self")], "None", [body])
            return
        if self._definition.has_verifier:
            self._leave_unchecked("verifier", "verifier", spelling)
        for trait in self._definition.traits:
            if isinstance(trait, PredicateTrait):
                self._leave_unchecked(trait.summary, "verifier", spelling)
