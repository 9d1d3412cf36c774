"""The natives of the `affine` dialect."""
