"""The Predict form's fields. Each is not answered yet, or unknown, or holds a value."""

import math

from PySide6.QtCore import QDate, QLocale, QStringListModel, Qt, Signal
from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QCalendarWidget, QFrame, QLineEdit, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.table.categories import UNSEEN
from dtree_gui.core.table.cells import folded
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.table.times import DAY, EPOCH
from dtree_gui.core.table.typed import complaint_about, text_to_type, typed_value
from dtree_gui.views.widgets.controls import (
    action,
    check_box,
    column,
    combo_box,
    describe,
    hint_label,
    row,
    show_text,
)

_NOT_ANSWERED, _UNKNOWN, _FIRST_VALUE = range(3)
_UNKNOWN_MARK = "?"
_EPOCH = QDate(EPOCH.year, EPOCH.month, EPOCH.day)


class ValueField(QWidget):
    """A drop-down of the feature's values."""

    changed = Signal()

    def __init__(self, feature: Feature) -> None:
        super().__init__()
        self.feature = feature
        self.box = combo_box(
            feature.name, translate("Predict", "Choose a value, or say that it is unknown")
        )
        items = [translate("Predict", "(not answered)"), translate("Predict", "(unknown)")]
        items += feature.values
        self._cells = [unknown_cell(feature)] * _FIRST_VALUE + [*range(len(feature.values))]
        if not feature.is_numeric:  # in an order, another value has no place
            items.append(translate("Predict", "(another value)"))
            self._cells.append(UNSEEN)
        self.box.setModel(QStringListModel(items, self.box))
        self.box.currentIndexChanged.connect(self.changed)
        self.setLayout(column(self.box))
        self.setFocusProxy(self.box)

    @property
    def is_answered(self) -> bool:
        return self.box.currentIndex() != _NOT_ANSWERED

    def cell(self) -> float | None:
        return self._cells[self.box.currentIndex()]

    def set_cell(self, cell: float) -> None:
        known = self._cells[_FIRST_VALUE:]
        self.box.setCurrentIndex(_FIRST_VALUE + known.index(cell) if cell in known else _UNKNOWN)

    def clear(self) -> None:
        self.box.setCurrentIndex(_NOT_ANSWERED)

    def take_over(self, old: "Field") -> None:
        """Keep the value entered for the same column under another tree."""
        if not isinstance(old, ValueField):
            return
        text, values = old.box.currentText(), self.feature.values
        if old.box.currentIndex() < _FIRST_VALUE:
            self.box.setCurrentIndex(old.box.currentIndex())
        else:
            self.set_cell(values.index(text) if old.cell() != UNSEEN and text in values else UNSEEN)


