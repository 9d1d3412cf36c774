"""Reads a JSON list of texts, and prints each one's generic form by jaxlib, or null."""

import json
import sys

from jax._src.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir


def generic(text):
    with make_ir_context() as context:
        context.allow_unregistered_dialects = True
        try:
            return ir.Module.parse(text).operation.get_asm(print_generic_op_form=True)
        except ir.MLIRError:
            return None


if __name__ == "__main__":
    print(json.dumps(list(map(generic, json.load(sys.stdin)))))
