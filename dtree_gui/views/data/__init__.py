"""Widgets for the table's rows."""
