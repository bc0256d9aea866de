"""The user's edits: a list laid over the opened table, which itself never changes."""
