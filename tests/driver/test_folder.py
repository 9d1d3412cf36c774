"""What a build may and may not do to its output folder."""

import errno
import json
import os
import py_compile
from codecs import BOM_UTF8
from pathlib import Path

import pytest

import tdgen
from tdgen import TdgenError
from tdgen.driver import folder, leftovers, ownership
from tdgen.driver.ownership import PACKAGE, RECORD, Claim
from tdgen.emit.python.marker import MARKER, marked
from tdgen.support.disk import PARTIAL
from tests.project import snapshot, timestamps, write
from tests.support import REPOSITORY

OUT = Path("out")

pytestmark = pytest.mark.usefixtures("toy")


def plan(files, owner=PACKAGE):
    texts = {name: marked(text) for name, text in files.items()}
    return folder.plan(OUT, texts, Claim(owner, frozenset(files)))


def sync(files, owner=PACKAGE):
    with folder.locked(OUT):
        steps = plan(files, owner)
        for change in steps.changes:
            folder.check_writable(change.path)
        folder.apply(steps)


def names():
    return set(snapshot(OUT)) - {RECORD}


def listing(*files):
    return json.dumps({"version": 1, "builds": [{"owner": PACKAGE, "files": files}]})


def test_unchanged_files_keep_their_timestamps():
    sync({"a.py": "1", "b.py": "1"})
    for name in snapshot(OUT):
        os.utime(OUT / name, ns=(0, 0))
    sync({"a.py": "1", "b.py": "2"})
    assert [name for name, time in timestamps(OUT).items() if time] == ["b.py"]


def test_stale_files_go_with_their_bytecode_and_folders():
    sync({"a.py": "", "old/deep/ops.py": "", "kept/ops.py": ""})
    py_compile.compile(OUT / "old/deep/ops.py")
    write({"kept/mine.py": "mine"}, OUT)
    sync({"a.py": ""})
    assert names() == {"a.py", "kept/mine.py"}
    assert not (OUT / "old").exists()


def test_a_rewritten_module_loses_its_bytecode():
    sync({"a.py": "x = 1"})
    bytecode = Path(py_compile.compile(OUT / "a.py"))
    sync({"a.py": "x = 2"})
    assert not bytecode.exists()


def test_a_copy_of_a_generated_file_is_not_removed():
    sync({"a.py": ""})
    (OUT / "copy.py").write_bytes((OUT / "a.py").read_bytes())
    sync({"b.py": ""})
    assert names() == {"b.py", "copy.py"}


@pytest.mark.parametrize(
    ("mine", "text"),
    [
        ("new.py", "mine"),
        ("new.py", ""),
        ("new.py", f"LINE = '{MARKER}'\n"),
        ("kept.py", "mine"),
        ("kept.py", f"# Mine now.\n{MARKER}\n"),
        ("kept.py", f"{MARKER} But I did.\n"),
        ("stale.py", "mine"),
        ("stale.py", f"\n{MARKER}\n"),
    ],
)
def test_a_users_file_is_an_error_and_nothing_changes(mine, text):
    sync({"kept.py": "1", "stale.py": "1"})
    write({mine: text}, OUT)
    before = snapshot(OUT)
    with pytest.raises(TdgenError) as error:
        sync({"kept.py": "2", "new.py": "2"})
    assert error.value.message == (
        f"will not overwrite or remove 'out/{mine}', which tdgen did not write"
    )
    assert snapshot(OUT) == before


@pytest.mark.parametrize(
    ("culprit", "make"),
    [
        ("toy", lambda path: path.write_text("a file, where a folder belongs")),
        ("z.py", Path.mkdir),
        ("z.py", lambda path: path.symlink_to("nowhere")),
    ],
)
def test_other_things_in_the_way_are_refused(culprit, make):
    OUT.mkdir()
    make(OUT / culprit)
    with pytest.raises(TdgenError, match=f"'out/{culprit}', which tdgen did not write"):
        sync({"a.py": "", "toy/ops.py": "", "z.py": ""})
    assert os.listdir(OUT) == [culprit]


