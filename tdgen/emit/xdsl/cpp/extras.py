"""Gives a class the methods of its `extraClassDeclaration` and its `builders`."""

from collections.abc import Iterable, Iterator

from ....ods.model.ops import Op
from ...output import Topic, Unchecked
from ...python.code import Function
from ...python.names import Namespace
from ...translate.library import origin_of
from ..mapping.methods import Implementer, Methods, interfaces_of
from ..names.package import OP_MEMBERS, Names
from ..op_class import OpClass
from .builders import Builders
from .methods import CppMethods


class ExtraMethods:
    def __init__(
        self, names: Names, methods: Methods, cpp: CppMethods, builders: Builders
    ) -> None:
        self._builders = builders
        self._names = names
        self._methods = methods
        self._cpp = cpp

    def contribute(self, cls: OpClass) -> None:
        if cls.op.declarations or cls.op.builders or cls.op.declared_methods:
            taken = [*OP_MEMBERS, *self._names.fields(cls.op).values()]
            cls.methods += self.methods(cls.op, taken, cls.unchecked)

    def methods(
        self, owner: Implementer, taken: Iterable[str], unchecked: list[Unchecked]
    ) -> Iterator[Function]:
        """`taken` are the class's other names. What fails is added to `unchecked`."""
        inherited = [m for each in interfaces_of(owner) for m in self._methods.of(each)]
        names = [*taken, *(method.signature.name for method in inherited)]
        hidden = {method.cpp.name for method in inherited}
        spelling = owner.name if isinstance(owner, Op) else owner.spelling
        own = []
        for found, signature, made in self._cpp.extra(owner, names, hidden):
            if made.body:
                own.append(signature.name)
                yield signature.function(*made.body, doc=origin_of(found))
            subject = f"method {found.name.rpartition('::')[2]}"
            unchecked += made.unchecked(
                Unchecked(
                    owner.dialect, spelling, subject, "helper", found.name, Topic.METHOD
                )
            )
        yield from self._builders.methods(owner, Namespace([*names, *own]), unchecked)
