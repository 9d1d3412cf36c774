"""Writes a dialect's `attribute_checks.py`.

It is from `verifyOperationAttribute` and its kin, and from `parseType` and `parseAttribute`.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ....cpp.index import Found
from ....ods.model.dialects import Dialect
from ....ods.model.traits import declares
from ...natives.lookup import Native
from ...output import Unchecked
from ...python.code import Function, Line, Parameter, call, string
from ...python.layout import docstring
from ...python.modules import Module
from ...symbols import ATTRIBUTE, runtime
from ...translate import natives
from ...translate.scope import Scope
from ...translate.sorts import ATTR, OP, TYPE, UNSIGNED
from ...translate.storage import class_of, halves_of
from ...translate.terms import Term, Untranslatable
from ..files import Files
from ..names.package import Names
from .attempts import NOT_FOUND, Attempt
from .bodies import Bodies, Caller, of_function, with_bodies


class _Hook(Struct, frozen=True):
    cpp_name: str
    # As runtime/compat/dialect_attributes.py calls it.
    name: str
    subject: str
    is_indexed: bool = True


_HOOKS = (
    _Hook("verifyOperationAttribute", "verify_on_op", "attributes on ops", False),
    _Hook("verifyRegionArgAttribute", "verify_on_argument", "attributes on arguments"),
    _Hook("verifyRegionResultAttribute", "verify_on_result", "attributes on results"),
)


class DialectChecks:
    def __init__(self, names: Names, bodies: Bodies, files: Files) -> None:
        self._names = names
        self._bodies = bodies
        self._files = files

    def write(self, dialect: Dialect) -> None:
        declared = (
            dialect.verifies_op_attributes,
            dialect.verifies_argument_attributes,
            dialect.verifies_result_attributes,
        )
        # `extraClassDeclaration` may declare one too, or a class that is written by hand.
        hooks = [
            hook
            for hook, has in zip(_HOOKS, declared, strict=True)
            if has
            or declares(dialect.declarations, hook.cpp_name)
            or self._defined(dialect, hook)
        ]
        functions = [made for hook in hooks if (made := self._function(dialect, hook))]
        functions += self._readers(dialect)
        if not functions:
            return
        path = f".{self._names.package(dialect.name)}.attribute_checks"
        module = Module(path, [function.name for function in functions])
        summary = f"How `{dialect.name}` verifies the attributes that bear its name."
        self._files.write(
            module,
            "attribute_checks.py.jinja",
            docstring=docstring(summary, 0),
            functions=module.block(functions, 0),
        )

    def _defined(self, dialect: Dialect, hook: _Hook) -> list[Found]:
        cls = class_of(self._bodies.scope(dialect), dialect).name
        found = with_bodies(self._bodies.index.members(cls, hook.cpp_name))
        return [each for each in found if each.scope.namespace == cls]

    def _readers(self, dialect: Dialect) -> Iterator[Function]:
        """Each says what stands for a value that the parser keeps as text."""
        if not self._bodies.index.has_files:
            return
        scope = self._bodies.scope(dialect, this="")
        for name, root in (("read_type", TYPE), ("read_attribute", ATTR)):
            if halves := halves_of(scope, dialect, root):
                adopt = runtime("mlir_api.dialect_types", "adopt")
                body = [Line(call(adopt, "value", *halves), "return")]
                yield Function(name, [Parameter("value", ATTRIBUTE)], ATTRIBUTE, body)

    def _function(self, dialect: Dialect, hook: _Hook) -> Function | None:
        scope = self._bodies.scope(dialect, this="")
        scope.owner = class_of(scope, dialect)
        scope.names["this"] = Term(string(dialect.name), scope.owner)
        attribute = Term("attribute", scope.catalog.in_table("NamedAttribute"))
        own = [Term("op", OP), *[Term("index", UNSIGNED)] * hook.is_indexed, attribute]
        scope.variables.update(dict.fromkeys(str(term.expr) for term in own))
        # A function has one region.
        given = [own[0], *[Term("0", UNSIGNED)] * hook.is_indexed, *own[1:]]
        name = f"{dialect.cpp_name}::{hook.cpp_name}"
        made: Attempt = NOT_FOUND
        if native := natives.helper(scope, name):
            made = self._bodies.check(scope, _of_native(native), *given)
        elif found := self._defined(dialect, hook):
            made = self._bodies.check(scope, of_function(*found), *given)
        # An input that only includes the dialect leaves its checks to its own package.
        if made is not NOT_FOUND or not dialect.is_extension:
            whole = Unchecked(dialect.name, dialect.name, hook.subject, "helper", name)
            self._files.output.unchecked += made.unchecked(whole)
        if not made.body:
            return None
        parameters = [Parameter(str(t.expr), scope.annotation(t.sort)) for t in own]
        lenient = [runtime("ops.faults", "unless_undecided")]
        return Function(hook.name, parameters, "None", made.body, lenient)


def _of_native(native: Native) -> Caller:
    def caller(scope: Scope, arguments: Sequence[Term]) -> Term:
        if found := natives.call_native(scope, native, arguments):
            return found
        raise Untranslatable(f"the parameters of {native.name}")

    return caller
