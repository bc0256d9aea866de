"""Cells, columns and what they mean."""
