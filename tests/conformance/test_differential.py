"""Our verifier against mlir-opt's, on generated instances of MLIR 22's ops."""

import re
from dataclasses import replace
from functools import cache

from xdsl.parser import Parser
from xdsl.utils.exceptions import DiagnosticException, ParseError

from tests.conformance.instances import corpus
from tests.conformance.known import assert_known
from tests.conformance.mlir_opt import mlir_opt

# The messages of the checks that ODS states: constraints, counts and the core traits.
ODS_REASON = re.compile(
    r"""(operand|result)\ \#\d+\ must\ be\ .*,\ but\ got|group\ starting\ at
    |failed\ to\ satisfy\ constraint|op\ requires\ attribute\ '|op\ failed\ to\ verify\ that
    |op\ requires\ (zero|one|a\ single)\ (operand|result|successor)
    |op\ expected\ \d+\ (or\ more\ )?(operands|results)(,\ but\ found\ \d+)?$
    |op\ requires\ the\ same\ (type|shape|element\ type|encoding)\ for\ all
    |op\ requires\ all\ operands\ to\ have\ the\ same\ type|expects\ parent\ op
    |specified\ in\ attribute\ '|SegmentSizes'\ attribute|invalid\ properties
    |all\ non-scalar\ operands/results|if\ an?\ (operand|result)\ is\ non-scalar
    |broadcast-compatible""",
    re.VERBOSE,
)
_CONVERSION = re.compile(
    r"invalid properties .* for op (\S+): (Invalid attribute \S+)?"
)


def our_error(context, text):
    try:
        Parser(context, text).parse_module().verify()
    except ParseError as error:
        return error.msg
    except DiagnosticException as error:
        return str(error)
    return None


def leading_words(message):
    """Without the dictionary in "invalid properties", which xDSL spells in its own way."""
    if match := _CONVERSION.match(message):
        return match.groups()
    return message.split()[:5]


@cache
def outcomes():
    _, context, cases = corpus()
    return [
        (instance, verdict.error, our_error(context, instance.text))
        for instance, verdict in cases
        if verdict.output or verdict.error
    ]


def describe(misses):
    """The first miss of each op."""
    first = {
        instance.name: (instance, *errors) for instance, *errors in reversed(misses)
    }
    return "\n".join(
        f"{instance.text.splitlines()[2]}\n  mlir: {str(theirs)[:200]}\n  ours: {str(ours)[:200]}"
        for instance, theirs, ours in reversed(first.values())
    )


def test_we_accept_all_that_mlir_accepts():
    valid = [outcome for outcome in outcomes() if outcome[1] is None]
    misses = [outcome for outcome in valid if outcome[2] is not None]
    ops = {instance.name for instance, *_ in valid}
    print(
        f"accepted {len(valid) - len(misses)} of {len(valid)} valid instances of {len(ops)} ops"
    )
    print(describe(misses))
    assert valid
    assert len(misses) == 0


def refusals(title, is_stated_in_ods):
    """Of what MLIR refuses for one kind of reason: what we accept, and what we reword."""
    invalid = [
        (instance, theirs, ours)
        for instance, theirs, ours in outcomes()
        if theirs and bool(ODS_REASON.search(theirs)) == is_stated_in_ods
    ]
    accepted = [outcome for outcome in invalid if outcome[2] is None]
    reworded = [
        (instance, theirs, ours)
        for instance, theirs, ours in invalid
        if ours is not None and leading_words(theirs) != leading_words(ours)
    ]
    print(
        f"\n{len(invalid)} instances refused {title}: we refuse"
        f" {len(invalid) - len(accepted)}, and {len(reworded)} of those in other words"
    )
    assert invalid
    return ({i.name: theirs for i, theirs, _ in each} for each in (accepted, reworded))


def test_we_refuse_what_ods_refuses_in_the_same_words():
    accepted, reworded = refusals("by ODS", is_stated_in_ods=True)
    assert_known("ods-refusals-accepted", accepted)
    assert_known("ods-refusals-reworded", reworded)


def test_we_refuse_what_cpp_refuses():
    accepted, _ = refusals("by C++", is_stated_in_ods=False)
    assert_known("cpp-refusals-accepted", accepted)


def with_inferred_results(instance, context):
    """The instance with the result types that its constructor would work out."""
    op = Parser(context, instance.text).parse_op().regions[0].first_block.first_op
    fields = op._layout.results.fields
    entries = [[result.type for result in field.items(op)] for field in fields]
    for field in fields:
        if field.fixed_type is not None:
            entries[field.index] = [field.fixed_type]
    for rule in op._type_rules:
        type = rule.infer(op, _known(fields, entries))
        if type is not None and not rule.result.is_variadic:
            entries[rule.result.index] = [type]
    return replace(instance, results=tuple(str(t) for entry in entries for t in entry))


def _infers(op_class):
    fields = op_class._layout.results.fields
    return op_class._type_rules or any(f.fixed_type is not None for f in fields)


def _known(fields, entries):
    pairs = zip(fields, entries, strict=True)
    return [e if field.is_variadic else next(iter(e), None) for field, e in pairs]


def test_mlir_accepts_the_result_types_that_we_infer():
    _, context, cases = corpus()
    valid = [
        instance
        for instance, verdict in cases
        if verdict.output and _infers(context.get_op(instance.name))
    ]
    inferred = [with_inferred_results(instance, context) for instance in valid]
    verdicts = mlir_opt([instance.text for instance in inferred])
    misses = [
        (instance, verdict.error, None)
        for instance, verdict in zip(inferred, verdicts, strict=True)
        if not verdict.output
    ]
    print(
        f"inferred valid results for {len(valid) - len(misses)} of {len(valid)} instances"
    )
    print(describe(misses))
    assert valid
    assert len(misses) == 0
