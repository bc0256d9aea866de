"""What the user may say about how to read a file, and what the reader says back."""

from dataclasses import dataclass

from dtree_gui.core.table.table import Table

SPACES = " "  # as a delimiter: any run of spaces and tabs
FULL_WIDTH_COMMA = "，"
DELIMITERS = (",", ";", "\t", "|", FULL_WIDTH_COMMA, SPACES)
NO_HEADER = 0
MOST_BYTES = 1_000_000_000
FILE_SUFFIXES = (".csv", ".tsv", ".txt", ".data", ".xlsx", ".xlsm", ".xls", ".ods", ".arff")


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. Whatever is None is worked out from the file."""

    encoding: str | None = None
    delimiter: str | None = None
    header_line: int | None = None  # the line of the names, from 1, or NO_HEADER
    decimal_mark: str | None = None  # "." or ","
    missing_marks: tuple[str, ...] | None = None  # an empty cell is missing in any case
    sheet: str | None = None


@dataclass(frozen=True)
class Reading:
    """A table, and how it was read."""

    table: Table
    asked: ReadOptions = ReadOptions()
    used: ReadOptions = ReadOptions()  # None here means that it does not apply to the source
    sheets: tuple[str, ...] = ()
