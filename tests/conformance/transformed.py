"""What becomes of valid IR under the passes that work on any dialect."""

import re
import warnings
from collections import Counter

from tests.conformance.mlir_opt import mlir_opt

# Our name for each, and mlir-opt's.
PASSES = {
    "canonicalize": "--canonicalize",
    "cse": "--cse",
    "licm": "--loop-invariant-code-motion",
}
_OP_NAME = re.compile(r'"([\w.$]+)"\(')


def pass_faults(package, pieces, has_peer):
    """By piece and pass, why that pass crashed or left IR that does not verify.

    With mlir-opt as a peer, only where its pass does neither. Our `cse` must then also keep
    all that the peer's does. It may keep more, where it does not know an op's effects.
    """
    results = {piece: dict(_results(package, piece)) for piece in pieces}
    faults = {}
    for name, flag in PASSES.items():
        ours = {piece: results[piece][name] for piece in pieces}
        failed = [piece for piece in pieces if isinstance(ours[piece], Exception)]
        # mlir-opt's `canonicalize` never ends on one piece, so it sees only those it must.
        judged = pieces if name == "cse" and has_peer else failed
        theirs = [ours[piece] for piece in judged]
        if has_peer:
            texts = [piece.text for piece in judged]
            theirs = [
                v.output for v in mlir_opt(texts, flag, "--mlir-print-op-generic")
            ]
        for piece, their in zip(judged, theirs, strict=True):
            if their and isinstance(our := ours[piece], Exception):
                faults[piece, name] = f"{type(our).__name__}: {our}".partition("\n")[0]
            elif their and (lost := _ops(their) - _ops(our)):
                faults[piece, name] = f"erased {' '.join(sorted(lost))}"
    return faults


def _results(package, piece):
    """Each pass, with the generic text after it or else the exception."""
    context = package.new_context(allow_unregistered=True)
    module = package.parse(piece.text, context, verify=False)
    for name in PASSES:
        try:
            with warnings.catch_warnings(action="ignore"):
                package.run_passes(copy := module.clone(), name, context)
            copy.verify()
            yield name, package.to_text(copy, generic=True)
        except Exception as error:
            yield name, error


def _ops(text):
    return Counter(_OP_NAME.findall(text))
