"""Controllers for the table's rows."""
