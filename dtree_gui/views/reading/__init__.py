"""Widgets for how a file is read."""
