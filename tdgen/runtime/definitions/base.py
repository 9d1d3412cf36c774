"""The base classes of generated types and attributes.

A parameter is stored as a plain Python value. xDSL's generic view, `parameters` and `new`,
wraps those in attributes on demand.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any, ClassVar, NoReturn, Protocol, Self, TypeGuard, TypeVar, cast

from xdsl.dialects import builtin
from xdsl.ir import (
    Attribute,
    BuiltinAttribute,
    ParametrizedAttribute,
    TypeAttribute,
)
from xdsl.irdl import AnyAttr, ParamAttrDef
from xdsl.irdl.attributes import ParamDef
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import ParseError, VerifyException

from ..compat import parsing, printing
from ..compat.builtin.texts import Text, without_spaces
from ..compat.dialect_attributes import adopted
from ..compat.parser.dialects import implied_type
from ..compat.parsing import peek
from ..compat.twins import is_twin, to_twin
from ..identity import FromRecord, name_record
from ..mlir_api.opaque import Undecided, is_text
from . import envelopes
from .parameters import SUBSTITUTE, Boxed, Parameter, Values

_Definition = TypeVar("_Definition", bound="Definition")


class Syntax(Protocol):
    """What follows the mnemonic."""

    # Whether it always starts with `<` and ends with `>`.
    is_bracketed: bool

    def parse(self, parser: AttrParser, values: Values) -> None: ...
    def is_next(self, parser: AttrParser) -> bool | None:
        """None if only its parser can tell."""

    def print(self, printer: Printer, owner: Definition) -> None: ...


class Verbatim:
    """Syntax that only C++ knows. What is parsed is kept as text."""

    is_bracketed = False

    def __init__(self, kind: str, name: str) -> None:
        self.remedy = f'its syntax needs a native, @native.{kind}("{name}")'

    def is_next(self, parser: AttrParser) -> bool:
        if peek(parser) == "<":
            return True
        # It may be here all the same, in a spelling whose end only C++ can find.
        parsing.mended(parser).known[Verbatim]["doubt"] = parser.pos
        return False

    def print(self, printer: Printer, owner: Definition) -> None:
        raise NotImplementedError(f"cannot print {owner!r}: {self.remedy}")


class Definition(FromRecord, ParametrizedAttribute, BuiltinAttribute):
    """xDSL lets only a "builtin" attribute choose between `#d.x<...>` and `#d<x ...>`."""

    syntax: ClassVar[Syntax | Verbatim | None] = None
    # Whether the IR may put `: type` after it, though it has no parameter for that.
    is_typed: ClassVar[bool] = False
    # What followed the mnemonic, if that was not understood.
    _text: Text | None = None

    # Tells xDSL's parser that the `>` of `#d<x ...>` is read here, as a type may follow.
    __reads_envelope__ = True

    _sigil: ClassVar[str]
    _fields: ClassVar[tuple[Parameter[Any], ...]] = ()
    # The accessor of the parameter that `: type` stands for.
    _self_type: ClassVar[str] = ""
    _key: tuple[Hashable, ...]
    _written_type: Attribute | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        name_record(cls, Parameter)
        own: list[Parameter[Any]] = [
            value for value in vars(cls).values() if isinstance(value, Parameter)
        ]
        if own:
            cls._fields = tuple(own)
            cls._self_type = next((p.accessor for p in own if p.is_self_type), "")

    def __init__(self, *values: object) -> None:
        stored: dict[str, Any] = vars(self)
        spelling = self._sigil + self.name
        key: list[Hashable] = [spelling]
        if len(values) != len(self._fields):
            raise TypeError(f"{spelling} takes {len(self._fields)} parameters")
        for field, value in zip(self._fields, values, strict=True):
            stored[field.accessor] = value = field.convert(value, spelling)
            field.verify(value)
            key.append(field.kind.key(value))
        stored["_key"] = tuple(key)
        self.verify()

    @classmethod
    def from_text(cls, text: str, type: Attribute | None = None) -> Self:
        """For a class whose syntax is unknown: the value with `text` after its mnemonic."""
        if not isinstance(cls.syntax, Verbatim):
            raise TypeError(f"{cls.__name__} is built from its parameters")
        return _kept(cls, Text(text), type)

    @property
    def verbatim(self) -> str | None:
        """What follows the mnemonic, if it is kept as text."""
        return None if self._text is None else self._text.spelled_out()

    def __eq__(self, other: object) -> bool:
        if self is other or self._key == getattr(other, "_key", None):
            return True
        return is_twin(type(other)) and to_twin(self) == other

    def __hash__(self) -> int:
        return hash(self._key if (twin := to_twin(self)) is None else twin)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __repr__(self) -> str:
        if self._text is not None:
            return f"{type(self).__name__}.from_text({self._text.written!r})"
        fields = (f"{p.accessor}={p.held_by(self)!r}" for p in self._fields)
        return f"{type(self).__name__}({', '.join(fields)})"

    def __str__(self) -> str:
        # Messages about a value must not fail for want of its syntax.
        try:
            return super().__str__()
        except NotImplementedError:
            return repr(self)

    # xDSL's generic view.

    @property
    def parameters(self) -> tuple[Attribute, ...]:
        if self._text is not None:
            return (Boxed(self),)
        return tuple(p.kind.wrap(p.held_by(self)) for p in self._fields)

    @classmethod
    def new(cls, params: Sequence[Attribute]) -> Self:
        # A finished value comes boxed, from `parse_parameters` or if it is text.
        box = params[0] if len(params) == 1 else None
        if type(box) is Boxed and isinstance(box.data, Attribute):
            return cast(Self, box.data)
        return cls._of(params)

    @classmethod
    def _of(cls, values: Sequence[object]) -> Self:
        """Passes by `__init__`, whose signature is the subclass's own."""
        value = cls.__new__(cls)
        Definition.__init__(value, *values)
        return value

    @classmethod
    def get_irdl_definition(cls) -> ParamAttrDef:
        fields = [(p.accessor, ParamDef(AnyAttr())) for p in cls._fields]
        return ParamAttrDef(cls.name, fields)

    def _verify(self) -> None:
        if self._text is None:
            self.verify()

    # Parsing.

    @classmethod
    def parse_parameters(cls, parser: AttrParser) -> Sequence[Attribute]:
        envelope = envelopes.Envelope(parser, cls.name)
        takes_type = bool(cls.is_typed or cls._self_type)
        start, values = parser.pos, Values()
        own = getattr(cls, cls._self_type, None)
        if own and own.is_referred_to and (type := envelope.type_ahead()) is not None:
            values[own] = type
        if (
            isinstance(cls.syntax, Verbatim)
            or not _parses(cls.syntax, envelope, parser, values)
            or not _prints(cls, values, parser, start)
        ):
            text = envelope.read_text()
            written = envelope.close(cls._sigil == "#")
            if written is None and (takes_type or hasattr(cls, "is_undeclared")):
                implied = implied_type(parsing.mended(parser), start)
                written = None if isinstance(implied, builtin.NoneType) else implied
            return (Boxed(adopted(_kept(cls, text, written), parser.ctx)),)
        if (written := envelope.close(takes_type)) is None:
            written = implied_type(parsing.mended(parser), start)
        if cls._self_type and written is not None:
            values[getattr(cls, cls._self_type)] = written
        return (Boxed(cls._checked(values, parser, start)),)

    @classmethod
    def parse_stripped(cls, parser: AttrParser) -> Self:
        """Parse what follows the mnemonic, or else the whole spelling or an alias."""
        start, values = parser.pos, Values()
        if peek(parser).startswith(cls._sigil):
            whole = parser.parse_attribute()
            if not cls._is_named_as(whole):
                expected = cls._sigil + cls.name
                parser.raise_error(f"expected {expected}, but got {whole}", start)
            return whole
        if isinstance(cls.syntax, Verbatim):
            if not cls.syntax.is_next(parser):
                parser.raise_error(f"cannot parse {cls.name}: {cls.syntax.remedy}")
            return _kept(cls, envelopes.read_bracketed(parser), None)
        if cls.syntax:
            cls.syntax.parse(parser, values)
        return cls._checked(values, parser, start)

    @classmethod
    def _is_named_as(cls, value: object) -> TypeGuard[Self]:
        """Another package's class of this name passes too, such as xDSL's own."""
        return (
            isinstance(value, Attribute)
            and value.name == cls.name
            and isinstance(value, TypeAttribute) == (cls._sigil == "!")
        )

    @classmethod
    def parse_optional_stripped(cls, parser: AttrParser) -> Self | None:
        is_next = peek(parser).startswith(cls._sigil) or (
            cls.syntax is not None and cls.syntax.is_next(parser)
        )
        return cls.parse_stripped(parser) if is_next else None

    @classmethod
    def _parse_as_parameter(cls, parser: AttrParser) -> Self | None:
        """As an item of a list, or an optional parameter. MLIR always calls its parser."""
        if cls.syntax is None or cls.syntax.is_next(parser) is not None:
            return cls.parse_optional_stripped(parser)
        start = parser.pos
        try:
            found = cls.parse_stripped(parser)
        except ParseError:
            if parser.pos != start:
                raise
            return None
        return None if parser.pos == start else found

    @classmethod
    def _checked(cls, values: Values, parser: AttrParser, start: int) -> Self:
        if SUBSTITUTE in values:
            return cast(Self, values[SUBSTITUTE])
        try:
            return cls._of([values.get(field) for field in cls._fields])
        except (TypeError, ValueError, VerifyException) as error:
            parser.raise_error(str(error), start)

    # Printing.

    def print_builtin(self, printer: Printer) -> None:
        self._print_spelling(printer)
        if (written := self._type_suffix()) is not None:
            printer.print_string(" : ")
            printer.print_attribute(written)

    def print_without_type(self, printer: Printer) -> None:
        """What holds this supplies the type again, unless this is kept as text."""
        (self._print_spelling if self._text is None else self.print_builtin)(printer)

    def _print_spelling(self, printer: Printer) -> None:
        if self.syntax is None or (self.syntax.is_bracketed and self._text is None):
            printer.print_string(self._sigil + self.name)
            self.print_parameters(printer)
        else:
            whole = envelopes.wrap(self.name, self._body(printer))
            printer.print_string(self._sigil + whole, indent=0)

    def print_parameters(self, printer: Printer) -> None:
        if self._text is not None:
            self._text.print(printer)
        elif self.syntax:
            self.syntax.print(printer, self)

    def print_stripped(self, printer: Printer) -> None:
        """Print what follows the mnemonic, or the whole if that would not read back."""
        is_derived = self.is_typed and self._text is None
        if not is_derived and self._type_suffix() is not None:
            self.print_builtin(printer)
        elif self.syntax and self.syntax.is_bracketed:
            self.print_parameters(printer)
        elif envelopes.can_stand_alone(
            body := self._body(printer), self._sigil, self._text is not None
        ):
            printer.print_string(body, indent=0)
        else:
            self.print_builtin(printer)

    def _body(self, printer: Printer) -> str:
        with printing.mended(printer).buffered() as pieces:
            start = len(pieces)
            self.print_parameters(printer)
            body = "".join(pieces[start:])
            del pieces[start:]
        return body

    def _type_suffix(self) -> Attribute | None:
        written = self._written_type
        if self._text is None and self._self_type:
            written = getattr(self, self._self_type)
        elif self._text is None and self.is_typed and hasattr(self, "get_type"):
            with suppress(Undecided, NotImplementedError):
                written = cast(Any, self).get_type()
        return None if isinstance(written, builtin.NoneType) else written


