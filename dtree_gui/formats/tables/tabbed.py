"""Rows as text for the clipboard."""

import csv
import io
from collections.abc import Sequence

from dtree_gui.formats.tables.spreadsheets import guarded


def tabbed_text(rows: Sequence[Sequence[str]]) -> str:
    """Tab-separated, and as safe to paste into a spreadsheet as our CSV is to open."""
    text = io.StringIO()
    csv.writer(text, csv.excel_tab, lineterminator="\n").writerows(map(guarded, r) for r in rows)
    return text.getvalue()
