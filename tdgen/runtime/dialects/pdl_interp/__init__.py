"""The natives of the `pdl_interp` dialect."""
