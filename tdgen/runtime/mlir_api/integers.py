"""What C++ makes of a number in each of its integer types."""


def _signed(number: int, width: int) -> int:
    half = 1 << (width - 1)
    return (int(number) + half) % (2 * half) - half


def fits_signed(width: int, number: int) -> bool:
    return width > 0 and _signed(number, width) == number


def int8(number: int) -> int:
    return _signed(number, 8)


def uint8(number: int) -> int:
    return int(number) & 0xFF


def int16(number: int) -> int:
    return _signed(number, 16)


def uint16(number: int) -> int:
    return int(number) & 0xFFFF


def int32(number: int) -> int:
    return _signed(number, 32)


def uint32(number: int) -> int:
    return int(number) & 0xFFFFFFFF


def int64(number: int) -> int:
    return _signed(number, 64)


def uint64(number: int) -> int:
    return int(number) & 0xFFFFFFFFFFFFFFFF
