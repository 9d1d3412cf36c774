"""MLIR's builtin values, where xDSL lacks them or loses some of their bits."""
