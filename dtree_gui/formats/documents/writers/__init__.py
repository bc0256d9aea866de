"""A writer for each document format. Each sets blocks, and knows nothing of what they say."""
