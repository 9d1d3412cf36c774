"""Mends the flags of xDSL's `llvm.getelementptr`."""

from typing import Any

from xdsl.dialects.builtin import IntegerAttr, UnitAttr
from xdsl.parser import Parser
from xdsl.printer import Printer

from ..mends import mend, once_used, original, replace

_NO_WRAP = {"nusw": 2, "nuw": 4, "inbounds": 3}


def _flags(op: Any) -> int:
    flags: int = op.noWrapFlags.value.data
    return flags


def _inbounds(op: Any) -> Any:
    return UnitAttr() if _flags(op) & 1 else op.properties.get("inbounds")


@once_used("xdsl.dialects.llvm")
def _mend_getelementptr(llvm: Any) -> None:
    """xDSL keeps `inbounds` in a property of its own, which MLIR ignores."""
    owner = llvm.GEPOp
    parse_rest, print_rest = original(owner, "parse"), original(owner, "print")
    build, stored = original(owner, "__init__"), vars(owner)["inbounds"]

    @mend(owner)
    def __init__(self: Any, *arguments: Any, **options: Any) -> None:
        build(self, *arguments, **options)
        if self.properties.pop("inbounds", None) is not None:
            self.properties["noWrapFlags"] = IntegerAttr(_NO_WRAP["inbounds"], 32)

    def parse(cls: type, parser: Parser) -> Any:
        flags = _NO_WRAP.get(parser.parse_optional_keyword_in(_NO_WRAP) or "", 0)
        while flags and parser.parse_optional_characters("|"):
            flags |= _NO_WRAP[parser.parse_keyword_in(_NO_WRAP)]
        op = parse_rest.__func__(cls, parser)
        op.properties["noWrapFlags"] = IntegerAttr(flags | _flags(op), 32)
        return op

    @mend(owner)
    def print(self: Any, printer: Printer) -> None:
        flags, is_inbounds = _flags(self), self.inbounds is not None
        # xDSL prints `inbounds`, which implies `nusw`.
        others = ["nuw"] if is_inbounds else ["nusw", "nuw"]
        if words := [word for word in others if flags & _NO_WRAP[word]]:
            printer.print_string(f" {'|'.join(words)}{' |' * is_inbounds}")
        print_rest(self, printer)

    replace(owner, "parse", classmethod(parse))
    replace(owner, "inbounds", property(_inbounds, stored.__set__))
