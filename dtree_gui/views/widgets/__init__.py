"""Widgets and looks that several panes share."""
