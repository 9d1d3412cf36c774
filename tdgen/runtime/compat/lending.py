"""Lends generated ops to xDSL's passes and interpreter, which know only xDSL's classes.

An op that xDSL has too takes xDSL's class for a while. It stays the same object, so its
uses, its names and whatever refers to it are untouched.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any, NamedTuple

from xdsl.context import Context
from xdsl.ir import Attribute, Dialect, Operation, SSAValue
from xdsl.irdl import IRDLOperation, OpDef, OptionalDef
from xdsl.passes import ModulePass
from xdsl.traits import SymbolUserOpInterface
from xdsl.utils.exceptions import VerifyException

from . import twins
from .claims import cautious, hazards
from .contexts import (
    Factory,
    assemble,
    factory_of,
    is_generated_dialect,
    members,
    reregister,
)
from .implicit import no_implicit_builder
from .mends import before_use, mend, original, replace, shared
from .retyping import set_type
from .symbols import unchanging
from .twins import Converter, hand_written, is_generated, may_have_twin

# These passes ask an op only for its traits, which its own class knows best.
_BY_TRAITS = ("cse", "dce")


@shared
class _Loans:
    """A pass may run another, which must leave the ops as they are."""

    # Each piece of IR that is lent, with its context for that time, and its own.
    running = ContextVar[tuple[tuple[Operation, Context, Context], ...]](
        "running", default=()
    )


class _Form(NamedTuple):
    """What differs between an op and its twin."""

    cls: type[Operation]
    properties: dict[str, Attribute]
    attributes: dict[str, Attribute]

    @staticmethod
    def of(op: Operation) -> "_Form":
        return _Form(type(op), op.properties, op.attributes)

    def give_to(self, op: Operation) -> None:
        op.__class__ = self.cls
        op.properties, op.attributes = dict(self.properties), dict(self.attributes)


class _Loan:
    def __init__(self, home: Context) -> None:
        self._home = home
        # Each lent op as it was, and as it was lent.
        self._forms: dict[Operation, tuple[_Form, _Form]] = {}
        self._originals: dict[Attribute, Attribute] = {}
        self._out = Converter(self._faithful_twin)
        self._back = Converter(self._generated)

    def _faithful_twin(self, attribute: Attribute) -> Attribute | None:
        twin = twins.to_twin(attribute)
        if twin is None or twins.from_twin(twin, self._home) != attribute:
            return None
        self._originals[twin] = attribute
        return twin

    def _generated(self, attribute: Attribute) -> Attribute | None:
        if not twins.is_twin(type(attribute)):
            return None
        known = self._originals.get(attribute)
        return twins.from_twin(attribute, self._home) if known is None else known

    @unchanging()
    def lend(self, ops: list[Operation]) -> None:
        known = {op: hazards(op) for op in ops if may_have_twin(type(op))}
        for op in ops:
            _convert_values(_defined_by(op), self._out)
            if not is_generated(type(op)):
                _convert_entries(op, self._out)
            elif may_have_twin(type(op)) and (lent := self._lent_form(op)):
                self._forms[op] = (_Form.of(op), lent)
                lent.give_to(op)
        # An op that is taken back may make its parent unfit, or the ops in it.
        pending, reasons = list(self._forms), {}
        while pending:
            op = pending.pop()
            if op in self._forms and (reason := _complaint(op)):
                # What it refers to may lie outside the part that is lent.
                if not (ops[0].parent and op.has_trait(SymbolUserOpInterface)):
                    reasons[op.name] = reason
                self._forms.pop(op)[0].give_to(op)
                pending += filter(None, [op.parent_op()])
                pending += (
                    inner for r in op.regions for b in r.blocks for inner in b.ops
                )
        for op, (own, lent) in self._forms.items():
            if overlooked := frozenset(known[op] - hazards(op)):
                op.__class__ = cls = cautious(lent.cls, overlooked)
                self._forms[op] = own, lent._replace(cls=cls)
        for name, reason in reasons.items():
            warnings.warn(
                f"xDSL's passes leave alone a '{name}' that xDSL's class for it"
                f" cannot hold: {reason}",
                stacklevel=1,
            )

    def _lent_form(self, op: Any) -> _Form | None:
        twin: Any = twins.twin_ops(op.dialect_name()).get(op.name)
        if twin is None:
            return None
        definition = twin.get_irdl_definition()
        defaults = {field.name: field.default for field in op._layout.attributes}
        form = _Form(twin, {}, {})
        for name, value in op.attributes.items():
            is_property = name in definition.properties and name not in op.properties
            (form.properties if is_property else form.attributes)[name] = self._out(
                value
            )
        for name, value in op.properties.items():
            if name in definition.attributes:
                form.attributes[name] = self._out(value)
            elif name in definition.properties or value != defaults.get(name):
                form.properties[name] = self._out(value)
        # As in a new op, xDSL's defaults fill the gaps.
        for fields, entries in (
            (definition.properties, form.properties),
            (definition.attributes, form.attributes),
        ):
            for name, field in fields.items():
                if field.default_value is not None and not isinstance(
                    field, OptionalDef
                ):
                    entries.setdefault(name, field.default_value)
        return form

    @no_implicit_builder()
    def take_back(self, ops: Iterable[Operation]) -> None:
        """Ops that the pass has made get their generated classes too."""
        for op in dict.fromkeys([*ops, *self._forms]):
            _convert_values(_defined_by(op), self._back)
            own, lent = self._forms.get(op, (None, None))
            if own and lent == _Form.of(op):
                own.give_to(op)
                continue
            if not is_generated(type(op)):
                cls: Any = own.cls if own else self._home.get_optional_op(op.name)
                if not (cls and is_generated(cls) and _has_place(cls, op)):
                    _convert_entries(op, self._back, leave=twins.is_twin(type(op)))
                    continue
                op.properties = _properties_for(cls, op)
                op.__class__ = cls
            _convert_entries(op, self._back)
            op.__post_init__()  # type: ignore[no-untyped-call]


def _has_place(cls: Any, op: Operation) -> bool:
    return set(cls._layout.property_names).issuperset(_properties_for(cls, op))


def _properties_for(cls: Any, op: Operation) -> dict[str, Attribute]:
    """Without xDSL's defaults for those that `cls`, being of an older release, lacks."""
    fields = (
        op.get_irdl_definition().properties if isinstance(op, IRDLOperation) else {}
    )
    return {
        name: value
        for name, value in op.properties.items()
        if name in cls._layout.property_names
        or not (name in fields and value == fields[name].default_value)
    }


