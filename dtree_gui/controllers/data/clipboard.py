"""Ranges of cells on the clipboard, in the form that spreadsheets use."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from dtree_gui.core.table.edits.changes import check_size
from dtree_gui.formats.tables.spreadsheets import guarded

_EXACT = "application/x-dtree-cells"
_WITH_NAMES = "application/x-dtree-names"  # there if the first line is the columns' names


class Copied(NamedTuple):
    exact: str  # for pasting here
    safe: str  # for a spreadsheet, which would run a cell such as =1+1
    with_names: bool

    @staticmethod
    def of(lines: Iterable[Sequence[str]], *, with_names: bool) -> "Copied":
        exact, safe = io.StringIO(), io.StringIO()
        writers = [csv.writer(text, "excel-tab", lineterminator="\n") for text in (exact, safe)]
        for cells in lines:
            writers[0].writerow(cells)
            writers[1].writerow(map(guarded, cells))
        return Copied(exact.getvalue(), safe.getvalue().removesuffix("\n"), with_names)

    def put(self) -> None:
        data = QMimeData()
        data.setText(self.safe)
        data.setData(_EXACT, self.exact.encode())
        if self.with_names:
            data.setData(_WITH_NAMES, b"1")
        QGuiApplication.clipboard().setMimeData(data)


def copied_text() -> str:
    data = QGuiApplication.clipboard().mimeData()
    if data and data.hasFormat(_EXACT):
        return bytes(data.data(_EXACT).data()).decode(errors="replace")
    return data.text() if data else ""


def has_copied_names() -> bool:
    """Whether the copied text came from here, and starts with the columns' names."""
    data = QGuiApplication.clipboard().mimeData()
    return bool(data and data.hasFormat(_WITH_NAMES))


def cells_in(text: str) -> list[list[str]]:
    """Copied text as a rectangle. Where its quotes are not a spreadsheet's, they are text."""
    try:
        lines = list(csv.reader(io.StringIO(text, newline=""), "excel-tab", strict=True))
    except csv.Error:
        lines = [line.split("\t") for line in text.splitlines()]
    width = max([1, *map(len, lines)])
    check_size(width * len(lines))
    return [[*cells, *[""] * (width - len(cells))] for cells in lines]
