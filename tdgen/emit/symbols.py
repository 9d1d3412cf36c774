"""The names that generated code takes from Python, xDSL and the runtime."""

from functools import cache

from .python.code import Symbol


@cache
def runtime(module: str, name: str) -> Symbol:
    return Symbol(f"._runtime.{module}", name)


@cache
def builtin(name: str) -> Symbol:
    """One of xDSL's builtin types or attributes."""
    return Symbol("xdsl.dialects.builtin", name)


ATTRIBUTE = Symbol("xdsl.ir", "Attribute")
BLOCK = Symbol("xdsl.ir", "Block")
REGION = Symbol("xdsl.ir", "Region")
SSA_VALUE = Symbol("xdsl.ir", "SSAValue")
MAPPING = Symbol("collections.abc", "Mapping")
PLAIN_VALUE = runtime("ops.values", "PlainValue")
SEQUENCE = Symbol("collections.abc", "Sequence")
