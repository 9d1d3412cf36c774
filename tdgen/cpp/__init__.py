"""C++ text as frozen trees. It knows nothing of MLIR or Python."""
