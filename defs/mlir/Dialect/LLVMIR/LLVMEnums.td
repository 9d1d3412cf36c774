// The enums of the llvm dialect.

#ifndef TDGEN_LLVM_ENUMS
#define TDGEN_LLVM_ENUMS

include "mlir/Dialect/LLVMIR/LLVMDialect.td"
include "mlir/IR/EnumAttr.td"

class LLVM_EnumAttrCase<string cppSym, string irSym, string llvmSym, int val> : I64EnumAttrCase<cppSym, val, irSym> {
  string llvmEnumerant = llvmSym;
}
class _InLlvm<string name> { string llvmClassName = name; }
class LLVM_CEnumAttr<string name, string llvmNS, string description, list<LLVM_EnumAttrCase> cases>
    : I64EnumAttr<name, description, cases>, _InLlvm<llvmNS>;
class LLVM_EnumAttr<string name, string llvmName, string description, list<LLVM_EnumAttrCase> cases,
                    list<LLVM_EnumAttrCase> unsupportedCases = []>
    : I64EnumAttr<name, description, cases>, _InLlvm<llvmName> {
  list<LLVM_EnumAttrCase> unsupported = unsupportedCases;
}

// A case, in a table. Its def is named by the table's prefix and `suffix`.
class _Row<string suffix, int number, string word = suffix, string cppName = suffix> {
  string name = suffix;
  int value = number;
  string keyword = word;
  string symbol = cppName;
}
multiclass _LlvmCases<list<_Row> rows> {
  foreach row = rows in
    def NAME # row.name : LLVM_EnumAttrCase<row.symbol, row.keyword, row.symbol, row.value>;
}
multiclass _PlainCases<list<_Row> rows> {
  foreach row = rows in def NAME # row.name : I64EnumAttrCase<row.symbol, row.value, row.keyword>;
}
multiclass _Bits<list<_Row> rows> {
  foreach row = rows in def NAME # row.name : I32BitEnumAttrCaseBit<row.symbol, row.value, row.keyword>;
}
class _LlvmOf<string prefix, list<_Row> rows> {
  list<LLVM_EnumAttrCase> cases = !foreach(row, rows, !cast<LLVM_EnumAttrCase>(prefix # row.name));
}
class _PlainOf<string prefix, list<_Row> rows> {
  list<I64EnumAttrCase> cases = !foreach(row, rows, !cast<I64EnumAttrCase>(prefix # row.name));
}
class _BitsOf<string prefix, list<_Row> rows> {
  list<BitEnumAttrCaseBase> cases = !foreach(row, rows, !cast<BitEnumAttrCaseBase>(prefix # row.name));
}

foreach name = ["AtomicBadBinOp", "ICmpPredicateBad", "FCmpPredicateBad"] in
  def "" # name : LLVM_EnumAttrCase<"", "", "", 0>;

defvar _asmDialectRows = [_Row<"ATT", 0, "att", "AD_ATT">, _Row<"Intel", 1, "intel", "AD_Intel">];
defm Asm : _LlvmCases<_asmDialectRows>;
let cppNamespace = "::mlir::LLVM" in
def AsmATTOrIntel : LLVM_EnumAttr<"AsmDialect", "::llvm::InlineAsm::AsmDialect",
    "ATT (0) or Intel (1) asm dialect", _LlvmOf<"Asm", _asmDialectRows>.cases>;

defvar _atomicBinOpRows = [_Row<"Xchg", 0, "xchg", "xchg">, _Row<"Add", 1, "add", "add">,
    _Row<"Sub", 2, "sub", "sub">, _Row<"And", 3, "_and", "_and">, _Row<"Nand", 4, "nand", "nand">,
    _Row<"Or", 5, "_or", "_or">, _Row<"Xor", 6, "_xor", "_xor">, _Row<"Max", 7, "max", "max">,
    _Row<"Min", 8, "min", "min">, _Row<"UMax", 9, "umax", "umax">, _Row<"UMin", 10, "umin", "umin">,
    _Row<"FAdd", 11, "fadd", "fadd">, _Row<"FSub", 12, "fsub", "fsub">, _Row<"FMax", 13, "fmax", "fmax">,
    _Row<"FMin", 14, "fmin", "fmin">, _Row<"UIncWrap", 15, "uinc_wrap", "uinc_wrap">,
    _Row<"UDecWrap", 16, "udec_wrap", "udec_wrap">, _Row<"USubCond", 17, "usub_cond", "usub_cond">,
    _Row<"USubSat", 18, "usub_sat", "usub_sat">, _Row<"FMaximum", 19, "fmaximum", "fmaximum">,
    _Row<"FMinimum", 20, "fminimum", "fminimum">];
defm AtomicBinOp : _LlvmCases<_atomicBinOpRows>;
let cppNamespace = "::mlir::LLVM" in
def AtomicBinOp : LLVM_EnumAttr<"AtomicBinOp", "::llvm::AtomicRMWInst::BinOp",
    "llvm.atomicrmw binary operations", _LlvmOf<"AtomicBinOp", _atomicBinOpRows>.cases>;

defvar _atomicOrderingRows = [_Row<"NotAtomic", 0, "not_atomic", "not_atomic">,
    _Row<"Unordered", 1, "unordered", "unordered">, _Row<"Monotonic", 2, "monotonic", "monotonic">,
    _Row<"Acquire", 4, "acquire", "acquire">, _Row<"Release", 5, "release", "release">,
    _Row<"AcquireRelease", 6, "acq_rel", "acq_rel">, _Row<"SequentiallyConsistent", 7, "seq_cst", "seq_cst">];
defm AtomicOrdering : _LlvmCases<_atomicOrderingRows>;
let cppNamespace = "::mlir::LLVM" in
def AtomicOrdering : LLVM_EnumAttr<"AtomicOrdering", "::llvm::AtomicOrdering",
    "Atomic ordering for LLVM's memory model", _LlvmOf<"AtomicOrdering", _atomicOrderingRows>.cases>;

defvar _cConvRows = [_Row<"C", 0, "ccc">, _Row<"Fast", 8, "fastcc">, _Row<"Cold", 9, "coldcc">,
    _Row<"GHC", 10, "cc_10">, _Row<"HiPE", 11, "cc_11">, _Row<"AnyReg", 13, "anyregcc">,
    _Row<"PreserveMost", 14, "preserve_mostcc">, _Row<"PreserveAll", 15, "preserve_allcc">,
    _Row<"Swift", 16, "swiftcc">, _Row<"CXXFastTLS", 17, "cxx_fast_tlscc", "CXX_FAST_TLS">,
    _Row<"Tail", 18, "tailcc">, _Row<"CFGuard_Check", 19, "cfguard_checkcc">,
    _Row<"SwiftTail", 20, "swifttailcc">, _Row<"X86_StdCall", 64, "x86_stdcallcc">,
    _Row<"X86_FastCall", 65, "x86_fastcallcc">, _Row<"ARM_APCS", 66, "arm_apcscc">,
    _Row<"ARM_AAPCS", 67, "arm_aapcscc">, _Row<"ARM_AAPCS_VFP", 68, "arm_aapcs_vfpcc">,
    _Row<"MSP430_INTR", 69, "msp430_intrcc">, _Row<"X86_ThisCall", 70, "x86_thiscallcc">,
    _Row<"PTX_Kernel", 71, "ptx_kernelcc">, _Row<"PTX_Device", 72, "ptx_devicecc">,
    _Row<"SPIR_FUNC", 75, "spir_funccc">, _Row<"SPIR_KERNEL", 76, "spir_kernelcc">,
    _Row<"Intel_OCL_BI", 77, "intel_ocl_bicc">, _Row<"X86_64_SysV", 78, "x86_64_sysvcc">,
    _Row<"Win64", 79, "win64cc">, _Row<"X86_VectorCall", 80, "x86_vectorcallcc">,
    _Row<"HHVM", 81, "hhvmcc", "DUMMY_HHVM">, _Row<"HHVM_C", 82, "hhvm_ccc", "DUMMY_HHVM_C">,
    _Row<"X86_INTR", 83, "x86_intrcc">, _Row<"AVR_INTR", 84, "avr_intrcc">,
    _Row<"AVR_BUILTIN", 86, "avr_builtincc">, _Row<"AMDGPU_VS", 87, "amdgpu_vscc">,
    _Row<"AMDGPU_GS", 88, "amdgpu_gscc">, _Row<"AMDGPU_CS", 90, "amdgpu_cscc">,
    _Row<"AMDGPU_KERNEL", 91, "amdgpu_kernelcc">, _Row<"X86_RegCall", 92, "x86_regcallcc">,
    _Row<"AMDGPU_HS", 93, "amdgpu_hscc">, _Row<"MSP430_BUILTIN", 94, "msp430_builtincc">,
    _Row<"AMDGPU_LS", 95, "amdgpu_lscc">, _Row<"AMDGPU_ES", 96, "amdgpu_escc">,
    _Row<"AArch64_VectorCall", 97, "aarch64_vectorcallcc">,
    _Row<"AArch64_SVE_VectorCall", 98, "aarch64_sve_vectorcallcc">,
    _Row<"WASM_EmscriptenInvoke", 99, "wasm_emscripten_invokecc">, _Row<"AMDGPU_Gfx", 100, "amdgpu_gfxcc">,
    _Row<"M68k_INTR", 101, "m68k_intrcc">];
defm CConv : _LlvmCases<_cConvRows>;
let cppNamespace = "::mlir::LLVM::cconv" in
def CConvEnum : LLVM_CEnumAttr<"CConv", "::llvm::CallingConv", "Calling Conventions",
    _LlvmOf<"CConv", _cConvRows>.cases>;

defvar _tailCallKindRows = [_Row<"None", 0, "none">, _Row<"NoTailCall", 3, "notail", "NoTail">,
    _Row<"MustTail", 2, "musttail">, _Row<"Tail", 1, "tail">];
defm TailCallKind : _LlvmCases<_tailCallKindRows>;
let cppNamespace = "::mlir::LLVM::tailcallkind" in
def TailCallKindEnum : LLVM_EnumAttr<"TailCallKind", "::llvm::CallInst::TailCallKind", "Tail Call Kind",
    _LlvmOf<"TailCallKind", _tailCallKindRows>.cases>;

defvar _dIEmissionKindRows = [_Row<"None", 0>, _Row<"Full", 1>, _Row<"LineTablesOnly", 2>,
    _Row<"DebugDirectivesOnly", 3>];
defm LLVM_DIEmission : _PlainCases<_dIEmissionKindRows>;
let cppNamespace = "::mlir::LLVM" in
def LLVM_DIEmissionKind : I64EnumAttr<"DIEmissionKind", "LLVM debug emission kind",
    _PlainOf<"LLVM_DIEmission", _dIEmissionKindRows>.cases>;

defvar _dINameTableKindRows = [_Row<"Default", 0>, _Row<"GNU", 1>, _Row<"None", 2>, _Row<"Apple", 3>];
defm LLVM_DINameTable : _PlainCases<_dINameTableKindRows>;
let cppNamespace = "::mlir::LLVM" in
def LLVM_DINameTableKind : I64EnumAttr<"DINameTableKind", "LLVM debug name table kind",
    _PlainOf<"LLVM_DINameTable", _dINameTableKindRows>.cases>;

defvar _fCmpPredicateRows = [_Row<"FALSE", 0, "_false", "_false">, _Row<"OEQ", 1, "oeq", "oeq">,
    _Row<"OGT", 2, "ogt", "ogt">, _Row<"OGE", 3, "oge", "oge">, _Row<"OLT", 4, "olt", "olt">,
    _Row<"OLE", 5, "ole", "ole">, _Row<"ONE", 6, "one", "one">, _Row<"ORD", 7, "ord", "ord">,
    _Row<"UEQ", 8, "ueq", "ueq">, _Row<"UGT", 9, "ugt", "ugt">, _Row<"UGE", 10, "uge", "uge">,
    _Row<"ULT", 11, "ult", "ult">, _Row<"ULE", 12, "ule", "ule">, _Row<"UNE", 13, "une", "une">,
    _Row<"UNO", 14, "uno", "uno">, _Row<"TRUE", 15, "_true", "_true">];
defm FCmpPredicate : _LlvmCases<_fCmpPredicateRows>;
let cppNamespace = "::mlir::LLVM" in
def FCmpPredicate : LLVM_EnumAttr<"FCmpPredicate", "::llvm::CmpInst::Predicate",
    "llvm.fcmp comparison predicate", _LlvmOf<"FCmpPredicate", _fCmpPredicateRows>.cases>;

defvar _iCmpPredicateRows = [_Row<"EQ", 0, "eq", "eq">, _Row<"NE", 1, "ne", "ne">,
    _Row<"SLT", 2, "slt", "slt">, _Row<"SLE", 3, "sle", "sle">, _Row<"SGT", 4, "sgt", "sgt">,
    _Row<"SGE", 5, "sge", "sge">, _Row<"ULT", 6, "ult", "ult">, _Row<"ULE", 7, "ule", "ule">,
    _Row<"UGT", 8, "ugt", "ugt">, _Row<"UGE", 9, "uge", "uge">];
defm ICmpPredicate : _LlvmCases<_iCmpPredicateRows>;
let cppNamespace = "::mlir::LLVM" in
def ICmpPredicate : LLVM_EnumAttr<"ICmpPredicate", "::llvm::CmpInst::Predicate",
    "llvm.icmp comparison predicate", _LlvmOf<"ICmpPredicate", _iCmpPredicateRows>.cases>;

defvar _linkageRows = [_Row<"External", 0, "external">,
    _Row<"AvailableExternally", 1, "available_externally">, _Row<"Linkonce", 2, "linkonce">,
    _Row<"LinkonceODR", 3, "linkonce_odr">, _Row<"Weak", 4, "weak">, _Row<"WeakODR", 5, "weak_odr">,
    _Row<"Appending", 6, "appending">, _Row<"Internal", 7, "internal">, _Row<"Private", 8, "private">,
    _Row<"ExternWeak", 9, "extern_weak">, _Row<"Common", 10, "common">];
defm Linkage : _LlvmCases<_linkageRows>;
let cppNamespace = "::mlir::LLVM::linkage" in
def LinkageEnum : LLVM_EnumAttr<"Linkage", "::llvm::GlobalValue::LinkageTypes", "LLVM linkage types",
    _LlvmOf<"Linkage", _linkageRows>.cases>;

defvar _comdatRows = [_Row<"Any", 0, "any">, _Row<"ExactMatch", 1, "exactmatch">,
    _Row<"Largest", 2, "largest">, _Row<"NoDeduplicate", 3, "nodeduplicate">,
    _Row<"SameSize", 4, "samesize">];
defm Comdat : _LlvmCases<_comdatRows>;
let cppNamespace = "::mlir::LLVM::comdat" in
def Comdat : LLVM_EnumAttr<"Comdat", "::llvm::Comdat::SelectionKind", "LLVM Comdat Types",
    _LlvmOf<"Comdat", _comdatRows>.cases>;

defvar _unnamedAddrRows = [_Row<"None", 0, "">, _Row<"Local", 1, "local_unnamed_addr">,
    _Row<"Global", 2, "unnamed_addr">];
defm UnnamedAddr : _LlvmCases<_unnamedAddrRows>;
let cppNamespace = "::mlir::LLVM" in
def UnnamedAddr : LLVM_EnumAttr<"UnnamedAddr", "::llvm::GlobalValue::UnnamedAddr",
    "LLVM GlobalValue UnnamedAddr", _LlvmOf<"UnnamedAddr", _unnamedAddrRows>.cases>;

defvar _visibilityRows = [_Row<"Default", 0, "">, _Row<"Hidden", 1, "hidden">,
    _Row<"Protected", 2, "protected">];
defm Visibility : _LlvmCases<_visibilityRows>;
let cppNamespace = "::mlir::LLVM" in
def Visibility : LLVM_EnumAttr<"Visibility", "::llvm::GlobalValue::VisibilityTypes",
    "LLVM GlobalValue Visibility", _LlvmOf<"Visibility", _visibilityRows>.cases>;

defvar _modRefInfoRows = [_Row<"NoModRef", 0, "none">, _Row<"Ref", 1, "read">, _Row<"Mod", 2, "write">,
    _Row<"ModRef", 3, "readwrite">];
defm ModRefInfo : _LlvmCases<_modRefInfoRows>;
let cppNamespace = "::mlir::LLVM" in
def ModRefInfoEnum : LLVM_EnumAttr<"ModRefInfo", "::llvm::ModRefInfo", "LLVM ModRefInfo",
    _LlvmOf<"ModRefInfo", _modRefInfoRows>.cases>;

defvar _framePointerKindRows = [_Row<"None", 0, "none">, _Row<"NonLeaf", 1, "non-leaf">,
    _Row<"All", 2, "all">, _Row<"Reserved", 3, "reserved">,
    _Row<"NonLeafNoReserve", 4, "non-leaf-no-reserve">];
defm FramePointerKind : _LlvmCases<_framePointerKindRows>;
let cppNamespace = "::mlir::LLVM::framePointerKind" in
def FramePointerKindEnum : LLVM_EnumAttr<"FramePointerKind", "::llvm::FramePointerKind",
    "LLVM FramePointerKind", _LlvmOf<"FramePointerKind", _framePointerKindRows>.cases>;

defvar _roundingModeRows = [_Row<"TowardZero", 0, "towardzero">, _Row<"NearestTiesToEven", 1, "tonearest">,
    _Row<"TowardPositive", 2, "upward">, _Row<"TowardNegative", 3, "downward">,
    _Row<"NearestTiesToAway", 4, "tonearestaway">, _Row<"Dynamic", 7, "dynamic">,
    _Row<"Invalid", -1, "invalid">];
defm Round : _LlvmCases<_roundingModeRows>;
let cppNamespace = "::mlir::LLVM" in
def RoundingModeAttr : LLVM_EnumAttr<"RoundingMode", "::llvm::RoundingMode", "LLVM Rounding Mode",
    _LlvmOf<"Round", _roundingModeRows>.cases>;

defvar _fPExceptionBehaviorRows = [_Row<"Ignore", 0, "ignore">, _Row<"MayTrap", 1, "maytrap">,
    _Row<"Strict", 2, "strict">];
defm FPExceptionBehavior : _LlvmCases<_fPExceptionBehaviorRows>;
let cppNamespace = "::mlir::LLVM" in
def FPExceptionBehaviorAttr : LLVM_EnumAttr<"FPExceptionBehavior", "::llvm::fp::ExceptionBehavior",
    "LLVM Exception Behavior", _LlvmOf<"FPExceptionBehavior", _fPExceptionBehaviorRows>.cases>;

defvar _modFlagBehaviorRows = [_Row<"Error", 1, "error">, _Row<"Warning", 2, "warning">,
    _Row<"Require", 3, "require">, _Row<"Override", 4, "override">, _Row<"Append", 5, "append">,
    _Row<"AppendUnique", 6, "append_unique">, _Row<"Max", 7, "max">, _Row<"Min", 8, "min">];
defm ModFlagBehavior : _LlvmCases<_modFlagBehaviorRows>;
let cppNamespace = "::mlir::LLVM" in
def ModFlagBehaviorAttr : LLVM_EnumAttr<"ModFlagBehavior", "::llvm::Module::ModFlagBehavior",
    "LLVM Module Flag Behavior", _LlvmOf<"ModFlagBehavior", _modFlagBehaviorRows>.cases>;

defvar _profileSummaryFormatKindRows = [_Row<"SampleProfile", 0>, _Row<"InstrProf", 1>,
    _Row<"CSInstrProf", 2>];
defm LLVM_ProfileSummaryFormat : _PlainCases<_profileSummaryFormatKindRows>;
let cppNamespace = "::mlir::LLVM" in
def LLVM_ProfileSummaryFormatKind : I64EnumAttr<"ProfileSummaryFormatKind",
    "LLVM ProfileSummary format kinds",
    _PlainOf<"LLVM_ProfileSummaryFormat", _profileSummaryFormatKindRows>.cases>;

defvar _uWTableKindRows = [_Row<"None", 0, "none">, _Row<"Sync", 1, "sync">, _Row<"Async", 2, "async">];
defm UWTableKind : _LlvmCases<_uWTableKindRows>;
let cppNamespace = "::mlir::LLVM::uwtable" in
def UWTableKindEnum : LLVM_EnumAttr<"UWTableKind", "::llvm::UWTableKind", "LLVM Unwind Behavior",
    _LlvmOf<"UWTableKind", _uWTableKindRows>.cases>;

// No enum has these.
defm CConv : _LlvmCases<[_Row<"AVR_SIGNAL", 85, "avr_signalcc">, _Row<"AMDGPU_PS", 89, "amdgpu_pscc">]>;
def ValidRoundingModeAttr : ConfinedAttr<RoundingModeAttr, [IntMinValue<0>]>;

// In the rows of a bit enum, the number is the bit's position.

defvar _diFlagRows = [_Row<"FwdDecl", 2>, _Row<"AppleBlock", 3>, _Row<"ReservedBit4", 4>,
    _Row<"Virtual", 5>, _Row<"Artificial", 6>, _Row<"Explicit", 7>, _Row<"Prototyped", 8>,
    _Row<"ObjcClassComplete", 9>, _Row<"ObjectPointer", 10>, _Row<"Vector", 11>, _Row<"StaticMember", 12>,
    _Row<"LValueReference", 13>, _Row<"RValueReference", 14>, _Row<"ExportSymbols", 15>,
    _Row<"SingleInheritance", 16>, _Row<"MultipleInheritance", 16>, _Row<"VirtualInheritance", 16>,
    _Row<"IntroducedVirtual", 18>, _Row<"BitField", 19>, _Row<"NoReturn", 20>, _Row<"TypePassByValue", 22>,
    _Row<"TypePassByReference", 23>, _Row<"EnumClass", 24>, _Row<"Thunk", 25>, _Row<"NonTrivial", 26>,
    _Row<"BigEndian", 27>, _Row<"LittleEndian", 28>, _Row<"AllCallsDescribed", 29>];
defvar _subprogramRows = [_Row<"Virtual", 0>, _Row<"PureVirtual", 1>, _Row<"LocalToUnit", 2>,
    _Row<"Definition", 3>, _Row<"Optimized", 4>, _Row<"Pure", 5>, _Row<"Elemental", 6>,
    _Row<"Recursive", 7>, _Row<"MainSubprogram", 8>, _Row<"Deleted", 9>, _Row<"ObjCDirect", 11>];
defvar _fastmathRows = [_Row<"nnan", 0>, _Row<"ninf", 1>, _Row<"nsz", 2>, _Row<"arcp", 3>,
    _Row<"contract", 4>, _Row<"afn", 5>, _Row<"reassoc", 6>];
defm LLVM_DIFlag : _Bits<_diFlagRows>;
defm LLVM_DIFlagVisibility : _Bits<[_Row<"Bit0", 0>, _Row<"Bit1", 1>]>;
defm LLVM_DISP : _Bits<_subprogramRows>;
defm FMF : _Bits<_fastmathRows>;

def LLVM_DIFlagZero : I32BitEnumAttrCaseNone<"Zero">;
defvar _visibility = [LLVM_DIFlagVisibilityBit0, LLVM_DIFlagVisibilityBit1];
def LLVM_DIFlagPrivate : I32BitEnumAttrCaseGroup<"Private", [_visibility[0]]>;
def LLVM_DIFlagProtected : I32BitEnumAttrCaseGroup<"Protected", [_visibility[1]]>;
def LLVM_DIFlagPublic : I32BitEnumAttrCaseGroup<"Public", _visibility>;
def FMFnone : I32BitEnumAttrCaseNone<"none">;
def FMFfast : I32BitEnumAttrCaseGroup<"fast", _BitsOf<"FMF", _fastmathRows>.cases>;
foreach name = ["IOFnone", "GEPNone"] in def "" # name : I32BitEnumCaseNone<"none">;
foreach i = [0, 1] in {
  defvar word = ["nsw", "nuw"][i];
  def "IOF" # word : I32BitEnumCaseBit<word, i>;
}
def GEPInboundsFlag : I32BitEnumCaseBit<"inboundsFlag", 0, "inbounds_flag">;
def GEPNusw : I32BitEnumCaseBit<"nusw", 1>;
def GEPNuw : I32BitEnumCaseBit<"nuw", 2>;
def GEPInbounds : BitEnumCaseGroup<"inbounds", [GEPInboundsFlag, GEPNusw]>;

let cppNamespace = "::mlir::LLVM", printBitEnumPrimaryGroups = true in {
  def DIFlags : I32BitEnumAttr<"DIFlags", "LLVM DI flags", !listconcat(
      [LLVM_DIFlagZero], _visibility, [LLVM_DIFlagPrivate, LLVM_DIFlagProtected, LLVM_DIFlagPublic],
      _BitsOf<"LLVM_DIFlag", _diFlagRows>.cases)>;
  def DISubprogramFlags : I32BitEnumAttr<"DISubprogramFlags", "LLVM DISubprogram flags",
                                         _BitsOf<"LLVM_DISP", _subprogramRows>.cases>;
  def GEPNoWrapFlags : I32BitEnum<"GEPNoWrapFlags", "::mlir::LLVM::GEPNoWrapFlags",
                                  [GEPNone, GEPInboundsFlag, GEPNusw, GEPNuw, GEPInbounds]>;
  let separator = ", " in {
    def IntegerOverflowFlags
        : I32BitEnum<"IntegerOverflowFlags", "LLVM integer overflow flags", [IOFnone, IOFnsw, IOFnuw]>;
    let genSpecializedAttr = false in
    def FastmathFlags : I32BitEnumAttr<"FastmathFlags", "LLVM fastmath flags",
        !listconcat([FMFnone], _BitsOf<"FMF", _fastmathRows>.cases, [FMFfast])>;
  }
}

// Attributes and properties that hold them.

let assemblyFormat = "`<` $value `>`" in {
  def LLVM_FastmathFlagsAttr : EnumAttr<LLVM_Dialect, FastmathFlags, "fastmath">;
  def LLVM_IntegerOverflowFlagsAttr : EnumAttr<LLVM_Dialect, IntegerOverflowFlags, "overflow">;
}
let defaultValue = "::mlir::LLVM::IntegerOverflowFlags::none" in
def LLVM_IntegerOverflowFlagsProp
    : NamedEnumPropWithAttrForm<IntegerOverflowFlags, "overflow", LLVM_IntegerOverflowFlagsAttr>;
let defaultValue = "::mlir::LLVM::GEPNoWrapFlags::none" in
def GEPNoWrapFlagsProp : EnumProp<GEPNoWrapFlags>;

class _HoldsEnum<string name, string scope, string getter, string words, string cpp = "::mlir::LLVM::" # name # "Attr">
    : DialectAttr<LLVM_Dialect, _Is<cpp>, words> {
  let storageType = cpp;
  let returnType = "::mlir::LLVM::" # scope # name;
  let convertFromStorage = "$_self.get" # getter # "()";
  let constBuilderCall = cpp # "::get($_builder.getContext(), $0)";
}
def CConv : _HoldsEnum<"CConv", "cconv::", "CallingConv", "LLVM Calling Convention specification">;
def TailCallKind : _HoldsEnum<"TailCallKind", "tailcallkind::", "TailCallKind", CConv.summary>;
def Linkage : _HoldsEnum<"Linkage", "", "Linkage", "LLVM Linkage specification">;

#endif
