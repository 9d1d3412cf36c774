"""Parses, verifies and prints some programs, and prints each step's CPU seconds as JSON.

Usage: python workload.py PACKAGE FILE STEP..., where PACKAGE is a generated one or `xdsl`.
With `PACKAGE --pieces FILE`, it prints which of a JSON list of texts it can take.
This runs in a process of its own, so that the peer has none of our changes to xDSL.
"""

import gc
import importlib
import json
import signal
import sys
import time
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


def timings(context, text, steps):
    seconds = {}

    def timed(step, work):
        gc.collect()
        start = time.process_time()
        result = work()
        seconds[step] = time.process_time() - start
        return result

    module = timed("Parse", lambda: Parser(context, text).parse_module())
    if "Verify" in steps:
        timed("Verify", module.verify)
    if "Print" in steps:
        timed("Print", lambda: Printer(StringIO()).print_op(module))
    return seconds


def takes(context, text):
    # xDSL alone never ends on a few of MLIR's tests.
    signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 2)
    try:
        module = Parser(context, text).parse_module()
        module.verify()
        str(module)
        return all(op.name != "builtin.unregistered" for op in module.walk())
    except (Exception, KeyboardInterrupt):
        return False
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def main(package, file, *steps):
    context = new_context(package)
    if file == "--pieces":
        return [takes(context, text) for text in json.loads(Path(*steps).read_text())]
    # The first round also loads the dialects, which is no part of what is compared.
    rounds = [timings(context, Path(file).read_text(), steps) for _ in range(ROUNDS)]
    return {step: min(each[step] for each in rounds) for step in steps}


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])))
