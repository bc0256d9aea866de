"""Finding the table among a source's records: its names, its rows and its end."""
