"""Tells from its text alone in which scopes a C++ file may define a word.

It errs towards more. But each has the file parsed, so a use must not pass for a definition.
"""

import re
from functools import cached_property

from .macros import CHAR, COMMENT

# How far back it looks.
_REACH = 160
_ARGUMENTS = rb"<(?:[^<>;{}]++|%s)*+>"
_NESTED = _ARGUMENTS % (_ARGUMENTS % (_ARGUMENTS % rb"[<>](?!)"))
# What follows a name where it is defined. Template arguments make it a specialization.
_AFTER = re.compile(
    rb"\s*+(?>(?P<arguments>%s)\s*+|)(?:[(={;\[}]|:(?!:)|final\b|/[/*]|(?(arguments)(?!)|[,<]))"
    % _NESTED
)
# These are read backwards, from the name.
_QUALIFIER = rb"\s*::(?:>[^;{}]*?<)?(\w+)"
_QUALIFIERS = re.compile(rb"(?:%s(?:%s)*)?" % (_QUALIFIER, _QUALIFIER))
# In `A ::f`, the `A` may be a type or a scope.
_SPACED_OWNER = re.compile(rb"\s*::\s+(\w+)")
_NO_TYPES = b"case else namespace new operator private protected public return"
_BEFORE = re.compile(
    rb"(?:::)?\s+(?!(?:%s)\b)\w|\s*[*&]|\s+>(?!-)| \}|\s+\)\w+\((?:epytlced|sangila)"
    % _NO_TYPES[::-1].replace(b" ", b"|")
)
_IN_COMMENT = re.compile(rb'[^\n]*//[^\n"\']*(?:\n|\Z)')
_USING = re.compile(rb"(?:::)?\s+(?:emanepyt\s+)?gnisu\b")
_ONLY_DECLARED = re.compile(rb"\s+(?:ssalc|tcurts)\b")
# A brace or a comma, or else a comment.
_BEFORE_CASE = re.compile(rb"\s*(?:[{,]|/\*|\n[^\n]*(?://|\Z)|\Z)")
_ENUM = re.compile(rb"enum\b(?:%s|%s|[^;])*+" % (COMMENT, CHAR), re.DOTALL)
_NAMESPACE = re.compile(rb"namespace\b([^{};]{,%d}+)\{" % _REACH)


class Mentions:
    def __init__(self, text: bytes) -> None:
        self._text = text

    def scopes(self, word: bytes) -> set[bytes]:
        """The last word of each class or namespace. That of the global one is empty."""
        text, end = self._text, 0
        found: set[bytes] = set()
        while (start := text.find(word, end)) >= 0:
            end = start + len(word)
            if text[start - 1 : start] in b".(!" and start:
                continue
            before = text[max(start - _REACH, 0) : start][::-1]
            if before.startswith((b" enifed", b" ecapseman")):
                if re.match(rb" +[^\s{]", text[end : end + 80]):
                    found |= self._namespaces
            elif (after := _AFTER.match(text, end)) and not _IN_COMMENT.match(before):
                found |= self._scopes_at(start, word, before, after[0][-1:])
        return found

    def _scopes_at(
        self, start: int, word: bytes, before: bytes, after: bytes
    ) -> set[bytes]:
        qualifiers = _QUALIFIERS.match(before)
        assert qualifiers
        past, owner = qualifiers.end(), (qualifiers[1] or b"")[::-1]
        if _BEFORE.match(before, past):
            is_defined = not (after == b";" and _ONLY_DECLARED.match(before, past))
        elif after in b",=}/" and _BEFORE_CASE.match(before):
            is_defined = after == b"=" or any(start in span for span in self._enums)
        else:  # A constructor has no type before it.
            is_defined = owner == word.lstrip(b"~") and after == b"("
        if not is_defined:
            return set()
        if _USING.match(before, past):
            return self._namespaces
        if spaced := _SPACED_OWNER.match(before):
            return {spaced[1][::-1], *self._namespaces}
        return {owner} if owner else self._namespaces

    @cached_property
    def _namespaces(self) -> set[bytes]:
        heads = b" ".join(_NAMESPACE.findall(self._text))
        return {b"", *re.findall(rb"\w+", heads)}

    @cached_property
    def _enums(self) -> list[range]:
        return [range(*match.span()) for match in _ENUM.finditer(self._text)]
