"""Tables in: from files, the clipboard and DataFrames."""

from dtree_gui.formats.reading.frames import table_from_frame
from dtree_gui.formats.reading.options import FILE_SUFFIXES, NO_HEADER, Reading, ReadOptions
from dtree_gui.formats.reading.questions import OpenQuestion
from dtree_gui.formats.reading.sources import preview, read_pasted, read_table, sheet_names

__all__ = [
    "FILE_SUFFIXES",
    "NO_HEADER",
    "OpenQuestion",
    "ReadOptions",
    "Reading",
    "preview",
    "read_pasted",
    "read_table",
    "sheet_names",
    "table_from_frame",
]
