"""The tree as a program for another engine, giving the same prediction on every row."""
