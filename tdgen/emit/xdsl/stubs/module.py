"""A stub for each native that is missing: its binding, its signature and what is known."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from msgspec.structs import replace

from ....ods.model.dialects import Model
from ...natives.bindings import KINDS
from ...output import Binding, Options, Unchecked
from ...python.code import Symbol, call, escape, string
from ...python.layout import docstring
from ...python.modules import Module
from ...python.names import Namespace
from ..package.parts import Parts
from ..package.top import new_context
from .signatures import Owner, StubSignatures

_DOC = """Natives for `{}`.

Give this file to `tdgen build --natives`. A stub binds nothing while its body, or that
of its `parse`, is only `raise NotImplementedError`.
"""
_MOST_OWNERS = 5


class _OutsideModule(Module):
    """One that imports the generated package by name."""

    def __init__(self, package: str) -> None:
        super().__init__(".stubs", ["op", "parse", "parser", "print", "printer"])
        self._package = package

    def _import(self, symbol: Symbol) -> str:
        if symbol.module.startswith("."):
            symbol = replace(symbol, module=self._package + symbol.module)
        return super()._import(symbol)

    def imports(self) -> str:
        return self.bindings.statements(self._package)


def stub_module(
    model: Model, options: Options, needs: Sequence[Sequence[Unchecked]], package: str
) -> str:
    """Each of `needs` has the gaps that one native would close."""
    context = new_context(model, options)
    parts = Parts.alone(context)
    signatures = StubSignatures(context.names, parts.methods, parts.mapped_definitions)
    owners: dict[str, Owner] = {op.name: op for op in model.ops}
    owners |= {definition.spelling: definition for definition in model.definitions}
    module, names = _OutsideModule(package), Namespace()
    blocks = []
    for gaps in needs:
        binding, owner = gaps[0].binding, owners.get(gaps[0].owner)
        if binding.kind == "named":
            blocks.append(_tie(binding))
        elif binding.kind in KINDS:
            stub = signatures.stub(gaps[0], owner)
            stub = replace(stub, name=names.claim(stub.name), doc=_doc(gaps, owner))
            decorator = call(
                Symbol(".native", binding.kind, qualified=True),
                *map(string, binding.names),
            )
            line = module.line("@", decorator, "", 0)
            blocks.append(f"{line}\n{module.statement(stub, 0)}")
    head = f"{docstring(_DOC.format(package), 0)}\n\n{module.imports()}"
    return "\n\n\n".join([head, *blocks]) + "\n"


def _tie(binding: Binding) -> str:
    return (
        f"# Give the name in the IR of `{escape(binding.name)}`:\n"
        f'# native.named({string(binding.name)}, "DIALECT.NAME")'
    )


def _doc(gaps: Sequence[Unchecked], owner: Owner | None) -> str:
    paragraphs = [
        owner.summary if owner and len({gap.owner for gap in gaps}) == 1 else "",
        "\n".join(_uses(gaps)),
        "\n".join(
            dict.fromkeys(filter(None, (gap.why for gap in gaps[:_MOST_OWNERS])))
        ),
    ]
    if gaps[0].kind == "helper":
        paragraphs.append(
            "Correct the return annotation, which tdgen reads: `bool`, `int`, `Attribute`,\n`SSAValue` and so on."
        )
    if owner and not gaps[0].place:
        location = owner.origin.location
        file = PurePath(location.source.path).name
        paragraphs.append(f"`{gaps[0].owner}` is defined at {file}:{location.line}.")
    return "\n\n".join(filter(None, paragraphs))


def _uses(gaps: Sequence[Unchecked]) -> Iterator[str]:
    yield from (f"For `{gap.owner}`: {gap.subject}." for gap in gaps[:_MOST_OWNERS])
    if len(gaps) > _MOST_OWNERS:
        yield f"And for {len(gaps) - _MOST_OWNERS} more."