def _complaint(op: Operation) -> str:
    try:
        op.verify_()
    except Exception as error:  # xDSL's verifiers also fail by `assert`.
        lines = str(error).strip().replace(":\n", ": ")
        return lines.partition("\n")[0] or type(error).__name__
    return ""


def _defined_by(op: Operation) -> list[SSAValue]:
    arguments = (a for region in op.regions for b in region.blocks for a in b.args)
    return [*op.results, *arguments]


def _convert_values(values: Iterable[SSAValue], convert: Converter) -> None:
    for value in values:
        set_type(value, convert(value.type))


def _convert_entries(op: Operation, convert: Converter, leave: bool = False) -> None:
    """With `leave`, an entry that is itself of xDSL's class stays so."""
    for entries in (op.properties, op.attributes):
        for name, value in entries.items():
            if not (leave and twins.is_twin(type(value))):
                entries[name] = convert(value)


def _generated_dialects(context: Context) -> dict[str, Factory]:
    """Those of `context` that stand in place of xDSL's own."""
    names = (name for name in hand_written() if is_generated_dialect(context, name))
    return {name: f for name in names if (f := factory_of(context, name))}


def _hand_written_first(name: str, generated: Factory) -> Dialect:
    parts = (hand_written()[name](), generated())
    return assemble(name, [cls for part in parts for cls in members(part)], parts)


def _has_lent_ops(ops: Iterable[Operation], home: Context) -> bool:
    names = {op.name for op in ops if twins.is_twin(type(op))}
    return any(map(is_generated, filter(None, map(home.get_optional_op, names))))


@contextmanager
def lent(module: Operation, context: Context) -> Iterator[Context]:
    """Within this, `module` has xDSL's own classes where it can, as has the context given."""
    running = _Loans.running.get()
    ops = list(module.walk())
    # A pass may run another on what it was lent, or on a copy of that.
    if any(
        root.is_ancestor(module) or (context is its and _has_lent_ops(ops, origin))
        for root, its, origin in running
    ):
        yield context
        return
    home = context
    if not _generated_dialects(context):
        classes = [cls for cls in dict.fromkeys(map(type, ops)) if may_have_twin(cls)]
        if not classes:
            yield context
            return
        home = context.clone()
        for package in dict.fromkeys(map(twins.package_of, classes)):
            package.register(home)
    theirs = home.clone()
    for name, factory in _generated_dialects(home).items():
        reregister(theirs, name, partial(_hand_written_first, name, factory))
    loan, token = _Loan(home), _Loans.running.set((*running, (module, theirs, home)))
    try:
        loan.lend(ops)
        yield theirs
    finally:
        _Loans.running.reset(token)
        loan.take_back(module.walk())


def _lend_to(cls: type[ModulePass]) -> None:
    """Left to itself, a pass of xDSL's would match no generated op, and say nothing."""
    is_xdsls = cls.__module__.startswith("xdsl.") and "apply" in vars(cls)
    if is_xdsls and getattr(cls, "name", "") not in _BY_TRAITS:
        apply: Callable[..., None] = original(cls, "apply")

        @wraps(apply)
        def apply_to_lent(self: ModulePass, ctx: Context, op: Operation) -> None:
            before_use(cls)
            with lent(op, ctx) as theirs:
                apply(self, theirs, op)

        replace(cls, "apply", apply_to_lent)


def _lend_to_subclasses(base: Any) -> None:
    for cls in base.__subclasses__():
        _lend_to(cls)
        _lend_to_subclasses(cls)


def _init_subclass(cls: type[ModulePass], /, **keywords: Any) -> None:
    super(ModulePass, cls).__init_subclass__(**keywords)
    _lend_to(cls)


_lend_to_subclasses(ModulePass)
replace(ModulePass, "__init_subclass__", classmethod(_init_subclass))

_fill_defaults = original(IRDLOperation, "__post_init__")
_verify = original(OpDef, "verify")


@mend(IRDLOperation)
def __post_init__(self: IRDLOperation) -> None:
    """One of xDSL's ops can read and print only xDSL's class of an attribute."""
    if twins.is_twin(type(self)):
        for entries in (self.properties, self.attributes):
            for name, value in entries.items():
                if (twin := twins.to_twin(value)) is not None:
                    entries[name] = twin
    _fill_defaults(self)


@mend(OpDef)
def verify(self: OpDef, op: Operation) -> None:
    """Before xDSL refuses a generated type, its twin takes its place. The two are equal."""
    try:
        _verify(self, op)
    except VerifyException:
        convert = Converter(twins.to_twin)
        values = [*op.operands, *_defined_by(op)]
        held = [
            *(v.type for v in values),
            *op.properties.values(),
            *op.attributes.values(),
        ]
        if all(convert(attribute) is attribute for attribute in held):
            raise
        _convert_values(values, convert)
        _convert_entries(op, convert)
        _verify(self, op)
