"""Widgets for predicting a row or a file."""
