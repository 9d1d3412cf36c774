"""Definitions that mlir-tblgen refuses too, by our message."""


def _op(body, traits=""):
    return f'def A : Demo_Op<"a", [{traits}]> {{ {body} }}'


def _type(body):
    return f'def T : TypeDef<Demo_Dialect, "T"> {{ let typeName = "demo.t"; {body} }}'


# fmt: off
MALFORMED = {
    "'demo.a' has two fields named 'x'":
        _op("let arguments = (ins I32:$x); let regions = (region AnyRegion:$x);"),
    "expected '(outs ...)', not '(ins ...)'": _op("let results = (ins I32:$x);"),
    "expected '(region ...)', not '(ins ...)'": _op("let regions = (ins AnyRegion:$x);"),
    "expected '(successor ...)', not '(outs ...)'": _op("let successors = (outs AnySuccessor:$x);"),
    "item #0 of 'results' in 'A' must be a type constraint": _op("let results = (outs I32Attr:$x);"),
    "attribute #0 of 'A' needs a name": _op("let arguments = (ins I32Attr);"),
    "'x' is derived, so it is a field of 'A', not an argument":
        _op('let arguments = (ins DerivedAttr<"int", "">:$x);'),
    "'demo.a' has several optional or variadic results, so it needs the trait"
    " AttrSizedResultSegments or SameVariadicResultSize":
        _op("let results = (outs Variadic<I32>:$x, Optional<I32>:$y);"),
    "'demo.a' has the trait AttrSizedOperandSegments, so it needs at least two optional or"
    " variadic operands":
        _op("let arguments = (ins Variadic<I32>:$x);", "AttrSizedOperandSegments"),
    "'demo.a' cannot have both AttrSizedOperandSegments and SameVariadicOperandSize":
        _op("let arguments = (ins Variadic<I32>:$x, Variadic<I32>:$y);",
            "AttrSizedOperandSegments, SameVariadicOperandSize"),
    "'demo.a' cannot have a variadic of variadics as a result":
        _op('let results = (outs VariadicOfVariadic<I32, "rows">:$x);'),
    "'demo.a' may have only the last of its regions variadic":
        _op("let regions = (region VariadicRegion<AnyRegion>:$x, AnyRegion:$y);"),
    "'A' must list the trait Elementwise before Scalarizable":
        _op("", "Scalarizable, Elementwise"),
    "expected '(ins ...)', not '(outs ...)'": _op('let builders = [OpBuilder<(outs "int":$n)>];'),
    "a builder's parameter must be a C++ type in a string, or a CArg":
        _op("let builders = [OpBuilder<(ins I32:$n)>];"),
    "a builder's parameters with defaults must come last":
        _op('let builders = [OpBuilder<(ins CArg<"int", "1">:$m, "int":$n)>];'),
    "region 'body' is ambiguous after 'attr-dict'; use 'attr-dict-with-keyword'":
        _op('let regions = (region AnyRegion:$body); let assemblyFormat = "attr-dict $body";'),
    "`a` is ambiguous after an 'oilist' that has it":
        _op('let assemblyFormat = "oilist(`a` | `b`) `a` attr-dict";'),
    "':' is ambiguous after an attribute that may have a type":
        _op('let arguments = (ins AnyAttr:$x, Optional<I32>:$y);'
            'let assemblyFormat = "$x (`:` $y^)? attr-dict";'),
    "the format lacks the type of result 'x', and nothing implies it":
        _op('let results = (outs Variadic<I32>:$x); let assemblyFormat = "attr-dict";'),
    "the format lacks the type of operand 'x', and nothing implies it":
        _op('let arguments = (ins AnyType:$x); let assemblyFormat = "$x attr-dict";',
            "SameTypeOperands"),
    "'operands' cannot be in an optional group":
        _op('let assemblyFormat = "(`k` operands^)? attr-dict";'),
    "'regions' cannot be an argument of a custom directive":
        _op('let assemblyFormat = "custom<C>(regions) attr-dict";'),
    "'x' has no 'optionalParser', so it is no anchor":
        _op('let arguments = (ins DefaultValuedProp<Property<"int">, "1">:$x);'
            'let assemblyFormat = "(`k` $x^)? attr-dict";'),
    "'T' has an unnamed parameter": _type('let parameters = (ins "int");'),
    "'T' has 'assemblyFormat', so it needs a 'mnemonic'": _type('let assemblyFormat = "`k`";'),
    "'T' cannot have both 'assemblyFormat' and 'hasCustomAssemblyFormat'":
        _type('let mnemonic = "t"; let assemblyFormat = "`k`"; let hasCustomAssemblyFormat = 1;'),
    "`,` is ambiguous after a 'struct' with optional parameters":
        _type('let mnemonic = "t"; let parameters = (ins OptionalParameter<"int">:$m, "int":$n);'
              'let assemblyFormat = "struct($m) `,` $n";'),
}
# fmt: on
