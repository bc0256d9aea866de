"""A control for each kind of setting, and the Advanced form that lists them."""

from collections.abc import Collection
from dataclasses import replace
from enum import StrEnum
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.settings import OPTIONS, SETTINGS, Problem, Settings, Tier
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    column,
    combo_box,
    describe,
    flat_button,
    hint_label,
    holding,
    plain_label,
    push_button,
    row,
    tooltip,
)
from dtree_gui.views.widgets.number_box import NumberBox


class Field(QObject):
    """Ties the attribute `key` of Settings to a widget."""

    edited = Signal(object)  # the settings last shown, with this field changed

    def __init__(self, key: str, widget: QWidget) -> None:
        self.key, self.setting, self.widget = key, SETTINGS[key], widget
        self.name = str(self.setting.name)
        super().__init__(describe(widget, self.name, str(self.setting.help)))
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
    def __init__(self, key: str) -> None:
        self.box = QCheckBox(str(SETTINGS[key].name))
        super().__init__(key, self.box)
        self.box.toggled.connect(self._edit)

    def _show(self, value: bool) -> None:
        self.box.setChecked(value)


class Choice(Field):
    """One of several options, each with its purpose as a tooltip."""

    def __init__(self, key: str) -> None:
        self.box = combo_box("", "")
        super().__init__(key, self.box)
        self._values: list[StrEnum] = []
        self.box.currentIndexChanged.connect(self._choose)

    def offer(self, values: Collection[StrEnum]) -> None:
        """List only these options."""
        if list(values) == self._values:
            return
        self._values = list(values)
        with QSignalBlocker(self.box):
            self.box.clear()
            for index, option in enumerate(OPTIONS[type(value)][value] for value in values):
                tip = str(getattr(option, "purpose", ""))
                self.box.addItem(str(option.name))
                self.box.setItemData(index, tooltip(tip), Qt.ItemDataRole.ToolTipRole)
                self.box.setItemData(index, tip, Qt.ItemDataRole.AccessibleDescriptionRole)

    def _show(self, value: StrEnum) -> None:
        self.box.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def _choose(self, index: int) -> None:
        self._edit(self._values[index])


class Number(Field):
    """A number that is no share. Zero stands for None where that is the setting's default."""

    def __init__(self, key: str) -> None:
        _, high, _, decimals = SETTINGS[key].bounds
        self.box = NumberBox(0, high if decimals else min(high, 999_999), decimals)
        self.box.setMaximumWidth(9 * self.box.fontMetrics().height())
        super().__init__(key, self.box)
        self.box.setSpecialValueText(str(self.setting.unset or ""))
        self.box.setPrefix(str(self.setting.prefix or ""))
        self.box.valueChanged.connect(self._take)

    def _show(self, value: float | None) -> None:
        if self.box.value() != (value or 0):  # setting it anyway would disturb typing
            self.box.setValue(value or 0)

    def _take(self, value: float) -> None:
        is_unset = value == 0 and getattr(Settings, self.key) is None
        self._edit(None if is_unset else value if self.box.decimals() else int(value))


class Percentage(Field):
    """A share between 0 and 1, shown in percent."""

    def __init__(self, key: str) -> None:
        low, high, excluded, decimals = SETTINGS[key].bounds
        step = 0.1**decimals
        span = 100 * low + step * (low in excluded), 100 * high - step * (high in excluded)
        self.box = NumberBox(*span, decimals, "%")
        super().__init__(key, self.box)
        self.box.valueChanged.connect(self._set_percent)

    def _show(self, value: float) -> None:
        if self.box.value() != round(value * 100, self.box.decimals()):
            self.box.setValue(value * 100)

    def _set_percent(self, percent: float) -> None:
        self._edit(round(percent / 100, 6))


class AdvancedSettings(QWidget):
    """The settings that users change, and under them the folded parts of the method's preset."""

    def __init__(self) -> None:
        super().__init__()
        self.by_key = {key: _field(key) for key, s in SETTINGS.items() if s.tier is not Tier.PANEL}
        self._rows = {key: _explained(field) for key, field in self.by_key.items()}
        self.reset_button = push_button(
            translate("Advanced", "Restore Defaults"),
            translate("Advanced", "Put every setting back to this method's own"),
        )
        parts = self._stacked(Tier.PRESET)
        self.parts_button = fold_button(
            translate("Advanced", "Parts of the method"),
            translate("Advanced", "Show the rules that make this method what it is"),
            parts,
        )
        reset = row(self.reset_button, STRETCH)
        self.setLayout(column(self._stacked(Tier.ADVANCED), self.parts_button, parts, reset))

    def show_settings(self, settings: Settings, problem: Problem) -> None:
        """Show only the settings that have an effect."""
        for key, shown in self._rows.items():
            shown.setVisible(problem.applies(key) and settings.has_effect(key))
        parts = (row for key, row in self._rows.items() if SETTINGS[key].tier is Tier.PRESET)
        self.parts_button.setVisible(not all(each.isHidden() for each in parts))
        score = self.by_key["score"]
        assert isinstance(score, Choice)
        score.offer(problem.scores)
        self.reset_button.setEnabled(settings != problem.settings(settings.method))

    def _stacked(self, tier: Tier) -> QWidget:
        rows = (each for key, each in self._rows.items() if SETTINGS[key].tier is tier)
        return holding(column(*rows, spacing=MARGIN))


def fold_button(text: str, tip: str, folded: QWidget) -> QToolButton:
    """A button with an arrow that shows or hides a widget, which starts hidden."""

    def unfold(is_open: bool) -> None:
        button.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
        folded.setVisible(is_open)

    button = flat_button(text, tip)
    button.setCheckable(True)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.toggled.connect(unfold)
    unfold(False)
    return button


def _field(key: str) -> Field:
    kind = type(getattr(Settings, key))
    if kind is bool or kind in OPTIONS:
        return Switch(key) if kind is bool else Choice(key)
    return Percentage(key) if SETTINGS[key].bounds.is_share else Number(key)


def _explained(field: Field) -> QWidget:
    if isinstance(field, Switch):
        control = row(field.widget)
    else:
        name = plain_label(field.name, wrap=True)
        control = row(name, field.widget, grows=name)
        field.widget.setMinimumWidth(7 * field.widget.fontMetrics().height())
    return holding(column(control, hint_label(str(field.setting.help)), spacing=2))
