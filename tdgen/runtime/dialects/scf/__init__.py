"""The natives of the `scf` dialect."""
