"""A spin box that never takes a number other than the one typed."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent, QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QToolTip

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.cells import CellRules
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.table.typed import typed_value
from dtree_gui.views.widgets.controls import ignoring_wheel, tooltip


class NumberBox(QDoubleSpinBox):
    """Qt's own drops the keys that it dislikes, so that `1,5` becomes 15.

    This one says what is wrong with the text, and meanwhile keeps the value from before the typing.
    """

    def __init__(self, lowest: float, highest: float, decimals: int = 0, suffix: str = "") -> None:
        super().__init__()
        self._before_typing: float | None = None
        self.setDecimals(decimals)
        self.setRange(lowest, highest)
        self.setSuffix(suffix)
        ignoring_wheel(self)
        self.lineEdit().textEdited.connect(self._complain)
        self.editingFinished.connect(self._end_typing)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return QValidator.State.Acceptable, text, position

    def valueFromText(self, text: str) -> float:
        if self._before_typing is None and self.lineEdit().isModified():
            self._before_typing = self.value()
        try:
            return self._read(text)
        except InputError:
            return self.value() if self._before_typing is None else self._before_typing

    def textFromValue(self, value: float) -> str:
        text = f"{value:.{self.decimals()}f}"
        text = text.rstrip("0").removesuffix(".") if self.decimals() else text
        return text.replace(".", self.locale().decimalPoint())

    def stepBy(self, steps: int) -> None:
        super().stepBy(steps)
        self._end_typing()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A click selects the text, as a digit cannot be typed into a word such as Automatic."""
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self.selectAll)  # after the click has set the cursor

    def _read(self, text: str) -> float:
        if self.specialValueText() and text.strip() in ("", self.specialValueText()):
            return self.minimum()
        rules = CellRules(decimal_mark="," if self.locale().decimalPoint() == "," else ".")
        bare = text.removeprefix(self.prefix()).replace(self.suffix().strip(), "")
        number = typed_value(Feature("", Kind.CONTINUOUS, rules), bare)
        if not self.minimum() <= number <= self.maximum():
            message = translate("Typing", "Type a number from {lowest} to {highest}.")
        elif round(number, self.decimals()) == number:
            return number
        elif self.decimals():
            message = translate("Typing", "Type no more decimals than {decimals}.")
        else:
            message = translate("Typing", "Type a whole number.")
        lowest, highest = map(self.textFromValue, (self.minimum(), self.maximum()))
        raise InputError(message.format(lowest=lowest, highest=highest, decimals=self.decimals()))

    def _complain(self, text: str) -> None:
        complaint = ""
        try:
            self._read(text)
        except InputError as error:
            complaint = str(error) if self.cleanText() else ""
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tooltip(complaint), self)

    def _end_typing(self) -> None:
        self._before_typing = None
