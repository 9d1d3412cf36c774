"""Reads a whole text: its ops, aliases and resources."""

from __future__ import annotations

import re
from binascii import a2b_hex
from functools import cached_property

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Attribute, Operation
from xdsl.parser import Parser
from xdsl.utils.lexer import Input, Span
from xdsl.utils.mlir_lexer import MLIRLexer

from ..builtin import strings
from ..builtin.resources import Sections
from ..dialect_attributes import remember_packages
from ..garbage import uncollected
from ..implicit import no_implicit_builder
from ..mends import original, reopen
from ..snapshots import remember_read
from ..tokens import SKIP
from .operations import Operations

_DEFINITION = rf'"(?:[^"\\\n]++|\\.)*+"|//.*|([#!][\w$-]++){SKIP}='
_BYTECODE = "ML\udcefR"

_initialise = original(Parser, "__init__")


@reopen(Parser)
class _Files(Operations):
    def __init__(
        self, ctx: Context, input: str | bytes, name: str = "<unknown>"
    ) -> None:
        if isinstance(input, bytes):
            input = input.decode(errors="surrogateescape")
        if "\r" in input:
            input = input.replace("\r\n", "\n")
        # xDSL would make a token of how the text starts, and refuse a BOM.
        _initialise(self, ctx, "", name)
        self._first_state.lexer = MLIRLexer(Input(input, name))
        self._first_state.current_token.span = Span(-1, -1, self.input)
        self.seek(int(input.startswith("\ufeff")))

    @cached_property
    def later_aliases(self) -> dict[str, Attribute]:
        """All that the rest of the text defines. A location may use one ahead of time."""
        start, earlier = self.pos, self.attribute_aliases
        outer, self.in_custom_syntax = self.in_custom_syntax, False
        self.attribute_aliases = later = earlier.copy()
        pattern, end = re.compile(_DEFINITION, re.ASCII), start
        while match := pattern.search(self.source, end):
            end = match.end()
            if match[1] and match[1] not in later:
                self.pos = match.start()
                self._parse_alias_def()
                self.read_ahead[match.start()] = end = self.pos
        self.pos, self.attribute_aliases, self.in_custom_syntax = start, earlier, outer
        return later

    @cached_property
    def read_ahead(self) -> dict[int, int]:
        """The end of each definition in `later_aliases`, by its start."""
        return {}

    @cached_property
    def sections(self) -> Sections:
        return {}

    @no_implicit_builder()
    def parse_module(self, allow_implicit_module: bool = True) -> ModuleOp:
        if self.source.startswith((_BYTECODE, "\udcff\udcfe", "\udcfe\udcff")):
            kind = "MLIR bytecode" if self.source[0] == "M" else "UTF-16"
            self.raise_error(f"this is {kind}; expected MLIR's text, in UTF-8", 0)
        with uncollected():
            ops = self._top_level()
        for name in self.forward_ssa_references:
            message = (
                f"use of undeclared SSA value name: %{name} is used but not defined"
            )
            self.raise_error(message, self.first_uses.get(name))
        self.refuse_missing_blocks()
        if len(ops) == 1 and isinstance(ops[0], ModuleOp):
            module = ops[0]
        elif allow_implicit_module:
            module = ModuleOp(ops)
        else:
            self.raise_error("builtin.module operation expected", 0)
        remember_packages(module, self.ctx)
        remember_read(module, self.readings)
        blobs = self.sections.get("dialect_resources", {}).get("builtin", {})
        for name in blobs.keys() & self.resources.keys():
            self.resources[name].blob = blobs.pop(name)[1:-1]
        if self.sections:
            module.resources = self.sections  # type: ignore[attr-defined]
        return module

    def _top_level(self) -> list[Operation]:
        ops = []
        while self.pos < len(self.source):
            if self.source[self.pos] in "#!":
                self._parse_alias_def()
            elif self.source.startswith("{-#", self.pos):
                self._parse_file_metadata_dictionary()
            else:
                ops.append(self.parse_operation())
        return ops

    def _parse_alias_def(self) -> None:
        start, name = self.pos, self.take()
        if len(name) == 1 or "." in name:
            self.raise_error("an alias needs a name, with no '.' in it", start)
        if name in self.attribute_aliases:
            self.raise_error(f"re-declaration of alias '{name}'", start)
        if start in self.read_ahead:
            self.attribute_aliases[name] = self.later_aliases[name]
            self.pos = self.read_ahead[start]
            return
        self.parse_punctuation("=", " after the alias's name")
        read = self.parse_type if name[0] == "!" else self.parse_typed_attribute
        try:
            self.attribute_aliases[name] = read()
        except Exception as error:
            self.refuse(error, start)

    def _parse_file_metadata_dictionary(self) -> None:
        self.parse_list(self.Delimiter.METADATA_TOKEN, self._section)

    def _key(self) -> str:
        key = self.parse_identifier_or_str_literal()
        self.parse_punctuation(":")
        return key

    def _section(self) -> None:
        start, name = self.pos, self._key()
        if name not in ("dialect_resources", "external_resources"):
            self.raise_error(f"unknown key '{name}' in the file's metadata", start)
        self.parse_list(self.Delimiter.BRACES, lambda: self._group(name))

    def _group(self, section: str) -> None:
        start, name = self.pos, self._key()
        is_dialect = section == "dialect_resources"
        is_known = name == "builtin" or name in self.ctx.registered_dialect_names
        if is_dialect and not (is_known or self.ctx.allow_unregistered):
            self.raise_error(f"dialect '{name}' is not registered", start)
        entries = self.sections.setdefault(section, {}).setdefault(name, {})

        def read_entry() -> None:
            key = self._key()
            entries[key] = (
                self._blob() if is_dialect and name == "builtin" else self._value()
            )

        self.parse_list(self.Delimiter.BRACES, read_entry)

    def _value(self) -> str:
        flag = self.parse_optional_keyword_in(("true", "false"))
        return flag or strings.quoted(self.parse_str_literal())

    def _blob(self) -> str:
        start = self.pos
        literal = self.source[start : self.source.find('"', start + 1) + 1]
        try:
            data = a2b_hex(literal[3:-1]) if literal.startswith('"0x') else b""
        except ValueError:
            data = b""
        if len(data) < 4 or int.from_bytes(data[:4], "little").bit_count() > 1:
            self.raise_error(
                "expected a string of hex digits, of which the first four bytes give an "
                "alignment that is a power of two"
            )
        self.seek(start + len(literal))
        return literal
