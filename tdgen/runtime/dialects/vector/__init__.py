"""The natives of the `vector` dialect."""
