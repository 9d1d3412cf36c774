"""Names the interface methods that an op defines in C++, and its class still lacks."""

from ....ods.model.interfaces import Interface
from ....ods.model.traits import declares
from ...output import Topic
from ...python.code import Function, Line
from ..interfaces.module import Interfaces
from ..mapping.methods import Methods, PythonMethod, interfaces_of
from ..op_class import OpClass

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
        op = cls.op
        passed_over = {*_INFERENCE, *(gap.member for gap in cls.unchecked)}
        for interface in interfaces_of(op):
            for method in self._methods.of(interface):
                name = method.cpp.name
                if (
                    (name in op.declared_methods or declares(op.declarations, name))
                    and name not in passed_over
                    and not self._works(method, interface, cls)
                ):
                    passed_over.add(name)
                    subject = f"method of {interface.name}"
                    cls.leave_unchecked(
                        subject,
                        "method",
                        op.name,
                        member=name,
                        topic=Topic.METHOD,
                        attempt=self._interfaces.attempt(op, method),
                    )

    def _works(self, method: PythonMethod, interface: Interface, cls: OpClass) -> bool:
        for own in cls.methods:
            if own.name == method.signature.name:
                return not (
                    _only_raises(own) or self._interfaces.attempt(cls.op, method).gaps
                )
        # A getter reads the field that it is named after.
        is_getter = any(map(cls.op.field, method.fields))
        return is_getter or self._interfaces.has_default(method, interface)


def _only_raises(method: Function) -> bool:
    match method.body:
        case [Line(_, "raise")]:
            return True
    return False
