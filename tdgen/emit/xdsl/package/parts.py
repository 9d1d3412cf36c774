"""Makes the parts that write one dialect, or a package's shared modules."""

from msgspec import Struct

from ....ods.model.ops import Group, Op
from ...python.rendering import Templates
from ...translate.translator import Translator
from ..constraints.module import Constraints
from ..context import Context
from ..cpp.attempts import Attempt
from ..cpp.bodies import Bodies
from ..cpp.builders import Builders
from ..cpp.checks import Checks
from ..cpp.dialect_checks import DialectChecks
from ..cpp.extras import ExtraMethods
from ..cpp.inference import CppInference
from ..cpp.methods import CppMethods
from ..definitions.module import DefinitionModules
from ..files import Files
from ..interfaces.missing import MissingMethods
from ..interfaces.module import Interfaces
from ..mapping.cpp_names import CppHome, CppNames
from ..mapping.cpp_syntax import CppSyntax
from ..mapping.definitions import Definitions
from ..mapping.overview import Overview
from ..mapping.parameters import Parameters
from ..mapping.predicates import Predicates
from ..mapping.signatures import Signatures
from ..mapping.type_rules import TypeRules
from ..mapping.values import Values
from ..op_class import Feature, OpClass
from ..ops.constants import Constants
from ..ops.constructors import Constructors
from ..ops.defaults import Defaults
from ..ops.derived import DerivedAttributes
from ..ops.fields import Fields
from ..ops.inference import Inference
from ..ops.module import OpModules
from ..ops.traits import OpTraits
from ..rewrites.module import Rewrites
from ..syntax.module import OpSyntax
from ..syntax.op_formats import OpFormats
from ..syntax.styles import Styles
from ..traits.module import TraitClasses
from ..translated import TranslatedModules


class Common(Struct, frozen=True):
    """The translations that serve all implementers. One unit makes them for the others."""

    interface_checks: dict[str, Attempt]
    trait_checks: dict[tuple[str, str], dict[str, Attempt]]
    defaults: dict[tuple[str, str], Attempt]


class Parts:
    """A part is made after those that it uses, so none can depend on itself."""

    @classmethod
    def alone(cls, context: Context) -> "Parts":
        """For a look at what would be generated."""
        return cls(context, Files(Templates("xdsl")), Overview(context), CppHome())

    def __init__(
        self, context: Context, files: Files, overview: Overview, home: CppHome
    ) -> None:
        names, enums, methods = context.names, overview.enums, overview.methods
        values = Values(context, enums)
        signatures = Signatures(context, enums)
        # Only predicates ask whether a class has its syntax, and none is needed for that.
        cpp_names = CppNames(
            context,
            enums,
            methods,
            lambda each: definitions.syntax(each),
            self._inferred,
            home,
        )
        translator = Translator(overview, overview.new_index(), cpp_names)
        cpp_syntax = CppSyntax(translator)
        parameters = Parameters(context, enums, values, translator.catalog.index)
        definitions: Definitions = Definitions(context, methods, parameters, cpp_syntax)
        predicates = Predicates(context, overview, translator)
        bodies = Bodies(translator)
        checks, cpp_methods = Checks(bodies), CppMethods(bodies, signatures)
        extras = ExtraMethods(names, methods, cpp_methods, Builders(bodies, signatures))
        rules = TypeRules(predicates)

        constraints = Constraints(context, predicates, values, signatures)
        interfaces = Interfaces(context, methods, cpp_methods)
        traits = TraitClasses(context, predicates, interfaces, checks)
        styles = Styles(context, values, predicates)
        syntax = OpSyntax(
            context,
            OpFormats(context, styles, predicates, rules, traits, cpp_syntax),
            cpp_syntax,
        )

        self._inference = Inference(context, rules, CppInference(bodies))
        self.rewrites = Rewrites(context, predicates, checks)
        missing = MissingMethods(methods, interfaces)
        features: list[Feature] = [
            constraints,
            OpTraits(context, predicates, traits, interfaces, methods, checks),
            self._inference,
            self.rewrites,
            DerivedAttributes(context, predicates),
            syntax,
            Fields(names, constraints, Defaults(context, enums, values, predicates)),
            Constants(),
            Constructors(names, constraints, values),
            extras,
            missing,
        ]
        self.checks = checks
        self.common = Common(
            checks.of_interfaces, checks.of_traits, cpp_methods.defaults
        )
        self.methods = methods
        self.mapped_definitions = definitions
        self.predicates = predicates
        self.constraints = constraints
        self.interfaces = interfaces
        self.traits = traits
        self.translated = TranslatedModules(translator.library, home.package)
        self.dialect_checks = DialectChecks(names, bodies, files)
        self.ops = OpModules(names, files, features)
        self.definitions = DefinitionModules(
            context,
            files,
            definitions,
            constraints,
            interfaces,
            checks,
            extras,
            missing,
        )

    def take(self, common: Common) -> None:
        self.common.interface_checks.update(common.interface_checks)
        self.common.trait_checks.update(common.trait_checks)
        self.common.defaults.update(common.defaults)

    def _inferred(self, op: Op) -> set[Group]:
        self._inference.contribute(cls := OpClass(op))
        return cls.inferred
