"""Natives, the Python bound to what exists only in C++, as a build sees them."""