@pytest.mark.parametrize("text", [marked("edited by hand"), ""])
def test_an_edited_or_emptied_file_is_restored(text):
    sync({"a.py": "1"})
    write({"a.py": text}, OUT)
    sync({"a.py": "1"})
    assert (OUT / "a.py").read_text() == marked("1")


def test_a_checkout_with_other_line_ends_is_up_to_date():
    sync({"a.py": "1\n2\n"})
    for name, data in snapshot(OUT).items():
        (OUT / name).write_bytes(BOM_UTF8 + data.replace(b"\n", b"\r\n"))
    before = snapshot(OUT)
    assert plan({"a.py": "1\n2\n"}).changes == ()
    sync({"a.py": "1\n2\n"})
    assert snapshot(OUT) == before


def test_a_full_disk_changes_nothing(monkeypatch):
    sync({"a.py": "1", "b.py": "1"})
    before, write_bytes = snapshot(OUT), Path.write_bytes

    def write_until_full(path, data):
        if data.endswith(b"too much"):
            raise OSError(errno.ENOSPC, "No space left on device")
        write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    with pytest.raises(OSError, match="No space"):
        sync({"a.py": "2", "c.py": "too much"})
    assert snapshot(OUT) == before


@pytest.mark.parametrize("renames", range(4))
def test_the_run_after_a_kill_completes_the_folder(monkeypatch, renames):
    sync({"kept.py": "1", "stale.py": "1"})
    replace, budget = os.replace, iter(range(renames))

    def replace_until_killed(source, destination):
        next(budget)
        replace(source, destination)

    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(os, "replace", replace_until_killed)
        patch.setattr(folder, "_discard", lambda staging: None)
        folder.apply(plan({"kept.py": "2", "new.py": "2"}))
    assert {path.read_text() for path in OUT.glob("*.py")} <= {marked("1"), marked("2")}
    sync({"kept.py": "3"})
    assert sorted(os.listdir(OUT)) == [RECORD, "kept.py"]
    assert (OUT / "kept.py").read_text() == marked("3")


def test_a_file_whose_header_had_the_marker_further_down_is_still_ours():
    old = f"# Licence\n{MARKER}\nx = 1\n"
    write({"a.py": old, "b.py": old, RECORD: listing("a.py", "b.py")}, OUT)
    sync({"a.py": old})
    assert names() == {"a.py"}
    assert (OUT / "a.py").read_text() == f"{MARKER}\n# Licence\nx = 1\n"


def test_without_the_record_leftovers_go_and_nothing_else_does():
    kept = dict.fromkeys(["__init__.py", "toy/__init__.py"], "")
    old = ["old/__init__.py", "old/ops.py", "toy/types.py", "_runtime/a/b.py"]
    old += ["_cpp/__init__.py", "_cpp/toy_ops.py", "canonical.py"]
    sync(kept | dict.fromkeys(old, ""))
    (OUT / RECORD).unlink()
    copies = ["toy/ops_copy.py", "old.bak/__init__.py", "venv/lib/toy/ops.py"]
    package = ["other/__init__.py", "other/__main__.py", "other/a/__init__.py"]
    mine = dict.fromkeys([*copies, *package], marked("")) | {"toy/enums.py": "mine"}
    write(mine, OUT)
    assert {change.path for change in plan(kept).changes} == {OUT / n for n in old}
    sync(kept)
    assert names() == {*kept, *mine}


def test_without_the_record_a_renamed_dialect_loses_its_loose_files():
    sync({"_a_ops_gen.py": "# From `A` in a.td.\n"}, "a.td")
    sync({"_b_ops_gen.py": "# From `B` in b.td.\n"}, "b.td")
    (OUT / RECORD).unlink()
    sync({"_c_ops_gen.py": "# From `A` in a.td.\n"}, "a.td")
    assert names() == {"_b_ops_gen.py", "_c_ops_gen.py"}
    sync({"_d_ops_gen.py": "# From `B` in b.td.\n"}, "b.td")
    assert names() == {"_c_ops_gen.py", "_d_ops_gen.py"}


