"""The clauses of the `acc` dialect that say for which types of device they hold.

`[#acc.device_type<host>]` follows an entry, unless that is for no device in particular.
"""

from collections.abc import Sequence
from typing import Any, ClassVar

from xdsl.dialects.builtin import (
    ArrayAttr,
    BoolAttr,
    DenseArrayBase,
    StringAttr,
    SymbolRefAttr,
    i32,
)
from xdsl.ir import Attribute
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek, take
from ...syntax import pieces
from ...syntax.pieces import require, write
from ...syntax.protocol import Directive, Out
from ...syntax.rows import ATTRIBUTE, OPERAND, TYPE, Column, Rows, make_case, rows_of

_DEVICE_TYPE = "acc.device_type"


def _any_device(parser: Parser) -> Attribute:
    device: Attribute = make_case(parser, _DEVICE_TYPE, "none")
    return device


def _parse_device(parser: Parser) -> Attribute:
    start, device = parser.pos, parser.parse_attribute()
    if device.name != _DEVICE_TYPE:
        parser.raise_error(f"expected a #{_DEVICE_TYPE}, but got {device}", start)
    return device


def _parse_devices(parser: Parser) -> list[Attribute]:
    with parser.in_square_brackets():
        return parser.parse_list(parser.Delimiter.NONE, lambda: _parse_device(parser))


def _parse_suffix(parser: Parser) -> Attribute:
    if peek(parser) != "[":
        return _any_device(parser)
    with parser.in_square_brackets():
        return _parse_device(parser)


def _is_unsaid(devices: Any) -> bool:
    """Whether they are what no text at all stands for."""
    return [str(device.value) for device in devices or ()] == ["none"]


def _print_suffix(printer: Printer, device: Attribute) -> None:
    if not _is_unsaid([device]):
        write(printer, " [", device, "]")


_DEVICE = Column(_parse_suffix, _print_suffix)


@native.directive("mlir::acc::DeviceTypeOperands")
class Values(Rows):
    COLUMNS = OPERAND, TYPE, _DEVICE
    ROW = "0 : 12"


class _Dimensions(Rows):
    COLUMNS = ATTRIBUTE, _DEVICE
    ROW = "dim: 01"


@native.directive("mlir::acc::BindName", having="$bindName")
class _Names(Rows):
    COLUMNS = ATTRIBUTE, _DEVICE
    ROW = "01"


@native.directive("mlir::acc::BindName", having="$bindIdName")
class Bind:
    """Symbols and strings, which the op keeps apart, as it does their devices."""

    _KINDS = SymbolRefAttr, StringAttr

    @classmethod
    def parse(cls, parser: Parser, *outs: Out[Any]) -> None:
        start, names, devices = parser.pos, Out[Any](None), Out[Any](None)
        _Names.parse(parser, names, devices)
        if not all(isinstance(name, cls._KINDS) for name in names.value):
            parser.raise_error("expected symbols or strings", start)
        for index, kind in enumerate(cls._KINDS):
            pairs = zip(names.value, devices.value, strict=True)
            rows = [pair for pair in pairs if isinstance(pair[0], kind)]
            outs[index].value = ArrayAttr(name for name, _ in rows)
            outs[index + 2].value = ArrayAttr(device for _, device in rows)

    @staticmethod
    def print(printer: Printer, *arrays: Any) -> None:
        require(all(array is not None for array in arrays), "a list is missing")
        symbols, strings, first, second = arrays
        require(len(symbols) == len(first), "a symbol has no device")
        _Names.print(printer, [*symbols, *strings], [*first, *second])


