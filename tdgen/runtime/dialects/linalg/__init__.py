"""The natives of the `linalg` dialect."""
