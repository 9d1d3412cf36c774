from pathlib import Path

import black
import pytest
from jinja2 import Environment, meta

import tdgen
from tdgen.emit.markdown.text import FILTERS
from tdgen.emit.python.marker import MARKER
from tdgen.emit.python.rendering import TEMPLATES, template_files
from tdgen.emit.targets import TARGETS
from tests.project import write
from tests.support import REPOSITORY

pytestmark = pytest.mark.usefixtures("toy")


def ops_with(templates):
    write(templates, Path("t"))
    tdgen.build("toy.td", include_dirs=["inc"], templates="t")
    return Path("generated/toy/ops.py").read_text()


def test_an_override_can_extend_the_original_and_goes_through_black():
    text = ops_with(
        {
            "op.py.jinja": '{% include "tdgen/op.py.jinja" %}{% include "more.jinja" %}',
            "more.jinja": "    def   label( self )->str: return '{{ op.name }}'\n",
        }
    )
    assert "class AddOp(" in text
    assert text.endswith('\n\n    def label(self) -> str:\n        return "toy.add"\n')


def test_the_parts_of_a_class_print_as_the_bundled_template_writes_them():
    printed = ops_with(
        {
            "op.py.jinja": "{{ op.header }}\n{{ op.docstring }}\n\n{{ op.name_assignment }}\n"
            "\n{{ op.fields }}\n\n{{ op.assignments }}\n\n{{ op.methods }}\n"
        }
    )
    tdgen.build("toy.td", include_dirs=["inc"])
    assert printed == Path("generated/toy/ops.py").read_text()


def test_a_header_of_ones_own_keeps_the_marker():
    text = ops_with({"header.jinja": "#Mine\n"})
    assert text.startswith(f"{MARKER}\n# Mine\n")
    assert black.format_str(text, mode=black.Mode()) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ nothing }}", "'nothing' is undefined"),
        ("{{ op.nothing }}", "has no attribute 'nothing'"),
        ("{{ op.name | nothing }}", "No filter named 'nothing'"),
        ("{{ op.name + 1 }}", "can only concatenate str"),
        ('{% include "gone.jinja" %}', "there is no template 'gone.jinja'"),
        ('{% include "op.py.jinja" %}', "maximum recursion depth"),
        ("class (:", "this template writes invalid Python"),
    ],
)
def test_a_mistake_is_located(text, message):
    with pytest.raises(tdgen.TdgenError) as error:
        ops_with({"op.py.jinja": f"# A comment.\n{text}\n"})
    assert str(error.value.location) == "t/op.py.jinja:2:1"
    assert message in error.value.message
    assert not Path("generated").exists()


def test_a_misnamed_template_is_an_error():
    with pytest.raises(tdgen.TdgenError, match="did you mean 'op.py.jinja'"):
        ops_with({"op.jinja": ""})


def test_a_missing_folder_is_an_error():
    with pytest.raises(
        tdgen.TdgenError, match="cannot read the templates in 't': No such"
    ):
        ops_with({})


@pytest.mark.parametrize("target", TARGETS)
def test_the_manual_has_every_template_and_variable(target):
    page = (REPOSITORY / "docs/templates.md").read_text()
    rows = (
        page.partition(f"### The `{target}` target")[2].partition("###")[0].splitlines()
    )
    missing, environment = [], Environment()
    environment.filters |= FILTERS
    for path in template_files(TEMPLATES / target):
        row = "".join(
            row for row in rows if f"`{path.name}`" in row.partition(" | ")[0]
        )
        variables = meta.find_undeclared_variables(environment.parse(path.read_text()))
        missing += [] if row else [path.name]
        missing += [
            f"{path.name}: {name}" for name in variables if f"`{name}" not in row
        ]
    assert missing == []
