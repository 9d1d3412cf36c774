"""Names the interface methods that C++ gives an op, type or attribute, and that it lacks."""

from collections.abc import Sequence

from ....ods.model.interfaces import Interface
from ....ods.model.ops import Op
from ...output import Topic, Unchecked
from ...python.code import Function, Line
from ..cpp.methods import declares_own
from ..mapping.methods import Implementer, Methods, PythonMethod, interfaces_of
from ..op_class import OpClass
from .module import Interfaces

# An inference native supplies what these do.
_INFERENCE = frozenset(
    "inferReturnTypes isCompatibleReturnTypes refineReturnTypes".split()
)


class MissingMethods:
    """It comes after each feature that can supply a method."""

    def __init__(self, methods: Methods, interfaces: Interfaces) -> None:
        self._interfaces = interfaces
        self._methods = methods

    def contribute(self, cls: OpClass) -> None:
        cls.unchecked += self.of(cls.op, cls.methods, cls.unchecked)

    def of(
        self, owner: Implementer, own: Sequence[Function], named: Sequence[Unchecked]
    ) -> list[Unchecked]:
        """`own` are the methods of its class, and `named` what is reported already."""
        spelling = owner.name if isinstance(owner, Op) else owner.spelling
        passed_over = {*_INFERENCE, *(gap.member for gap in named)}
        gaps = []
        for interface in interfaces_of(owner):
            for method in self._methods.of(interface):
                name = method.cpp.name
                if (
                    (
                        declares_own(owner, name)
                        or self._comes_from_trait(method, interface, owner, named)
                    )
                    and name not in passed_over
                    and not self._works(method, interface, owner, own)
                ):
                    passed_over.add(name)
                    subject = f"method of {interface.name}"
                    whole = Unchecked(
                        owner.dialect,
                        spelling,
                        subject,
                        "method",
                        spelling,
                        Topic.METHOD,
                        member=name,
                    )
                    gaps += self._interfaces.attempt(owner, method).unchecked(whole)
        return gaps

    def _comes_from_trait(
        self,
        method: PythonMethod,
        interface: Interface,
        owner: Implementer,
        named: Sequence[Unchecked],
    ) -> bool:
        """Whether the interface has no answer, and a trait has one or is unknown."""
        name, interfaces = method.cpp.name, self._interfaces
        has_body = (method.cpp.body + method.cpp.default_body).strip()
        if has_body or name in interfaces.default_natives(interface):
            return False
        has_unknown = any(gap.kind == "trait" for gap in named)
        return has_unknown or interfaces.is_written(owner, name)

    def _works(
        self,
        method: PythonMethod,
        interface: Interface,
        owner: Implementer,
        own: Sequence[Function],
    ) -> bool:
        for function in own:
            if function.name == method.signature.name:
                gaps = self._interfaces.attempt(owner, method).gaps
                return not (_only_raises(function) or gaps)
        # A getter reads the field that it is named after.
        fields = owner.fields if isinstance(owner, Op) else owner.parameters
        is_getter = any(field.name in method.fields for field in fields)
        return is_getter or self._interfaces.has_default(method, interface)


def _only_raises(method: Function) -> bool:
    match method.body:
        case [Line(_, "raise")]:
            return True
    return False