@native.directive("mlir::acc::DeviceTypeOperandsWithSegment")
@native.directive("mlir::acc::NumGangs")
class Groups:
    """`{%a : i32, %b : i32} [device], {%c : i32}`

    A subclass's values may each have a label, as in `{dim=%a : i32}`.
    """

    # The labels that need no comma before them.
    KEYWORDS: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def parse_label(cls, parser: Parser, index: int) -> Any:
        """That of the value at `index` in its group."""

    @classmethod
    def parse(cls, parser: Parser, *outs: Out[Any]) -> None:
        cls.parse_labelled(parser, *outs)

    @classmethod
    def parse_labelled(cls, parser: Parser, *outs: Out[Any]) -> list[list[Any]]:
        """Returns the labels of each group."""
        values, types, devices, sizes = outs

        def parse_group() -> tuple[list[Any], Attribute]:
            labels: list[Any] = []
            with parser.in_braces():
                while (
                    not labels
                    or parser.parse_optional_punctuation(",")
                    or peek(parser) in cls.KEYWORDS
                ):
                    labels.append(cls.parse_label(parser, len(labels)))
                    values.value.append(parser.parse_unresolved_operand())
                    types.value.append(pieces.parse_colon_type(parser))
            return labels, _parse_suffix(parser)

        groups = parser.parse_list(parser.Delimiter.NONE, parse_group)
        devices.value = ArrayAttr(device for _, device in groups)
        sizes.value = DenseArrayBase.from_list(i32, [len(g) for g, _ in groups])
        return [labels for labels, _ in groups]

    @classmethod
    def print(cls, printer: Printer, *parts: Any) -> None:
        values, _, devices, sizes = parts
        cls.print_labelled(printer, [""] * len(values), values, devices, _sizes(sizes))

    @staticmethod
    def print_labelled(
        printer: Printer,
        labels: Sequence[str],
        values: Sequence[Any],
        devices: Any,
        sizes: Sequence[int],
    ) -> None:
        require(sum(sizes) == len(values), "the sizes are not those of the groups")
        remaining = iter(rows_of(labels, values))

        def print_group(group: tuple[Any, ...]) -> None:
            for index in range(group[0]):
                label, value = next(remaining)
                write(printer, ", " if index else "{", label, value, " : ", value.type)
            write(printer, "}")
            _print_suffix(printer, group[1])

        printer.print_list(rows_of(sizes, devices), print_group)


def _sizes(array: Any) -> Sequence[int]:
    sizes: Sequence[int] = () if array is None else array.get_values()
    require(sizes and min(sizes) > 0, "a group is empty")
    return sizes


class _Queues(Groups):
    """A group may start with `devnum:`."""

    @classmethod
    def parse_label(cls, parser: Parser, index: int) -> bool:
        is_there = not index and parser.parse_optional_keyword("devnum") is not None
        if is_there:
            parser.parse_punctuation(":")
        return is_there

    @classmethod
    def parse(cls, parser: Parser, *outs: Out[Any]) -> None:
        groups = cls.parse_labelled(parser, *outs[:4])
        outs[4].value = ArrayAttr(BoolAttr.from_bool(labels[0]) for labels in groups)

    @classmethod
    def print(cls, printer: Printer, *parts: Any) -> None:
        values, _, devices, array, flags = parts
        sizes = _sizes(array)
        require(max(sizes) <= len(values), "a group is too large")
        labels = [
            "devnum: " if flag.value.data and not index else ""
            for size, flag in rows_of(sizes, flags)
            for index in range(size)
        ]
        cls.print_labelled(printer, labels, values, devices, sizes)


class _GangValues(Groups):
    """Each value is a `num=`, a `dim=` or a `static=`."""

    KEYWORDS = "num", "dim", "static"

    @classmethod
    def parse_label(cls, parser: Parser, index: int) -> Any:
        if not index:
            # MLIR wants one at the start of each later group, though it prints none.
            parser.parse_optional_punctuation(",")
        if peek(parser) not in cls.KEYWORDS:
            parser.raise_error("expected 'num', 'dim' or 'static'")
        kind = make_case(parser, "acc.gang_arg_type", take(parser).title())
        parser.parse_punctuation("=")
        return kind

    @classmethod
    def parse(cls, parser: Parser, *outs: Out[Any]) -> None:
        values, types, kinds, devices, sizes = outs
        groups = cls.parse_labelled(parser, values, types, devices, sizes)
        kinds.value = ArrayAttr(kind for labels in groups for kind in labels)

    @classmethod
    def print(cls, printer: Printer, *parts: Any) -> None:
        values, _, kinds, devices, array = parts
        sizes = _sizes(array)
        require(len(sizes) == 1, "MLIR cannot read a second group")
        labels = [f"{str(kind.value).lower()}=" for kind in kinds or ()]
        cls.print_labelled(printer, labels, values, devices, sizes)


