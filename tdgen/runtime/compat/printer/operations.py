"""Prints ops, regions and blocks, and names their values."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

from xdsl.dialects.builtin import UNKNOWN_LOC, ModuleOp, UnregisteredOp
from xdsl.ir import Attribute, Block, BlockArgument, Operation, Region, SSAValue
from xdsl.printer import Printer
from xdsl.traits import IsolatedFromAbove, IsTerminator

from ..builtin import resources, strings
from ..builtin.ops import Unprintable
from ..echoes import REGION, UNTOLD_IN_PRINTING, Echoes, shows_regions
from ..garbage import uncollected
from ..hand_written.forms import foreign_form_test
from ..mends import reopen
from ..nesting import SHALLOW, make_room
from ..plans import name_of
from ..printing import overrides
from ..snapshots import history_of
from ..twins import is_twin
from .attributes import Attributes, Buffer
from .proofs import TwinProofs


class _Kind:
    """What holds for all the ops of a class."""

    def __init__(self, cls: type[Operation], printer: Operations) -> None:
        """A generated class says how its ops print, with `__custom_printer__`."""
        find = getattr(cls, "__custom_printer__", None)
        # Prints an op's name and its custom form, or raises.
        self.print_custom: Callable[[Any], None] | None = None
        if not printer.print_generic_format and cls.print is not Operation.print:
            print_own = _print_proven if is_twin(cls) else _print_custom
            self.print_custom = find(printer) if find else partial(print_own, printer)
        self.is_isolated = cls.has_trait(IsolatedFromAbove, value_if_unregistered=False)
        self.has_own_names = overrides(printer, "print_ssa_value")
        self.has_messages = bool(printer.diagnostic.op_messages)


def _print_custom(printer: Operations, op: Operation) -> None:
    printer.print_op_name(op, op.name)
    op.print(printer)


def _print_proven(printer: Operations, op: Any) -> None:
    """Many of the printers of xDSL's own dialects leave out part of an op."""
    if (is_foreign := foreign_form_test(type(op))) and is_foreign(op):
        raise Unprintable("MLIR would not read xDSL's form as this op")
    buffer: Buffer = printer.stream
    echoes = buffer.echoes if op.__text__ else None
    if echoes and echoes.is_kept and not (shows_regions(op) and echoes.is_kept(op)):
        echoes = None
    if not echoes:
        TwinProofs.require(printer, op)
    printer.print_op_name(op, op.name)
    start = len(buffer)
    op.print(printer)
    if echoes and not echoes.repeats(op, start):
        TwinProofs.require(printer, op)


def _predates_properties(module: Operation) -> bool:
    """A module is of the release that the generated ops within it are."""
    releases = (getattr(op, "_release", 0) for op in module.walk())
    return next(filter(None, releases), 17) < 17


def _tables(op: Operation) -> tuple[dict[str, Attribute], dict[str, Attribute]]:
    """The properties and the attributes of its generic form."""
    properties, attributes = op.properties, op.attributes
    if op.name == UnregisteredOp.name:
        return properties, {k: v for k, v in attributes.items() if k != "op_name__"}
    if not hasattr(op, "__custom_printer__"):
        if properties and op.name == "builtin.module" and _predates_properties(op):
            return {}, attributes | properties
        return properties, attributes
    if not getattr(op, "uses_properties", True):
        generated: Any = op
        properties, attributes = {}, attributes | generated._as_written(properties)
    # In MLIR's order, so that equal ops print alike.
    return dict(sorted(properties.items())), dict(sorted(attributes.items()))


def _fresh(hint: str, taken: dict[str, int]) -> str:
    """`taken` has each name in use, with the number to try after it."""
    name, number = hint, taken.get(hint, 0)
    while name in taken:
        name = f"{hint}_{number}"
        taken[hint] = number = number + 1
    taken[name] = 1
    return name


