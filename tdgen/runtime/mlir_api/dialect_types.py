"""Types and attributes whose parts only their dialect's own C++ can find.

The IR keeps them as text. Translated C++ reads the parts of one by parsing that text, and
makes one by printing it. In between it is "decoded": it has its parameters, or its storage.
"""

import re
from collections.abc import Callable
from contextvars import ContextVar
from copy import copy
from functools import cache, partial
from io import StringIO
from typing import Any

from xdsl.ir import Attribute, TypeAttribute
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.utils.exceptions import ParseError, VerifyException

from ..definitions.base import Verbatim
from ..definitions.envelopes import wrap
from ..definitions.undeclared import text_class
from ..ops.faults import is_undecided
from .diagnostics import Diagnostic
from .opaque import NULL, Undecided, ir_name, is_builtin, is_text, or_null
from .packages import context_of, package_of

# A dialect's `parseType` or `parseAttribute`, and its `printType` or `printAttribute`.
_Parse = Callable[..., Attribute]
_Print = Callable[[Any, Attribute, Printer], None]

_KEYWORD = re.compile(r"[\w.$]*")
# By a package and a value that is text.
_decoded: dict[tuple[str, Attribute], Attribute] = {}
_is_decoding = ContextVar("is_decoding", default=False)
# Whether what is being read is spelled just as its dialect would print it.
_is_usual = ContextVar("is_usual", default=False)


def _package_of(function: Callable[..., object]) -> str:
    return package_of(function.__module__)


def _dialect_of(value: Attribute) -> str:
    """With its sigil."""
    return ir_name(value).partition(".")[0]


class _RefusedError(Undecided):
    """The dialect's parser knew the text for its own, and reported an error in it."""


def adopt(value: Attribute, parse: _Parse, print: _Print) -> Attribute:
    """Refuses text that has just been read, or else lets `opaque.meant` decode it.

    It keeps its spelling, but equals each other spelling of the same. One within
    another is respelled, so that the whole has just one usual spelling. If the parser
    makes a builtin value of it, as by folding an expression, that takes its place.
    """
    vars(value)["_meant"] = partial(_from_text, value, parse)
    is_part = _is_decoding.get()
    if _is_usual.get():
        return value
    try:
        found = _from_text(copy(value), parse)
        if is_builtin(found) and found is not NULL:
            return found
        if vars(value).get("_written_type") is None:
            syntax = getattr(found, "syntax", None)
            is_spelled = syntax is not None and not isinstance(syntax, Verbatim)
            is_whole = is_spelled or is_text(found)
            usual = found if is_whole else _as_text(found, print, is_usual=True)
            if is_part and is_text(usual):
                _become(value, usual)
            elif hasattr(usual, "_key"):
                vars(value)["_key"] = usual._key
    except _RefusedError as error:
        # A part, such as a reference to the type around it, may mean nothing alone.
        if not is_part:
            raise VerifyException(str(error.__cause__)) from None
    except Exception as error:
        if not is_undecided(error):
            raise
    return value


def _become(value: Attribute, text: Attribute) -> None:
    object.__setattr__(value, "__class__", type(text))
    vars(value).update(vars(text))


def decoded(value: Attribute, parse: _Parse) -> Attribute:
    return value if getattr(value, "_text", "") is None else _from_text(value, parse)


def _from_text(value: Attribute, parse: _Parse) -> Attribute:
    key = _package_of(parse), value
    if key not in _decoded:
        found = _parsed(value, parse)
        _decoded[key] = vars(found).get("_own") or _decoded.get((key[0], found), found)
    return _decoded[key]


def _parsed(value: Attribute, parse: _Parse) -> Attribute:
    dialect = _dialect_of(value)
    given = getattr(value, "_written_type", None)
    rest = str(value).removeprefix(dialect).removesuffix(f" : {given}")
    text = rest[1:] if rest.startswith(".") else rest[1:-1]
    parser = Parser(context_of(_package_of(parse)), text)
    self_type = () if isinstance(value, TypeAttribute) else (or_null(given),)
    before = _is_decoding.set(True)
    try:
        return parse(dialect[1:], parser, *self_type)
    except (ParseError, Undecided, VerifyException) as error:
        cause = error.__cause__ if type(error) is Undecided else error
        # After a keyword, the fault may only be that no input defines that mnemonic.
        is_known = not text[: parser.pos].rstrip()[-1:].isalnum()
        if isinstance(cause, Diagnostic) and is_known:
            raise _RefusedError(f"{value} cannot be read") from cause
        raise Undecided(f"{value} cannot be read") from error
    finally:
        _is_decoding.reset(before)


def encoded(value: Attribute, print: _Print) -> Attribute:
    made = _as_text(value, print, _is_decoding.get())
    _decoded.setdefault((_package_of(print), made), value)
    return made


def _as_text(value: Attribute, print: _Print, is_usual: bool) -> Attribute:
    """`is_usual` is whether its parts are spelled as the dialect prints them."""
    dialect = _dialect_of(value)
    try:
        print(dialect[1:], value, Printer(stream := StringIO()))
    except Undecided:
        if _is_decoding.get():
            return value
        raise
    return _read(_package_of(print), dialect, stream.getvalue(), is_usual)


@cache
def _read(package: str, dialect: str, text: str, is_usual: bool) -> Attribute:
    keyword = _KEYWORD.findall(text)[0]
    whole = dialect[0] + wrap(f"{dialect[1:]}.{keyword}", text[len(keyword) :])
    before, outer = _is_usual.set(is_usual), _is_decoding.set(True)
    try:
        return Parser(context_of(package), whole).parse_attribute()
    except ParseError as error:
        raise Undecided(f"{whole} cannot be read") from error
    finally:
        _is_usual.reset(before)
        _is_decoding.reset(outer)


def is_a(value: Attribute, spelling: str, parse: _Parse) -> bool:
    is_ours = _dialect_of(value) == spelling.partition(".")[0]
    return is_ours and ir_name(decoded(value, parse)) == spelling


# Classes that have no parameters in ODS, but a storage in C++.


def made(
    spelling: str, storage: object, print: _Print, is_mutable: bool = False
) -> Attribute:
    cls = text_class(spelling[0], spelling[1:])
    value: Attribute = cls.__new__(cls)
    vars(value).update(_storage=storage, _key=(spelling, id(value)))
    if not is_mutable:
        return encoded(value, print)
    # A parser may yet give it a body, which must change no other value.
    handle = copy(value)
    vars(handle)["_own"] = value
    respell(handle, print)
    return handle


def respell(handle: Attribute, print: _Print) -> None:
    """Makes one that can change the text that its storage now stands for."""
    _become(handle, _as_text(vars(handle)["_own"], print, _is_decoding.get()))


def storage_of(value: Attribute, parse: _Parse) -> Any:
    # A native's class has parameters, and yet no storage.
    found = value if "_storage" in vars(value) else _from_text(value, parse)
    if "_storage" not in vars(found):
        raise Undecided(f"the storage of {value} is not known")
    return vars(found)["_storage"]


def storage_to_change(value: Attribute) -> Any:
    if "_own" not in vars(value):
        raise Undecided(f"{value} is kept as text, which cannot change")
    return vars(value)["_storage"]
