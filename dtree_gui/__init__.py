"""Decision trees that a person can read, check by hand and use."""
