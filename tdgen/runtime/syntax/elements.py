"""What the elements of a declarative format share, and the simplest of them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from ..ops.base import OpBase
from ..ops.fields import AttrField, Field
from ..ops.layout import Layout
from .forms import Proof
from .protocol import Unprintable
from .reader import Reader, literal_pattern
from .regions import RegionRules
from .writer import Writer

# The tokens that can come at some place; None if they are not known.
Tokens: TypeAlias = tuple[str, ...] | None
# Stands among those for any op's name, and for `loc`.
_ANY_WORD = ""
AFTER_AN_OP: Tokens = ("%", '"', "^", "}", _ANY_WORD)
Step: TypeAlias = Callable[[Writer, OpBase], object]


class Binder:
    """Ties elements, in order, to the fields of one class of op."""

    def __init__(self, op_name: str, layout: Layout, regions: RegionRules) -> None:
        self.op_name = op_name
        self.layout = layout
        self.regions = regions
        # The properties that need no place in a dictionary.
        self.spelt: set[str] = set()
        self.has_prop_dict = False
        self.proof: Proof | None = None
        # Whether an optional attribute here may be left out, which in a group it may not.
        self.allows_absence = True

    def field(self, reference: str) -> Field[Any]:
        """The field that `$accessor` means."""
        return next(f for f in self.layout.fields if f.accessor == reference[1:])


class Element:
    # How its text starts. Where that is unknown, it matches nothing.
    start = re.compile("(?!)")

    def bind(self, binder: Binder) -> None:
        """Prepare for the binder's class of op."""

    def precede(self, following: Tokens) -> Tokens:
        """Learn which tokens can follow it, and tell which can come in its place."""
        return None

    def parse(self, reader: Reader) -> None:
        raise NotImplementedError

    def try_parse(self, reader: Reader) -> bool:
        """Parse it as the first element of an optional group, if it is there."""
        if not reader.sees(self.start):
            return False
        self.parse(reader)
        return True

    def print(self, writer: Writer, op: OpBase) -> None:
        raise NotImplementedError

    def step(self) -> Step:
        """How to print it, in a function that is as short as can be."""
        return self.print

    def is_present(self, op: OpBase) -> bool:
        """Whether leaving it out would lose part of `op`."""
        return False


class Variable(Element):
    """An element that stands for a part of the op, which a custom directive can take."""

    def require_text(self, op: OpBase) -> None:
        """It opens an optional group that is taken, so it must print something."""
        if self.value(op) in (None, []):
            raise Unprintable("the group would read back as absent")

    def value(self, op: OpBase) -> Any:
        raise NotImplementedError

    def parsed(self, reader: Reader) -> Any:
        """What has been read for it so far, in the shape of `value`."""
        raise NotImplementedError

    def store(self, reader: Reader, value: Any) -> None:
        raise NotImplementedError


class Literal(Element):
    """One token, with the spaces to print around it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.token = text.strip()

    @cached_property
    def start(self) -> re.Pattern[str]:  # type: ignore[override]
        return re.compile(literal_pattern(self.token), re.ASCII)

    def precede(self, following: Tokens) -> Tokens:
        return (self.token,)

    def parse(self, reader: Reader) -> None:
        if not reader.parser.parse_optional_characters(self.token):
            reader.fail(f"expected '{self.token}'")

    def try_parse(self, reader: Reader) -> bool:
        return reader.parser.parse_optional_characters(self.token) is not None

    def print(self, writer: Writer, op: OpBase) -> None:
        writer.write(self.text)


class Space(Element):
    def __init__(self, text: str) -> None:
        self.text = text

    def precede(self, following: Tokens) -> Tokens:
        return following

    def parse(self, reader: Reader) -> None:
        pass

    def print(self, writer: Writer, op: OpBase) -> None:
        if self.text == "\n":
            writer.printer.print_string("\n")
        else:
            writer.write(self.text)


def steps(elements: Iterable[Element]) -> list[tuple[str, Step | None]]:
    """How to print `elements`: each run of fixed text, and what comes after it."""
    found: list[tuple[str, Step | None]] = []
    text = ""
    for element in elements:
        if isinstance(element, Literal | Space) and element.text != "\n":
            text += element.text
        else:
            found.append((text, element.step()))
            text = ""
    return [*found, (text, None)] if text else found


def first_tokens(elements: Sequence[Element], following: Tokens) -> Tokens:
    """Tell each element what can follow it."""
    for element in reversed(elements):
        following = element.precede(following)
    return following


def may_match(pattern: re.Pattern[str], tokens: Tokens) -> bool:
    """`pattern` is that of a literal, or has no words in it."""
    if tokens is None or (_ANY_WORD in tokens and re.match(r"\w", pattern.pattern)):
        return True
    return any(map(pattern.match, tokens))


def is_set(field: AttrField[Any, Any], op: OpBase) -> bool:
    """Whether the op has a value that parsing would not supply by itself."""
    value = op.properties.get(field.name)
    if value is None or not field.stores_default:
        return value is not None
    return value is not field.default and value != field.default


def require_absent(elements: Iterable[Element], op: OpBase) -> None:
    for element in elements:
        if element.is_present(op):
            raise Unprintable("the format has no place for part of the op")


COMMA, OPEN, CLOSE = Literal(","), Literal("("), Literal(")")
