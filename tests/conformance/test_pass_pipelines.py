"""mlir-opt accepts the `pipeline_text` of each of MLIR 22's passes, with each option set."""

import dataclasses
import importlib
import re
import subprocess
import typing

from tests.conformance.corpus import MLIR_22
from tests.conformance.known import assert_known
from tests.support import import_package, write_package

_SAMPLES = {int: 7, float: 0.25, str: "a b,{c}"}
# These passes read the text as soon as they are given it.
_MEANINGFUL = {
    "composite-fixed-point-pass": {"pipeline": "cse,canonicalize{top-down=false}"},
    "inline": {"op_pipelines": ("func.func(cse)", "gpu.func(cse,sccp)")},
    "map-memref-spirv-storage-class": {"client_api": "opencl"},
}


def other_value(annotation, default):
    """One of that type which is not the default."""
    parts = typing.get_args(annotation)
    if typing.get_origin(annotation) is tuple:
        return (other_value(parts[0], None),) * 2
    if type(None) in parts:
        return other_value(parts[0], default)
    if parts:
        return next((choice for choice in parts if choice != default), default)
    return not default if annotation is bool else _SAMPLES[annotation]


def with_each_option(cls):
    hints = typing.get_type_hints(cls)
    fields = dataclasses.fields(cls)
    values = {f.name: other_value(hints[f.name], f.default) for f in fields}
    return values | _MEANINGFUL.get(cls.name, {})


def as_read(text):
    command = ["mlir-opt-22", f"--pass-pipeline={text}", "--dump-pass-pipeline"]
    return subprocess.run(command, input="", capture_output=True, text=True).stderr


def refusal(text):
    """Why mlir-opt refuses it. A pass may still fail on the empty module."""
    answer = as_read(text)
    return None if "Pass Manager with" in answer else answer


def test_mlir_opt_accepts_each_pipeline(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A pass may write to the file that an option names.
    roots = [
        path
        for path in sorted(MLIR_22.rglob("*.td"))
        if re.search(r"^def \w+\s*:\s*(Interface)?Pass<", path.read_text(), re.M)
    ]
    write_package(tmp_path, roots, [MLIR_22])
    passes = importlib.import_module(".passes", import_package(tmp_path).__name__)
    listing = subprocess.check_output(["mlir-opt-22", "--help"], text=True)
    known = set(re.findall(r"^ {6}--([\w-]+) ", listing, re.M))
    classes = [c for c in vars(passes).values() if getattr(c, "name", "") in known]
    options = {cls: with_each_option(cls) for cls in classes}
    failures = {}
    for start in range(0, len(classes), 10):
        batch = classes[start : start + 10]
        if not refusal(passes.pipeline(*(cls(**options[cls]) for cls in batch))):
            continue
        for cls in batch:
            if refusal(cls(**options[cls]).pipeline_text):
                for name, value in options[cls].items() or [("", None)]:
                    text = cls(**{name: value} if name else {}).pipeline_text
                    if reason := refusal(text):
                        failures[f"{cls.name} {name}"] = reason
    total = sum(map(len, options.values()))
    print(f"{len(classes)} passes, {total - len(failures)} of {total} options accepted")
    assert len(classes) > 200
    (canonicalize,) = (cls for cls in classes if cls.name == "canonicalize")
    text = canonicalize(disable_patterns=("a b", "c d")).pipeline_text
    assert "disable-patterns={{a b},{c d}}" in as_read(text)
    assert_known("pass-options", failures)
