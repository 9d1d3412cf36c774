"""Ranks what keeps a project's C++ from being translated, and its IR from being right.

python -m tests.conformance.survey circt --dialects hw,comb,func --only Dialect/HW
"""

import argparse
import pickle
import re
import shutil
import signal
import tempfile
import time
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path

from tests.conformance.pieces import Outcome, agreed, confirmed, judge, pieces_of
from tests.conformance.projects import PROJECTS
from tests.conformance.transformed import pass_faults
from tests.support import import_package

_SECONDS_A_PIECE = 30


def _arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("project", choices=PROJECTS)
    add("--dialects", type=lambda text: text.split(","), default=[], help="build these")
    add("--shipped", action="store_true", help="keep the shipped dialect natives")
    add("--built", action="store_true", help="add the C++ that its own build writes")
    add("--folder", type=Path, default=Path(tempfile.gettempdir(), "tdgen-survey"))
    add("--no-build", action="store_true", help="use the package of the last run")
    add("--obstacles", metavar="TOPICS", help="rank these: check,syntax,method...")
    add("--pieces", choices=["all", "valid", "invalid", "none"], default="all")
    add("--only", default="", help="a pattern for the names of pieces")
    add("--every", type=int, default=1, help="take every Nth piece")
    add("--failed", action="store_true", help="skip the pieces that were last right")
    add("--passes", action="store_true", help="run passes on the valid pieces too")
    add("--top", type=int, default=40)
    return parser.parse_args()


def _kept(path, make, is_stale=False):
    if is_stale or not path.exists():
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def _rank(title, groups, top):
    print(f"\n== {title}")
    for key, examples in sorted(groups.items(), key=lambda g: -len(g[1]))[:top]:
        example = "\n        ".join(line[:220] for line in examples[0].split("\n")[:4])
        print(f"{len(examples):5} {key[:150]} | {example}")


def _cause(piece, result, unchecked):
    """The obstacle behind a failure, if the op at fault has one, or else its message."""
    message = result.detail.partition("\n")[0]
    owners, topics = re.findall(r"'([!#]?\w+\.[\w.]+)'", message), ["syntax"]
    if result.outcome in (Outcome.ACCEPTED, Outcome.OTHER_WORDS):
        owners = [op for _, line in piece.errors for op in piece.ops(line)]
        line = piece.text.split("\n")[piece.errors[0][1]]
        owners, topics = owners + re.findall(r"[!#]\w+\.\w+", line), [
            "check",
            "inference",
        ]
    elif result.outcome is not Outcome.UNREAD or "@native." not in message:
        owners = []
    gaps = [gap for owner in owners for gap in unchecked[owner] if gap.topic in topics]
    gaps.sort(key=lambda gap: ("verifier" not in gap.subject, not gap.obstacle))
    if gaps:
        return f"{gaps[0].obstacle or gaps[0].name} [{Path(gaps[0].place).name}]"
    return " ".join(owners[:1]) or re.sub(r"\d+|(?<!^)'[^']*'", "_", message)


def _judged(package, piece):
    signal.alarm(_SECONDS_A_PIECE)
    try:
        return judge(package, piece)
    finally:
        signal.alarm(0)


def _time_out(*_):
    raise TimeoutError


def _build(project, folder, arguments):
    shutil.rmtree(folder, ignore_errors=True)
    start = time.process_time()
    output = project.build(
        folder, arguments.dialects, arguments.shipped, arguments.built
    )
    print(f"built {folder} in {time.process_time() - start:.1f} s")
    return output.dialects, output.unchecked


def main():
    arguments = _arguments()
    project = PROJECTS[arguments.project]
    (folder := arguments.folder / project.name).mkdir(parents=True, exist_ok=True)
    dialects, unchecked = _kept(
        folder / "built.pickle",
        lambda: _build(project, folder / "out", arguments),
        is_stale=not arguments.no_build,
    )
    print("unknown:", dict(Counter(str(gap.topic) for gap in unchecked)))
    for topic in arguments.obstacles.split(",") if arguments.obstacles else ():
        groups = defaultdict(list)
        for gap in unchecked:
            if gap.topic == topic:
                example = f"{gap.owner} {gap.subject} {Path(gap.place).name}"
                groups[gap.obstacle or gap.name].append(example)
        _rank(f"{topic}: {len(groups)} obstacles", groups, arguments.top)
    if arguments.pieces != "none":
        _survey_pieces(project, folder, dialects, unchecked, arguments)


def _survey_pieces(project, folder, dialects, unchecked, arguments):
    pieces, originals = list(pieces_of(project)), None
    if project.name == "mlir":
        pieces = originals = _kept(folder / "agreed.pickle", lambda: agreed(pieces))
    pieces = [
        piece
        for piece in pieces
        if re.search(arguments.only, piece.name)
        and arguments.pieces in ("all", "invalid" if piece.errors else "valid")
        and piece.is_within(dialects)
    ][:: arguments.every]
    right = _kept(folder / "right.pickle", set)
    package = import_package(folder / "out")
    # A crash within translated C++ is most often a fault of the translation.
    import_module(f"{package.__name__}._runtime.ops.faults").EXCUSES_CRASHES = False
    signal.signal(signal.SIGALRM, _time_out)
    skipped = right if arguments.failed else ()
    results = {p: _judged(package, p) for p in pieces if p.name not in skipped}
    if originals:
        results = confirmed(results, originals)
    wrong = {p: r for p, r in results.items() if r.outcome is not Outcome.RIGHT}
    right = (right | {piece.name for piece in results}) - {p.name for p in wrong}
    _kept(folder / "right.pickle", lambda: right, is_stale=True)
    if arguments.passes:
        valid = [piece for piece in results if not piece.errors and piece not in wrong]
        faults, groups = pass_faults(package, valid, bool(originals)), defaultdict(list)
        for (piece, name), reason in faults.items():
            groups[f"{name}: {re.sub(r'[0-9]+', 'N', reason)}"].append(piece.name)
        _rank(
            f"passes: {len(faults)} faults in {len(valid)} pieces",
            groups,
            arguments.top,
        )
    by_owner = defaultdict(list)
    for gap in unchecked:
        by_owner[gap.owner].append(gap)
    for kind, is_invalid in (("valid", False), ("invalid", True)):
        total = sum(bool(piece.errors) == is_invalid for piece in pieces)
        failed = {p: r for p, r in wrong.items() if bool(p.errors) == is_invalid}
        groups = defaultdict(list)
        for piece, result in failed.items():
            wanted = piece.errors[0][0].replace("\\", "") if is_invalid else ""
            example = f"{piece.name} {wanted}\n{result.detail}".strip()
            groups[f"{result.outcome}: {_cause(piece, result, by_owner)}"].append(
                example
            )
        counts = dict(Counter(str(result.outcome) for result in failed.values()))
        if total:
            _rank(
                f"{kind}: {total - len(failed)} of {total}; {counts}",
                groups,
                arguments.top,
            )


if __name__ == "__main__":
    main()
