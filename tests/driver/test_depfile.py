from pathlib import Path

import pytest

import tdgen
from tdgen.driver import depfile
from tests.project import write

pytestmark = pytest.mark.usefixtures("toy")


def test_it_lists_all_that_was_read():
    config = '[tool.tdgen]\nfiles = ["toy.td"]\ninclude-dirs = ["inc"]\n'
    write({"pyproject.toml": config, "t/header.jinja": "# Mine.\n", "natives.py": ""})
    tdgen.build(depfile="d/toy.d", stamp="s/toy", templates="t", natives=["natives.py"])
    rule = Path("d/toy.d").read_text().partition("\n\n")[0]
    assert rule.replace("\\\n", "").split() == [
        "s/toy:",
        *("pyproject.toml", "toy.td", "inc/base.td", "inc/ods.td"),
        *("natives.py", "t", "t/header.jinja"),
    ]
    assert Path("s/toy").is_file()


def test_without_a_stamp_the_target_is_the_package():
    tdgen.build("toy.td", include_dirs=["inc"], depfile="toy.d")
    assert Path("toy.d").read_text().startswith("generated/__init__.py: \\\n")


def test_special_characters_are_escaped_and_can_be_rewritten():
    for target in ("first one", "out"):
        depfile.write(Path("a.d"), target, ["a b/#$c:.td"])
    assert Path("a.d").read_text() == (
        "out: \\\n  a\\ b/\\#$$c\\:.td\n\na\\ b/\\#$$c\\:.td:\n"
    )


@pytest.mark.parametrize("name", ["a\nb.td", "a;b.td", "a=b.td"])
def test_a_name_that_make_would_misread_is_refused(name):
    with pytest.raises(tdgen.TdgenError, match="a depfile cannot name"):
        tdgen.build("toy.td", include_dirs=["inc"], depfile="toy.d", stamp=name)
    assert not Path("generated").exists()


def test_it_cannot_be_a_generated_file():
    with pytest.raises(tdgen.TdgenError, match="is a generated file"):
        tdgen.build("toy.td", include_dirs=["inc"], depfile="generated/__init__.py")
    assert not Path("generated").exists()


def test_it_does_not_replace_another_kind_of_file():
    before = Path("toy.td").read_text()
    with pytest.raises(tdgen.TdgenError, match="'toy.td', which is not a depfile"):
        tdgen.build("toy.td", include_dirs=["inc"], depfile="toy.td")
    assert Path("toy.td").read_text() == before
    assert not Path("generated/__init__.py").exists()
