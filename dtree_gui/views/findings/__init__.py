"""Widgets for what the tree found: sentences, a line for each leaf, and the gains."""
