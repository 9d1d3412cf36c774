"""Writes a dialect's types, attributes and enums."""
