"""Builds and installs real distributions: tdgen's own, and those of the manual's recipes."""

import os
import shutil
import sys
import tarfile
import zipfile

import pytest

from tests.conformance.recipes import lay_out, run
from tests.project import snapshot, write
from tests.runtime.packages import FORGE, ORE, ORE_NATIVES
from tests.support import REPOSITORY

USE = """
from importlib.util import find_spec
from {package} import toy
op = toy.ZeroOp()
op.verify()
print(op.name, op.result.type, find_spec("tdgen"))
"""


class Environment:
    def __init__(self, folder, *requirements):
        run(sys.executable, "-m", "venv", "--without-pip", folder)
        self.bin = folder / "bin"
        self.pip("install", "--no-compile", *requirements)

    def pip(self, *arguments):
        run(sys.executable, "-m", "pip", "--python", self.bin / "python", *arguments)

    def run(self, program, *arguments, cwd):
        variables = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
        return run(self.bin / program, *arguments, cwd=cwd, env=variables)

    def build(self, project, *options):
        """Without options, this builds the sdist, and the wheel from that."""
        self.run("python", "-m", "build", "--no-isolation", *options, cwd=project)
        (wheel,) = project.glob("dist/*.whl")
        return wheel


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A git repository of the working tree."""
    folder = tmp_path_factory.mktemp("clone")
    for name in ("tdgen", "defs", "templates"):
        shutil.copytree(REPOSITORY / name, folder / name, symlinks=True)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(REPOSITORY / name, folder)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        run("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def builder(clone, tmp_path_factory):
    """Has tdgen from its wheel, and that from its sdist."""
    tools = ("build", "editables", "hatchling", "setuptools>=70.1")
    environment = Environment(tmp_path_factory.mktemp("builder"), *tools)
    environment.pip("install", "--no-compile", environment.build(clone))
    return environment


@pytest.fixture(scope="module")
def consumer(tmp_path_factory):
    return Environment(tmp_path_factory.mktemp("consumer"), "xdsl>=0.75,<0.76")


def check_installed(wheel, package, consumer, cwd):
    assert f"{package.replace('.', '/')}/py.typed" in zipfile.ZipFile(wheel).namelist()
    consumer.pip("install", "--no-index", wheel)
    try:
        said = consumer.run("python", "-c", USE.format(package=package), cwd=cwd)
    finally:
        consumer.pip("uninstall", "-y", "toy-ir")
    assert said == "toy.zero i32 None\n"


@pytest.mark.parametrize("options", [["--wheel"], []], ids=["direct", "from-sdist"])
@pytest.mark.parametrize("section", ["Hatchling", "Setuptools"])
def test_a_recipes_wheel_runs_without_tdgen(
    section, options, builder, consumer, tmp_path
):
    project = tmp_path / "project"
    lay_out(section, project)
    (project / ".gitignore").write_text("toy_ir/\n")
    check_installed(builder.build(project, *options), "toy_ir", consumer, tmp_path)


def test_the_hook_fills_a_subpackage_under_src(builder, consumer, tmp_path):
    project, table = tmp_path / "project", "[tool.hatch.build.hooks.tdgen]\n"
    lay_out("Hatchling", project)
    config = (project / "pyproject.toml").read_text()
    override = f'{table}output = "src/toy_ir/generated"\nenable-by-default = true\n'
    (project / "pyproject.toml").write_text(config.replace(table, override))
    (project / "src/toy_ir").mkdir(parents=True)
    (project / "src/toy_ir/__init__.py").touch()
    check_installed(builder.build(project), "toy_ir.generated", consumer, tmp_path)
    with tarfile.open(next(project.glob("dist/*.tar.gz"))) as sdist:
        assert not any("generated" in name for name in sdist.getnames())


@pytest.mark.parametrize("path", ["mine.py", "defs/mine.py", "own/deep/mine.py"])
def test_the_hook_ships_the_natives(path, builder, tmp_path):
    lay_out("Hatchling", tmp_path)
    marks = ["own/__init__.py", "own/deep/__init__.py"]
    write(dict.fromkeys([path, *marks], ""), tmp_path)
    with (tmp_path / "pyproject.toml").open("a") as config:
        config.write(f'natives = ["{path}"]\n')
    names = zipfile.ZipFile(builder.build(tmp_path, "--wheel")).namelist()
    expected = {path, *marks} if path.startswith("own/") else {"mine.py"}
    assert {name for name in names if not name.startswith("toy_ir")} == expected


@pytest.mark.parametrize("section", ["Hatchling", "Setuptools"])
def test_a_renamed_dialect_leaves_nothing_in_the_next_wheel(section, builder, tmp_path):
    lay_out(section, tmp_path)
    builder.build(tmp_path, "--wheel")
    root = tmp_path / "defs/toy.td"
    root.write_text(root.read_text().replace('"toy"', '"tin"'))
    names = zipfile.ZipFile(builder.build(tmp_path, "--wheel")).namelist()
    assert "toy_ir/tin/ops.py" in names
    assert [name for name in names if name.startswith("toy_ir/toy/")] == []


def test_an_editable_install_generates_in_place(builder, tmp_path):
    lay_out("Hatchling", tmp_path / "project")
    (tmp_path / "project/.gitignore").write_text("toy_ir/\n")
    builder.pip("install", "--no-build-isolation", "--editable", tmp_path / "project")
    try:
        code = "import toy_ir; print(toy_ir.__file__)"
        said = builder.run("python", "-c", code, cwd=tmp_path)
    finally:
        builder.pip("uninstall", "-y", "toy-ir")
    assert said == f"{tmp_path}/project/toy_ir/__init__.py\n"


def test_the_hook_reports_a_mistake_without_a_traceback(builder, tmp_path):
    lay_out("Hatchling", tmp_path)
    (tmp_path / "defs/toy.td").write_text("def Bad : Nothing;\n")
    with pytest.raises(AssertionError, match="toy.td:1:11: error: ") as failure:
        builder.run("hatchling", "build", "--target", "wheel", cwd=tmp_path)
    assert "Traceback" not in str(failure.value)


def test_tdgen_works_from_its_wheel_and_from_git(builder, clone, tmp_path):
    from_git = Environment(tmp_path / "venv", f"git+{clone.as_uri()}")
    project = tmp_path / "project"
    lay_out("Make", project)
    for name, environment in {"a": builder, "b": from_git}.items():
        environment.run("tdgen", "build", "defs/toy.td", "-o", name, cwd=project)
    assert snapshot(project / "a") == snapshot(project / "b")
    said = from_git.run("python", "-c", USE.format(package="b"), cwd=project)
    assert said.startswith("toy.zero i32 ")


def test_mypy_takes_the_installed_build_for_the_call(builder, tmp_path):
    (tmp_path / "use.py").write_text(
        "import tdgen.driver.run\nimport tdgen\nfrom tdgen import build\n"
        'reveal_type(tdgen.build("a.td").op_count)\n'
        'reveal_type(build(["a.td"], strict=True).diff)\n'
    )
    python = ("--python-executable", builder.bin / "python")
    said = run(
        sys.executable, "-m", "mypy", "--strict", *python, "use.py", cwd=tmp_path
    )
    types = [line.split('"')[1] for line in said.splitlines() if "Revealed" in line]
    assert [name.removeprefix("builtins.") for name in types] == ["int", "str"]


PROJECT = """
[build-system]
requires = ["hatchling", "tdgen"]
build-backend = "hatchling.build"

