"""Controls that each show and edit one field of Settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSpinBox, QWidget

from dtree_gui.core.tree.settings import Settings
from dtree_gui.views.widgets.controls import combo_box, describe, ignoring_wheel, tooltip


class Field(QObject):
    """Ties the attribute `key` of Settings to a widget."""

    edited = Signal(object)  # the settings last shown, with this field changed

    def __init__(self, key: str, name: str, explanation: str, widget: QWidget) -> None:
        super().__init__(describe(widget, name, explanation))
        self.key, self.name, self.explanation, self.widget = key, name, explanation, widget
        self._settings = Settings()

    def show_settings(self, settings: Settings) -> None:
        self._settings = settings
        with QSignalBlocker(self.widget):
            self._show(getattr(settings, self.key))

    def _show(self, value: Any) -> None:
        raise NotImplementedError

    def _edit(self, value: Any) -> None:
        self.edited.emit(replace(self._settings, **{self.key: value}))


class Switch(Field):
    def __init__(self, key: str, name: str, explanation: str) -> None:
        self.box = QCheckBox(name)
        super().__init__(key, name, explanation, self.box)
        self.box.toggled.connect(self._edit)

    def _show(self, value: bool) -> None:
        self.box.setChecked(value)


class Choice(Field):
    """One of several options, each with a title and a tooltip."""

    def __init__(
        self, key: str, name: str, explanation: str, options: Mapping[object, tuple[str, str]]
    ) -> None:
        self.box = combo_box(name, explanation)
        super().__init__(key, name, explanation, self.box)
        self._values = list(options)
        for index, (title, tip) in enumerate(options.values()):
            self.box.addItem(title)
            self.box.setItemData(index, tooltip(tip), Qt.ItemDataRole.ToolTipRole)
        self.box.currentIndexChanged.connect(self._choose)

    def _show(self, value: object) -> None:
        self.box.setCurrentIndex(self._values.index(value))

    def _choose(self, index: int) -> None:
        self._edit(self._values[index])


class Count(Field):
    """A whole number. With `no_limit`, zero shows that text and stands for `unlimited`."""

    def __init__(
        self, key: str, name: str, explanation: str, no_limit: str = "", unlimited: int | None = 0
    ) -> None:
        self.box = ignoring_wheel(QSpinBox(maximum=999_999))
        self.box.setSpecialValueText(no_limit)
        super().__init__(key, name, explanation, self.box)
        self._unlimited = unlimited
        self.box.valueChanged.connect(self._count)

    def _show(self, value: int | None) -> None:
        if self.box.value() != (value or 0):  # setting it anyway would disturb typing
            self.box.setValue(value or 0)

    def _count(self, value: int) -> None:
        self._edit(value or self._unlimited)


class Percentage(Field):
    """A share between 0 and 1, shown in percent."""

    def __init__(
        self, key: str, name: str, explanation: str, span: tuple[float, float], decimals: int = 0
    ) -> None:
        self.box = ignoring_wheel(QDoubleSpinBox(suffix="%", decimals=decimals))
        super().__init__(key, name, explanation, self.box)
        self.box.setRange(*span)
        self.box.valueChanged.connect(self._set_percent)

    def _show(self, value: float) -> None:
        if self.box.value() != round(value * 100, self.box.decimals()):
            self.box.setValue(value * 100)

    def _set_percent(self, percent: float) -> None:
        self._edit(round(percent / 100, 6))
