"""Dialects, and the whole model that one or more TableGen units make."""

import os
from collections.abc import Iterator, Sequence

from ...support.diagnostics import TdgenError, did_you_mean
from .code import Code, cpp_name
from .constraints import Constraint
from .definitions import Definition
from .enums import EnumDef
from .interfaces import Interface
from .ops import Attribute, Op
from .origins import Origin
from .parts import Part
from .passes import Pass
from .patterns import Pattern, PatternSet
from .traits import Declaration


class Dialect(Part, frozen=True):
    origin: Origin
    name: str
    cpp_namespace: str
    summary: str
    description: str
    ops: tuple[Op, ...]
    types: tuple[Definition, ...]
    attrs: tuple[Definition, ...]
    enums: tuple[EnumDef, ...]
    # `!` if it may have types that only C++ defines, and `#` for attributes.
    undeclared: str
    discardable: tuple[Attribute, ...]
    # The C++ classes of the dialects that it loads.
    dependencies: tuple[str, ...]
    # The name that mlir-tblgen gives its class, and that class's extra members.
    class_name: str
    declarations: Code
    has_canonicalizer: bool
    has_constant_materializer: bool
    # Whether C++ verifies its discardable attributes, on ops and on a function's
    # arguments and results.
    verifies_op_attributes: bool
    verifies_argument_attributes: bool
    verifies_result_attributes: bool

    @property
    def cpp_name(self) -> str:
        return cpp_name(self.cpp_namespace, self.class_name)

    @property
    def is_extension(self) -> bool:
        """Whether the input only adds to it: no op is defined in the dialect's own folder."""
        return not any(self.is_home_of(op.origin) for op in self.ops)

    def is_home_of(self, origin: Origin) -> bool:
        return _folder(origin) == _folder(self.origin)


def _folder(origin: Origin) -> str:
    return os.path.abspath(os.path.dirname(origin.location.source.path))


class Model(Part, frozen=True):
    # Every dialect of the input, `builtin` too.
    dialects: tuple[Dialect, ...]
    # All that have a name in the input, used or not.
    traits: tuple[Declaration, ...]
    interfaces: tuple[Interface, ...]
    constraints: tuple[Constraint, ...]
    # The enums of an input that defines no dialect.
    loose_enums: tuple[EnumDef, ...]
    # One for each root file that has patterns.
    pattern_sets: tuple[PatternSet, ...] = ()
    passes: tuple[Pass, ...] = ()

    def select(self, names: Sequence[str]) -> list[Dialect]:
        """The dialects called `names`, or with no names all of them."""
        known = [dialect.name for dialect in self.dialects]
        for name in names:
            if name not in known:
                hint = (
                    did_you_mean(name, known)
                    or f"; it has {', '.join(known) or 'none'}"
                )
                raise TdgenError(f"the input has no dialect '{name}'{hint}")
        return [d for d in self.dialects if d.name in names or not names]

    @property
    def ops(self) -> Iterator[Op]:
        return (op for dialect in self.dialects for op in dialect.ops)

    @property
    def patterns(self) -> list[Pattern]:
        return list({p: None for each in self.pattern_sets for p in each.patterns})

    @property
    def definitions(self) -> Iterator[Definition]:
        return (
            d for dialect in self.dialects for d in (*dialect.types, *dialect.attrs)
        )
