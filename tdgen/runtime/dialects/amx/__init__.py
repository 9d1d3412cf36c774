"""The natives of the `amx` dialect."""
