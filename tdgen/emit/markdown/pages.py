"""Generates the pages."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from ...ods.model.definitions import Definition
from ...ods.model.dialects import Dialect, Model
from ...ods.model.enums import EnumDef
from ...ods.model.interfaces import Interface
from ...ods.model.ops import Op
from ...ods.model.passes import Pass
from ...support.diagnostics import TdgenError
from ..output import Options, Output
from ..python.names import identifier
from ..python.rendering import Templates
from . import views
from .links import Links
from .text import FILTERS

_Named = TypeVar("_Named", Op, Definition, EnumDef, Interface)

# A site's front page and the page of passes have these names.
_RESERVED = ("index", "passes", "readme")


def generate(model: Model, options: Options, constructors: Mapping[Op, str]) -> Output:
    dialects = documented(model, options.dialects)
    if not (dialects or model.passes):
        raise TdgenError("the input defines no dialect or pass")
    pages = Pages(model, dialects, constructors, options.templates)
    output = Output(dialects=[dialect.name for dialect in dialects])
    for dialect, name in pages.names.items():
        output.files[name] = pages.dialect(dialect)
    if model.passes:
        # So the builds of several dialects can share a folder.
        name, source = "passes.md", ""
        if len(with_ops := [dialect for dialect in dialects if dialect.ops]) == 1:
            name = pages.names[with_ops[0]].removesuffix(".md") + "-passes.md"
            source = f"<!-- {_source(with_ops[0])} -->\n"
        output.files[name] = source + pages.passes(model.passes)
    return output


def _source(dialect: Dialect) -> str:
    """Names its def, by which a later build knows the page of a renamed dialect."""
    file = dialect.origin.location.source.title
    return re.sub(r"[^\w.` -]", "_", f"From `{dialect.origin.record}` in {file}.")


def documented(model: Model, names: Sequence[str]) -> list[Dialect]:
    return [d for d in model.select(names) if names or d.name != "builtin"]


class Pages:
    def __init__(
        self,
        model: Model,
        dialects: Iterable[Dialect],
        constructors: Mapping[Op, str],
        templates: Path | None = None,
    ) -> None:
        """`dialects` are those that have a page, to which others can link."""
        self._model = model
        self._constructors = constructors
        self._templates = Templates("markdown", templates, FILTERS)
        self.names = _file_names(dialects)

    def dialect(self, dialect: Dialect) -> str:
        links = Links(self._model, self.names, self.names[dialect])
        return self._templates.render(
            "dialect.md.jinja",
            source=_source(dialect),
            name=dialect.name,
            summary=dialect.summary,
            description=dialect.description,
            ops=self._ops(dialect.ops, links),
            types=[views.definition_view(d, links) for d in _by_name(dialect.types)],
            attributes=[
                views.definition_view(d, links) for d in _by_name(dialect.attrs)
            ],
            enums=list(map(views.enum_view, _by_name(dialect.enums))),
            interfaces=list(map(views.interface_view, _by_name(links.interfaces))),
        )

    def ops(self, ops: Iterable[Op]) -> str:
        """A part for a page of the user's, which has no links."""
        links = Links(self._model, {}, "")
        return self._templates.render("ops.md.jinja", ops=self._ops(ops, links))

    def passes(self, passes: Iterable[Pass], has_title: bool = True) -> str:
        ordered = sorted(passes, key=lambda each: each.argument)
        return self._templates.render(
            "passes.md.jinja",
            passes=list(map(views.pass_view, ordered)),
            has_title=has_title,
        )

    def _ops(self, ops: Iterable[Op], links: Links) -> list[views.OpView]:
        return [
            views.op_view(op, self._constructors.get(op, ""), links)
            for op in _by_name(ops)
        ]


def _by_name(members: Iterable[_Named]) -> list[_Named]:
    return sorted(members, key=lambda member: member.name)


def _file_names(dialects: Iterable[Dialect]) -> dict[Dialect, str]:
    """They differ on a file system that ignores case, too."""
    names, taken = {}, set(_RESERVED)
    for dialect in dialects:
        stem = identifier(dialect.name)
        while stem.lower() in taken:
            stem += "_"
        taken.add(stem.lower())
        names[dialect] = f"{stem}.md"
    return names
