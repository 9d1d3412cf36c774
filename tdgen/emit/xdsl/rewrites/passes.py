"""Writes `passes.py`: a class for each `Pass` record, and the passes that apply patterns."""

from ....ods.model.passes import Pass
from ...output import Topic, Unchecked
from ...passes import FROZEN, class_names, pass_doc, pass_members
from ...python.code import Assign, Function, Line, Parameter, Symbol, call, string
from ...python.modules import Module
from ...symbols import builtin, runtime
from ..classes import PythonClass, render_class
from ..context import Context
from ..files import Files

_OWN_NAMES = "ApplyPatterns Canonicalize PASSES pipeline".split()
_SETS_PASS, _RULES_PASS = "apply-patterns", "canonicalize"
_PIPELINE = Symbol("._runtime.rewrite.options", "pipeline", qualified=True)
_APPLY = [
    Parameter("self"),
    Parameter("ctx", Symbol("xdsl.context", "Context")),
    Parameter("op", builtin("ModuleOp")),
]


def write(context: Context, files: Files, has_sets: bool, has_rules: bool) -> None:
    passes = [each for each in context.model.passes if _is_own(each, context)]
    # These two cover the used packages too, of which there may be several.
    has_sets = has_sets or _SETS_PASS in context.used.passes
    has_rules = has_rules or _RULES_PASS in context.used.passes
    if not (passes or has_sets or has_rules):
        return
    names = class_names(passes, _OWN_NAMES)
    module = Module(".passes", [*_OWN_NAMES, *names.values()])
    classes = [_class(each, names[each], module, context, files) for each in passes]
    own = {"ApplyPatterns": runtime("rewrite.passes", "SetsPass")} if has_sets else {}
    if has_sets or has_rules:
        own["Canonicalize"] = runtime("rewrite.canonicalize", "RulesPass")
    files.exported_passes = [each.argument for each in passes]
    files.exported_passes += [_SETS_PASS] * has_sets + [_RULES_PASS] * has_rules
    table = call(runtime("rewrite.passes", "by_name"), *own, *names.values())
    files.write(
        module,
        "passes.py.jinja",
        classes=classes,
        own={n: module.flat(base) for n, base in own.items()},
        joiner=module.statement(Assign("pipeline", _PIPELINE), 0),
        table=module.statement(Assign("PASSES", table), 0),
    )


def _is_own(each: Pass, context: Context) -> bool:
    """A used package has the class, unless a native here gives the pass another body."""
    body = context.natives.find("pass_body", each.argument)
    return each.argument not in context.used.passes or body in context.natives.user


def _class(
    each: Pass, name: str, module: Module, context: Context, files: Files
) -> str:
    groups = pass_members(each, runtime("rewrite.options", "option"))
    native = context.natives.find("pass_body", each.argument)
    note, body = "", None
    if native and native.symbol:
        body = call(native.symbol, "self", "ctx", "op")
    elif chosen := _set_of(each, context):
        note = f"In place of its C++, it applies the patterns of `{chosen}`."
        apply = runtime("rewrite.passes", "apply_sets")
        body = call(apply, "op", '__package__ or ""', f"[{string(chosen)}]")
    else:
        note = "Its body is in C++, so it gives only its `pipeline_text`."
        gap = Unchecked("", name, "body", "pass_body", each.argument, Topic.PASS)
        files.output.unchecked.append(gap)
    methods = [Function("apply", _APPLY, "None", [Line(body)])] if body else []
    base = runtime("rewrite.passes", "Pass")
    cls = PythonClass(each.origin, name, [base], pass_doc(each, note), groups, methods)
    return f"{module.line('@', FROZEN, '', 0)}\n{render_class(cls, module, files)}"


def _set_of(each: Pass, context: Context) -> str | None:
    """The set of its own name. Any other may be for something else, even in its file."""
    sets = {s.name.replace("-", "_"): s.name for s in context.model.pattern_sets}
    return sets.get(each.argument.replace("-", "_"))
