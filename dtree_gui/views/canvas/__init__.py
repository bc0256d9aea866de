"""Widgets for the tree on screen."""
