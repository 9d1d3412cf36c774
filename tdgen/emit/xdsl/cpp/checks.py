"""The verifiers that C++ has for ops, types, attributes, traits and interfaces."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from ....cpp import nodes as cpp
from ....cpp.index import Found
from ....cpp.index import Scope as Where
from ....cpp.parser import parse_body
from ....ods.model.code import Code
from ....ods.model.definitions import Definition
from ....ods.model.interfaces import Interface
from ....ods.model.ops import Op
from ....ods.model.traits import NativeTrait
from ...cpp_index import base_class, scope_of, start_of
from ...translate import project, trait_classes
from ...translate.fields import getter_name
from ...translate.sorts import OP, Sort
from ...translate.terms import Term
from .attempts import Attempt, attempt
from .bodies import Bodies, by_name, of_function, with_bodies

_TRAIT_HOOKS = {"verify": "verifyTrait", "verify_regions": "verifyRegionTrait"}
_OPERATION = cpp.Parameter("op", cpp.Type("mlir::Operation", pointers=1))


class Checks:
    """Each body is that of a method whose op, type or attribute is `self`, or else `op`."""

    def __init__(self, bodies: Bodies) -> None:
        self._bodies = bodies
        self._traits: dict[tuple[NativeTrait, Op], dict[str, Attempt]] = {}
        # Those that serve all ops: by an interface's C++ name, and by a trait's and its file.
        self.of_interfaces: dict[str, Attempt] = {}
        self.of_traits: dict[tuple[str, str], dict[str, Attempt]] = {}

    def of_op(self, op: Op, name: str) -> Attempt:
        """`verify`, `verifyRegions`, or another method that takes nothing."""
        bodies = self._bodies
        candidates = bodies.own if name in op.declared_methods else bodies.defined
        found = [f for f in candidates(op, name) if not _parameters(f)]
        if name == "verify" and op.verifier_body.strip():
            found = [_function(op, op.verifier_body, is_static=False)]
        if not found:
            return Attempt()
        return bodies.check(bodies.scope(op), of_function(found[0]))

    def of_definition(self, definition: Definition) -> Attempt:
        bodies = self._bodies
        name = next(
            (
                n
                for n in ("verify", "verifyInvariants")
                if bodies.defined(definition, n)
            ),
            "",
        )
        getters = "".join(f", {getter_name(p.name)}()" for p in definition.parameters)
        reporter = "[]() { return ::mlir::emitError(::mlir::UnknownLoc::get($_ctxt)); }"

        def translate() -> Attempt:
            scope = bodies.scope(definition)
            arguments = bodies.terms(scope, f"return {{{reporter}{getters}}};")
            return bodies.check(scope, by_name(name), *arguments)

        return attempt(translate) if name else Attempt()

    def of_interface(self, interface: Interface, op: Op | None) -> Attempt:
        """Unless it asks for the op's class, all ops share one function."""
        code, name = interface.verifier, interface.cpp_name
        if name in self.of_interfaces:
            return self.of_interfaces[name]
        if not parse_body(code):
            return Attempt()
        found = _function(interface, code, is_static=True)
        if (owner := op if _names_class(found) else interface) is None:
            return Attempt()
        scope = self._bodies.scope(owner, this="")
        made = self._bodies.check(scope, of_function(found), Term("self", OP))
        return made if owner is op else self.of_interfaces.setdefault(name, made)

    def depends_on_op(self, trait: NativeTrait) -> bool:
        hooks = (f for hook in _TRAIT_HOOKS.values() for f in self.hook(trait, hook))
        names = trait_classes.concrete_names(self._bodies.index, trait)
        return bool(trait.arguments) or any(_names_class(f, *names) for f in hooks)

    def of_trait(self, trait: NativeTrait, op: Op | None) -> dict[str, Attempt] | None:
        """By the Python method, each check that its class has. None if that is not at hand."""
        if not trait_classes.classes(self._bodies.index, trait):
            return None
        if not self.depends_on_op(trait):
            if (
                key := (trait.cpp_name, trait_classes.where_of(trait).file)
            ) not in self.of_traits:
                self.of_traits[key] = self._trait_checks(trait, None)
            return self.of_traits[key]
        if op and (trait, op) not in self._traits:
            self._traits[trait, op] = self._trait_checks(trait, op)
        return self._traits[trait, op] if op else {}

    def _trait_checks(self, trait: NativeTrait, op: Op | None) -> dict[str, Attempt]:
        return {
            method: attempt(partial(self._trait_check, trait, found[0], op))
            for method, hook in _TRAIT_HOOKS.items()
            if (found := self.hook(trait, hook))
        }

    def _trait_check(self, trait: NativeTrait, found: Found, op: Op | None) -> Attempt:
        bodies = self._bodies
        scope = bodies.scope(op, this="") if op else bodies.free_scope(found.scope)
        scope.variables["op"] = None
        bindings = trait_classes.bindings(scope, trait, scope.owner)
        if not op:
            scope.owner = Sort(found.scope.namespace)
        return bodies.check(
            scope, of_function(found, bindings=bindings), Term("op", OP)
        )

    def hook(self, trait: NativeTrait, name: str) -> list[Found]:
        if not trait_classes.classes(self._bodies.index, trait):
            return []
        file = trait_classes.where_of(trait).file
        found = self._bodies.index.members(base_class(trait), name, file)
        # MLIR calls no private hook, and those of its base of all traits do nothing.
        public = (f for f in with_bodies(found) if getattr(f.node, "is_public", False))
        return [f for f in public if "TraitBase" not in f.name]


def _parameters(found: Found) -> Sequence[cpp.Parameter]:
    return found.node.parameters if isinstance(found.node, cpp.Function) else ()


def _function(owner: Op | Interface, code: Code, is_static: bool) -> Found:
    """A verifier whose body stands in a `.td` file."""
    file, line = start_of(code)
    text = code.replace("$_op", "op") if is_static else code
    node = cpp.Function(
        "verify",
        (_OPERATION,) if is_static else (),
        cpp.Type("mlir::LogicalResult"),
        parse_body(text, line),
        is_static=is_static,
        line=line,
    )
    where = scope_of(owner)
    if isinstance(owner, Interface):
        # mlir-tblgen puts it in the interface's trait.
        where = replace(
            where, namespace=f"{owner.cpp_name.rpartition('::')[0]}::detail"
        )
    return Found(
        f"{owner.cpp_name}::verify",
        node,
        Where(where.namespace, file or where.file),
        "td",
    )


def _names_class(found: Found, *names: str) -> bool:
    """Whether it mentions the class that has the trait or interface."""
    wanted = {*names, *project.concrete(OP)}
    named = (n.name for n in cpp.walk(found.node) if isinstance(n, cpp.Name | cpp.Type))
    return any(name.partition("::")[0] in wanted for name in named)
