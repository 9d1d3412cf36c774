"""The C++ class of a native trait, and what its template parameters stand for."""

from ...cpp import nodes as cpp
from ...cpp.index import Index
from ...cpp.index import Scope as Where
from ...cpp.parser import parse_type
from ...ods.model.definitions import Definition
from ...ods.model.ops import Op
from ...ods.model.traits import NativeTrait, flatten
from ..cpp_index import base_class
from . import project
from .catalog import template_bindings
from .scope import Scope
from .sorts import Sort
from .terms import Untranslatable


def where_of(trait: NativeTrait) -> Where:
    return Where("", trait.origin.location.source.path)


def classes(index: Index, trait: NativeTrait) -> list[cpp.Class]:
    """Its class, and then for one with arguments the `Impl` within that."""
    if trait.is_internal or not index.has_files:
        return []
    names = dict.fromkeys([trait.cpp_name, base_class(trait)])
    found = [f.node for name in names for f in index.find(name, where_of(trait))[:1]]
    own = [node for node in found if isinstance(node, cpp.Class)]
    return own if len(own) == len(names) else []


def concrete_names(index: Index, trait: NativeTrait) -> list[str]:
    """What it calls the class that has it."""
    inner = classes(index, trait)[-1:]
    return [p.name for cls in inner for p in cls.template_parameters[:1]]


def bindings(scope: Scope, trait: NativeTrait, owner: Sort | None) -> dict[str, Sort]:
    """What `A`, `B` and `Op` are called in `Trait<A, B>::Impl<Op>`."""
    index, bound = scope.catalog.index, {}
    if trait.arguments and (own := classes(index, trait)):
        forms = index.find(trait.cpp_name, where_of(trait))
        if any(getattr(form.node, "specialization", ()) for form in forms):
            raise Untranslatable(f"the specialization of {trait.cpp_name}")
        given = parse_type(f"T<{', '.join(trait.arguments)}>").arguments
        sorts = [project.template_argument(scope, argument) for argument in given]
        bound = template_bindings(own[0].template_parameters, sorts)
    return bound | (dict.fromkeys(concrete_names(index, trait), owner) if owner else {})


def trait_of(owner: Sort, cls: str) -> NativeTrait | None:
    """The one trait by which `owner` derives from the class of this name."""
    traits = owner.origin.traits if isinstance(owner.origin, Op | Definition) else ()
    having = {
        trait.arguments: trait
        for trait in flatten(traits)
        if isinstance(trait, NativeTrait) and base_class(trait) == cls
    }
    return next(iter(having.values())) if len(having) == 1 else None
