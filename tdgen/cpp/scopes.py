"""Finds what a C++ name means within a namespace."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Generic, TypeVar

_T = TypeVar("_T")


def qualified(scope: str, name: str) -> str:
    return f"{scope}::{name}" if scope and name else scope or name


@cache
def enclosing(namespace: str) -> Sequence[str]:
    """`a::b`, then `a`; not the global one."""
    parts = namespace.split("::") if namespace else []
    return ["::".join(parts[:count]) for count in range(len(parts), 0, -1)]


class CppScopes(Generic[_T]):
    def __init__(self, entries: Iterable[tuple[str, _T]]) -> None:
        self._by_last_name: dict[str, dict[str, _T]] = {}
        for name, value in entries:
            scope = self._by_last_name.setdefault(name.rpartition("::")[2], {})
            scope.setdefault(name, value)

    def has(self, last_name: str) -> bool:
        return last_name in self._by_last_name

    def find(self, name: str, namespace: str = "") -> _T | None:
        name = name.strip().lstrip(":")
        candidates = self._by_last_name.get(name.rpartition("::")[2], {})
        if not candidates:
            return None
        for scope in (*enclosing(namespace), "", "mlir"):
            if (full := qualified(scope, name)) in candidates:
                return candidates[full]
        # A `using` declaration may have brought it out of an inner namespace.
        inner = [
            value
            for full, value in candidates.items()
            if full.startswith(f"{namespace}::") and full.endswith(f"::{name}")
        ]
        return inner[0] if len(inner) == 1 else None
