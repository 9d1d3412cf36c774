"""Draws the texts of builtin attributes, types and locations. A few are invalid."""

import random
from math import prod

FLOATS = {
    **{"f16": 16, "bf16": 16, "tf32": 19, "f32": 32, "f64": 64, "f80": 80, "f128": 128},
    **dict.fromkeys(["f8E5M2", "f8E4M3", "f8E4M3FN", "f8E3M4", "f8E8M0FNU"], 8),
    **dict.fromkeys(["f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ"], 8),
    **{"f6E2M3FN": 6, "f6E3M2FN": 6, "f4E2M1FN": 4},
}
WIDTHS = (1, 1, 2, 4, 7, 8, 8, 13, 16, 24, 32, 32, 33, 48, 63, 64, 64, 65, 128, 200)
LETTERS = (
    *"ab Z09_.$-<>{}[](),:#!@/'é∀",
    *r"\" \\ \n \t \00 \7F \C3\A9 \FF \c3 // 0x -> #-}".split(),
)


class Texts:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick, self.number = self.random.choice, self.random.randint

    def odds(self, chance):
        return self.random.random() < chance

    def some(self, draw, least=0, most=3):
        return ", ".join(draw() for _ in range(self.number(least, most)))

    def string(self):
        return '"' + "".join(self.random.choices(LETTERS, k=self.number(1, 5))) + '"'

    def name(self):
        return self.pick([f"n{self.number(0, 99)}", "a.b$", "_", "i32", self.string()])

    def integer_type(self):
        return self.pick(["i", "i", "i", "si", "ui"]) + str(self.pick(WIDTHS))

    def scalar(self):
        return self.pick(
            [self.integer_type()] * 3 + [self.pick([*FLOATS])] * 3 + ["index"]
        )

    def width(self, scalar):
        return FLOATS.get(scalar) or int(scalar.lstrip("sui").replace("ndex", "64"))

    def bits(self, width):
        """Mostly near the edges: zeros, infinities, NaNs and the ends of a range."""
        ones = self.number(0, min(width, 17))
        top = (1 << ones) - 1 << (width - ones) >> self.number(0, 1)
        return self.pick([0, top, top | 1, top | self.random.getrandbits(width)])

    def literal(self, scalar):
        width = self.width(scalar)
        if self.odds(0.004):
            return self.pick(["1", "1.0", "true", "-0", "-0x1", str(1 << width), '"a"'])
        if scalar in FLOATS:
            sign = "" if scalar == "f8E8M0FNU" else self.pick(["", "-"])
            power = self.pick([0, 0, 1, -1, 7, -9, 38, -45, 307, -320])
            decimal = f"{self.random.random() * 10:.{self.pick([1, 6, 17])}f}e{power}"
            bits = self.bits(width)
            # MLIR takes an `f80` whose leading bit is at odds with its exponent for a NaN.
            if scalar == "f80":
                bits = bits & ~(1 << 63) | bool(bits >> 64 & 0x7FFF) << 63
            return self.pick(
                [sign + decimal, f"{sign}{self.number(0, 9)}.", f"0x{bits:X}"]
            )
        if scalar == "i1" and self.odds(0.8):
            return self.pick(["true", "false"])
        value = self.pick([self.bits(width), self.number(0, 1)])
        if (
            value >> (width - 1)
            and (scalar[0] != "u")
            and (scalar[0] == "s" or scalar == "index" or self.odds(0.5))
        ):
            value -= 1 << width
        return self.pick([str(value), f"{value:#x}"])

    def nested(self, shape, draw):
        if not shape:
            return draw()
        return f"[{', '.join(self.nested(shape[1:], draw) for _ in range(shape[0]))}]"

    def element(self):
        """A type, a way to draw a value of it, and its size in bits in raw data."""
        scalar = self.scalar()
        bits = self.width(scalar)
        size = bits if bits == 1 else (bits + 7) // 8 * 8
        if self.odds(0.1):
            return "!x.text", self.string, 0
        # MLIR itself garbles a list of `complex<i1>`.
        if self.odds(0.15) and scalar != "index" and bits > 1:
            return (
                f"complex<{scalar}>",
                lambda: f"({self.literal(scalar)},{self.literal(scalar)})",
                2 * size,
            )
        return scalar, lambda: self.literal(scalar), size

    def dense(self):
        element, draw, bits = self.element()
        shape = self.pick([[], [1], [3], [2, 2], [2, 1, 3], [0], [2, 0], [9], [3, 37]])
        kind = (
            "vector"
            if all(shape) and element[0] not in "!c" and self.odds(0.2)
            else "tensor"
        )
        type = f"{kind}<{''.join(f'{size}x' for size in shape)}{element}>"
        if self.odds(0.2):
            return f"dense<{draw()}> : {type}"
        if (
            bits
            and self.odds(0.3)
            and all(name not in element for name in ("f80", "tf32", "f6", "f4"))
        ):
            return f'dense<"0x{self.raw(element, bits, self.pick([1, prod(shape)]))}"> : {type}'
        return f"dense<{self.nested(shape, draw)}> : {type}"

    def raw(self, element, bits, count):
        """With the spare bits clear, as MLIR prints them."""
        if bits == 1:
            return (
                self.random.getrandbits(count)
                .to_bytes((count + 7) // 8, "little")
                .hex()
            )
        parts = 1 + element.startswith("complex")
        width = self.width(element.removeprefix("complex<").rstrip(">"))
        items = (self.bits(width) for _ in range(count * parts))
        return b"".join(n.to_bytes(bits // 8 // parts, "little") for n in items).hex()

    def sparse(self):
        element, draw, _ = self.element()
        shape, count = self.pick([[4], [2, 3], [2, 2, 2]]), self.number(0, 3)
        places = [[self.number(0, size - 1) for size in shape] for _ in range(count)]
        values = draw() if self.odds(0.3) else self.nested([count], draw)
        type = f"tensor<{''.join(f'{size}x' for size in shape)}{element}>"
        return f"sparse<{f'{places}, {values}' if count else ''}> : {type}"

    def dense_array(self):
        scalar = self.pick(
            "i1 i8 i16 i24 i32 i64 i128 si16 f16 bf16 f32 f64 f8E5M2".split()
        )
        items = self.some(lambda: self.literal(scalar), most=12)
        return f"array<{scalar}{': ' * bool(items)}{items}>"

    def affine(self, depth=3, names=("d0", "d1", "s0")):
        if not depth or self.odds(0.25):
            return self.pick([*names, *names, str(self.number(0, 9))])
        left = self.affine(depth - 1, names)
        operator = self.pick(["+", "-", "*", "mod", "floordiv", "ceildiv"])
        right = (
            self.affine(depth - 1, names)
            if operator in "+-"
            else self.pick(["s0", "2", "3", "-4", "1"])
        )
        return self.pick(["({} {} {})", "{} {} {}", "-({} {} {})"]).format(
            left, operator, right
        )

    def affine_map(self):
        return f"affine_map<(d0, d1)[s0] -> ({self.some(self.affine)})>"

    def affine_set(self):
        def constraint():
            return f"{self.affine(2)} {self.pick(['>=', '<=', '=='])} {self.affine(1)}"

        return f"affine_set<(d0, d1)[s0] : ({self.some(constraint)})>"

    def opaque(self, sigil):
        body = self.pick(
            ["", "1 2", " a ", "(a) -> [{b}]", "y", "y<1>", "y <1>", self.string()]
        )
        return sigil + self.pick([f"x.y<{body}>", f"x<{body}>", "x.y", "x.y.z"])

    def type(self, depth=2):
        if not depth:
            return self.pick([self.scalar(), "none", self.opaque("!")])
        sizes = "".join(
            f"{self.pick(['?', 0, 1, 4, 1 << 40])}x" for _ in range(self.number(0, 3))
        )
        lanes = "".join(
            f"{self.pick([2, 3, '[4]'])}x" for _ in range(self.number(0, 2))
        )
        vector, inner = f"vector<{lanes}{self.scalar()}>", lambda: self.type(depth - 1)
        element = self.pick([self.scalar(), vector, "complex<f32>"])
        layout = self.pick(
            [
                "",
                f", {self.affine_map()}",
                ", strided<[?, -1], offset: 3>",
                ", affine_map<(a, b) -> (a, b)>",
            ]
        )
        space = self.pick(["", ", 0", ", 1", ", 2 : i8", f", {self.string()}", ", {a}"])
        return self.pick([
            self.scalar(),
            vector,
            f"tensor<{sizes}{element}>",
            f"tensor<*x{element}>",
            f"tensor<{sizes}{inner()}, [{self.attribute(depth - 1)}]>",
            f"memref<?x4x{element}{layout}{space}>",
            f"memref<*x{element}{space}>",
            f"complex<{self.scalar()}>",
            f"tuple<{self.some(inner)}>",
            f"({self.some(inner)}) -> ({self.some(inner)})",
        ])  # fmt: skip

    def location(self, depth=3):
        def inner():
            return self.location(depth - 1)

        file = f"{self.string()}:{self.number(0, 99)}"
        leaves = [
            "unknown",
            self.string(),
            file,
            f"{file}:4",
            f"{file}:4 to :9",
            f"{file}:4 to 120:1",
        ]
        if not depth or self.odds(0.3):
            return self.pick(leaves)
        return self.pick([
            lambda: f"{self.string()}({inner()})",
            lambda: f"callsite({inner()} at {inner()})",
            lambda: f"fused[{self.some(inner)}]",
            lambda: f"fused<{self.attribute(1)}>[{self.some(inner)}]",
        ])()  # fmt: skip

    def attribute(self, depth=2):
        def inner():
            return self.attribute(depth - 1)

        scalar = self.scalar()
        draws = [
            *[lambda: f"{self.literal(scalar)} : {scalar}"] * 3,
            *[self.dense] * 4,
            *(
                self.sparse,
                self.dense_array,
                self.affine_map,
                self.affine_set,
                self.string,
            ),
            lambda: self.pick(["unit", "true", "7", "-2.5", "strided<[1]>"]),
            lambda: f"{self.string()} : {self.type(0)}",
            lambda: "::".join(f"@{self.name()}" for _ in range(self.number(1, 3))),
            lambda: self.opaque("#") + self.pick(["", f" : {scalar}"]),
        ]
        if depth:
            draws += [
                *[lambda: self.type(depth)] * 2,
                lambda: f"[{self.some(inner)}]",
                lambda: f"{{{self.some(lambda: f'{self.name()} = {inner()}')}}}",
                lambda: f"distinct[{self.number(0, 999)}]<{inner()}>",
                lambda: f"loc({self.location(depth)})",
            ]
        return self.pick(draws)()

    def op(self):
        return f'"x.y"() {{a = {self.attribute()}}} : () -> () loc({self.location()})'
