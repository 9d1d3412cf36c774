"""Does a job on a JSON list of programs, and prints the result as JSON.

Usage: python workload.py PACKAGE JOB FILE, where PACKAGE is a generated one or `xdsl`.
This runs in a process of its own, so that the peer has none of our changes to xDSL.
"""

import gc
import importlib
import json
import signal
import sys
import time
from functools import partial
from io import StringIO
from pathlib import Path

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.parser import Parser
from xdsl.printer import Printer

ROUNDS = 3


def new_context(package):
    context = Context(allow_unregistered=True)
    for name, factory in get_all_dialects().items():
        context.register_dialect(name, factory)
    if package != "xdsl":
        importlib.import_module(package).register(context)
    return context


def printed(module, **options):
    Printer(stream := StringIO(), **options).print_op(module)
    return stream.getvalue()


def _round(context, texts, verifies):
    seconds = {}

    def timed(step, work, subjects):
        gc.collect()
        start = time.process_time()
        results = list(map(work, subjects))
        seconds[step] = time.process_time() - start
        return results

    modules = timed("Parse", lambda text: Parser(context, text).parse_module(), texts)
    if verifies:
        timed("Verify", lambda module: module.verify(), modules)
    timed("Print", printed, modules)
    if verifies:
        # No op of a clone was read from a text, as after a pass that replaces them all.
        clones = [module.clone() for module in modules]
        for clone in clones:
            clone.verify()
        timed("Print new ops", printed, clones)
    if any(" loc(" in text for text in texts):
        timed("Print with locations", partial(printed, print_debuginfo=True), modules)
    return seconds


def timings(context, texts, verifies=True):
    """Each step's CPU seconds. The first round also loads the dialects."""
    rounds = [_round(context, texts, verifies) for _ in range(ROUNDS)]
    return {step: min(each[step] for each in rounds) for step in rounds[0]}


def unverified_timings(context, texts):
    return timings(context, texts, verifies=False)


def generic_forms(context, texts):
    modules = (Parser(context, text).parse_module() for text in texts)
    return [
        printed(module, print_generic_format=True, print_debuginfo="loc(" in text)
        for module, text in zip(modules, texts, strict=True)
    ]


def unregistered_ops(context, texts):
    """How many each has, or None if it cannot be read, verified and printed."""
    # xDSL alone never ends on a few of MLIR's tests.
    signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    return [_unregistered(context, text) for text in texts]


def _unregistered(context, text):
    signal.setitimer(signal.ITIMER_VIRTUAL, 2)
    try:
        module = Parser(context, f"module {{\n{text}\n}}").parse_module()
        module.verify()
        str(module)
        return sum(op.name == "builtin.unregistered" for op in module.walk())
    except (Exception, KeyboardInterrupt):
        return None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


if __name__ == "__main__":
    package, job, file = sys.argv[1:]
    texts = json.loads(Path(file).read_text())
    print(json.dumps(globals()[job](new_context(package), texts)))
