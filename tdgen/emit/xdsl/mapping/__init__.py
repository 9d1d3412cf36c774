"""What the model and its C++ come to in Python. Nothing here writes a module."""
