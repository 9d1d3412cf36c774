"""Makes the parts that write one package, and hands each what it needs."""

from typing import Protocol

from ....ods.model.ops import Group, Op
from ...cpp_index import index_of
from ...translate.translator import Translator
from ..constraints.module import Constraints
from ..context import Context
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
from ..mapping.cpp_names import CppNames
from ..mapping.cpp_syntax import CppSyntax
from ..mapping.definitions import Definitions
from ..mapping.enums import Enums
from ..mapping.methods import Methods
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


class SharedModule(Protocol):
    """Holds what other code has referred to. It is written again as that grows."""

    def write(self, files: Files) -> None: ...


class Parts:
    """A part is made after those that it uses, so none can depend on itself."""

    def __init__(self, context: Context, files: Files) -> None:
        names = context.names
        enums = Enums(context)
        values = Values(context, enums)
        signatures = Signatures(context, enums)
        methods = Methods(context, signatures)
        index = index_of(context.model, context.options.cpp)
        # Only predicates ask whether a class has its syntax, and none is needed for that.
        cpp_names = CppNames(
            context,
            enums,
            methods,
            lambda each: definitions.syntax(each),
            self._inferred,
        )
        translator = Translator(context.model, index, cpp_names)
        cpp_syntax = CppSyntax(translator)
        parameters = Parameters(context, enums, values)
        definitions: Definitions = Definitions(context, methods, parameters, cpp_syntax)
        predicates = Predicates(context, translator)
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
        self.rewrites = Rewrites(context, predicates)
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
        self.methods = methods
        self.mapped_definitions = definitions
        self.predicates = predicates
        self.constraints = constraints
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
        # Each comes before those that it refers to.
        self.shared_modules: list[SharedModule] = [
            traits,
            interfaces,
            constraints,
            TranslatedModules(translator.library),
        ]

    def _inferred(self, op: Op) -> set[Group]:
        self._inference.contribute(cls := OpClass(op))
        return cls.inferred
