"""Reads single types and attributes."""

import pytest
from xdsl.parser import Parser
from xdsl.utils.exceptions import ParseError

from tests.support import context_for


def read(package, text):
    parser = Parser(context_for(package), text)
    value = parser.parse_attribute()
    assert parser.pos == len(text)
    return value


def error_of(package, text):
    """The text from the error's place on, and its message."""
    with pytest.raises(ParseError) as caught:
        read(package, text)
    return text[caught.value.span.start :], caught.value.msg


def definition(kind, name, parameters="", format=None, extra="", traits=""):
    """A `TypeDef` or `AttrDef` whose mnemonic is its name in lower case."""
    syntax = "" if format is None else f"let assemblyFormat = [{{{format}}}];"
    return f"""
def Demo_{name} : {kind}Def<Demo_Dialect, "{name}", [{traits}]> {{
  let mnemonic = "{name.lower()}";
  let parameters = (ins {parameters});
  {syntax} {extra}
}}"""
