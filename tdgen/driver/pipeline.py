"""From root files to generated text, in memory."""

import operator
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from .. import tablegen
from ..cpp.folders import list_sources
from ..emit.output import Options, Output
from ..emit.python.marker import marked
from ..emit.targets import DEFAULT_TARGET, TARGETS
from ..support import cache, workers
from .depth import refusing_depth
from .includes import load_root, search_path
from .observations import (
    Observations,
    change_times,
    distrust_changed,
    merge,
    observe,
    observe_text,
    probe,
    surroundings,
)
from .settings import Inputs
from .uses import include_folders, shipped_definitions, used_packages

if TYPE_CHECKING:
    from ..ods.model.dialects import Model
    from .roots import Load


class Pipeline:
    """Runs the stages, and notes in `seen` each path that they look at."""

    def __init__(
        self,
        inputs: Inputs,
        seen: Observations | None = None,
        progress: Callable[[str], None] | None = None,
    ) -> None:
        self._inputs = inputs
        self._processes = 1
        self._start: Callable[[Callable[[], None]], object] = operator.call
        self._seen = {} if seen is None else seen
        self._texts: dict[str, str] = {}
        self._progress = progress or (lambda step: None)
        self._roots = tuple(dict.fromkeys(inputs.files))
        self._used = used_packages(inputs.uses, self._seen)
        self._used_folders = include_folders(self._used, self._seen)
        # A root that is alone changes with nearly any edit, so its model is not kept.
        question = repr((inputs, self._used_folders, bool(self._used)))
        is_kept = len(self._roots) > 1
        self._key = cache.key("roots", surroundings(), question) if is_kept else ""

    @contextmanager
    def on_all_cores(self, target: str, cpp: Sequence[Path]) -> Iterator[None]:
        """While this process imports the target, another parses the input.

        Others read the C++ and keep the model. They pass on nothing but cache entries. The
        target may fork too.
        """
        self._processes = workers.cores()
        with ExitStack() as stack:

            def start(work: Callable[[], None]) -> Callable[[], None]:
                return stack.enter_context(workers.forked(work))

            if self._processes > 1 and cache.is_writable():
                self._start = lambda work: stack.callback(start(work))
                # What one process reads from a pipe, the others lack.
                if all(map(Path.is_file, self._roots)):
                    start(lambda: self._fill_cache(target))
                TARGETS[target].load()
                if cpp:
                    start(lambda: self._read_cpp(cpp))
            yield

    def units(self) -> Iterator[tablegen.Records]:
        for records, seen in map(self._new_load(), self._roots):
            merge(self._seen, seen)
            yield records

    @refusing_depth()
    def model(self) -> "Model":
        from .roots import read_roots

        model, roots = read_roots(self._roots, self._new_load, self._key, self._start)
        for root in roots:
            merge(self._seen, root.seen)
            self._texts |= root.texts
        return model

    @refusing_depth()
    def emit(self, model: "Model", target: str, options: Options) -> Output:
        self._progress("generating Python")
        seen, times = _observe_sources(options)
        self._seen |= seen
        # The target reads these later. What it keeps must not outlive an edit meanwhile,
        # even one that is undone.
        fingerprint = cache.key(surroundings(), repr((seen, times)))
        options = replace(self.completed(options), fingerprint=fingerprint)
        output: Output = TARGETS[target].load()(model, options)
        distrust_changed(self._seen, times)
        if options.ship_td:
            folders = [*self._inputs.include_dirs, *(r.parent for r in self._roots)]
            output.files |= shipped_definitions(
                self._texts, folders, self._used_folders
            )
        output.files = {name: marked(text, name) for name, text in output.files.items()}
        return output

    def completed(self, options: Options) -> Options:
        used = tuple(package.exports for package in self._used)
        return replace(options, roots=self._roots, used=used, processes=self._processes)

    def _fill_cache(self, target: str) -> None:
        loader = tablegen.Loader()
        for root in self._roots:
            search, _ = search_path(root, self._include_dirs(root), {})
            loader.parse_ahead(root, search, self._inputs.defines)
        from ..emit.python.rendering import Templates

        Templates(target).compile_all()

    def _read_cpp(self, paths: Sequence[Path]) -> None:
        from ..cpp.ahead import read_ahead

        os.nice(19)  # Not all of it is needed, so it must take only idle cores.
        read_ahead(paths, self._roots)

    def _include_dirs(self, root: Path) -> Sequence[Path]:
        given = self._inputs.include_dirs
        return [*given, root.parent, *self._used_folders] if self._used else given

    def _new_load(self) -> "Load":
        loader = tablegen.Loader()
        files: Observations = {}

        def load(root: Path) -> tuple[tablegen.Records, Observations]:
            number = self._roots.index(root) + 1
            self._progress(f"[{number}/{len(self._roots)}] reading {root.name}")
            seen: Observations = {}
            folders, defines = self._include_dirs(root), self._inputs.defines
            records = load_root(loader, root, folders, defines, seen)
            seen |= dict.fromkeys(records.absent, False)
            for path, text in records.texts.items():
                if path not in files:  # The loader reads a file once.
                    observe_text(files, path, text)
                seen[path] = files[path]
            return records, seen

        return load


def _observe_sources(options: Options) -> tuple[Observations, dict[str, int]]:
    """What a target reads for itself, and when each of those files had last changed."""
    from ..emit.python.rendering import template_files

    paths: list[str | Path] = [*options.natives]
    if options.cpp:
        sources = list_sources(options.cpp)
        paths += (*sources.folders, *sources.files)
    if options.templates:
        paths += (options.templates, *template_files(options.templates))
    times = change_times(str(path) for path in paths if os.path.isfile(path))
    seen = observe(*paths)
    for module in options.natives:
        # The packages around it give it the name by which it is imported.
        for folder in Path(os.path.realpath(module)).parents:
            probe(seen, folder / "__init__.py")
    return seen, times


def load_model(
    files: Sequence[Path], include_dirs: Sequence[Path], defines: Sequence[str] = ()
) -> "Model":
    return Pipeline(Inputs(tuple(files), tuple(include_dirs), tuple(defines))).model()


def generate_files(
    files: Sequence[Path],
    include_dirs: Sequence[Path],
    options: Options,
    target: str = DEFAULT_TARGET,
) -> Output:
    pipeline = Pipeline(Inputs(tuple(files), tuple(include_dirs)))
    return pipeline.emit(pipeline.model(), target, options)
