"""Excel and OpenDocument workbooks, read as a spreadsheet program shows them."""
