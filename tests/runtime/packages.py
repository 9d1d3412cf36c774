"""Two projects, of which the second includes the first, and a folder to build them in."""

import importlib
import itertools
import sys

import tdgen
from tests.project import write

ORE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Ore_Dialect : Dialect { let name = "ore"; let cppNamespace = "::ore"; }
def Ore_Heavy : NativeOpTrait<"Heavy">;
def Ore_Costed : OpInterface<"Costed"> {
  let cppNamespace = "::ore";
  let methods = [InterfaceMethod<"Its cost.", "unsigned", "getCost">];
}
def Ore_Meltable : TypeInterface<"Meltable"> { let cppNamespace = "::ore"; }
def Ore_Grade : I32EnumAttr<"Grade", "grade", [
  I32EnumAttrCase<"Low", 0, "low">, I32EnumAttrCase<"High", 1, "high">]> {
  let cppNamespace = "::ore";
}
def Ore_GradeAttr : EnumAttr<Ore_Dialect, Ore_Grade, "grade">;
def Ore_Iron : TypeDef<Ore_Dialect, "Iron", [Ore_Meltable]> { let mnemonic = "iron"; }
def Ore_Even : Type<CPred<"::ore::isEven($_self)">, "integer of even width">;
def Ore_DigOp : Op<Ore_Dialect, "dig", [Pure, Ore_Heavy, Ore_Costed]> {
  let arguments = (ins I32Attr:$depth);
  let results = (outs Ore_Iron:$iron);
  let hasVerifier = 1;
  let assemblyFormat = "$depth attr-dict";
}
def Ore_MeltOp : Op<Ore_Dialect, "melt"> { let arguments = (ins Ore_Meltable:$input); }
"""

FORGE = """
include "ore.td"
def Forge_Dialect : Dialect { let name = "forge"; let cppNamespace = "::forge"; }
def Forge_Steel : TypeDef<Forge_Dialect, "Steel", [Ore_Meltable]> { let mnemonic = "steel"; }
def Forge_Ash : TypeDef<Forge_Dialect, "Ash"> { let mnemonic = "ash"; }
def Forge_CastOp : Op<Forge_Dialect, "cast", [Pure, Ore_Heavy, Ore_Costed]> {
  let arguments = (ins Ore_Iron:$iron, Ore_Grade:$grade, Ore_GradeAttr:$finish);
  let results = (outs Forge_Steel:$steel);
}
def Forge_WeighOp : Op<Forge_Dialect, "weigh", [SingleBlock, NoTerminator]> {
  let arguments = (ins Ore_Even:$grams);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$grams `:` type($grams) $body attr-dict";
}
"""

ORE_NATIVES = """
from typing import Any

from xdsl.ir import Attribute
from xdsl.utils.exceptions import VerifyException

from . import native


@native.verifier("ore.dig")
def verify_dig(op: Any) -> None:
    if op.depth.value.data > 9:
        raise VerifyException("is too deep")


@native.helper("ore::isEven")
def is_even(type: Attribute) -> bool:
    return getattr(type, "bitwidth", 1) % 2 == 0


@native.method("ore::Costed", "getCost")
def cost(op: Any) -> int:
    return 7
"""

_serial = itertools.count()


class Workshop:
    """Builds packages under names that no other test has imported."""

    def __init__(self, folder):
        self.folder = folder
        sys.path.insert(0, str(folder))

    def generate(self, files, natives="", **settings):
        """The first of `files` is the root. Returns the package's name."""
        name = f"workshop_{next(_serial)}"
        write(files, self.folder / f"{name}_td")
        if natives:
            write({"mine.py": natives}, self.folder / name)
            settings["natives"] = [self.folder / name / "mine.py"]
        root = self.folder / f"{name}_td" / next(iter(files))
        tdgen.build([root], output=self.folder / name, **settings)
        importlib.invalidate_caches()
        return name

    def load(self, files, natives="", **settings):
        package = importlib.import_module(self.generate(files, natives, **settings))
        for module in ("traits", "interfaces", *package.DIALECTS.values()):
            importlib.import_module(f".{module}", package.__name__)
        return package
