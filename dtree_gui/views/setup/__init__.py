"""Widgets for the side panel and Build."""
