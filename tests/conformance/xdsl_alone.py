"""Runs xDSL's passes in a process that has no generated package, as xdsl-opt does.

It reads `[texts, passes]` as JSON. For each text that xDSL reads, it writes the result of
each pass in generic form, or null where the pass fails.
"""

import json
import sys
from contextlib import suppress
from io import StringIO

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.parser import Parser
from xdsl.passes import PassPipeline
from xdsl.printer import Printer
from xdsl.transforms import get_all_passes

context = Context(allow_unregistered=True)
for name, factory in get_all_dialects().items():
    context.register_dialect(name, factory)


def result(text, pipeline):
    with suppress(Exception):
        module = Parser(context, text).parse_module()
        module.verify()
        PassPipeline.parse_spec(get_all_passes(), pipeline).apply(context, module)
        module.verify()
        stream = StringIO()
        Printer(stream, print_generic_format=True).print_op(module)
        return stream.getvalue()


texts, passes = json.load(sys.stdin)
json.dump(
    [
        result(text, "") and {p: result(text, p) for p in ["", *passes]}
        for text in texts
    ],
    sys.stdout,
)
