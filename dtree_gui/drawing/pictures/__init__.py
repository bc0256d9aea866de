"""A tree as a picture file."""
