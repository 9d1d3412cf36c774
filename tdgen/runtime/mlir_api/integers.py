"""What C++ makes of a number in each of its integer types."""


def signed_bits(number: int, width: int) -> int:
    half = 1 << (width - 1)
    return (int(number) + half) % (2 * half) - half


def unsigned_bits(number: int, width: int) -> int:
    return int(number) % (1 << width)


def fits_signed(width: int, number: int) -> bool:
    return width > 0 and signed_bits(number, width) == number


def int8(number: int) -> int:
    return signed_bits(number, 8)


def uint8(number: int) -> int:
    return int(number) & 0xFF


def int16(number: int) -> int:
    return signed_bits(number, 16)


def uint16(number: int) -> int:
    return int(number) & 0xFFFF


def int32(number: int) -> int:
    return signed_bits(number, 32)


def uint32(number: int) -> int:
    return int(number) & 0xFFFFFFFF


def int64(number: int) -> int:
    return signed_bits(number, 64)


def uint64(number: int) -> int:
    return int(number) & 0xFFFFFFFFFFFFFFFF
