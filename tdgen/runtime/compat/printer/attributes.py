"""Prints text, types, attributes and locations."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import Any

from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    ArrayAttr,
    CallSiteLoc,
    FileLineColLoc,
    FunctionType,
    FusedLoc,
    IntegerAttr,
    IntegerType,
    MemRefType,
    NameLoc,
    NoneAttr,
    Signedness,
    StringAttr,
    TensorType,
    UnitAttr,
    UnknownLoc,
    UnregisteredAttr,
    VectorType,
)
from xdsl.ir import Attribute, BuiltinAttribute, TypeAttribute
from xdsl.printer import Printer
from xdsl.utils.mlir_lexer import MLIRLexer

from ..builtin import floats, integers, strings
from ..builtin.attributes import DistinctAttr, FileLineColRange
from ..builtin.ops import Unprintable
from ..builtin.texts import ABRIDGED, TextAttr, abridged
from ..echoes import Echoes
from ..mends import mend, original, reopen, replace
from ..nesting import SHALLOW, make_room

# A longer text gets an alias where it recurs within others, lest it double at each level.
_LONG = 2000
_LONG_LOCATION = 120
# Where the output has no place for aliases, how much of one value may be repetition.
_MOST_REPEATED = 1 << 26
_LOCATIONS = (UnknownLoc, FileLineColLoc, NameLoc, CallSiteLoc, FusedLoc)

_print_attribute = original(Printer, "print_attribute")
_print_scalable = original(VectorType, "print_builtin")
_print_unregistered = original(UnregisteredAttr, "print_builtin")


class Buffer(list[str]):
    """A printer's stream, for as long as it prints one op or attribute."""

    write = list.append

    def __init__(self) -> None:
        # By the identity of a value, which `held` keeps from being taken by another.
        self.texts: dict[int, str] = {}
        self.long_texts: dict[int, list[str]] = {}
        self.places: dict[int, str] = {}
        self.held: list[object] = []
        self.depth = self.repeated = 0
        # Whether the ops that are being printed are known to verify.
        self.is_verified = False
        # Set while they are as they were read from a text.
        self.echoes: Echoes | None = None
        self.kinds: dict[type, Any] = {}
        # Trying these ops again would double the work at each level of nesting.
        self.refused: set[int] = set()
        # The ops and block arguments whose locations have been printed.
        self.located: set[int] = set()
        # Each alias with its value and its text, if the output has a place for them.
        self.aliases: dict[str, tuple[Attribute, Sequence[str]]] | None = None
        # By the identity of a value, an alias for it.
        self.names: dict[int, str] = {}

    def alias(self, stem: str, value: Attribute, text: Sequence[str]) -> str:
        assert self.aliases is not None
        name = f"{'!' if isinstance(value, TypeAttribute) else '#'}{stem}{len(self.aliases)}"
        while name in self.aliases:
            name += "_"
        self.define(name, value, text)
        return name

    def define(self, name: str, value: Attribute, text: Sequence[str]) -> None:
        assert self.aliases is not None
        self.aliases[name] = value, text
        self.names[id(value)] = name
        # Some places take only a literal string, array or location.
        takes_alias = isinstance(value, TypeAttribute) or text[0][0] == "#"
        if takes_alias and id(value) in self.long_texts:
            self.texts[id(value)] = name


class _Delimited:
    def __init__(self, printer: Printer, start: str, end: str) -> None:
        self._printer, self._start, self._end = printer, start, end

    def __enter__(self) -> None:
        self._printer.print_string(self._start)

    def __exit__(self, kind: object, *_: object) -> None:
        if kind is None:
            self._printer.print_string(self._end)


@lru_cache(maxsize=4096)
def spelled_name(name: str) -> str:
    is_bare = MLIRLexer.bare_identifier_regex.fullmatch(name)
    return str(name) if is_bare else strings.quoted(name)


replace(Printer, "abridges", False)


