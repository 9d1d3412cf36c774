"""The natives of the `llvm` dialect."""
