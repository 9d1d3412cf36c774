"""Known failures, by name. A new one fails a test, and so does a listed one that passes."""

import os
from pathlib import Path

LISTS = Path(__file__).with_name("known")


def assert_known(name, failures):
    """`failures` must be just those in `known/NAME.txt`. `ACCEPT=1` rewrites the list.

    They are names, or a mapping from names to reasons. Only the names are compared.
    """
    reasons = failures if isinstance(failures, dict) else dict.fromkeys(failures, "")
    path = LISTS / f"{name}.txt"
    if os.environ.get("ACCEPT"):
        lines = (
            f"{failure}\t{' '.join(str(reason).split())[:100]}".rstrip() + "\n"
            for failure, reason in sorted(reasons.items())
        )
        LISTS.mkdir(exist_ok=True)
        path.write_text("".join(lines), encoding="utf-8")
    listed = {line.partition("\t")[0] for line in path.read_text("utf-8").splitlines()}
    new = {failure: reasons[failure] for failure in reasons.keys() - listed}
    mended = sorted(listed - reasons.keys())
    assert not new and not mended, f"{name}: new failures {new}; now passing {mended}"
