"""`xdsl-opt`, with a generated package's dialects and passes."""

import gc
import os
import shutil
import sys
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.universe import Universe
from xdsl.utils.exceptions import ArgSpecParseError, ParseError
from xdsl.xdsl_opt_main import xDSLOptMain

from .compat import printing
from .compat.garbage import uncollected
from .compat.lending import lent
from .pipelines import Passes, passes_in
from .text import Pieces, placing_errors


class Driver(xDSLOptMain):
    def __init__(self, register: Callable[[Context], None], passes: Passes) -> None:
        self._own_passes = passes
        self._placing: AbstractContextManager[None] = nullcontext()
        super().__init__()
        register(self.ctx)
        self._output: Any = Pieces() if self.args.output_file else sys.stdout

    @cached_property
    def _universe(self) -> Universe:
        """xDSL would search the installed packages for each kind of thing anew."""
        return Universe.get_multiverse()

    def register_all_dialects(self) -> None:
        for name, factory in self._universe.all_dialects.items():
            self.ctx.register_dialect(name, factory)

    def register_all_frontends(self) -> None:
        self.available_frontends.update(self._universe.all_frontends)

    def register_all_targets(self) -> None:
        self.available_targets.update(self._universe.all_targets)

    def register_all_passes(self) -> None:
        self.available_passes.update({**self._universe.all_passes, **self._own_passes})

    def setup_pipeline(self) -> None:
        """xDSL supplies what happens between the passes."""
        text, self.args.passes = self.args.passes, ""
        super().setup_pipeline()  # type: ignore[no-untyped-call]
        passes = tuple(passes_in(text, self.available_passes))
        self.args.passes, self.pipeline = text, replace(self.pipeline, passes=passes)

    def get_input_stream(self) -> tuple[IO[bytes], str]:
        if self.args.input_file == "-":
            self.args.input_file = None
        stream, extension = super().get_input_stream()
        return stream, extension if extension in self.available_frontends else "mlir"

    def parse_chunk(
        self, chunk: IO[bytes], file_extension: str, start_offset: int = 0
    ) -> ModuleOp | None:
        if (self.args.frontend or file_extension) != "mlir":
            return super().parse_chunk(chunk, file_extension, start_offset)
        parser = Parser(self.ctx, chunk.read(), self.args.input_file or "stdin")
        self._placing = placing_errors(parser, start_offset)
        return parser.parse_module(not self.args.no_implicit_module)

    def apply_passes(self, prog: ModuleOp) -> None:
        if self.args.passes or self.args.split_input_file:
            gc.enable()
        with self._placing:
            super().apply_passes(prog)

    def prepare_output(self) -> IO[str]:
        output: IO[str] = self._output
        return output

    def output_resulting_program(self, prog: ModuleOp) -> str:
        """MLIR goes straight to the output, since it may be large."""
        options = self.args
        if options.target != "mlir":
            with lent(prog, self.ctx):
                return super().output_resulting_program(prog)
        printer = _printer_class(options.syntax_highlight)(
            self._output,
            print_generic_format=options.print_op_generic,
            print_properties_as_attributes=options.print_no_properties,
            print_debuginfo=options.print_debuginfo,
        )
        printing.mended(printer).print_file(prog, self.ctx.loaded_dialects)
        return "\n"

    def run(self) -> None:
        options = self.args
        # With these flags, a piece that has an error is left out of the output.
        if options.verify_diagnostics or options.parsing_diagnostics:
            files = [options.input_file, options.output_file]
            if all(files) and len(set(map(os.path.realpath, files))) == 1:
                raise ValueError("when diagnostics are checked, -o cannot be the input")
        super().run()  # type: ignore[no-untyped-call]
        if self.args.output_file == "-":
            sys.stdout.writelines(self._output)
        elif self.args.output_file:
            _write_whole(Path(self.args.output_file), self._output)


def _printer_class(has_colours: bool) -> type[Printer]:
    if not has_colours:
        return Printer
    from xdsl.syntax_printer import SyntaxPrinter

    return SyntaxPrinter


def _write_whole(path: Path, pieces: list[str]) -> None:
    """A file takes the place of the old one only once it is complete."""
    is_special = path.exists() and not path.is_file()
    path = path if is_special else path.resolve()
    draft = path if is_special else path.with_name(f".{os.getpid()}.draft")
    try:
        with draft.open("w", encoding="utf-8", errors="surrogateescape") as file:
            file.writelines(pieces)
        if path.is_file():
            shutil.copymode(path, draft)
        if not is_special:
            draft.replace(path)
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if not is_special and draft.exists():
            draft.unlink()


def run(register: Callable[[Context], None], passes: Passes | None = None) -> None:
    """`passes` maps a name for `-p` to what loads the pass, and goes before xDSL's."""
    sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")  # type: ignore[union-attr]
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    try:
        # Classes and IR last as long as the process. Only passes make garbage.
        with uncollected():
            Driver(register, passes or {}).run()
            gc.freeze()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Whoever read the output has had enough. Python would flush it again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except ParseError as error:
        place, _, excerpt = error.span.print_with_context().partition("\n")
        sys.exit(f"error: {place}: {error.msg}\n{excerpt.rstrip()}")
    except (Exception, ArgSpecParseError) as error:
        reason = str(error) or type(error).__name__
        sys.exit("\n".join([f"error: {reason}", *getattr(error, "__notes__", ())]))
