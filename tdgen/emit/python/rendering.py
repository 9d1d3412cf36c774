"""Renders the Jinja templates of one target, with the user's own in place of ours.

Ours are in black's style already. Python that one of the user's has a part in goes through
black, and a mistake in it is reported at its line.
"""

import ast
import traceback
from collections.abc import Callable, Mapping, MutableMapping
from pathlib import Path
from typing import Any

from jinja2 import (
    BytecodeCache,
    Environment,
    FunctionLoader,
    StrictUndefined,
    TemplateNotFound,
    TemplateSyntaxError,
)
from jinja2.bccache import Bucket

from ...support import cache
from ...support.diagnostics import Note, Source, TdgenError, did_you_mean
from ...support.memo import memoized
from ...support.sources import locate, read_source

TEMPLATES = Path(__file__).parents[2] / "templates"

# A user's template reaches the one that it replaces as `tdgen/NAME`.
_ORIGINAL = "tdgen/"
_HEADER = "header.jinja"


def template_files(folder: Path) -> list[Path]:
    try:  # `glob` would take a folder that it cannot read for an empty one.
        return sorted(path for path in folder.iterdir() if path.suffix == ".jinja")
    except OSError as error:
        message = f"cannot read the templates in '{folder}': {error.strerror}"
        raise TdgenError(message) from None


class Templates:
    def __init__(
        self,
        target: str,
        overrides: Path | None = None,
        filters: Mapping[str, Callable[..., str]] = {},
    ) -> None:
        self._ours = {path.name: path for path in template_files(TEMPLATES / target)}
        self._users = self._read_overrides(overrides) if overrides else {}
        self._environment = _Environment(
            loader=FunctionLoader(self._load),
            bytecode_cache=_CompiledTemplates(),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self._environment.filters |= filters

    def render(self, template: str, /, **variables: object) -> str:
        used = self._environment.used = [template]
        try:
            text = self._environment.get_template(template).render(variables)
        except Exception as error:
            raise self._blame(error) or error from None
        users = [self._users[name] for name in used if name in self._users]
        if not users or not template.endswith(".py.jinja"):
            return text
        if users == [self._users.get(_HEADER)] and "class " not in users[0].text:
            # Black is slow, and a header has no bearing on the classes below it.
            head, separator, classes = text.partition("\n\nclass ")
            return _format(head, users[0]) + separator + classes
        return _format(text, users[0])

    def compile_all(self) -> None:
        """Leave each of tdgen's own in the cache, those of ops first."""
        for name in sorted(self._ours, key=lambda name: not name.startswith("op")):
            self._environment.get_template(name)

    def _read_overrides(self, folder: Path) -> dict[str, Source]:
        sources = {path.name: read_source(path) for path in template_files(folder)}
        for name, source in sources.items():
            if name not in self._ours and all(
                name not in s.text for s in sources.values()
            ):
                hint = did_you_mean(name, self._ours)
                note = Note(f"the templates are {', '.join(self._ours)}")
                message = f"there is no template '{name}' to override{hint}"
                raise TdgenError(message, locate(source, 1), [note])
        return sources

    def _load(self, name: str) -> tuple[str, str, None] | None:
        if name in self._users:
            source = self._users[name]
        elif path := self._ours.get(name.removeprefix(_ORIGINAL)):
            source = read_source(path)
        else:
            return None
        return source.text, source.path, None

    def _blame(self, error: Exception) -> TdgenError | None:
        """`error` at its place in a user's template, if it has one."""
        sources = {source.path: source for source in self._users.values()}
        # Jinja rewrites tracebacks so that they point into templates.
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if frame.filename in sources:
                location = locate(sources[frame.filename], frame.lineno or 1)
                return TdgenError(_describe(error), location)
        return None


class _Environment(Environment):
    # The templates that have had a part in the current rendering.
    used: list[str]

    def join_path(self, template: str, parent: str) -> str:
        self.used.append(template)
        return template

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        # Each rendering copies them, which is slow from Jinja's own ChainMap.
        return {**self.globals, **(d or {})}


class _CompiledTemplates(BytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        if data := cache.get(cache.key("template", bucket.key, bucket.checksum)):
            bucket.bytecode_from_string(data)

    def dump_bytecode(self, bucket: Bucket) -> None:
        key = cache.key("template", bucket.key, bucket.checksum)
        cache.put(key, bucket.bytecode_to_string())


def _describe(error: Exception) -> str:
    if isinstance(error, TemplateNotFound):
        return f"there is no template '{error.name}'"
    if isinstance(error, TemplateSyntaxError):
        return str(error.message)
    return str(error) or type(error).__name__


def _format(text: str, template: Source) -> str:
    try:
        return _black(text)
    except (SyntaxError, ValueError) as error:
        written = (getattr(error, "text", None) or "").strip()
        lines = [line.strip() for line in template.text.split("\n")]
        line = lines.index(written) + 1 if written and written in lines else 1
        raise TdgenError(
            f"this template writes invalid Python: {error.args[0]}",
            locate(template, line),
            [Note(f"it wrote: {written}")] if written else [],
        ) from None


@memoized
def _black(text: str) -> str:
    import black

    ast.parse(text)  # Black takes more than Python does, and explains less.
    return black.format_str(text, mode=black.Mode())
