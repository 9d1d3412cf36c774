"""The natives of the `xegpu` dialect."""
