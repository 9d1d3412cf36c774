"""The base class of generated passes, and the pass that applies sets of patterns."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec
from string import whitespace
from types import ModuleType
from typing import Any, ClassVar, Self, get_args, get_origin, get_type_hints

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass
from xdsl.transforms import get_all_passes
from xdsl.utils.arg_spec import ArgSpec
from xdsl.utils.exceptions import PassFailedException

from ..pipelines import split
from ..registry import packages
from .greedy import apply
from .options import PassOptions, argument

_TRUTHS = {"": True, "1": True, "true": True, "0": False, "false": False}


@dataclasses.dataclass(frozen=True)
class Pass(PassOptions, ModulePass):
    def apply(self, ctx: Context, op: ModuleOp) -> None:
        raise PassFailedException(
            f"the body of the pass '{self.name}' is in C++; give it one with"
            f' @native.pass_body("{self.name}")'
        )

    @classmethod
    def from_spec(cls, spec: ArgSpec) -> Self:
        """For `xdsl-opt`, which has already made numbers of what looks like one."""
        return cls.from_options(str(spec)[len(spec.name) + 1 : -1])

    @classmethod
    def from_options(cls, text: str) -> Self:
        """From what a pipeline has between the braces, as MLIR spells it."""
        fields = {argument(field): field.name for field in dataclasses.fields(cls)}
        fields |= {name: name for name in fields.values()}
        types = get_type_hints(cls)
        options = {}
        for item in filter(None, split(text, whitespace)):
            key, _, value = item.partition("=")
            if key not in fields:
                known = ", ".join(map(argument, dataclasses.fields(cls))) or "none"
                raise ValueError(f"'{cls.name}' has no option '{key}'; it has {known}")
            try:
                options[fields[key]] = _converted(value, types[fields[key]])
            except ValueError as error:
                raise ValueError(f"option '{key}' of '{cls.name}' {error}") from None
        return cls(**options)


def _converted(text: str, annotation: Any) -> object:
    """What a pipeline gave, as an option of that type."""
    parts = get_args(annotation)
    if type(None) in parts:
        return _converted(text, parts[0])
    if get_origin(annotation) is tuple:
        items = split(text, ",")
        if len(items) == 1 and text.startswith("{"):
            items = split(text[1:-1], ",")
        return tuple(_converted(item, parts[0]) for item in items if item)
    if text[:1] + text[1:][-1:] in ('""', "''", "{}"):
        text = text[1:-1]
    if annotation is str or text in parts:
        return text
    if parts:
        raise ValueError(f"takes one of {', '.join(parts)}, not '{text}'")
    try:
        if annotation is bool:
            return _TRUTHS[text.lower()]
        return int(text, 0) if annotation is int else float(text)
    except (KeyError, ValueError):
        wanted = annotation.__name__
        raise ValueError(f"takes a value of type {wanted}, not '{text}'") from None


def by_name(*passes: type[Pass]) -> dict[str, type[Pass]]:
    """One without a body hides neither another of its name, nor one of xDSL's."""
    table = {cls.name: cls for cls in passes if cls.apply is not Pass.apply}
    others = (cls for cls in passes if cls.name not in get_all_passes())
    return {cls.name: cls for cls in others} | table


def modules(package: str, name: str) -> Iterator[ModuleType]:
    """That of each package that `package` uses, and then its own."""
    for each in packages(package):
        if find_spec(f".{name}", each):
            yield import_module(f".{name}", each)


def apply_sets(
    op: Operation, package: str, names: Sequence[str], *others: str, **settings: bool
) -> None:
    found = (m for each in (*others, package) for m in modules(each, "patterns"))
    sets = {name: patterns for m in found for name, patterns in m.SETS.items()}
    unknown = [name for name in names if name not in sets]
    if unknown or not names:
        problem = f"there is no set '{unknown[0]}'" if unknown else "name a set"
        raise PassFailedException(
            f"{problem}: apply-patterns{{set=...}} takes {', '.join(sets)}"
        )
    apply(op, [pattern for name in names for pattern in sets[name]], **settings)


@dataclasses.dataclass(frozen=True, kw_only=True)
class SetsPass(Pass):
    """Applies the named sets of patterns together."""

    name = "apply-patterns"
    package: ClassVar[str]
    # Packages whose sets it has too, though `package` does not use them.
    others: ClassVar[Sequence[str]] = ()

    set: tuple[str, ...] = ()
    fold: bool = True
    top_down: bool = False

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        names = [self.set] if isinstance(self.set, str) else self.set
        apply_sets(
            op,
            self.package,
            names,
            *self.others,
            fold=self.fold,
            top_down=self.top_down,
        )
