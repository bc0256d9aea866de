"""Rows as text for the clipboard."""

import csv
import io
from collections.abc import Sequence

from dtree_gui.formats.tables.spreadsheets import SafeCsv


def tabbed_text(rows: Sequence[Sequence[str]]) -> str:
    """Tab-separated, and as safe to paste into a spreadsheet as our CSV is to open."""
    safe, text = io.BytesIO(), io.StringIO()
    SafeCsv(safe).write_rows(rows)
    guarded = csv.reader(io.StringIO(safe.getvalue().decode("utf-8-sig"), newline=""))
    csv.writer(text, csv.excel_tab, lineterminator="\n").writerows(guarded)
    return text.getvalue()
