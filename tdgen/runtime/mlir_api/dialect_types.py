"""Types that only their dialect's own `parseType` and `printType` can spell.

The IR keeps them as text. Translated C++ reads the parameters of one by parsing that text,
and makes one by printing it.
"""

import re
from collections.abc import Callable
from functools import cache
from io import StringIO
from typing import Any

from xdsl.context import Context
from xdsl.ir import Attribute
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.utils.exceptions import ParseError, VerifyException

from ..definitions.undeclared import kept
from .opaque import Undecided, ir_name

_KEYWORD = re.compile(r"[\w.$]*")
# For each type as text, the same with its parameters.
_decoded: dict[Attribute, Attribute] = {}


@cache
def _context() -> Context:
    return Context(allow_unregistered=True)


def decoded(type: Attribute, parse: Callable[[Any, Parser], Attribute]) -> Attribute:
    if getattr(type, "verbatim", "") is None:
        return type
    if type not in _decoded:
        rest = str(type).removeprefix(ir_name(type).partition(".")[0])
        text = rest[1:] if rest.startswith(".") else rest[1:-1]
        try:
            found = parse(None, Parser(_context(), text))
        except (ParseError, VerifyException) as error:
            raise Undecided(f"{type} cannot be read") from error
        _decoded[type] = _decoded.get(found, found)
    return _decoded[type]


def encoded(type: Any, print: Callable[[Any, Attribute, Printer], None]) -> Attribute:
    stream = StringIO()
    print(None, type, Printer(stream))
    text, dialect = stream.getvalue(), type.name.partition(".")[0]
    keyword = _KEYWORD.findall(text)[0]
    name, body = f"{dialect}.{keyword}", text[len(keyword) :]
    made: Attribute = (
        type.from_text(body) if name == type.name else kept(f"!{name}", body)
    )
    _decoded.setdefault(made, type)
    return made


def is_a(
    type: Attribute, spelling: str, parse: Callable[[Any, Parser], Attribute]
) -> bool:
    dialect = spelling.partition(".")[0]
    is_ours = ir_name(type).partition(".")[0] == dialect
    return is_ours and ir_name(decoded(type, parse)) == spelling
