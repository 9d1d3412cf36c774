"""The index of a project's C++: that in its `.td` files, and that under `--cpp`.

ODS's classes have the members that mlir-tblgen would copy into them. An op, type or
attribute inherits from its native traits, and from `Trait` within each of its interfaces,
which holds that interface's default methods.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from pathlib import Path

from ..cpp import nodes as cpp
from ..cpp.folders import list_sources
from ..cpp.index import GeneratedClass, Index, Scope
from ..cpp.parser import parse_body, parse_class, parse_parameters, parse_type
from ..ods.model.code import Code
from ..ods.model.definitions import Definition
from ..ods.model.dialects import Dialect, Model
from ..ods.model.interfaces import Interface, Method
from ..ods.model.ops import Op
from ..ods.model.traits import NativeTrait, flatten

TRAIT = "Trait"

_CLASS_PLACEHOLDER = re.compile(r"\$cppClass\b")
_QUALIFIED_CALL = re.compile(r"(?<![\w:])(\w++)::(?=\w+\s*\()")

_Owner = Op | Definition | Interface
Owner = _Owner | Dialect
_Member = tuple[cpp.Definition, str]


def namespaces_of(model: Model) -> dict[str, str]:
    """By a `.td` file, the C++ namespace that its generated code goes into."""
    namespaces: dict[str, str] = {}
    owners: list[_Owner] = [*model.ops, *model.definitions, *model.interfaces]
    for owner in owners:
        namespaces.setdefault(scope_of(owner).file, owner.cpp_namespace.strip(":"))
    return namespaces


def index_of(paths: Sequence[Path], namespaces: dict[str, str]) -> Index:
    """It lacks ODS's classes, which `with_classes` adds."""
    roots = {namespace.partition("::")[0] for namespace in namespaces.values()}
    return Index(
        list_sources(paths).files,
        namespaces=namespaces,
        always_used=("mlir", "llvm"),
        keywords=sorted({"mlir", *roots}),
    )


def with_classes(index: Index, owner_of: Callable[[str], Owner | None]) -> Index:
    return index.with_generated(partial(_generated_class, owner_of))


def scope_of(owner: _Owner) -> Scope:
    """That of code inside the C++ class of `owner`."""
    return Scope(owner.cpp_name, owner.origin.location.source.path)


def base_class(trait: NativeTrait) -> str:
    """The C++ class from which what has the trait derives."""
    return trait.cpp_name + "::Impl" * bool(trait.arguments)


def start_of(code: Code) -> tuple[str, int]:
    """The file and the line where `code` starts."""
    place = code.locate()
    return (place.source.path, place.line) if place else ("", 1)


def method_function(method: Method, code: Code) -> cpp.Function:
    """An interface's method, with `code` as its body."""
    _, line = start_of(code)
    listed = ", ".join(f"{type_} {name}" for name, type_ in method.parameters)
    return cpp.Function(
        method.name,
        parse_parameters(listed) or (),
        parse_type(method.return_type),
        parse_body(code, line) or (None if code.lstrip().startswith("/*") else ()),
        is_static=method.is_static,
        line=line,
    )


def _generated_class(
    owner_of: Callable[[str], Owner | None], name: str
) -> GeneratedClass | None:
    outer, _, last = name.rpartition("::")
    if isinstance(owner := owner_of(name), Dialect):
        members = partial(_members, [owner.declarations], last)
        return GeneratedClass((), members, owner.origin.location.source.path)
    if last == TRAIT and isinstance(around := owner_of(outer), Interface):
        return _trait_class(around)
    if owner is None:
        return None
    if isinstance(owner, Interface):
        texts = [owner.declarations, owner.shared_declarations]
        bases = [base.cpp_name for base in owner.bases]
    else:
        traits = list(flatten(owner.traits))
        native = [trait for trait in traits if isinstance(trait, NativeTrait)]
        texts = [t for o in (owner, *native) for t in (o.declarations, o.definitions)]
        interfaces = (t for t in reversed(traits) if isinstance(t, Interface))
        bases = [base_class(trait) for trait in native if not trait.is_internal]
        bases += [f"{each.cpp_name}::{TRAIT}" for each in interfaces]
    members = partial(_members, list(filter(None, texts)), last)
    return GeneratedClass(list(dict.fromkeys(bases)), members, scope_of(owner).file)


def _trait_class(interface: Interface) -> GeneratedClass:
    texts = (interface.trait_declarations, interface.shared_declarations)
    defaults: dict[str, list[Method]] = {}
    for method in interface.methods:
        if method.default_body.strip():
            defaults.setdefault(method.name, []).append(method)

    def members(name: str) -> list[_Member]:
        found = _members(texts, TRAIT, name)
        for method in defaults.get(name, ()):
            code = method.default_body
            found.append((method_function(method, code), start_of(code)[0]))
        return found

    return GeneratedClass((), members, scope_of(interface).file)


def _members(texts: Iterable[Code], class_name: str, name: str) -> list[_Member]:
    """Those called `name`. A text that cannot declare one goes unparsed."""
    word = "operator" if name.startswith("operator") else name
    return [
        (member, start_of(code)[0])
        for code in texts
        if word in code or name == class_name or "##" in code
        for member in added_by(code, class_name).by_name.get(name, ())
    ]


def added_by(code: Code, class_name: str) -> cpp.Class:
    """What `code` adds to the class whose unqualified name is given."""
    return parse_class(_within_class(code, class_name), start_of(code)[1])


@lru_cache(maxsize=256)
def _within_class(code: str, class_name: str) -> str:
    text = _CLASS_PLACEHOLDER.sub(class_name, code)
    if f"{class_name}::" in text:  # The grammar takes no qualified name within a class.
        text = _QUALIFIED_CALL.sub(lambda m: "" if m[1] == class_name else m[0], text)
    return text
