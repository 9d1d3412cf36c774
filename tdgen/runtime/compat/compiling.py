"""Spares `dataclasses` from compiling the same method again for each of xDSL's classes.

Compiling is a third of the time that importing xDSL takes, and half of the texts recur.
"""

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import CodeType
from typing import Any


@cache
def _compiled(text: str) -> CodeType:
    return compile(text, "<string>", "exec")


def _run(text: str, *scopes: Any) -> None:
    exec(_compiled(text), *scopes)


@contextmanager
def compiling_once() -> Iterator[None]:
    vars(dataclasses)["exec"] = _run
    try:
        yield
    finally:
        vars(dataclasses).pop("exec", None)