[project]
name = "{name}-ir"
version = "1.0"

[project.entry-points."xdsl.universe"]
{name} = "{name}_ir.universe:UNIVERSE"

[tool.hatch.build.hooks.tdgen]

[tool.tdgen]
files = ["{name}.td"]
output = "{name}_ir"
natives = ["{name}_natives.py"]
"""

FORGE_NATIVES = """
from xdsl.passes import ModulePass

from forge_ir import native
from ore_ir import ore


@native.subclass("ore.dig")
class Shaft(ore.DigOp):
    def deepen(self):
        self.depth = self.depth.value.data + 1


@native.module_pass("deepen")
class Deepen(ModulePass):
    name = "deepen"

    def apply(self, ctx, op):
        op.ops.first.deepen()
"""

TOGETHER = """
from importlib.util import find_spec
import forge_ir, ore_ir
from forge_ir import forge
from ore_ir import interfaces, ore, traits
cast = forge.CastOp(ore.DigOp(1), ore.Grade.High, ore.Grade.Low)
print(cast.has_trait(traits.Pure), isinstance(cast, interfaces.Costed), cast.get_cost())
print(find_spec("tdgen"))
"""


def test_a_wheel_uses_another(builder, consumer, tmp_path):
    projects = {
        "ore": (ORE, ORE_NATIVES.replace("from . ", "from ore_ir "), "ship-td = true"),
        "forge": (FORGE, FORGE_NATIVES, 'uses = ["ore_ir"]'),
    }
    try:
        for name, (definitions, natives, setting) in projects.items():
            files = {f"{name}.td": definitions, f"{name}_natives.py": natives}
            files["pyproject.toml"] = PROJECT.format(name=name) + setting
            write(files, tmp_path / name)
            wheel = builder.build(tmp_path / name)
            for environment in (builder, consumer):
                environment.pip("install", "--no-index", wheel)
        write({"8.mlir": "%a = ore.dig 8", "9.mlir": "%a = ore.dig 9"}, tmp_path)
        assert (
            consumer.run("python", "-c", TOGETHER, cwd=tmp_path)
            == "True True 7\nNone\n"
        )
        for tool in (["python", "-m", "forge_ir"], ["xdsl-opt"]):
            assert "ore.dig 9" in consumer.run(
                *tool, "8.mlir", "-p", "deepen", cwd=tmp_path
            )
            with pytest.raises(AssertionError, match="is too deep"):
                consumer.run(*tool, "9.mlir", "-p", "deepen", cwd=tmp_path)
    finally:
        for environment in (builder, consumer):
            environment.pip("uninstall", "-y", "ore-ir", "forge-ir")
