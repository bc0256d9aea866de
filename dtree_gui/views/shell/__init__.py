"""Widgets for the window's frame, its files and its menus."""
