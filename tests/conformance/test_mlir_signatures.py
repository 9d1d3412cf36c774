"""The `mlir` target's public signatures against those of mlir-tblgen's output."""

import ast
import re
import subprocess

import black
import pytest

from tdgen.driver.pipeline import load_model
from tdgen.emit.mlir import package
from tests.conformance.corpus import ROOTS

ROOTS_22 = [root for root in ROOTS.values() if root.release == "22"]


def upstream(generator, root, file):
    includes = [f"-I{folder}" for folder in (*root.include_dirs, file.parent)]
    command = [
        "mlir-tblgen-22",
        generator,
        f"-bind-dialect={root.dialect}",
        *includes,
        file,
    ]
    result = subprocess.run(command, capture_output=True, text=True)
    return result.stdout if result.returncode == 0 else None


def signature(function):
    arguments = function.args
    return [a.arg for a in arguments.args], [a.arg for a in arguments.kwonlyargs]


def ops_of(text):
    """By op name: all that a caller can see of its class and its builder function."""
    ops = {}
    for node in ast.parse(text).body:
        if isinstance(node, ast.ClassDef) and node.name != "_Dialect":
            op = {"class": node.name}
            for item in node.body:
                if isinstance(item, ast.Assign | ast.AnnAssign):
                    target = (
                        item.targets[0] if isinstance(item, ast.Assign) else item.target
                    )
                    op[target.id] = ast.literal_eval(item.value)
                elif isinstance(item, ast.FunctionDef):
                    role = "".join(decorator.attr for decorator in item.decorator_list)
                    op[f"{item.name} {role}".strip()] = signature(item)
            ops[op["OPERATION_NAME"]] = op
        elif isinstance(node, ast.FunctionDef) and ops:
            op["builder"] = node.name, signature(node)
    return ops


def registers(function):
    return any("register" in ast.unparse(each) for each in function.decorator_list)


def enums_of(text):
    """Each enum's base and members, and the name of each registered builder."""
    enums, builders = {}, set()
    for node in ast.parse(text).body:
        if isinstance(node, ast.ClassDef):
            assignments = [item for item in node.body if isinstance(item, ast.Assign)]
            # Upstream writes `auto()` for a negative value.
            members = {
                a.targets[0].id: re.sub(r"-\d+", "auto()", ast.unparse(a.value))
                for a in assignments
            }
            enums[node.name] = node.bases[0].id, members
        elif isinstance(node, ast.FunctionDef) and registers(node):
            builders.add(node.decorator_list[0].args[0].value)
    return enums, {name for name in builders if not re.search("^anonymous_|::", name)}


def is_deliberate(op, ours, theirs, all_theirs):
    """The differences that docs/mlir-target.md lists."""
    changed = {
        key for key in ours.keys() | theirs.keys() if ours.get(key) != theirs.get(key)
    }
    properties = [a.name for a in op.attributes if a.is_property]
    if properties:
        changed -= {f"{name} property" for name in properties}
    names = [
        name
        for other in all_theirs.values()
        for name in (other["class"], other["builder"][0])
    ]
    if names.count(theirs["class"]) > 1:
        changed -= {"class", "builder"}
    if names.count(theirs["builder"][0]) > 1:
        changed -= {"builder"}
    return not changed


@pytest.mark.parametrize("root", ROOTS_22, ids=lambda root: root.id)
def test_signatures_equal_upstreams(root):
    for file in root.files:
        model = load_model([file], root.include_dirs)
        (dialect,) = model.select([root.dialect])
        ours = ops_of(package.ops_text(model, root.dialect, False))
        theirs = ops_of(upstream("-gen-python-op-bindings", root, file))
        assert ours.keys() == theirs.keys()
        for op in dialect.ops:
            if not is_deliberate(op, ours[op.name], theirs[op.name], theirs):
                assert ours[op.name] == theirs[op.name]

        our_enums, our_builders = enums_of(
            package.enums_text(model, [root.dialect], False)
        )
        if text := upstream("-gen-python-enum-bindings", root, file):
            their_enums, their_builders = enums_of(text)
            # Upstream also writes the enums of every other dialect that the file includes.
            others = [d for d in model.dialects if d is not dialect or d.is_extension]
            members = [m for d in others for m in (*d.enums, *d.attrs)]
            foreign = {name for m in members for name in (m.name, m.origin.record)}
            assert (
                their_enums.keys() - foreign <= our_enums.keys() <= their_enums.keys()
            )
            assert their_builders - foreign <= our_builders <= their_builders
            for name in our_enums.keys() - foreign:
                assert our_enums[name] == their_enums[name]


@pytest.mark.parametrize(
    "name", ["mlir_arith", "mlir_ptr", "mlir_gpu", "stablehlo_ChloOps"]
)
def test_output_is_in_blacks_style_and_annotated(name):
    root = ROOTS[name]
    model = load_model(root.files, root.include_dirs)
    ops = package.ops_text(model, root.dialect, False)
    for text in (ops, package.enums_text(model, [root.dialect], False)):
        assert black.format_str(text, mode=black.Mode()) == text
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.FunctionDef):
                parameters = [*node.args.args, *node.args.kwonlyargs]
                assert node.returns and all(
                    p.annotation or p.arg == "self" for p in parameters
                )
