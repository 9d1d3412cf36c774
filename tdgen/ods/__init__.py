"""The ODS model: what MLIR's records say, in frozen structs. It knows nothing of Python."""
