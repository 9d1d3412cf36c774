"""Points a package's imports of the runtime at the copy in a package that it uses.

A copy has only the modules that its package needs. This package keeps any others, and those
import the rest from there too, so that no module is in the process twice.
"""

import re
from collections.abc import Mapping, Sequence

from ...exports import Exports
from ...python.modules import import_statement

_IMPORT = re.compile(
    r"^( *)from (\.+)([\w.]*) import (\([^)]*\)|[\w ,]*?)(  #.*)?$\n", re.MULTILINE
)
_SECTION = re.compile(f"(?:{_IMPORT.pattern})+", re.MULTILINE)
_RUNTIME = "_runtime"


def runtime_homes(packages: Sequence[Exports]) -> dict[str, str]:
    """The package that has each module.

    Two copies must not mix, so each package takes the runtime of the last that it uses.
    """
    by_name = {used.package: used for used in packages}
    homes: dict[str, str] = {}
    names = list(by_name)
    while names:
        host = by_name[names[-1]]
        homes |= dict.fromkeys(host.runtime, host.package)
        names = host.uses
    return homes


def module_of(path: str) -> str:
    """`_runtime.ops.op` for `_runtime/ops/op.py`."""
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


class SharedRuntime:
    def __init__(self, homes: Mapping[str, str], files: Mapping[str, str]) -> None:
        self._homes = homes
        self._modules = {module_of(p) for p in files if p.startswith(f"{_RUNTIME}/")}
        # The modules that the result imports from each package.
        self.imported: dict[str, set[str]] = {}
        own = {path for path in files if module_of(path) not in homes}
        folders = {path.rpartition("/")[0] for path in own}
        self.files = {
            path: self._redirected(path, text) if path in own else _package_file(path)
            for path, text in files.items()
            if path in own or _holds_any(path, folders)
        }

    def _redirected(self, path: str, text: str) -> str:
        if not path.endswith(".py"):
            return text
        return _SECTION.sub(lambda found: self._section(path, found[0]), text)

    def _section(self, path: str, text: str) -> str:
        """What is now absolute goes first, in a section of its own."""
        statements = [
            s for m in _IMPORT.finditer(text) for s in self._statements(path, m)
        ]
        relative = [s for s in statements if s.lstrip().startswith("from .")]
        absolute = [s for s in statements if s not in relative]
        return "\n".join(filter(None, map("".join, (absolute, relative))))

    def _statements(self, path: str, found: re.Match[str]) -> list[str]:
        margin, dots, relative, listed, comment = found.groups("")
        source = ".".join([*path.split("/")[: -len(dots)], *filter(None, [relative])])
        by_source: dict[str, list[str]] = {}
        for entry in filter(None, map(str.strip, listed.strip("()").split(","))):
            submodule = f"{source}.{entry.split()[0]}"
            module = submodule if submodule in self._modules else source
            if home := self._homes.get(module):
                self.imported.setdefault(home, set()).add(module)
            spelled = f"{home}.{source}" if home else dots + relative
            by_source.setdefault(spelled, []).append(entry)
        if [*by_source] == [dots + relative]:
            return [found[0]]
        depth = len(margin) // 4
        return [
            f"{import_statement(name, entries, depth)}{comment}\n"
            for name, entries in by_source.items()
        ]


def _holds_any(path: str, folders: set[str]) -> bool:
    """Whether it is the `__init__.py` of one of `folders`, or of a folder above one."""
    here, _, name = path.rpartition("/")
    return name == "__init__.py" and any(
        f"{f}/".startswith(f"{here}/") for f in folders
    )


def _package_file(path: str) -> str:
    return f'"""What this package needs of `{module_of(path)}`, beyond those that it uses."""\n'