@reopen(Printer)
class Attributes(Printer):
    """Its state is made on first use, since a printer may be older than this module."""

    stream: Any
    abridges: bool

    @contextmanager
    def buffered(self, with_aliases: bool = False) -> Iterator[Buffer]:
        """Make the stream a list, whose pieces go to the true stream at the end."""
        stream = self.stream
        if type(stream) is Buffer:
            yield stream
            return
        self.stream = buffer = Buffer()
        aliases = buffer.aliases = {} if with_aliases else None
        try:
            yield buffer
        finally:
            self.stream = stream
        buffer[:0] = [
            piece
            for name, (_, text) in (aliases or {}).items()
            for piece in (name, " = ", *text, "\n")
        ]
        # What is long is not copied.
        if not buffer.long_texts:
            buffer[:] = ["".join(buffer)]
        for piece in buffer:
            stream.write(piece)

    def print_string(self, text: str, *, indent: int | None = None) -> None:
        """The column is not kept up: only that of a line's start is ever needed."""
        if "\n" in text:
            self.print_content(text, indent=indent)
        else:
            self.stream.write(text)

    def print_list(self, elems: Any, print_fn: Any, delimiter: str = ", ") -> None:
        is_first = True
        write = self.print_string if "\n" in delimiter else self.stream.write
        for item in elems:
            if not is_first:
                write(delimiter)
            print_fn(item)
            is_first = False

    def delimited(self, start: str, end: str) -> Any:
        return _Delimited(self, start, end)

    def print_string_literal(self, string: str) -> None:
        self.print_string(strings.quoted(string))

    def print_bytes_literal(self, bytestring: bytes) -> None:
        self.print_string(strings.quoted(bytestring))

    def print_identifier_or_string_literal(self, string: str | StringAttr) -> None:
        self.stream.write(
            spelled_name(string if isinstance(string, str) else string.data)
        )

    def print_float(self, value: float, type: Any) -> None:
        self.print_string(floats.to_literal(value, type))

    def print_int(self, value: int, type: Any = None) -> None:
        if _is_boolean(type):
            self.print_string("true" if value else "false")
        else:
            self.print_string(integers.to_literal(value))

    def print_dimension_list(self, dims: Sequence[int]) -> None:
        sizes = ["?" if size == DYNAMIC_INDEX else str(size) for size in dims]
        self.print_string("x".join(sizes))

    def print_attr_dict(self, attr_dict: Mapping[str, Attribute]) -> None:
        write, lead = self.stream.write, "{"
        for name, value in attr_dict.items():
            if type(value) is UnitAttr:
                write(lead + spelled_name(name))
            else:
                write(f"{lead}{spelled_name(name)} = ")
                self.print_attribute(value)
            lead = ", "
        write("}" if attr_dict else "{}")

    def print_function_type(self, input_types: Any, output_types: Any) -> None:
        write, outputs = self.stream.write, tuple(output_types)
        is_bare = len(outputs) == 1 and type(outputs[0]) is not FunctionType
        write("(")
        self.print_list(input_types, self.print_attribute)
        if is_bare:
            write(") -> ")
            self.print_attribute(outputs[0])
        else:
            write(") -> (")
            self.print_list(outputs, self.print_attribute)
            write(")")

    def print_attribute(self, attribute: Attribute) -> None:
        buffer = self.stream
        if type(buffer) is not Buffer:
            with self.buffered():
                self._print_afresh(attribute)
        elif text := buffer.texts.get(id(attribute)):
            buffer.append(text)
        elif pieces := buffer.long_texts.get(id(attribute)):
            if buffer.depth and buffer.aliases is not None:
                name = buffer.names.get(id(attribute))
                pieces = [name or buffer.alias("long", attribute, pieces)]
            elif buffer.depth:
                buffer.repeated += sum(map(len, pieces))
                if buffer.repeated > _MOST_REPEATED:
                    raise Unprintable(
                        "without aliases, this value takes over 64 MB; use `to_text`"
                    )
            buffer += pieces
        else:
            self._print_afresh(attribute)

    def print_alias(self, written: str, attribute: Attribute) -> None:
        """Where the output has a place for one. It is the one `written`, if that is free."""
        with self.buffered() as buffer:
            if (aliases := buffer.aliases) is None:
                return self.print_attribute(attribute)
            text = "" if written in aliases else self.text_of(attribute)
            if written not in aliases:
                buffer.define(written, attribute, [text])
            elif aliases[written][0] is not attribute:
                stem = written[1:].rstrip("0123456789") or "long"
                written = buffer.names.get(id(attribute)) or buffer.alias(
                    stem, attribute, [self.text_of(attribute)]
                )
            return buffer.append(written)

    def _print_afresh(self, attribute: Attribute) -> None:
        buffer: Buffer = self.stream
        start, messages = len(buffer), self._next_line_callback
        self._next_line_callback = []
        if not buffer.depth:
            buffer.repeated = 0
        elif buffer.depth > SHALLOW:
            make_room(buffer.depth)
        buffer.depth += 1
        try:
            # `isinstance` is slow for xDSL's abstract classes.
            if BuiltinAttribute in type(attribute).__mro__:
                attribute.print_builtin(self)  # type: ignore[attr-defined]
            else:
                _print_attribute(self, attribute)
        finally:
            buffer.depth -= 1
            self._next_line_callback = messages
        pieces = buffer[start:]
        if self.abridges:
            pieces = buffer[start:] = [abridged("".join(pieces))]
        buffer.held.append(attribute)
        if sum(map(len, pieces)) <= _LONG:
            buffer[start:] = (buffer.texts.setdefault(id(attribute), "".join(pieces)),)
        else:
            buffer.long_texts[id(attribute)] = pieces

    def text_of(self, attribute: Attribute) -> str:
        """What `print_attribute` would print."""
        if type(self.stream) is Buffer and id(attribute) in self.stream.texts:
            return self.stream.texts[id(attribute)]
        with self.buffered() as buffer:
            start = len(buffer)
            self.print_attribute(attribute)
            text = "".join(buffer[start:])
            del buffer[start:]
        return text

    @cached_property
    def distinct_numbers(self) -> dict[tuple[int, int], int]:
        """By origin and number."""
        return {}

    @cached_property
    def distinct_taken(self) -> set[int]:
        return set()

    def distinct_number(self, value: DistinctAttr) -> int | str:
        """Its own, unless that of another text has been printed with it."""
        number = value.number.data
        if self.abridges:
            return f"{ABRIDGED}{value.origin.data}.{number}"
        key = value.origin.data, number
        if key not in self.distinct_numbers:
            while number in self.distinct_taken:
                number = max(number + 1, len(self.distinct_taken))
            self.distinct_numbers[key] = number
            self.distinct_taken.add(number)
        return self.distinct_numbers[key]

    def print_location(self, location: Attribute) -> None:
        with self.buffered() as buffer:
            # A chain of call sites may be deeper than Python can recurse.
            pending = [location]
            while pending:
                missing = [p for p in _parts(pending[-1]) if id(p) not in buffer.places]
                if missing:
                    pending += missing
                elif id(place := pending.pop()) not in buffer.places:
                    text = self._place(place, buffer.places)
                    if len(text) > _LONG_LOCATION and buffer.aliases is not None:
                        text = buffer.alias("loc", place, ("loc(", text, ")"))
                    buffer.places[id(place)] = abridged(text) if self.abridges else text
                    buffer.held.append(place)
            buffer.append(f"loc({buffer.places[id(location)]})")

    def _place(self, place: Any, known: Mapping[int, str]) -> str:
        parts = [known[id(part)] for part in _parts(place)]
        if isinstance(place, NameLoc):
            return strings.quoted(place.desc.data) + "".join(f"({p})" for p in parts)
        if isinstance(place, CallSiteLoc):
            return f"callsite({' at '.join(parts)})"
        if isinstance(place, FusedLoc):
            is_plain = isinstance(place.metadata, NoneAttr)
            metadata = "" if is_plain else f"<{self.text_of(place.metadata)}>"
            return f"fused{metadata}[{', '.join(parts)}]"
        if not isinstance(place, FileLineColLoc):
            is_unknown = isinstance(place, UnknownLoc | NoneAttr)
            return "unknown" if is_unknown else self.text_of(place)
        text = f"{strings.quoted(place.filename.data)}:{place.line.data}:{place.column.data}"
        if isinstance(place, FileLineColRange):
            line = "" if place.end_line == place.line else place.end_line.data
            text += f" to {line}:{place.end_column.data}"
        return text


