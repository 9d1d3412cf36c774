"""The part of MLIR's and LLVM's C++ API that translated code calls, on xDSL's classes.

Where C++ would fail a cast, a function here gives a neutral value: null, zero or nothing.
"""
