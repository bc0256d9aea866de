"""A tree, what it predicts, and how a row finds its leaf."""
