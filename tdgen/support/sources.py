"""Inputs that other libraries parse, and whose mistakes those report by line."""

from pathlib import Path

from .diagnostics import Location, Source, TdgenError


def read_source(path: Path) -> Source:
    try:
        return Source(str(path), path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise TdgenError(f"cannot read '{path}': {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise TdgenError(f"'{path}' is not UTF-8: {error.reason}") from None


def locate(source: Source, line: int, column: int = 1) -> Location:
    start = sum(len(text) + 1 for text in source.text.split("\n")[: line - 1])
    return Location(source, min(start + column - 1, len(source.text)))
