"""The template filters that put text from a `.td` file into a page.

What they write means the same to CommonMark and to Python-Markdown, in a table or not.
"""

import re
from collections.abc import Iterator

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "|": "&#124;", "~": "&#126;"}
_MARKUP = re.compile(
    r"[&<>|~\\`*\[\]]|(?<![^\W_])_|_(?![^\W_])|^[-+#]|#$|(?<=\d)(?:\.(?= )|\))(?=.)"
)
_BACKTICKS = re.compile(r"`+")
_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})(.*)")
_LANGUAGE = re.compile(r"[\w#.+-]*")
# A code span, which stays; or a link or an image whose target has no scheme.
_SPAN_OR_LINK = re.compile(
    r"(`+)[^`]+\1|!?\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\((?![A-Za-z][\w+.-]*:)[^()]*\)"
)
_LINK_DEFINITION = re.compile(r"^ {0,3}\[[^\]]+\]: *(?![A-Za-z][\w+.-]*:)\S+ *$", re.M)


def text(plain: str) -> str:
    """One line that shows `plain` as it is."""
    line = " ".join(plain.split())
    return _MARKUP.sub(_escaped, line)


def _escaped(match: re.Match[str]) -> str:
    mark = match[0]
    # Only at the start of a line does `1.` or `1)` open a list.
    if mark in ".)" and not match.string[: match.start()].isdigit():
        return mark
    return _ENTITIES.get(mark) or f"\\{mark}"


def code(plain: str) -> str:
    """A code span. No escape of `|` within backticks is read alike by all."""
    line = " ".join(plain.split())
    if "|" in line or "`" in line or line.endswith("\\"):
        return f"<code>{text(line)}</code>"
    return line and f"`{line}`"


def fenced(plain: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(plain))])
    return f"{fence}{language}\n{plain}\n{fence}"


def prose(markdown: str) -> str:
    """A description, which is Markdown already.

    A relative link is to a page of the project's own site, so only its text is kept.
    """
    return "\n".join(
        lines if is_code else _unlinked(lines) for lines, is_code in _blocks(markdown)
    )


def _unlinked(markdown: str) -> str:
    markdown = _LINK_DEFINITION.sub("", markdown)
    return _SPAN_OR_LINK.sub(lambda m: m[0] if m[1] else m[2], markdown)


def _blocks(markdown: str) -> Iterator[tuple[str, bool]]:
    """Runs of text and of fenced code.

    Python-Markdown sees a fence only at the margin, and with no more than a language
    after it. One that is left open would take the rest of the page.
    """
    lines: list[str] = []
    fence = margin = ""
    for line in markdown.split("\n"):
        found = _FENCE.fullmatch(line)
        if found and not fence:
            if lines:
                yield "\n".join(lines), False
            fence, margin, rest = found[1], line[: found.start(1)], found[2].strip()
            lines = [fence + rest] if _LANGUAGE.fullmatch(rest) else [fence, rest]
        elif found and found[1].startswith(fence) and not found[2].strip():
            yield "\n".join([*lines, fence]), True
            fence, margin, lines = "", "", []
        else:
            lines.append(line.removeprefix(margin))
    if lines:
        yield "\n".join([*lines, fence] if fence else lines), bool(fence)


FILTERS = {"text": text, "code": code, "fenced": fenced, "prose": prose}
