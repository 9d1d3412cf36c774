"""Seeded definitions with assembly formats, of which about half are malformed."""

import random

PRELUDE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
def D : Dialect { let name = "d"; }
def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"Fast", 1, "fast">]>;
"""

_FIELDS = {
    "arguments": (
        "AnyType I32 Optional<AnyType> Optional<I32> Variadic<AnyType> Variadic<I32>"
        " AnyAttr I32Attr StrAttr OptionalAttr<AnyAttr> OptionalAttr<I32Attr> UnitAttr"
        ' DefaultValuedAttr<I32Attr,"1"> Mode I64Prop UnitProp OptionalProp<I64Prop>'
        ' DefaultValuedProp<Property<"int">,"1">'
    ).split(),
    "results": "AnyType I32 Optional<I32> Variadic<AnyType> Variadic<I32>".split(),
    "regions": ["AnyRegion", "VariadicRegion<AnyRegion>"],
    "successors": ["AnySuccessor", "VariadicSuccessor<AnySuccessor>"],
}
_OPERATORS = dict(zip(_FIELDS, ("ins", "outs", "region", "successor"), strict=True))
_TRAITS = (
    *("", "", "", "SameOperandsAndResultType", "SameTypeOperands"),
    "DeclareOpInterfaceMethods<InferTypeOpInterface>",
)
_LITERALS = ("`:`", "`,`", "`k`", "`j`", "` `", "``", "`(`", "`\\n`")
_PARAMETERS = (
    *('"int"', '"int"', 'OptionalParameter<"int">', 'OptionalParameter<"int">'),
    *('DefaultValuedParameter<"int", "1">', 'AttributeSelfTypeParameter<"">'),
)


def _is_typed(dag, constraint):
    return dag == "results" or (
        dag == "arguments"
        and not any(w in constraint for w in ("Attr", "Prop", "Mode"))
    )


def _arranged(pick, parts, wrappers):
    """Shuffle `parts`, wrap some runs of them, and now and then lose or repeat one."""
    parts = [*parts, *pick.choices(_LITERALS, k=pick.randrange(3))]
    if pick.random() < 0.5:
        pick.shuffle(parts)
    for _ in range(pick.randrange(3) if parts else 0):
        start = pick.randrange(len(parts))
        run = slice(start, start + pick.randint(1, 2))
        parts[run] = [pick.choice(wrappers)(pick, parts[run])]
    if parts and pick.random() < 0.1:
        parts.pop(pick.randrange(len(parts)))
    if parts and pick.random() < 0.1:
        again = pick.choice(("{}", "custom<R>(ref({}))")).format(pick.choice(parts))
        parts.insert(pick.randint(0, len(parts)), again)
    return " ".join(parts) or "`k`"


def _group(pick, parts):
    parts = [*parts]
    parts[pick.randrange(len(parts))] += "^"
    inner = " ".join([*pick.choices(_LITERALS, k=pick.randrange(2)), *parts])
    other = pick.choice(_LITERALS)
    return pick.choice(("({0})?",) * 4 + ("({0}) : ({1})?", "({1}) : ({0})?")).format(
        inner, other
    )


def _directive(name):
    return lambda pick, parts: f"{name}({', '.join(parts)})"


def _oilist(pick, parts):
    clauses = (f"`{pick.choice('kj')}` {part}" for part in parts)
    return f"oilist({' | '.join(clauses)})"


def _op(pick, name):
    dags, parts, typed, traits = {}, [], [], [pick.choice(_TRAITS)]
    for dag, most in zip(_FIELDS, (3, 2, 1, 1), strict=True):
        count = pick.randint(0, most) if most > 1 else int(pick.random() < 0.25)
        fields = {f"{dag[:3]}{i}": pick.choice(_FIELDS[dag]) for i in range(count)}
        dags[dag] = ", ".join(f"{c}:${field}" for field, c in fields.items())
        values = [field for field, c in fields.items() if _is_typed(dag, c)]
        if sum("<" in fields[value] for value in values) > 1:
            traits.append(
                f"SameVariadic{'Result' if dag == 'results' else 'Operand'}Size"
            )
        typed += values
        whole = dag.replace("arguments", "operands")
        if pick.random() < 0.15 and dag != "results":
            parts += [
                whole,
                *(f"${f}" for f in fields if f not in values and dag == "arguments"),
            ]
        elif dag != "results":
            parts += (f"${field}" for field in fields)
        if values and pick.random() < 0.15:
            parts.append(f"type({whole})")
        else:
            parts += (f"type(${value})" for value in values if pick.random() < 0.75)
    if len(typed) > 1 and pick.random() < 0.3:
        first, second = pick.sample(typed, 2)
        same = f'AllTypesMatch<["{first}", "{second}"]>'
        traits.append(
            pick.choice((same, f'TypesMatchWith<"", "{first}", "{second}", "$_self">'))
        )
    parts.append(pick.choice(("attr-dict", "attr-dict", "attr-dict-with-keyword")))
    parts += ["prop-dict"] * (pick.random() < 0.15)
    wrappers = (
        _group,
        _group,
        _group,
        _oilist,
        _directive("custom<C>"),
        _directive("qualified"),
    )
    lets = "".join(
        f"let {dag} = ({_OPERATORS[dag]} {text}); " for dag, text in dags.items()
    )
    return (
        f'def {name} : Op<D, "{name}", [{", ".join(filter(None, traits))}]> {{ {lets}'
        f"let assemblyFormat = [{{ {_arranged(pick, parts, wrappers)} }}]; }}\n"
    )


def _attribute(pick, name):
    parameters = {f"p{i}": pick.choice(_PARAMETERS) for i in range(pick.randint(1, 3))}
    parts = [
        f"${p}"
        for p, kind in parameters.items()
        if "Self" not in kind or pick.random() < 0.2
    ]
    if pick.random() < 0.2:
        parts = [pick.choice(("params", "struct(params)"))]
    wrappers = (_group, _group, *map(_directive, ("struct", "custom<C>", "qualified")))
    listed = ", ".join(f"{kind}:${parameter}" for parameter, kind in parameters.items())
    return (
        f'def {name} : AttrDef<D, "{name}"> {{ let mnemonic = "{name}"; '
        f"let parameters = (ins {listed}); "
        f"let assemblyFormat = [{{ {_arranged(pick, parts, wrappers)} }}]; }}\n"
    )


def definitions(generator, count, seed=0):
    """By name, the text of each. It is one line."""
    pick, make = random.Random(seed), _op if generator == "op" else _attribute
    return {f"X{i}": make(pick, f"X{i}") for i in range(count)}
