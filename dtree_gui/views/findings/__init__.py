"""Widgets for the tree's leaves as rules."""
