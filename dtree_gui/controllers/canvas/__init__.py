"""Controllers for the tree on screen."""
