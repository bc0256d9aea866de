"""The quiet bar that says how the file was read."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QToolButton

from dtree_gui.core.base.words import list_text, translate
from dtree_gui.core.table.inference import case_note
from dtree_gui.core.table.table import Column, Table
from dtree_gui.formats.reading import Reading
from dtree_gui.formats.reading.how_read import how_read, ignored_columns, ignored_notes
from dtree_gui.formats.reading.shape.line_notes import hidden_rows
from dtree_gui.views.widgets import controls

_LINES_SHOWN = 4
_MAX_NOTES = 50


class ReadingBar(QFrame):
    """One line on the file's form and the ignored columns, above the reader's notes."""

    change_requested = Signal()
    case_reversal_requested = Signal(str)
    hidden_rows_toggled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.summary = controls.ElidedLabel()
        self.summary.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.summary.setAccessibleName(translate("ReadingBar", "How the file was read"))
        self.notes_button = _flat_button(
            translate("ReadingBar", "Notes"),
            translate("ReadingBar", "Show or hide what was skipped, merged or ignored"),
        )
        self.notes_button.setCheckable(True)
        self.notes_button.toggled.connect(self._show_notes)
        self.change_button = _flat_button(
            translate("ReadingBar", "Change…"),
            translate("ReadingBar", "Set the encoding, delimiter, header and more, with a preview"),
        )
        self.change_button.clicked.connect(self.change_requested)
        self.notes_area = controls.ScrollPage(translate("ReadingBar", "Notes"))
        self.case_buttons: dict[str, QToolButton] = {}
        self.hidden_button: QToolButton | None = None

        line = controls.row(self.summary, self.notes_button, self.change_button, grows=self.summary)
        margin = controls.MARGIN, 1, controls.SPACING, 1
        self.setLayout(controls.column(line, self.notes_area, margin=margin, spacing=0))
        self.show_reading(None, None)

    def show_reading(
        self, table: Table | None, reading: Reading | None, label: str | None = None
    ) -> None:
        """Show a table's notes. A table from a project has no `reading`, and cannot be reread."""
        ignored = ignored_notes(table, label) if table else []
        notes = table.notes if table else ()
        parts = how_read(reading) if reading else []
        if table and len(ignored) > 1:
            names = list_text([c.name for c in ignored_columns(table, label)[:_MAX_NOTES]])
            parts.append(translate("ReadingBar", "ignored: {names}").format(names=names))
        else:
            parts += ignored
        self.summary.setText(" · ".join(parts))
        self.change_button.setVisible(reading is not None)

        cased = {str(case_note(c)): c for c in table.columns if c.case_groups} if table else {}
        texts = [*map(str, notes[:_MAX_NOTES]), *ignored]
        if len(notes) > _MAX_NOTES:
            more = translate("ReadingBar", "Notes not shown: {count:,}")
            texts.append(more.format(count=len(notes) - _MAX_NOTES))
        self._fill_notes(texts, cased, reading)
        self.notes_button.setText(
            translate("ReadingBar", "Notes ({count})").format(count=len(texts))
        )
        self.notes_button.setVisible(bool(texts))
        # What was skipped or changed is shown unasked; the summary line has the ignored columns.
        self.notes_button.setChecked(bool(notes))
        self._show_notes(bool(notes))
        self.setVisible(bool(reading or texts))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_notes()

    def _fill_notes(
        self, texts: list[str], cased: dict[str, Column], reading: Reading | None
    ) -> None:
        hidden = reading and hidden_rows(reading.hidden_rows, reading.asked.skip_hidden_rows)
        hidden_had_focus = self.hidden_button is not None and self.hidden_button.hasFocus()
        self.hidden_button = None
        had_focus = [name for name, button in self.case_buttons.items() if button.hasFocus()]
        self.case_buttons = {}
        lines = controls.column(spacing=2)
        for text in texts:
            label = controls.plain_label(text, wrap=True, selectable=True)
            line = controls.row(label, grows=label)
            if text in cased:
                line.addWidget(self._case_button(cased[text]))
            elif reading and text == str(hidden):
                line.addWidget(self._hidden_button(reading.asked.skip_hidden_rows))
            lines.addLayout(line)
        if old_page := self.notes_area.takeWidget():
            old_page.setParent(self)
            old_page.hide()
            old_page.deleteLater()  # one of its buttons may still be handling its click
        self.notes_area.setWidget(controls.holding(lines))
        for name in self.case_buttons.keys() & had_focus:
            self.case_buttons[name].setFocus()
        if hidden_had_focus and self.hidden_button:
            self.hidden_button.setFocus()

    def _hidden_button(self, left_out: bool) -> QToolButton:
        text = translate("ReadingBar", "Leave them out")
        tip = translate("ReadingBar", "Read only the rows that the sheet shows")
        if left_out:
            text = translate("ReadingBar", "Read them too")
            tip = translate("ReadingBar", "Read every row of the sheet, hidden or not")
        self.hidden_button = _flat_button(text, tip)
        self.hidden_button.setAutoRaise(False)
        self.hidden_button.clicked.connect(self.hidden_rows_toggled)
        return self.hidden_button

    def _case_button(self, column: Column) -> QToolButton:
        if column.rules.merge_case:
            text = translate("ReadingBar", "Keep apart")
            tip = translate("ReadingBar", "Treat each spelling in “{name}” as its own value")
        else:
            text = translate("ReadingBar", "Merge")
            tip = translate("ReadingBar", "Treat the spellings in “{name}” as one value")
        button = _flat_button(text, tip.format(name=column.name))
        button.setAutoRaise(False)
        button.clicked.connect(partial(self.case_reversal_requested.emit, column.name))
        self.case_buttons[column.name] = button
        return button

    def _show_notes(self, shown: bool) -> None:
        self.notes_button.setArrowType(Qt.ArrowType.DownArrow if shown else Qt.ArrowType.RightArrow)
        self.notes_area.setVisible(shown)
        self._fit_notes()

    def _fit_notes(self) -> None:
        page = self.notes_area.widget()
        if page is not None:
            needed = page.heightForWidth(self.width() - controls.MARGIN - controls.SPACING)
            most = _LINES_SHOWN * (self.fontMetrics().lineSpacing() + controls.SPACING)
            # On a low screen the notes scroll, or they would push the window off it.
            self.notes_area.setMinimumHeight(self.fontMetrics().height())
            self.notes_area.setMaximumHeight(min(max(needed, 0) + 2, most))


def _flat_button(text: str, tip: str) -> QToolButton:
    button = controls.flat_button(text, tip)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button
