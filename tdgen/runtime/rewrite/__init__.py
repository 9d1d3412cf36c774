"""Rewriting: patterns and their driver, folding, and passes."""
