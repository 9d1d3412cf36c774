"""Small random circuits of CIRCT's `comb` dialect, and what one computes."""

import operator
from functools import reduce

PORTS = {"%a": 4, "%b": 4, "%c": 1, "%d": 8}

_VARIADIC = {
    "add": operator.add,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
}
_PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge".split()
_KINDS = """add mul and and or or xor xor sub shl shru shrs divu modu concat concat
    extract extract replicate mux mux parity icmp""".split()


def circuit(choose):
    widths, lines = dict(PORTS), []

    def define(text):
        lines.append(f"%v{len(lines)} = {text}")
        return f"%v{len(lines) - 1}"

    def operand(width):
        fitting = [value for value in widths if widths[value] == width]
        if fitting and choose.random() < 0.7:
            return choose.choice(fitting[-3:])
        number = choose.choice([0, 1, 2, -1, choose.getrandbits(width)])
        return define(f"hw.constant {number % (1 << width)} : i{width}")

    for _ in range(choose.randrange(2, 8)):
        value = choose.choice(list(widths)[-4:])
        kind, width = choose.choice(_KINDS), widths[value]
        given, types, result = [value, operand(width)], f"i{width}", width
        if kind in _VARIADIC and choose.random() < 0.3:
            given.append(operand(width))
        elif kind == "concat":
            other = choose.choice(list(widths.values()))
            given[1], types = operand(other), f"i{width}, i{other}"
            result += other
        elif kind == "extract":
            low = choose.randrange(width)
            result = choose.randrange(width - low) + 1
            given, types = [f"{value} from {low}"], f"(i{width}) -> i{result}"
        elif kind == "replicate":
            result *= choose.randrange(1, 4)
            given, types = [value], f"(i{width}) -> i{result}"
        elif kind == "mux":
            given.insert(0, operand(1))
        elif kind == "parity":
            given, result = [value], 1
        elif kind == "icmp":
            kind, result = f"icmp {choose.choice(_PREDICATES)}", 1
        last = define(f"comb.{kind} {', '.join(given)} : {types}")
        widths[last] = result
    ports = "".join(f"in {name}: i{width}, " for name, width in PORTS.items())
    body = "\n".join([*lines, f"hw.output {last} : i{result}"])
    return f"hw.module @m({ports}out o: i{result}) {{\n{body}\n}}"


def computed(module, inputs, undefined=None):
    """A division by zero gives `undefined`, or else raises `ZeroDivisionError`."""
    block = module.body.block.first_op.regions[0].block
    known = dict(zip(block.args, inputs, strict=True))

    def value_of(value):
        if value not in known:
            given = [value_of(each) for each in value.op.operands]
            try:
                known[value] = _result(value.op, given) % (1 << value.type.bitwidth)
            except ZeroDivisionError:
                if undefined is None:
                    raise
                known[value] = undefined
        return known[value]

    return value_of(block.last_op.operands[0])


def _result(op, given):
    kind, widths = op.name.partition(".")[2], [v.type.bitwidth for v in op.operands]
    pairs = list(zip(given, widths, strict=True))
    signed = [number - (number >> width - 1 << width) for number, width in pairs]
    match kind:
        case "constant":
            return op.value.value.data
        case "sub":
            return given[0] - given[1]
        case "shl":
            return given[0] << min(given[1], widths[0])
        case "shru" | "shrs":
            return (given if kind == "shru" else signed)[0] >> given[1]
        case "divu" | "modu":
            return divmod(*given)[kind == "modu"]
        case "concat":
            return reduce(lambda high, low: high << low[1] | low[0], pairs, 0)
        case "extract":
            return given[0] >> op.lowBit.value.data
        case "replicate":
            starts = range(0, op.results[0].type.bitwidth, widths[0])
            return sum(given[0] << start for start in starts)
        case "mux":
            return given[1] if given[0] else given[2]
        case "parity":
            return given[0].bit_count()
        case "icmp":
            name = _PREDICATES[op.properties["predicate"].value.data]
            return getattr(operator, name[-2:])(*(signed if name[0] == "s" else given))
    return reduce(_VARIADIC[kind], given)
