"""Binds Python to names that exist only in C++.

tdgen reads these bindings from source when it builds, so each name must be a string
literal. At run time they change nothing.

An `owner` is an op as the IR names it, or stands for many: an ODS class that they derive
from, or the C++ name of a native trait that they have.

With `having`, a native is only for an op whose definition has that `$field`, is built on
the includes of that release ("MLIR 17"), or has that text in its format or declarations.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from xdsl.ir import Attribute, Operation
from xdsl.traits import OpTrait

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Predicate = TypeVar("_Predicate", bound=Callable[[Attribute], bool])
_Verifier = TypeVar("_Verifier", bound=Callable[[Any], None])
_Member = TypeVar("_Member", bound=type[Attribute] | type[Operation])
_Trait = TypeVar("_Trait", bound=type[OpTrait] | Callable[..., None])
_Inference = TypeVar(
    "_Inference",
    bound=Callable[[Any], Sequence[Attribute | Sequence[Attribute] | None]],
)
_Class = TypeVar("_Class", bound=type)


def cpp_class(cpp_name: str) -> Callable[[_Member], _Member]:
    """The class of a type, attribute or op that has no definition in ODS."""
    return lambda cls: cls


def named(cpp_name: str, *mlir_names: str) -> None:
    """Tie a C++ type or attribute class to its names in the IR: `"!shape.shape"`."""


def allow_unknown_ops(dialect: str) -> None:
    """As `allowUnknownOperations`: the dialect reads ops that no file defines."""


def isa(cpp_name: str) -> Callable[[_Predicate], _Predicate]:
    """The test for a C++ base class or interface of types or attributes."""
    return lambda function: function


def helper(cpp_name: str) -> Callable[[_Function], _Function]:
    """A C++ function, or as `Class::method` a method, that predicates call."""
    return lambda function: function


def trait(cpp_name: str) -> Callable[[_Trait], _Trait]:
    """A `NativeOpTrait`, or the verifier of an op interface.

    It is an `OpTrait` class, or a function that raises `VerifyException`, and gets the op
    and then the text of each of the trait's template arguments.
    """
    return lambda implementation: implementation


def verifier(owner: str) -> Callable[[_Verifier], _Verifier]:
    """The `hasVerifier` body of `owner`. It raises `VerifyException`."""
    return lambda function: function


def region_verifier(owner: str) -> Callable[[_Verifier], _Verifier]:
    """The `hasRegionVerifier` body, which runs once the nested ops have verified."""
    return lambda function: function


def inference(owner: str, *, having: str = "") -> Callable[[_Inference], _Inference]:
    """A function from an op that has no results yet to an entry for each ODS result.

    An entry is a type, a sequence of types for a variadic result, or None if unknown.
    """
    return lambda function: function


def method(owner: str, cpp_name: str) -> Callable[[_Function], _Function]:
    """An interface method. With the interface as `owner`, it is the default for all."""
    return lambda function: function


def derived(owner: str, attribute: str) -> Callable[[_Function], _Function]:
    """A function from an op to the value of its `DerivedAttr` of that name."""
    return lambda function: function


def directive(cpp_name: str, *, having: str = "") -> Callable[[_Class], _Class]:
    """The parser and printer of `custom<cpp_name>(...)`."""
    return lambda cls: cls


def syntax(name: str, *, having: str = "") -> Callable[[_Class], _Class]:
    """The parser and printer of an op, type or attribute with `hasCustomAssemblyFormat`."""
    return lambda cls: cls


def format(owner: str, assembly_format: str) -> None:
    """A declarative syntax for an op, a type, an attribute, or all of an ODS class."""


def subclass(op: str) -> Callable[[_Class], _Class]:
    """A subclass of an op's generated class, which the parser makes in its place."""
    return lambda cls: cls


def module_pass(name: str) -> Callable[[_Class], _Class]:
    """An xDSL `ModulePass`, which a pipeline can then name."""
    return lambda cls: cls


def fold(owner: str) -> Callable[[_Function], _Function]:
    """A function from an op to what stands in for its result, or None.

    That is a value, the attribute of a constant, or a new op; for several results, a list.
    """
    return lambda function: function


def canonicalize(owner: str) -> Callable[[_Function], _Function]:
    """A function of an op and xDSL's `PatternRewriter`, which `canonicalize` calls."""
    return lambda function: function


def materializer(dialect: str) -> Callable[[_Function], _Function]:
    """A function from an attribute and a type to a new constant op, or None."""
    return lambda function: function


def pass_body(name: str) -> Callable[[_Function], _Function]:
    """What the `Pass` record of that name does. It gets the pass, a context and a module."""
    return lambda function: function
