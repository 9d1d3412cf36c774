"""The natives of the `stablehlo` dialect."""
