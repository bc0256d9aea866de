"""The open document and thin Qt item models over it."""
