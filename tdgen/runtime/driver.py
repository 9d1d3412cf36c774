"""`xdsl-opt`, with a generated package's dialects and passes."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Mapping
from io import StringIO
from pathlib import Path
from typing import IO

from xdsl.context import Context
from xdsl.passes import ModulePass
from xdsl.utils.exceptions import ArgSpecParseError
from xdsl.xdsl_opt_main import xDSLOptMain

from . import text as text

Passes = Mapping[str, Callable[[], type[ModulePass]]]


class Driver(xDSLOptMain):
    def __init__(self, register: Callable[[Context], None], passes: Passes) -> None:
        self._own_passes = passes
        super().__init__()
        register(self.ctx)

    def register_all_passes(self) -> None:
        super().register_all_passes()  # type: ignore[no-untyped-call]
        self.available_passes.update(self._own_passes)

    def get_input_stream(self) -> tuple[IO[bytes], str]:
        stream, extension = super().get_input_stream()
        return stream, extension if extension in self.available_frontends else "mlir"

    def prepare_output(self) -> IO[str]:
        return self._output if self.args.output_file else sys.stdout

    def run(self) -> None:
        self._output = _Kept()
        super().run()  # type: ignore[no-untyped-call]
        if self.args.output_file:
            _write_whole(Path(self.args.output_file), self._output.getvalue())


class _Kept(StringIO):
    def close(self) -> None:
        """xDSL closes its output, whether or not all went well."""


def _write_whole(path: Path, content: str) -> None:
    if not path.is_file():
        path.write_text(content, encoding="utf-8")
        return
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.write_text(content, encoding="utf-8")
        shutil.copymode(path, draft)
        os.replace(draft, path)


def run(register: Callable[[Context], None], passes: Passes | None = None) -> None:
    """`passes` maps a name for `-p` to what loads the pass, and goes before xDSL's."""
    try:
        Driver(register, passes or {}).run()
    except (Exception, ArgSpecParseError) as error:
        # xDSL puts the IR, with the op at fault marked, in a note.
        sys.exit("\n".join([*getattr(error, "__notes__", ()), f"error: {error}"]))
