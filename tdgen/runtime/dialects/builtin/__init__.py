"""The natives of MLIR's core: its traits, interfaces and common syntax."""