def test_without_the_record_each_file_of_a_real_package_is_known():
    top = REPOSITORY / "generated"
    (claim,) = ownership.read(top)
    always = ["__init__", "__main__", "_exports", "native", "universe"]
    found = leftovers.of_package(top, {f"{stem}.py": "" for stem in always}, {})
    assert claim.files - found == {"py.typed"}


def build_passes(target, root, *passes, dialect=""):
    text = 'include "mlir/IR/OpBase.td"\ninclude "mlir/Pass/PassBase.td"\n'
    text += "".join(f'def P{name} : Pass<"{name}">;' for name in passes)
    if dialect:
        text += f'def D : Dialect {{ let name = "{dialect}"; }} def AOp : Op<D, "a">;'
    write({root: text})
    tdgen.build(root, target=target, output=OUT)


def test_without_the_record_a_renamed_dialect_loses_its_page_of_passes():
    build_passes("markdown", "a.td", "x", dialect="old")
    (OUT / RECORD).unlink()
    build_passes("markdown", "a.td", "x", dialect="new")
    assert names() == {"new.md", "new-passes.md"}


@pytest.mark.parametrize("second", ["a/Passes.td", "Others.td"])
@pytest.mark.parametrize(
    "target, file", [("mlir", "passes.py"), ("markdown", "passes.md")]
)
def test_a_build_does_not_overwrite_the_passes_of_another(target, file, second):
    build_passes(target, "Passes.td", "x")
    build_passes(target, "Passes.td", "x", "y")
    before = snapshot(OUT)
    with pytest.raises(TdgenError, match="has the passes of another build"):
        build_passes(target, second, "z")
    assert snapshot(OUT) == before
    (OUT / file).unlink()
    build_passes(target, second, "z")
    build_passes(target, second, "z", "w")
    assert [claim.passes for claim in ownership.read(OUT)] == [{"z", "w"}]


def test_a_record_that_cannot_be_read_is_an_error():
    (OUT / RECORD).mkdir(parents=True)
    with pytest.raises(TdgenError, match="cannot read 'out/.tdgen.json'"):
        plan({"a.py": ""})


def test_builds_of_loose_files_share_a_folder():
    sync({"a_ops.py": "", "a_enums.py": "", "both.py": ""}, "A.td")
    sync({"b_ops.py": "", "both.py": ""}, "B.td")
    sync({"c_ops.py": ""}, "A.td")  # Another root of the same name.
    sync({"a_ops.py": ""}, "A.td")
    assert names() == {"a_ops.py", "b_ops.py", "both.py", "c_ops.py"}


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("<<<<<<< HEAD", "is not tdgen's record"),
        ("[" * 100_000, "is not tdgen's record"),
        ("[]", "is not tdgen's record"),
        ('{"version": 2}', "is from a newer tdgen"),
        *(
            (listing(name), "is not tdgen's record")
            for name in ("../a", "a\0", "\ud800")
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_record_that_cannot_be_trusted_is_an_error(record, message):
    write({RECORD: record}, OUT)
    with pytest.raises(TdgenError, match=message):
        sync({"a.py": ""})
    assert names() == set()


@pytest.mark.parametrize("is_link", [False, True])
def test_the_scratch_folder_is_not_emptied_of_others_files(is_link):
    write({"mine/1": "", "out/a.txt": ""} if is_link else {f"out/{PARTIAL}/notes": ""})
    if is_link:
        (OUT / PARTIAL).symlink_to("../mine")
    with pytest.raises(TdgenError, match="which tdgen did not write"):
        sync({"a.py": ""})
    assert len(os.listdir(OUT / PARTIAL)) == 1
