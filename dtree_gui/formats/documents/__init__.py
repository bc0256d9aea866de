"""The report, the worked solution and the other texts that are made to be read."""
