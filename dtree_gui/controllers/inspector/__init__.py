"""Controllers for the Node tab."""
