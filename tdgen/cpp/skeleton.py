"""Tells, far sooner than a parser, which names a C++ file may define outside any class.

It errs towards more. But each has the file parsed, so a use should not pass for a definition.
"""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from .macros import CHAR, COMMENT, STRING, Macro, expand_macros

_RAW_STRING = rb'"(?<=R")(?:\(.*?(?:\)"|\Z)|\w+\(.*?(?:\)\w+"|\Z))'
_INERT = b"|".join([COMMENT, _RAW_STRING, STRING, CHAR])
_DIRECTIVE = rb'#(?:[^\n\\/"]++|\\.|%s|%s|/)*+' % (COMMENT, STRING)
_TO_MARK = re.compile(
    rb"(?:[^{}#/\"']++|%s|[/'])*+([{}]|%s|\Z)" % (_INERT, _DIRECTIVE), re.DOTALL
)
_NO_CODE = re.compile(rb"%s|%s" % (_INERT, _DIRECTIVE), re.DOTALL)
# What stands before braces that hold more definitions.
_HAS_DEFINITIONS = re.compile(
    rb"(?:namespace\b[^;=]{,400}+|(?:enum|extern)\b[^;(=]{,400}+)\Z"
)
_NAMESPACE = re.compile(rb"namespace\b([^{};]{,400}+)\{")
_USED = re.compile(rb"namespace\s([\w:\s]{,400}+);")
_DEFINE = re.compile(rb"#[ \t]*define[ \t]+(\w+)\s")

_NESTED = rb"(?:[^()]++|\(%s\))*+"
# In `int (*f)()` they hold the name.
_PARAMETERS = re.compile(
    rb"\((?![*&]|\w+\)\s*\()%s\)" % (_NESTED % (_NESTED % (_NESTED % rb"[^()]*+")))
)
_OPERATOR = re.compile(rb"operator\b(?<!\woperator)[^(;]*+")
_ARGUMENTS = re.compile(rb"<(?<!<<)[^<>;{}]*+>")
_MAX_NESTED_ARGUMENTS = 8
# Initializers, the bases of a class, a class that is only declared, and a namespace.
_USES = re.compile(
    rb"=[^,;{}>]*+|:(?<!::)(?!:)[^;{}>]*+|\b(?:class|struct)\s++\w++\s*+(?=;)"
    rb"|\bnamespace\s[\w:\s]{,400}+(?=[;{])"
)
_NAME = re.compile(
    rb"(?<!\w)(?:using\s[\w:\s]{,400}::\s*+"
    rb"|(?:(\w++)\s*+::\s*+)?(\w++)\s*+::\s*+)?(~?\w++)"
    rb"(?=\s*+(?:final\s*+)?[(){};,\[])"
)


class Defined(Struct, frozen=True):
    """Each scope is given by its last word, and that of the global one is empty."""

    namespaces: set[str]
    # Each with the scope that qualifies it, or else an empty one.
    names: set[tuple[str, str]]
    # All that may stand for a scope around those.
    outer: set[str]

    def may_have(self, outer: str, scope: str, word: str) -> bool:
        """`outer::scope::word`, or a rival that a namespace called `scope` declares."""
        if scope in self.namespaces and ("", word) in self.names:
            return True
        return (scope, word) in self.names and outer in self.outer


def _skeleton_of(text: bytes) -> bytes | None:
    """Without the bodies of functions and classes. None if its braces do not match."""
    pieces, depth, opened = [], 0, 0
    for match in _TO_MARK.finditer(text):
        mark = match[1]
        if depth:
            depth += (mark == b"{") - (mark == b"}")
            if not depth or mark[:1] == b"#":
                pieces.append(b"\n%s\n" % mark)
            continue
        pieces.append(head := _NO_CODE.sub(b" ", text[match.start() : match.start(1)]))
        pieces.append(mark)
        if mark == b"{" and not _HAS_DEFINITIONS.search(head):
            depth = 1
        elif (opened := opened + (mark == b"{") - (mark == b"}")) < 0:
            return None
    return None if depth or opened else b"".join(pieces)


def defined_in(
    source: bytes, macros_for: Callable[[bytes], Mapping[bytes, Macro]]
) -> Defined | None:
    """None if only a parser can tell. An operator goes by the word `operator`."""
    text = _skeleton_of(source)
    if text and (expanded := expand_macros(text, macros_for(text))) != text:
        text = _skeleton_of(expanded)
    if text is None:
        return None
    names = {("", name.decode()) for name in _DEFINE.findall(text)}
    text = _PARAMETERS.sub(b"()", _OPERATOR.sub(b"operator", _NO_CODE.sub(b" ", text)))
    for _ in range(_MAX_NESTED_ARGUMENTS):
        text = _ARGUMENTS.sub(b" ", text)
    namespaces = _words(_NAMESPACE.findall(text))
    # A `using namespace` within a function counts too.
    used = _words([*_USED.findall(source), *_USED.findall(text)])
    found = _NAME.findall(_USES.sub(b";", text))
    names.update((scope.decode(), word.decode()) for _, scope, word in found)
    qualifiers = (outer.decode() for outer, _, _ in found)
    return Defined(namespaces, names, {*namespaces, *used, *qualifiers})


def _words(texts: list[bytes]) -> set[str]:
    return {"", *map(bytes.decode, re.findall(rb"\w+", b" ".join(texts)))}