def _parts(place: Any) -> Sequence[Attribute]:
    if type(place) is NameLoc:
        return () if type(place.location) is NoneAttr else (place.location,)
    if type(place) is CallSiteLoc:
        return place.callee, place.caller
    parts: Sequence[Attribute] = (
        vars(place.locations)["data"] if type(place) is FusedLoc else ()
    )
    return parts


def _is_boolean(type: Any) -> bool:
    return (
        type.__class__ is IntegerType
        and type.width.data == 1
        and type.signedness.data is Signedness.SIGNLESS
    )


def _print_location(self: Attribute, printer: Attributes) -> None:
    printer.print_location(self)


for _cls in _LOCATIONS:
    mend(_cls, "print_builtin")(_print_location)


@mend(IntegerAttr, "print_builtin")
def _print_integer(self: IntegerAttr, printer: Printer) -> None:
    """xDSL compares the type with `i1` twice, which takes longer than all the rest."""
    if _is_boolean(self.type):
        printer.print_int(self.value.data, self.type)
    else:
        printer.print_int(self.value.data)
        printer.stream.write(" : ")
        printer.print_attribute(self.type)


def _print_shaped(printer: Printer, word: str, type: Any, *extras: Attribute) -> None:
    write, text = printer.stream.write, word + "<"
    for size in type.shape.data:
        text += "?x" if size.data == DYNAMIC_INDEX else f"{size.data}x"
    write(text)
    printer.print_attribute(type.element_type)
    for extra in extras:
        if extra.__class__ is not NoneAttr:
            write(", ")
            printer.print_attribute(extra)
    write(">")


