"""The program that `ir_files` runs: the only part of tdgen that runs the user's code."""

import json
import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from xdsl.utils.exceptions import ParseError


def main() -> None:
    request = json.load(sys.stdin)
    sys.path[:0] = request["search"]
    package = _import(request["name"], request["folders"])
    errors = {
        path: _first_error(package, path, texts)
        for path, texts in request["pieces"].items()
    }
    Path(request["answer"]).write_text(json.dumps(errors), encoding="utf-8")


def _import(name: str, folders: list[str]) -> ModuleType:
    """The fresh package in the first folder, under the name of the one on disk."""
    spec = spec_from_file_location(
        name, Path(folders[0], "__init__.py"), submodule_search_locations=folders
    )
    assert spec and spec.loader
    package = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(package)
    parent, _, last = name.rpartition(".")
    if parent:
        setattr(import_module(parent), last, package)
    return package


def _first_error(package: ModuleType, path: str, texts: list[str]) -> str:
    try:
        for text in texts:
            package.parse(text, name=path)
    except ParseError as error:
        return f"{error.span.get_location()}: {error.msg}".partition("\n")[0]
    except Exception as error:  # A native may raise anything.
        message = str(error).strip().partition("\n")[0] or type(error).__name__
        return message if message.startswith(path) else f"{path}: {message}"
    return ""


if __name__ == "__main__":
    main()
