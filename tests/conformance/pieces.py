"""The pieces of a project's own IR tests, and what a generated package makes of each."""

import re
import traceback
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from xdsl.utils.exceptions import DiagnosticException, ParseError

from tests.conformance.mlir_opt import mlir_opt

_SEPARATOR = re.compile(r"^// ?-----.*\n", re.M)
_COMMENT = re.compile(r'("(?:\\.|[^"\\\n])*")|[ \t]*//.*')
_EXPECTED = re.compile(r"expected-error(-re)? *(?:@ *([-+]\d+|\w+))? *\{\{(.*)\}\}")
_OP = re.compile(
    r'^\s*(?:%[%\w$.:, #-]*= *)?("?)([a-z_]\w*)(\.[\w.$]+)\1(?![\w.$]| *=)', re.M
)
# With any other flag, a test's errors may be those of a pass.
_PLAIN_FLAG = re.compile(
    r"--?(split-input-file|verify-diagnostics|verify-roundtrip|allow-unregistered-dialect"
    r"|mlir-print-.*|mlir-disable-threading)(=.*)?"
)
_UNVERIFIED = (
    "--mlir-very-unsafe-disable-verifier-on-parsing",
    "--verify-each=false",
    "--mlir-print-op-generic",
)
# What LLVM 22's mlir-opt reads in another way than the sources, which are of LLVM 21:
# it wants the type of `ptr_add` in full, and drops a `nan_mode` that is a string.
_REDEFINED = re.compile(r'ptr\.ptr_add |nan_mode = "')
# A piece of this size is a model or a generated table, and tests nothing new.
MAX_BYTES = 60_000


@dataclass(frozen=True)
class Piece:
    # Its file and first line.
    name: str
    # Without comments, and with every line in its place.
    text: str
    # For an invalid one: a pattern for each error that its test expects, and its line.
    errors: tuple[tuple[str, int], ...] = ()

    def ops(self, line=None):
        """The names of the ops that start its lines, or one line."""
        text = self.text if line is None else self.text.split("\n")[line]
        return [dialect + rest for _, dialect, rest in _OP.findall(text)]

    def is_within(self, dialects):
        """Of other dialects it may have generic ops, unless an error is expected of one."""
        needed = {d for quote, d, _ in _OP.findall(self.text) if not quote}
        needed |= {op.split(".")[0] for _, n in self.errors for op in self.ops(n)}
        # MLIR's test library adds ops such as `transform.test_produce_param`.
        needed |= {"test" for op in self.ops() if ".test" in op}
        return needed <= {"builtin", *dialects}


def pieces_of(project):
    """Those that are valid, and those that the parser or a verifier must refuse."""
    for folder in project.tests:
        for path in sorted((project.folder / folder).rglob("*.mlir")):
            text = path.read_text(encoding="utf-8", errors="replace")
            runs = re.findall(r"// *RUN:(.*)", re.sub(r"\\\n *// *RUN:", "", text))
            if any(run.split()[:1] == ["not"] for run in runs):
                continue
            is_split = any("split-input-file" in run for run in runs)
            line, name = 1, path.relative_to(project.folder / folder)
            for part in _SEPARATOR.split(text) if is_split else [text]:
                piece = _piece(f"{name}:{line}", part)
                line += part.count("\n") + 1
                is_judged = any(map(_is_plain, runs)) if piece.errors else True
                if is_judged and piece.text.strip() and len(piece.text) <= MAX_BYTES:
                    yield piece


def _is_plain(run):
    flags = [word for word in run.partition("|")[0].split() if word.startswith("-")]
    return "verify-diagnostics" in run and all(map(_PLAIN_FLAG.fullmatch, flags))


def _piece(name, text):
    lines, errors = text.split("\n"), []
    for number, line in enumerate(lines):
        if expected := _EXPECTED.search(line):
            is_pattern, where, message = expected.groups("0")
            parts = (
                re.split(r"\{\{(.*?)\}\}", message) if is_pattern != "0" else [message]
            )
            pattern = "".join(p if n % 2 else re.escape(p) for n, p in enumerate(parts))
            step = {"above": -1, "below": 1}.get(where, 0)
            target = number + (step if where.isalpha() else int(where))
            while step and 0 < target < len(lines) - 1 and "expected-" in lines[target]:
                target += step
            errors.append((pattern, min(max(target, 0), len(lines) - 1)))
    return Piece(name, _COMMENT.sub(r"\1", text), tuple(errors))


