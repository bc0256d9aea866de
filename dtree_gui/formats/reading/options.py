"""What the user may say about how to read a file, and what the reader says back."""

from dataclasses import dataclass

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.cells import DateOrder
from dtree_gui.core.table.table import Table

SPACES = " "  # as a delimiter: any run of spaces and tabs
FULL_WIDTH_COMMA = "，"
DELIMITERS = (",", ";", "\t", "|", FULL_WIDTH_COMMA, SPACES)
NO_HEADER = 0
MAX_BYTES = 1_000_000_000
FILE_SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".txt", ".data", ".xlsx", ".xlsm", ".xls", ".ods", ".arff"),
    *(".sav", ".zsav", ".dta"),
)


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. Whatever is None is worked out from the file."""

    encoding: str | None = None
    delimiter: str | None = None
    header_line: int | None = None  # the line of the names, from 1, or NO_HEADER
    decimal_mark: str | None = None  # "." or ","
    missing_marks: tuple[str, ...] | None = None  # an empty cell is missing in any case
    sheet: str | None = None
    date_order: str | None = None  # a DateOrder, for dates that leave it open
    skip_hidden_rows: bool = False
    # For a file that a tree reads, what the tree calls its columns and values.
    renamed: tuple[tuple[str, str], ...] = ()  # the file's name, the tree's
    respelt: tuple[tuple[str, str, str], ...] = ()  # the tree's column, the file's value, its own

    def __post_init__(self) -> None:
        if self.decimal_mark not in (None, ".", ","):
            raise InputError(translate("Reading", "The decimal mark must be a point or a comma."))
        if self.date_order not in (None, *DateOrder):
            raise InputError(translate("Reading", "The order of dates must be dmy, mdy or ymd."))


AUTOMATIC = ReadOptions()


@dataclass(frozen=True)
class Reading:
    """A table, and how it was read."""

    table: Table
    asked: ReadOptions = ReadOptions()
    used: ReadOptions = ReadOptions()  # None here means that it does not apply to the source
    sheets: tuple[str, ...] = ()
    hidden_rows: int = 0  # in the sheet, whether kept or left out
