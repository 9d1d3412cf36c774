"""Writes a dialect's `types.py`, `attrs.py` and `enums.py`."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ....ods.model.definitions import Definition
from ....ods.model.dialects import Dialect
from ....ods.model.parameters import Parameter
from ....ods.model.traits import PredicateTrait
from ...docs import class_doc
from ...output import Topic, Unchecked
from ...python import code
from ...python.code import (
    Assign,
    Bracketed,
    Expr,
    Function,
    Line,
    call,
    lambda_,
    string,
)
from ...python.modules import Module
from ...symbols import runtime
from ...translate.natives import is_users
from ..classes import PythonClass, write_classes
from ..constraints.module import Constraints
from ..context import Context
from ..cpp.attempts import NOT_FOUND
from ..cpp.checks import Checks
from ..cpp.extras import ExtraMethods
from ..files import Files
from ..interfaces.missing import MissingMethods
from ..interfaces.module import Interfaces
from ..mapping.definition_formats import MissingNative
from ..mapping.definitions import Definitions
from ..mapping.values import with_any_numbers
from ..names.members import DEFINITION_MEMBERS
from . import enums


class DefinitionModules(Struct, frozen=True):
    context: Context
    files: Files
    definitions: Definitions
    constraints: Constraints
    interfaces: Interfaces
    checks: Checks
    extras: ExtraMethods
    missing: MissingMethods

    def write(self, dialect: Dialect) -> None:
        """Write those of the three modules that the dialect has members for."""
        if dialect.enums:
            enums.write(dialect, self.context.names, self.files)
        if dialect.types:
            self._write(dialect.types, "types")
        if dialect.attrs:
            self._write(dialect.attrs, "attributes")

    def _write(self, definitions: Sequence[Definition], noun: str) -> None:
        names = self.context.names
        own_names = ["name", "syntax", "verify"]
        for definition in definitions:
            own_names += (names.symbol(definition).name,)
            own_names += self.definitions.names(definition).values()
        module = Module(names.symbol(definitions[0]).module, own_names)
        classes = []
        for definition in definitions:
            cls = _Class(definition, self)
            classes.append(cls.python_class())
            self.files.output.unchecked += cls.unchecked
        summary = f"The {noun} of the `{definitions[0].dialect}` dialect."
        write_classes(classes, summary, module, self.files)


class _Class:
    def __init__(self, definition: Definition, parts: DefinitionModules) -> None:
        self._definition = definition
        self._parts = parts
        self._names = parts.definitions.names(definition)
        self._typed = parts.definitions.parameters(definition)
        self.unchecked: list[Unchecked] = []

    def python_class(self) -> PythonClass:
        definition = self._definition
        base = self._parts.definitions.native_base(definition)
        groups: list[list[Assign]] = []
        methods: list[Function] = []
        if not base:
            fields = map(self._field, definition.parameters)
            groups = [list(self._identity()), list(fields), list(self._syntax())]
            methods = [*self._constructor(), *self._verifier()]
        methods += self._parts.interfaces.methods(definition)
        if not (base or definition.is_struct):
            taken = [*DEFINITION_MEMBERS, *self._names.values()]
            methods += self._parts.extras.methods(definition, taken, self.unchecked)
        self.unchecked += self._parts.missing.of(definition, methods, self.unchecked)
        # An enum's attribute only repeats its cases.
        description = "" if definition.enum else definition.description
        return PythonClass(
            definition.origin,
            self._parts.context.names.symbol(definition).name,
            [*self._parts.interfaces.bases(definition), base or self._base()],
            class_doc(
                definition.summary, description, definition.origin, self.unchecked
            ),
            groups,
            methods,
        )

    def _base(self) -> Expr:
        if self._definition.is_struct:
            return runtime("definitions.structs", "StructAttr")
        name = "TypeDef" if self._definition.is_type else "AttrDef"
        return runtime("definitions.base", name)

    def _leave_unchecked(
        self,
        subject: str,
        kind: str,
        name: str,
        topic: Topic = Topic.CHECK,
        **stopped: str,
    ) -> None:
        definition = self._definition
        self.unchecked.append(
            Unchecked(
                definition.dialect,
                definition.spelling,
                subject,
                kind,
                name,
                topic,
                **stopped,
            )
        )

    def _identity(self) -> Iterator[Assign]:
        definition = self._definition
        if not definition.is_struct:
            yield Assign("name", string(definition.name))
        has_self_type = any(parameter.is_self_type for parameter in self._names)
        if definition.implements("mlir::TypedAttr") and not has_self_type:
            yield Assign("is_typed", "True")
        if definition.implements("mlir::ShapedType"):
            yield Assign("is_shaped", "True")
        if definition.implements("mlir::ElementsAttr"):
            yield Assign("is_elements", "True")
        if definition.implements("mlir::MemRefLayoutAttrInterface"):
            yield Assign("is_layout", "True")
        if definition.implements("mlir::VerifiableTensorEncoding"):
            check = runtime("definitions.encodings", "check_tensor")
            yield Assign("__check_tensor__", check)

    def _field(self, parameter: Parameter) -> Assign:
        shape, default = self._typed[parameter]
        name = self._names[parameter]
        options: dict[str, Expr] = {} if default is None else {"default": default}
        if parameter.constraint and shape.is_attribute:
            reference = self._parts.constraints.reference(parameter.constraint)
            options["constraint"] = lambda_("", reference)
            for missing in self._parts.constraints.missing(parameter.constraint):
                self._leave_unchecked(f"parameter '{parameter.name}'", *missing)
        cls = "Parameter"
        if helper := self._parts.definitions.unknown_default(parameter):
            cls, options["helper"] = "UnknownDefaultParameter", string(helper)
            del options["default"]
            subject = f"default of '{parameter.name}'"
            self._leave_unchecked(subject, "helper", helper, Topic.DEFAULT)
        if parameter.is_self_type:
            options["self_type"] = "True"
        if name != parameter.name:
            options["name"] = string(parameter.name)
        value = call(runtime("definitions.parameters", cls), shape.kind, **options)
        return Assign(name, value, doc=parameter.summary)

    def _syntax(self) -> Iterator[Assign]:
        syntax = self._parts.definitions.syntax(self._definition)
        if isinstance(syntax, MissingNative):
            stopped = self._parts.definitions.stopped(self._definition, syntax)
            self._leave_unchecked(
                "syntax (kept as text)", *syntax, Topic.SYNTAX, **stopped
            )
            syntax = call(runtime("definitions.base", "Verbatim"), *map(string, syntax))
        if syntax is not None:
            yield Assign("syntax", syntax)

    def _constructor(self) -> Iterator[Function]:
        """A parameter with a default is keyword-only if a required one follows it."""
        positional = [code.Parameter("self")]
        by_keyword: list[code.Parameter] = []
        required = sum(default is None for _, default in self._typed.values())
        for parameter, (shape, default) in self._typed.items():
            required -= default is None
            annotation = with_any_numbers(shape.annotation)
            argument = code.Parameter(self._names[parameter], annotation, default)
            if isinstance(default, Bracketed) and default.head:
                # A call has no place in a signature, and None stands for the default.
                optional = code.union(annotation, "None")
                argument = replace(argument, annotation=optional, default="None")
            (by_keyword if default and required else positional).append(argument)
        if by_keyword:
            positional += (code.Parameter("*"), *by_keyword)
        if self._names:
            body = Line(call("super().__init__", *self._names.values()))
            yield Function("__init__", positional, "None", [body])

    def _verifier(self) -> Iterator[Function]:
        spelling = self._definition.spelling
        native = self._parts.context.natives.find("verifier", spelling)
        made = NOT_FOUND
        if self._definition.has_verifier and not is_users(native):
            made = self._parts.checks.of_definition(self._definition)
        if native and native.symbol and not made.outranks(native):
            body = Line(call(native.symbol, "self"))
            yield Function("verify", [code.Parameter("self")], "None", [body])
            return
        if made.body:
            lenient = [runtime("ops.faults", "unless_undecided")]
            yield Function(
                "verify", [code.Parameter("self")], "None", made.body, lenient
            )
        if self._definition.has_verifier:
            whole = Unchecked(
                self._definition.dialect, spelling, "verifier", "verifier", spelling
            )
            self.unchecked += made.unchecked(whole)
        for trait in self._definition.traits:
            if isinstance(trait, PredicateTrait):
                self._leave_unchecked(trait.summary, "verifier", spelling)
