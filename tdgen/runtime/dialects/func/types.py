"""The op of the `func` dialect that other dialects name without including it."""

from ... import native

native.named("mlir::func::FuncOp", "func.func")
