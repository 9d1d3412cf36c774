// Native properties: op data that C++ stores as plain values instead of attributes.

class Property<string storageTypeParam = "", string desc = "",
               string interfaceTypeParam = storageTypeParam>
    : PropConstraint<TruePred, desc, interfaceTypeParam> {
  string storageType = storageTypeParam;
  string description = "";
  string defaultValue = "";
  string storageTypeValueOverride = "";
  // What a wrapper such as `ConfinedProp` wraps.
  Property baseProperty;

  // C++ hooks.
  code assignToStorage = "$_storage = $_value";
  code convertFromStorage = "$_storage";
  code convertFromAttribute = _inMlir;
  code convertToAttribute = _inMlir;
  code printer = _inMlir;
  code parser = _inMlir;
  // Not empty if the value can start an optional group of a format.
  code optionalParser = "";
  code hashProperty = "";
  code readFromMlirBytecode = "";
  code writeToMlirBytecode = "";
}
defvar readMlirBytecodeUsingConvertFromAttribute = "";
defvar writeMlirBytecodeWithConvertToAttribute = "";

class IntProp<string storageTypeParam, string desc = "">
    : Property<storageTypeParam, !if(!empty(desc), storageTypeParam, desc)> {
  let optionalParser = _inMlir;
}
class _cls_StringProp : Property<"std::string", "string", "::llvm::StringRef"> {
  let convertFromStorage = "::llvm::StringRef{$_storage}";
  let optionalParser = _inMlir;
}
class _cls_UnitProp : Property<"bool", "unit property"> {
  let defaultValue = "false";
  let printer = [{$_printer << ($_storage ? "unit" : "unit_absent")}];
  let optionalParser = _inMlir;
}
class _cls_BoolProp : IntProp<"bool", "boolean">;
foreach suffix = ["Prop", "Property"] in {
  def "I32" # suffix : IntProp<"int32_t">;
  def "I64" # suffix : IntProp<"int64_t">;
  def "Bool" # suffix : _cls_BoolProp;
  def "String" # suffix : _cls_StringProp;
  def "Unit" # suffix : _cls_UnitProp;
}

// Wrappers.

class _SameProp<Property p> : Property<p.storageType, p.summary, p.interfaceType> {
  let baseProperty = p;
  let predicate = p.predicate;
  let description = p.description;
  let defaultValue = p.defaultValue;
  let storageTypeValueOverride = p.storageTypeValueOverride;
  let convertFromStorage = p.convertFromStorage;
  let convertFromAttribute = p.convertFromAttribute;
  let convertToAttribute = p.convertToAttribute;
  let printer = p.printer;
  let parser = p.parser;
  let optionalParser = p.optionalParser;
}
class DefaultValuedProp<Property p, string default = "", string storageDefault = ""> : _SameProp<p> {
  let storageTypeValueOverride = storageDefault;
  let defaultValue = default;
}
class ConfinedProp<Property p, Pred pred, string newSummary = ""> : _SameProp<p> {
  let summary = !if(!empty(newSummary), p.summary, newSummary);
  let predicate = !if(!eq(p.predicate, TruePred), pred, And<[p.predicate, pred]>);
}
class ConstantProp<Property prop, string val> : ConfinedProp<prop, CPred<"$_self == " # val>> {
  let summary = "constant '" # prop.summary # "': " # val;
  string value = val;
}

// Containers.

class ArrayProp<Property elem = Property<>, string newSummary = "">
    : Property<"::llvm::SmallVector<" # elem.storageType # ">", "",
               "::llvm::ArrayRef<" # elem.storageType # ">"> {
  let summary = !if(!empty(newSummary), "array of " # elem.summary, newSummary);
  let convertFromStorage = interfaceType # "{$_storage}";
  let optionalParser = _inMlir;
  let printer = _inMlir # elem.printer;
  defvar open = "[](const " # elem.storageType # "& baseStore) -> bool { return []("
                # elem.interfaceType # " baseIface) -> bool { return (";
  defvar close = "); }(" # !subst("$_storage", "baseStore", elem.convertFromStorage) # "); }";
  let predicate = !if(!eq(elem.predicate, TruePred), TruePred,
      Concat<"::llvm::all_of($_self, " # open, _Of<"baseIface", elem.predicate>, close # ")">);
}
class IntArrayProp<Property elem, string newSummary = ""> : ArrayProp<elem, newSummary>;
class OptionalProp<Property p, bit canDelegateParsing = 1>
    : Property<"std::optional<" # p.storageType # ">", "optional " # p.summary,
               "std::optional<" # p.interfaceType # ">"> {
  let defaultValue = "std::nullopt";
  let predicate = !if(!eq(p.predicate, TruePred), TruePred,
                      Or<[CPred<"!$_self.has_value()">, _Of<"(*($_self))", p.predicate>]>);
  let optionalParser = _inMlir;
  // A present value is printed bare if its own parser can tell that it is there.
  defvar isBare = !and(canDelegateParsing, !empty(p.defaultValue), !not(!empty(p.optionalParser)));
  let printer = [{$_printer << "none";}] # !if(isBare, "", [{$_printer << "some<";}]) # p.printer;
}

// The longer names of MLIR 19 and 20.

class OptionalProperty<Property p, bit canDelegateParsing = 1> : OptionalProp<p, canDelegateParsing>;
class IntProperty<string storageTypeParam, string desc = ""> : IntProp<storageTypeParam, desc>;
class IntArrayProperty<Property elem, string newSummary = ""> : IntArrayProp<elem, newSummary>;
class DefaultValuedProperty<Property p, string default = "", string storageDefault = "">
    : DefaultValuedProp<p, default, storageDefault>;
class ConfinedProperty<Property p, Pred pred, string newSummary = ""> : ConfinedProp<p, pred, newSummary>;
class ArrayProperty<Property elem = Property<>, string newSummary = ""> : ArrayProp<elem, newSummary>;
class EnumProperty<string storageTypeParam, string desc = "", string default = "">
    : Property<storageTypeParam, desc> { let defaultValue = default; }
