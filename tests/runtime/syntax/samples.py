"""Takes a few lines of IR through the parser and the printer."""

from textwrap import dedent

import pytest
from xdsl.utils.exceptions import ParseError

from tests.support import parse, printed

# Values that any sample may use.
PROLOGUE = '%i, %j, %f, %b = "test.op"() : () -> (i32, i32, f32, i1)\n'


def read(package, text):
    return parse(package, PROLOGUE + text)


def shown(module, generic=False):
    """What is printed for the ops after the prologue."""
    return dedent("\n".join(printed(module, generic).splitlines()[2:-1]))


def assert_round_trip(package, custom, generic):
    """Each form reads as the other, and prints as itself."""
    for text in (custom, generic):
        module = read(package, text)
        assert (shown(module), shown(module, generic=True)) == (custom, generic)


def refusal(package, text):
    """The message for `text`, and the column of its last line that it points at."""
    with pytest.raises(ParseError) as caught:
        read(package, text)
    return caught.value.msg, caught.value.span.get_location().col