class TypeDef(Definition, TypeAttribute):
    _sigil = "!"


class AttrDef(Definition):
    _sigil = "#"


def _kept(cls: type[_Definition], text: Text, type: Attribute | None) -> _Definition:
    value = cls.__new__(cls)
    key = (cls._sigil + cls.name, without_spaces(text.abridgement), type)
    vars(value).update(_text=text, _written_type=type, _key=key)
    if cls._self_type and type is not None:
        vars(value)[cls._self_type] = type
    return value


def _parses(
    syntax: Syntax | None,
    envelope: envelopes.Envelope,
    parser: AttrParser,
    values: Values,
) -> bool:
    """False if it stops at a parameter whose syntax is unknown. All is then kept as text."""
    start = parser.pos
    try:
        if syntax:
            with envelope.body():
                syntax.parse(parser, values)
    except ParseError as error:
        if error.span.start != parsing.mended(parser).known[Verbatim].get("doubt"):
            raise
        parsing.seek(parser, start)
        return False
    return True


def _prints(
    cls: type[Definition], values: Values, parser: AttrParser, start: int
) -> bool:
    """False if its printer must look into a parameter that is kept as text. So is it, then."""
    held = (
        item
        for value in values.values()
        for item in (value if isinstance(value, list | tuple) else (value,))
    )
    if cls._self_type or not any(map(is_text, held)):
        return True
    try:
        cls._checked(values, parser, start).print_parameters(printing.abridger())
    except Undecided:
        parsing.seek(parser, start)
        return False
    return True


def read_stripped(parser: AttrParser, cls: type[_Definition]) -> _Definition:
    """As `cls.parse_stripped`, but once for each text, where brackets mark its end."""
    if cls.syntax and cls.syntax.is_bracketed and peek(parser) == "<":
        return parsing.mended(parser).recall(cls.parse_stripped, is_whole=False)
    return cls.parse_stripped(parser)


def print_stripped(printer: Printer, value: Attribute) -> None:
    """As `Definition.print_stripped`. Any other class is spelled in full."""
    if isinstance(value, Definition):
        value.print_stripped(printer)
    else:
        printer.print_attribute(value)
