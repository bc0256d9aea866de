"""Controllers for how a file is read."""
