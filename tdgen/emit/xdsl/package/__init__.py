"""Writes what joins the modules into a package."""