@reopen(Printer)
class Operations(Attributes):
    @cached_property
    def module_resources(self) -> dict[int, resources.Sections]:
        """Of each module that has been printed, those that no attribute holds."""
        return {}

    @cached_property
    def value_names(self) -> dict[int, str]:
        """With the `%`, by a value's id, which is quicker to hash. `named` keeps that taken."""
        return {}

    @cached_property
    def named(self) -> list[SSAValue]:
        return []

    def name_like(self, value: SSAValue, named: SSAValue) -> None:
        self.value_names[id(value)] = self.value_names[id(named)]
        self.named.append(value)

    def _name(self, value: Any) -> str:
        if (name := value._name) and name.isascii():
            taken = self._ssa_names[-1]
            if name in taken:
                name = _fresh(name, taken)
            taken[name] = 1
            text = f"%{name}"
        else:
            numbers = self._next_valid_name_id
            text = f"%{numbers[-1]}"
            numbers[-1] += 1
        self.value_names[id(value)] = text
        self.named.append(value)
        if value.__text__ != text and (echoes := getattr(self.stream, "echoes", None)):
            echoes.names[text] = value.__text__
        return text

    def print_ssa_value(self, value: SSAValue) -> str:
        text = self.value_names.get(id(value)) or self._name(value)
        self.stream.write(text)
        return text[1:]

    def _populate_block_name(
        self, block: Block, block_index: int | None = None
    ) -> None:
        hint = block._name
        if hint and hint.isascii() and not Block.is_default_block_name(hint):
            name = _fresh(hint, self._block_names[-1])
        else:
            index = (
                self._get_new_valid_block_id() if block_index is None else block_index
            )
            name = f"bb{index}"
        self._blocks[block] = name

    def print_op(self, op: Operation) -> None:
        buffer = self.stream
        if type(buffer) is not Buffer:
            is_whole = type(op) is ModuleOp and op.parent is None
            with uncollected(), self.buffered(with_aliases=is_whole):
                Operations.print_op(self, op)
            return
        if (kind := buffer.kinds.get(type(op))) is None:
            kind = buffer.kinds[type(op)] = _Kind(type(op), self)
        if results := op.results:
            for result in results:
                if kind.has_own_names or id(result) in self.value_names:
                    self.print_ssa_value(result)
                    buffer.append(", ")
                else:
                    buffer += self._name(result), ", "
            buffer[-1] = " = "
        outer = kind.is_isolated and self._enter_isolated(op)
        if (print_custom := kind.print_custom) is None:
            self._print_generic(op)
        elif op.regions or kind.has_messages or self._next_line_callback:
            if id(op) in buffer.refused or not self._try_with_regions(op, print_custom):
                buffer.refused.add(id(op))
                self._print_generic(op)
        else:
            start, indent = len(buffer), self._indent
            try:
                print_custom(op)
            except (RecursionError, MemoryError):
                raise
            except Exception:
                # xDSL prints ops in its error reports, so no fault in one may stop it.
                del buffer[start:]
                self._indent = indent
                self._print_generic(op)
            else:
                if self.print_debuginfo:
                    self.print_location_of(op)
        if outer:
            self.exit_scope()
            buffer.is_verified, buffer.echoes, names = outer
            if buffer.echoes:
                buffer.echoes.names = names

    def _enter_isolated(self, op: Operation) -> tuple[bool, Echoes | None, Any]:
        """It gives what holds again after the op."""
        buffer: Buffer = self.stream
        # A name that is given within the scope would be given again after it.
        for operand in op._operands:
            if id(operand) not in self.value_names:
                self._name(operand)
        self.enter_scope()
        echoes = buffer.echoes
        outer = buffer.is_verified, echoes, echoes and echoes.names
        if echoes:
            echoes.names = echoes.names.copy()
        if op.parent is None and not self.print_generic_format:
            self._recall(op)
        if type(op) is ModuleOp:
            self.module_resources[id(op)] = resources.unreferenced(op)
        return outer

    def _recall(self, root: Operation) -> None:
        buffer: Buffer = self.stream
        buffer.is_verified, is_as_read, original = history_of(root)
        buffer.echoes = None
        # The report of an error shows an invalid op in generic form, as in MLIR.
        if original and not self.diagnostic.op_messages:
            is_kept = None if is_as_read else original.has
            buffer.echoes = Echoes(buffer, original.readings, self.text_of, is_kept)

    def _try_with_regions(self, op: Operation, print_custom: Any) -> bool:
        """If that fails, all is as it was, and the names that it gave are free again."""
        tables: tuple[Any, ...] = self.value_names, self._ssa_names[-1]
        sizes, number = (len(tables[0]), len(tables[1])), self._next_valid_name_id[-1]
        start, indent = len(self.stream), self._indent
        column, messages = self._current_column, [*self._next_line_callback]
        try:
            print_custom(op)
            if self.print_debuginfo:
                self._require_locations(op.regions)
                self.print_location_of(op)
        except (RecursionError, MemoryError):
            raise
        except Exception:
            for table, size in zip(tables, sizes, strict=True):
                while len(table) > size:
                    _, name = table.popitem()
                    if echoes := self.stream.echoes:
                        echoes.names.pop(name, None)
            del self.stream[start:]
            self._next_valid_name_id[-1], self._indent = number, indent
            self._current_column, self._next_line_callback = column, messages
            return False
        return True

    def _require_locations(self, regions: Iterable[Region]) -> None:
        for block in (block for region in regions for block in region.blocks):
            parts: tuple[Any, ...] = (*block.args, *block.ops)
            for part in parts:
                if (
                    part.location is not UNKNOWN_LOC
                    and id(part) not in self.stream.located
                ):
                    raise Unprintable("the custom form has no place for a location")

    def print_location_of(self, owner: Operation | BlockArgument) -> None:
        if type(self.stream) is Buffer:
            self.stream.located.add(id(owner))
        self.stream.write(" ")
        self.print_attribute(owner.location)

    def print_op_name(self, op: Operation, name: str) -> None:
        buffer = self.stream
        buffer.append(name)
        if self.diagnostic.op_messages:
            for message in self.diagnostic.op_messages.get(op, ()):
                results = ", ".join(self.value_names[id(r)] for r in op.results)
                start = self._current_column
                end = start + len(name) + len(results) + len(" = ") * bool(results)
                self._add_message_on_next_line(message, start, end)

    def _print_generic(self, op: Operation) -> None:
        self.print_op_name(op, strings.quoted(name_of(op)))
        self.print_op_with_default_format(op)

    def print_op_with_default_format(self, op: Operation) -> None:
        """xDSL takes `op_name__` out of the op meanwhile, which another thread would see."""
        properties, attributes = _tables(op)
        if self.print_properties_as_attributes:
            if shared := ", ".join(sorted(properties.keys() & attributes.keys())):
                raise ValueError(f"a property and an attribute share a name: {shared}")
            properties, attributes = {}, attributes | properties
        self.print_operands(op._operands)
        self.print_successors(op._successors)
        self._print_op_properties(properties)
        self.print_regions(op.regions)
        self.print_op_attributes(attributes)
        self.print_string(" : ")
        self.print_operation_type(op)

    def _print_op_properties(self, properties: dict[str, Any]) -> None:
        if properties:
            self.print_string(" <")
            if "" in properties:
                self.print_attribute(properties[""])
            else:
                self.print_attr_dict(properties)
            self.print_string(">")

    def print_operands(self, operands: Any) -> None:
        self.stream.write("(")
        self.print_list(operands, self.print_ssa_value)
        self.stream.write(")")

    def print_operation_type(self, op: Operation) -> None:
        inputs = [value._type for value in op._operands]
        self.print_function_type(inputs, [value._type for value in op.results])
        if self.print_debuginfo:
            self.print_location_of(op)

    def print_block_argument(self, arg: BlockArgument, print_type: bool = True) -> None:
        self.print_ssa_value(arg)
        if print_type:
            self.stream.write(": ")
            self.print_attribute(arg._type)
            if self.print_debuginfo:
                self.print_location_of(arg)

    def print_block(
        self,
        block: Block,
        print_block_args: bool = True,
        print_block_terminator: bool = True,
    ) -> None:
        if print_block_args:
            self._print_new_line()
            self.print_block_name(block)
            if block._args:
                with self.in_parens():
                    self.print_list(block._args, self.print_block_argument)
            self.print_string(":")
        self._indent += 1
        if self._indent > SHALLOW:
            make_room(self._indent)
        margin = self._indent * self.indent_num_spaces
        new_line, write, op = "\n" + " " * margin, self.stream.write, block._first_op
        print_op, last = self.print_op, block._last_op
        is_implied = last and not print_block_terminator and self._is_implied(last)
        end = last if is_implied else None
        try:
            while op is not None and op is not end:
                if self._next_line_callback:
                    self._print_new_line()
                else:
                    write(new_line)
                    self._current_column = margin
                print_op(op)
                op = op._next_op
        finally:
            self._indent -= 1

    def _is_implied(self, op: Operation) -> bool:
        # After another of its class, a parser would supply none.
        return (
            op.has_trait(IsTerminator, value_if_unregistered=False)
            and type(op._prev_op) is not type(op)
            and not op.attributes
            and (op.location is UNKNOWN_LOC or not self.print_debuginfo)
        )

    def print_region(
        self,
        region: Region,
        print_entry_block_args: bool = True,
        print_empty_block: bool = True,
        print_block_terminators: bool = True,
    ) -> None:
        entry = region._first_block
        is_labelled = entry is not None and (
            (print_entry_block_args and bool(entry._args or entry.first_use))
            or (print_empty_block and entry._first_op is None)
        )
        if entry and entry._next_block and not (is_labelled or entry._first_op):
            raise Unprintable("the second block would be read as the first")
        blocks: list[Block] = []
        block = entry
        while block is not None:
            is_mentioned = blocks or is_labelled or block._name or block.first_use
            if is_mentioned and block not in self._blocks:
                self._populate_block_name(block, len(blocks))
            blocks.append(block)
            block = block._next_block
        echoes: Echoes | None = getattr(self.stream, "echoes", None)
        start, cut_count = (len(self.stream), len(echoes.cuts)) if echoes else (0, 0)
        self.stream.write("{")
        for block in blocks:
            has_label = is_labelled or block is not entry
            self.print_block(block, has_label, print_block_terminators)
        if self._next_line_callback:
            self._print_new_line()
            self.stream.write("}")
        else:
            self.stream.write(f"\n{' ' * (self._indent * self.indent_num_spaces)}}}")
        if echoes:
            mark = REGION[is_labelled]
            for block in () if print_block_terminators else blocks:
                # A terminator that was written is not the one that a parser supplies.
                last = block._last_op
                if last and hasattr(last, "__start__") and self._is_implied(last):
                    mark = UNTOLD_IN_PRINTING
            echoes.cuts[cut_count:] = [(start, len(self.stream), mark)]