class _Bare:
    """Nothing, or `([devices], entries)`, of which one part may be missing.

    The last argument is the devices for which the clause stands with no entry.
    """

    ENTRIES: ClassVar[Directive]
    # Whether the devices are stored where there are entries too, even if there is none.
    KEEPS_DEVICES = True

    @classmethod
    def parse(cls, parser: Parser, *outs: Out[Any]) -> None:
        *entries, bare = outs
        if peek(parser) != "(":
            bare.value = ArrayAttr([_any_device(parser)])
            return
        with parser.in_parens():
            devices = _parse_devices(parser) if peek(parser) == "[" else []
            bare.value = ArrayAttr(devices)
            if devices and not parser.parse_optional_punctuation(","):
                cls.leave_empty(*entries)
                return
            cls.ENTRIES.parse(parser, *entries)
            if not cls.KEEPS_DEVICES:
                bare.value = None

    @classmethod
    def leave_empty(cls, *entries: Out[Any]) -> None:
        """Store what the op has where only devices are written."""

    @classmethod
    def print(cls, printer: Printer, *parts: Any) -> None:
        *entries, bare = parts
        if all(entry is None or entry == [] for entry in entries):
            require(_is_unsaid(bare), "MLIR cannot read back devices with no entry")
            return
        require((bare is not None) == cls.KEEPS_DEVICES, "the devices would change")
        write(printer, "(")
        if bare:
            write(printer, "[", bare.data, "], ")
        cls.ENTRIES.print(printer, *entries)
        write(printer, ")")


@native.directive("mlir::acc::DeviceTypeOperandsWithKeywordOnly")
class BareOrValues(_Bare):
    ENTRIES = Values
    KEEPS_DEVICES = False


@native.directive("mlir::acc::WaitClause", having="$hasWaitDevnum")
class Wait(_Bare):
    ENTRIES = _Queues


@native.directive("mlir::acc::GangClause", having="$combined")
class Gang(_Bare):
    ENTRIES = _GangValues
    _EMPTY = ArrayAttr([]), ArrayAttr([]), DenseArrayBase.from_list(i32, [])

    @classmethod
    def leave_empty(cls, *entries: Out[Any]) -> None:
        for entry, empty in zip(entries[2:], cls._EMPTY, strict=True):
            entry.value = empty

    @classmethod
    def print(cls, printer: Printer, *parts: Any) -> None:
        values, _, *arrays, bare = parts
        if bare and not values and tuple(arrays) == cls._EMPTY:
            write(printer, "([", bare.data, "])")
        else:
            super().print(printer, *parts)


@native.directive("mlir::acc::RoutineGangClause", having="$gangDimDeviceType")
class RoutineGang(_Bare):
    ENTRIES = _Dimensions

    @classmethod
    def parse(cls, parser: Parser, *outs: Out[Any]) -> None:
        super().parse(parser, *outs[1:], outs[0])

    @classmethod
    def print(cls, printer: Printer, *parts: Any) -> None:
        super().print(printer, *parts[1:], parts[0])


@native.directive("mlir::acc::DeviceTypeArrayAttr")
class Devices:
    """Nothing, or `([devices])`."""

    @staticmethod
    def parse(parser: Parser, devices: Out[Any]) -> None:
        if peek(parser) != "(":
            devices.value = ArrayAttr([_any_device(parser)])
            return
        with parser.in_parens():
            devices.value = ArrayAttr(_parse_devices(parser))

    @staticmethod
    def print(printer: Printer, devices: Any) -> None:
        require(devices, "no device would read back as any")
        if not _is_unsaid(devices):
            write(printer, "([", devices.data, "])")
