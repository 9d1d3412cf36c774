// Passes, and their options.

#ifndef TDGEN_PASS_BASE
#define TDGEN_PASS_BASE

class Statistic<string varName, string statName, string desc> {
  string name = statName;
  string description = desc;
  string cppName = varName;
}

class Option<string varName, string arg, string valueType, string default, string desc,
             string additionalFlags = ""> {
  // On the command line.
  string argument = arg;
  string description = desc;
  string defaultValue = default;
  // In C++.
  string type = valueType;
  string cppName = varName;
  string additionalOptFlags = additionalFlags;
}
// Takes any number of values.
class ListOption<string varName, string arg, string valueType, string desc, string additionalFlags = "">
    : Option<varName, arg, valueType, "", desc, additionalFlags>;

class PassBase<string passArg, string base> {
  string argument = passArg;
  list<Option> options = [];
  list<Statistic> statistics = [];
  string summary = "";
  string description = "";
  list<string> dependentDialects = [];
  string baseClass = base;
  code constructor = "";
}
class InterfacePass<string passArg, string interface>
    : PassBase<passArg, "::mlir::InterfacePass<" # interface # ">">;
class Pass<string passArg, string operation = "">
    : PassBase<passArg, "::mlir::OperationPass<" # operation # ">">;
// Up to MLIR 14.
class FunctionPass<string passArg> : PassBase<passArg, "::mlir::FunctionPass">;

#endif
