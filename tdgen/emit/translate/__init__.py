"""Translates C++ trees to Python ones."""
