"""Controllers for the side panel and Build."""
