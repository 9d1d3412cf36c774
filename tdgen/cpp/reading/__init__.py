"""From the syntax trees of tree-sitter to ours: types, then all that holds them."""
