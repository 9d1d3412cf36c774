"""Every change to xDSL, and every use of its private names."""
