"""Reads records into the model, whichever MLIR release defines them."""
