"""Python code trees, their layout, names and modules. It knows nothing of ODS."""
