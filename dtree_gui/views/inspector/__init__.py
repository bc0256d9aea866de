"""Widgets for the Node tab."""
