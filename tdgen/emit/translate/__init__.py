"""Translates C++ trees to Python trees: predicates, snippets and whole functions.

`translator.py` is the way in, `names.py` is all that it asks of a target, and `api/` is
the table of MLIR's and LLVM's API.
"""