def agreed(pieces):
    """Those of which mlir-opt says what the test does, each with its generic form.

    Of the invalid, only those that it can parse: their fault is one for a verifier.
    """
    invalid = [piece for piece in pieces if piece.errors]
    parsed = mlir_opt([piece.text for piece in invalid], *_UNVERIFIED)
    unparsed = {
        p for p, verdict in zip(invalid, parsed, strict=True) if not verdict.output
    }
    pieces = [piece for piece in pieces if piece not in unparsed]
    verdicts = mlir_opt([piece.text for piece in pieces], "--mlir-print-op-generic")
    return {
        piece: output
        for piece, (output, error) in zip(pieces, verdicts, strict=True)
        if (error and _is_expected(error, piece)) or (output and not piece.errors)
    }


def _is_expected(message, piece):
    return any(re.search(pattern, message) for pattern, _ in piece.errors)


class Outcome(StrEnum):
    RIGHT = "right"
    # Of a valid piece.
    UNREAD = "not read"
    REFUSED = "refused by a verifier"
    CHANGED = "changed"
    MISPRINTED = "printed unreadably"
    REDEFINED = "read otherwise by LLVM 22"
    # Of an invalid one.
    ACCEPTED = "accepted"
    OTHER_WORDS = "refused in other words"
    # Of either.
    CRASHED = "traceback"


class Result(NamedTuple):
    outcome: Outcome
    detail: str = ""
    # What a valid piece was printed as.
    printed: str = ""


def judge(package, piece):
    """A valid piece must verify, and print text that reads back the same."""
    context = package.new_context(allow_unregistered=True)
    failure = Outcome.UNREAD
    try:
        module = package.parse(piece.text, context, verify=False)
        failure = Outcome.REFUSED
        module.verify()
        if piece.errors:
            return Result(Outcome.ACCEPTED)
        failure = Outcome.MISPRINTED
        printed = package.to_text(module)
        again = package.parse(printed, context, verify=False)
        before, after = (_generic(package, each) for each in (module, again))
    except (ParseError, DiagnosticException) as error:
        message = error.msg if isinstance(error, ParseError) else str(error)
        if not piece.errors:
            return Result(failure, message + _line_of(error))
        if _is_expected(message, piece):
            return Result(Outcome.RIGHT)
        is_lack = "@native." in message
        return Result(Outcome.UNREAD if is_lack else Outcome.OTHER_WORDS, message)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{frame.filename}:{frame.lineno}"
        return Result(Outcome.CRASHED, f"{error!r} in {frame.name}\n{place}")
    if before != after:
        return Result(Outcome.CHANGED, difference(before, after))
    return Result(Outcome.RIGHT, printed=printed)


def _generic(package, module):
    """The names of values and blocks are no part of the IR."""
    for op in module.walk():
        blocks = [block for region in op.regions for block in region.blocks]
        for named in (*op.results, *blocks, *(a for b in blocks for a in b.args)):
            named.name_hint = None
    return package.to_text(module, generic=True)


def confirmed(results, originals):
    """`results`, once mlir-opt has read what was printed. `originals` are `agreed`'s."""
    printed = [piece for piece, result in results.items() if result.printed]
    texts = [results[piece].printed for piece in printed]
    verdicts = mlir_opt(texts, "--mlir-print-op-generic")
    results = dict(results)
    for piece, (output, error) in zip(printed, verdicts, strict=True):
        is_same = output and output.strip() == originals[piece].strip()
        if not is_same and _REDEFINED.search(piece.text):
            results[piece] = Result(Outcome.REDEFINED)
        elif output is None:
            results[piece] = Result(Outcome.MISPRINTED, f"mlir-opt: {error}")
        elif not is_same:
            results[piece] = Result(
                Outcome.CHANGED, difference(originals[piece], output)
            )
    return results


def difference(before, after):
    pairs = zip(before.strip().split("\n"), after.strip().split("\n"), strict=False)
    one, other = next(((a, b) for a, b in pairs if a != b), ("", ""))
    name = re.search(r'"[\w.]+"', one)
    return f"{name[0] if name else ''}\n- {one.strip()}\n+ {other.strip()}"


def _line_of(error):
    if not isinstance(error, ParseError):
        return ""
    text, start = error.span.input.content, error.span.start
    before = text[text.rfind("\n", 0, start) + 1 : start].lstrip()
    return f"\n{before}^{text[start:].partition(chr(10))[0]}"
