"""The natives of the `quant` dialect."""