@mend(ArrayAttr, "print_builtin")
def _print_array(self: ArrayAttr[Attribute], printer: Printer) -> None:
    printer.stream.write("[")
    printer.print_list(self.data, printer.print_attribute)
    printer.stream.write("]")


@mend(MemRefType, "print_builtin")
def _print_memref(self: MemRefType, printer: Printer) -> None:
    _print_shaped(printer, "memref", self, self.layout, self.memory_space)


@mend(TensorType, "print_builtin")
def _print_tensor(self: TensorType, printer: Printer) -> None:
    _print_shaped(printer, "tensor", self, self.encoding)


@mend(VectorType, "print_builtin")
def _print_vector(self: VectorType, printer: Printer) -> None:
    if any(flag.value.data for flag in self.scalable_dims.data):
        _print_scalable(self, printer)
    else:
        _print_shaped(printer, "vector", self)


@mend(UnregisteredAttr, "print_builtin")
def _print_kept(self: UnregisteredAttr, printer: Attributes) -> None:
    """The body is kept to the letter: with its own aliases, and with no indentation."""
    if written := getattr(self, "written", None):
        written.print(printer)
        return
    body: Any = self.value
    if type(body) is TextAttr:
        name = self.attr_name.data
        head = name.replace(".", "<", 1) if self.is_opaque.data else f"{name}<"
        printer.print_string(("!" if self.is_type.data else "#") + head)
        body.text.print(printer)
        printer.print_string(">")
        return
    indent, printer._indent = printer._indent, 0
    _print_unregistered(self, printer)
    printer._indent = indent