class NumberField(QWidget):
    """A typed number, with the range met in training."""

    changed = Signal()

    def __init__(self, feature: Feature) -> None:
        super().__init__()
        self.feature = feature
        self._span = " – ".join(map(self._text_of, feature.span or ()))
        self.edit = describe(QLineEdit(), feature.name, self._tip())
        self.edit.setPlaceholderText(translate("Predict", "(not answered)"))
        self.edit.textChanged.connect(self._note_change)
        self.unknown = check_box(
            translate("Predict", "Unknown"),
            translate("Predict", "Go on without this value. Or type ?"),
        )
        self.unknown.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab goes from value to value
        self.unknown.clicked.connect(self._set_unknown)
        self.note = hint_label()
        self.setLayout(column(row(self.edit, self.unknown), self.note, spacing=1))
        self.setFocusProxy(self.edit)
        self._note_change()

    @property
    def is_answered(self) -> bool:
        return bool(self.edit.text().strip())

    def cell(self) -> float | None:
        """The number; NaN if there is none, and None if the text cannot be read."""
        text = folded(self.edit.text().strip())
        if text in {"", _UNKNOWN_MARK, *self.feature.rules.missing_marks}:
            return math.nan
        return None if complaint_about(self.feature, text) else typed_value(self.feature, text)

    def set_cell(self, cell: float) -> None:
        self.edit.setText(_UNKNOWN_MARK if math.isnan(cell) else self._text_of(cell))

    def clear(self) -> None:
        self.edit.clear()

    def take_over(self, old: "Field") -> None:
        if type(old) is type(self):
            self.edit.setText(old.edit.text())

    def _tip(self) -> str:
        return translate("Predict", "Type a number, or ? if it is unknown")

    def _text_of(self, number: float) -> str:
        return text_to_type(self.feature, number)

    def _set_unknown(self, is_unknown: bool) -> None:
        self.edit.setText(_UNKNOWN_MARK if is_unknown else "")

    def _note(self, cell: float | None) -> str:
        span = self.feature.span
        if cell is None:
            return complaint_about(self.feature, self.edit.text())
        if span and (cell < span[0] or cell > span[1]):
            note = translate("Predict", "Outside the training range, {span}")
        else:
            note = translate("Predict", "In training: {span}") if span else ""
        return note.format(span=self._span)

    def _note_change(self) -> None:
        cell = self.cell()
        show_text(self.note, self._note(cell))
        self.unknown.setChecked(self.is_answered and cell is not None and math.isnan(cell))
        self.changed.emit()


class TimeField(NumberField):
    """A time of day or a duration, typed in any form that a file may have."""

    def _tip(self) -> str:
        tip = translate("Predict", "Type it as in {example}, or ? if it is unknown")
        return tip.format(example=self._text_of(self._latest))

    @property
    def _latest(self) -> float:
        return self.feature.span[1] if self.feature.span else 0


class DateField(TimeField):
    """A date, typed or picked from a calendar."""

    def __init__(self, feature: Feature) -> None:
        super().__init__(feature)
        self.calendar = QCalendarWidget()
        self.calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        self.calendar.setLocale(QLocale(translate("Predict", "en")))  # the language's own code
        for day in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):  # red is faint on a dark ground
            self.calendar.setWeekdayTextFormat(day, QTextCharFormat())
        self.calendar.clicked.connect(self._take_date)
        self.calendar.activated.connect(self._take_date)
        self._popup = QFrame(self, Qt.WindowType.Popup)
        self._popup.setFrameShape(QFrame.Shape.StyledPanel)
        self._popup.setLayout(column(self.calendar))
        name, tip = translate("Predict", "Calendar"), translate("Predict", "Pick the date")
        self.pick = action(self, name, tip, "Alt+Down", "calendar")
        self.pick.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.pick.triggered.connect(self._show_calendar)
        self.edit.addAction(self.pick, QLineEdit.ActionPosition.TrailingPosition)

    def _show_calendar(self) -> None:
        self.calendar.setSelectedDate(_EPOCH.addDays(int(self._shown_seconds(self._latest) // DAY)))
        self._popup.adjustSize()
        corner = self.edit.mapToGlobal(self.edit.rect().bottomLeft())
        room = self.screen().availableGeometry().bottomRight() - self._popup.rect().bottomRight()
        self._popup.move(min(corner.x(), room.x()), min(corner.y(), room.y()))
        self._popup.show()
        self.calendar.setFocus()

    def _take_date(self, date: QDate) -> None:
        self._popup.hide()
        self.set_cell(_EPOCH.daysTo(date) * DAY + self._shown_seconds(0) % DAY)

    def _shown_seconds(self, failing: float) -> float:
        cell = self.cell()
        return failing if cell is None or math.isnan(cell) else cell


Field = ValueField | NumberField


def field_for(feature: Feature) -> Field:
    if feature.kind is Kind.DATE:
        return DateField(feature) if feature.scale.is_calendar else TimeField(feature)
    return NumberField(feature) if feature.kind is Kind.CONTINUOUS else ValueField(feature)


def unknown_cell(feature: Feature) -> float:
    return float(feature.unknown(1)[0])
