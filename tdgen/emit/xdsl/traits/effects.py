"""The resources and memory effects in `traits.py`."""

from collections.abc import Callable, Sequence

from ....ods.model.traits import Declaration, Effect, Resource
from ...python.code import Assign, Symbol, call, string
from ...symbols import runtime

# By the last part of an effect's C++ name: the runtime's function, and a word for names.
_KINDS = {
    "Allocate": ("allocates", "MemAlloc"),
    "Free": ("frees", "MemFree"),
    "Read": ("reads", "MemRead"),
    "Write": ("writes", "MemWrite"),
}
_DEFAULT_RESOURCE = "mlir::SideEffects::DefaultResource"


class EffectObjects:
    def __init__(
        self,
        declarations: Sequence[Declaration],
        name: Callable[[Declaration | None, str], str],
    ) -> None:
        """`name` gives the Python name of a def, or else a new one like its second."""
        self._name = name
        self._declared = {
            d.cpp_name: d for d in declarations if isinstance(d, Resource)
        }
        self._named = {d: d for d in reversed(declarations) if isinstance(d, Effect)}
        self._resources: dict[Resource | str, Assign] = {}
        # Two roots may give one name to effects that differ.
        self._effects: dict[tuple[str | None, Effect], Assign] = {}

    @property
    def assignments(self) -> list[list[Assign]]:
        return [list(self._resources.values()), list(self._effects.values())]

    def resource(self, cpp_name: str, declared: Resource | None = None) -> str:
        declared = declared or self._declared.get(cpp_name)
        key = declared or cpp_name
        if key not in self._resources:
            name = self._name(declared, cpp_name.rpartition("::")[2])
            value = call(runtime("ops.effects", "Resource"), string(cpp_name))
            self._resources[key] = Assign(name, value)
        return self._resources[key].target

    def effect(self, effect: Effect) -> Symbol:
        if not effect.origin.record:
            effect = self._named.get(effect, effect)
        key = effect.origin.record, effect
        if key not in self._effects:
            verb, word = _kind(effect)
            is_default = effect.resource == _DEFAULT_RESOURCE
            resources = [] if is_default else [self.resource(effect.resource)]
            value = call(runtime("ops.effects", verb), *resources)
            name = self._name(effect, "_".join([word, *resources]))
            self._effects[key] = Assign(name, value)
        return Symbol(".traits", self._effects[key].target)


def in_words(effect: Effect) -> str:
    is_default = effect.resource == _DEFAULT_RESOURCE
    resource = "memory" if is_default else f"`{effect.resource.rpartition('::')[2]}`"
    return f"{_kind(effect)[0]} {resource}"


def _kind(effect: Effect) -> tuple[str, str]:
    # A kind that xDSL lacks must hold its passes back, as a write does.
    return _KINDS.get(effect.kind.rpartition("::")[2], _KINDS["Write"])
