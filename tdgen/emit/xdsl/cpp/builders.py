"""Gives a class a class method for each of its custom `builders`."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from ....cpp import nodes as cpp
from ....cpp.index import Found
from ....ods.model.definitions import Definition
from ....ods.model.interfaces import Method
from ....ods.model.ops import Op
from ...output import Topic, Unchecked
from ...python.code import Expr, Function, Line, Parameter, Symbol, call, string, union
from ...python.names import Namespace
from ...symbols import SEQUENCE, builtin, runtime
from ...translate import creation, definitions
from ...translate.catalog import Context
from ...translate.scope import Scope
from ...translate.sorts import CONTEXT
from ...translate.terms import Term, Untranslatable
from ..mapping.methods import Implementer, signature_of
from ..mapping.signatures import Signatures
from .attempts import Attempt, attempt
from .bodies import Bodies, of_function, with_bodies

# What `build` takes besides, by keyword.
_SITE = (
    Parameter("*"),
    Parameter("location", union(builtin("LocationAttr"), "None"), "None"),
    Parameter("builder", union(Symbol("xdsl.builder", "Builder"), "None"), "None"),
)
_PLACE = runtime("mlir_api.builders", "op_builder")
_NAMING_PARAMETERS = 3


class Builders:
    def __init__(self, bodies: Bodies, signatures: Signatures) -> None:
        self._bodies = bodies
        self._signatures = signatures

    def methods(
        self, owner: Implementer, names: Namespace, unchecked: list[Unchecked]
    ) -> Iterator[Function]:
        """Each is named after its first parameters: `from_lhs_rhs`."""
        for found in with_bodies(self._found(owner)) if owner.builders else ():
            node = found.node
            assert isinstance(node, cpp.Function)
            own = _own_parameters(owner, node)
            parameters = self._parameters(owner, own)
            made = attempt(partial(self._body, owner, found, own, parameters))
            # A name stays the same whether or not the builders before it translate.
            words = [p.name.strip("_") for p in parameters[:_NAMING_PARAMETERS]]
            name = names.claim("_".join(["from", *(words or ["defaults"])]))
            if made.is_whole:
                site, placing = (_SITE, [_PLACE]) if isinstance(owner, Op) else ((), [])
                listed = ", ".join(f"{p.type} {p.name}".strip() for p in own)
                yield Function(
                    name,
                    [Parameter("cls"), *parameters, *site],
                    Symbol("typing", "Self"),
                    made.body,
                    [Symbol("builtins", "classmethod"), *placing],
                    f"The builder that takes `({listed})` in C++.",
                )
            spelling = owner.name if isinstance(owner, Op) else owner.spelling
            whole = Unchecked(
                owner.dialect,
                spelling,
                f"builder {name}",
                "helper",
                found.name,
                Topic.METHOD,
            )
            unchecked += replace(made, body=made.is_whole * tuple(made.body)).unchecked(
                whole
            )

    def _found(self, owner: Implementer) -> list[Found]:
        if isinstance(owner, Op):
            return list(creation.custom_builders(self._bodies.scope(owner, ""), owner))
        written = self._bodies.defined(owner, "get")
        own = [found for found in written if found.scope.namespace == owner.cpp_name]
        return [*definitions.builders(owner), *own]

    def _parameters(
        self, owner: Implementer, own: Sequence[cpp.Parameter]
    ) -> list[Parameter]:
        """A default that is no plain literal makes its parameter a required one."""
        listed = tuple((p.name or "value", str(p.type)) for p in own)
        method = Method("", "", "void", listed, is_static=True)
        signature = signature_of(method, owner.cpp_namespace, self._signatures)
        names = Namespace(["builder", "cls", "location", "state"])
        parameters: list[Parameter] = []
        for parameter, node in reversed(
            [*zip(signature.parameters[1:], own, strict=True)]
        ):
            may_default = all(later.default for later in parameters)
            default = _default(node, parameter.annotation) if may_default else None
            annotation = parameter.annotation
            if default == "None" and annotation:
                annotation = union(annotation, "None")
            parameters.insert(
                0, Parameter(names.claim(parameter.name), annotation, default)
            )
        return parameters

    def _body(
        self,
        owner: Implementer,
        found: Found,
        own: Sequence[cpp.Parameter],
        parameters: Sequence[Parameter],
    ) -> Attempt:
        bodies, node = self._bodies, found.node
        assert isinstance(node, cpp.Function)
        scope = bodies.scope(owner, this="")
        scope.variables |= dict.fromkeys(("builder", "cls", "location"))
        declared = replace(node, parameters=tuple(own))
        arguments = bodies.arguments(scope, parameters, declared, Context(found.scope))
        made = _made(scope, owner, found, arguments)
        result = made.expr
        if isinstance(owner, Definition):
            result = call(Symbol("typing", "cast"), Symbol("typing", "Self"), result)
        hiding = [parameter.name for parameter in (*parameters, *_SITE)]
        return bodies.finished(scope, Line(result, "return"), hiding=hiding)


def _made(
    scope: Scope, owner: Implementer, found: Found, arguments: Sequence[Term]
) -> Term:
    if isinstance(owner, Definition):
        return of_function(found)(scope, [Term("None", CONTEXT), *arguments])
    site = creation.Site(
        call(runtime("mlir_api.builders", "or_detached"), "builder"),
        call(runtime("mlir_api.builders", "or_unknown"), "location"),
        inserts=False,
        cls="cls",
    )
    if made := creation.built_by(scope, owner, [found], site, arguments):
        return made
    raise Untranslatable(f"the parameters of {found.name}", place=found.place)


def _own_parameters(owner: Implementer, node: cpp.Function) -> list[cpp.Parameter]:
    """Without the builder and the state, or the context."""
    if isinstance(owner, Op):
        return list(node.parameters[2:])
    return [p for p in node.parameters if p.type.last_name != "MLIRContext"]


def _default(node: cpp.Parameter, annotation: Expr | None) -> Expr | None:
    is_empty = node.default in (cpp.Braces(None, ()), cpp.Literal(None))
    match node.default, annotation:
        case cpp.Literal(int(value)), "bool" | "int":
            return repr(bool(value) if annotation == "bool" else int(value))
        case cpp.Literal(str(text)), "str":
            return string(text)
    if is_empty and getattr(annotation, "head", None) == SEQUENCE:
        return "()"
    is_attribute = node.type.name.endswith(("Attr", "Attribute", "Type"))
    return "None" if is_empty and is_attribute else None
