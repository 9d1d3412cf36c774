"""The cache never changes a result: whatever a build reads, it sees each edit to it."""

import os
import shutil
import subprocess
import sys
from importlib import invalidate_caches
from pathlib import Path

import pytest

import tdgen
from tdgen.driver.pipeline import Pipeline
from tdgen.support import cache
from tdgen.tablegen import Loader
from tests.project import BASE, OPS, VERIFIED_OP, snapshot, spawn, write
from tests.support import REPOSITORY

pytestmark = pytest.mark.usefixtures("toy")

NATIVES = """\
from generated import native

@native.verifier("toy.odd")
def verify_odd(op): ...
"""

RENAMED = BASE.replace('"toy"', '"tin"')


def build(**settings):
    return tdgen.build("toy.td", **{"include_dirs": ["first", "inc"], **settings})


def test_with_nothing_changed_no_stage_runs(monkeypatch):
    first = build()
    shutil.rmtree("generated")
    monkeypatch.delattr(Pipeline, "model")
    assert build().changes == first.changes
    assert build().changes == ()


def test_an_edit_of_the_same_size_and_time_is_seen():
    build()
    before = os.stat("inc/base.td")
    write({"inc/base.td": RENAMED})
    os.utime("inc/base.td", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert build().dialects == ("tin",)
    assert not Path("generated/toy").exists()


# A build's last two entries are its result and what it saw.
@pytest.mark.parametrize(
    ("lost", "next_base", "name"), [(-1, BASE, "toy"), (-2, RENAMED, "tin")]
)
def test_a_build_whose_entries_are_half_written_misleads_no_other(
    monkeypatch, lost, next_base, name
):
    build()
    write({"inc/base.td": RENAMED})
    entries = []
    with monkeypatch.context() as patch:
        patch.setattr(cache, "put", lambda *entry: entries.append(entry))
        build()
    del entries[lost]
    for entry in entries:
        cache.put(*entry)
    write({"inc/base.td": next_base})
    assert build().dialects == (name,)


def test_an_edit_during_a_build_is_seen_by_the_next(monkeypatch):
    load = Loader.load

    def load_then_edit(*arguments, **keywords):
        unit = load(*arguments, **keywords)
        write({"inc/base.td": RENAMED})
        return unit

    with monkeypatch.context() as patch:
        patch.setattr(Loader, "load", load_then_edit)
        assert build().dialects == ("toy",)
    assert build().dialects == ("tin",)


def test_a_new_file_that_shadows_an_include_is_seen():
    build()
    write({"first/base.td": RENAMED})
    assert build().dialects == ("tin",)


def test_a_deleted_include_is_seen():
    build()
    os.remove("inc/ods.td")
    with pytest.raises(tdgen.TdgenError, match="could not find include file 'ods.td'"):
        build()


def test_each_option_is_seen():
    more = 'def Tin : Dialect { let name = "tin"; }'
    write({"toy.td": f"{OPS}#ifdef MORE\n{more}\n#endif\n", "other/base.td": RENAMED})
    assert build().dialects == ("toy",)
    assert set(build(defines=["MORE"]).dialects) == {"toy", "tin"}
    assert build(defines=["MORE"], dialects=["tin"]).dialects == ("tin",)
    assert build(include_dirs=["other", "inc"]).dialects == ("tin",)


def test_a_new_edited_or_deleted_template_is_seen():
    os.mkdir("t")
    build(templates="t")
    for header in ("# One.\n", "# Two.\n"):
        write({"t/header.jinja": header})
        build(templates="t")
        assert header in Path("generated/toy/ops.py").read_text()
    os.remove("t/header.jinja")
    build(templates="t")
    assert "# Two." not in Path("generated/toy/ops.py").read_text()


def test_an_edited_or_newly_packaged_native_is_seen():
    write({"toy.td": OPS + VERIFIED_OP, "own/natives.py": ""})
    assert [gap.owner for gap in build(natives=["own/natives.py"]).unchecked] == [
        "toy.odd"
    ]
    write({"own/natives.py": NATIVES})
    assert build(natives=["own/natives.py"]).unchecked == ()
    write({"own/__init__.py": ""})
    assert "own.natives" in build(natives=["own/natives.py"]).diff


def test_another_tdgen_does_not_share_results():
    shutil.copytree(
        REPOSITORY / "tdgen", "tdgen", ignore=shutil.ignore_patterns("*.pyc")
    )
    command = [
        sys.executable,
        "-c",
        "from tdgen.support import cache; print(cache.key())",
    ]
    keys = {subprocess.check_output(command)}
    for name in ("__init__.py", "runtime/native.py", "templates/xdsl/header.jinja"):
        with Path("tdgen", name).open("a") as file:
            file.write("# Edited.\n")
        keys.add(subprocess.check_output(command))
    assert len(keys) == 4


def test_a_corrupt_cache_changes_no_result(toy):
    arguments, cache = ("build", "toy.td", "-I", "inc"), str(toy / "cache")
    spawn(*arguments, TDGEN_CACHE_DIR=cache)
    expected = snapshot("generated")
    shutil.rmtree("generated")
    for name, data in snapshot(cache).items():
        Path(cache, name).write_bytes(data[: len(data) // 2])
    assert spawn(*arguments, TDGEN_CACHE_DIR=cache).stderr == ""
    assert snapshot("generated") == expected


def many_ops(dialect, summary=""):
    """Enough for several runs of statements."""
    ops = (
        f'def {dialect}_Op{n} : Op<{dialect}, "op{n}"> {{ let summary = "{summary * (n == 30)}"; }}\n'
        for n in range(60)
    )
    return (
        f'{BASE}def {dialect} : Dialect {{ let name = "{dialect}"; }}\n{"".join(ops)}'
    )


def test_an_edit_in_one_of_many_roots_gives_what_a_cold_build_does(toy, monkeypatch):
    """The command has a second process and an earlier cache, and the call has neither."""
    write({f"{name}.td": many_ops(name) for name in "abc"})
    arguments = ("build", "a.td", "b.td", "c.td", "-I", "inc")
    spawn(*arguments, TDGEN_CACHE_DIR=str(toy / "cache"))
    write({"b.td": many_ops("b", "Edited")})
    assert spawn(*arguments, TDGEN_CACHE_DIR=str(toy / "cache")).stderr == ""
    monkeypatch.setenv("TDGEN_CACHE_DIR", str(toy / "empty"))
    tdgen.build(["a.td", "b.td", "c.td"], include_dirs=["inc"], output="cold")
    assert b"Edited" in snapshot("cold")["b/ops.py"]
    assert snapshot("generated") == snapshot("cold")


def test_a_mistake_that_both_processes_meet_is_reported_once():
    write({"bad.td": 'include "nothing.td"\n'})
    result = spawn("build", "toy.td", "bad.td", "-I", "inc")
    assert (result.returncode, result.stderr.count("error")) == (1, 1)


def test_a_used_package_that_another_comes_to_shadow_is_seen(toy, monkeypatch):
    def install(folder):
        write({"ore.td": f'{BASE}def Ore : Dialect {{ let name = "{folder}"; }}'})
        output = f"{folder}/ore_ir"
        tdgen.build("ore.td", include_dirs=["inc"], dialects=[folder], output=output)

    def used():
        result = build(uses=["ore_ir"])
        return [p.parts[-3] for p in result.dependencies if p.name == "_exports.py"]

    for folder in ("old", "new"):
        os.mkdir(folder)
        monkeypatch.syspath_prepend(toy / folder)
    install("old")
    assert used() == ["old"]
    install("new")
    invalidate_caches()
    assert used() == ["new"]
    monkeypatch.syspath_prepend(toy / "old")
    assert used() == ["old"]
