"""What is asked over the table before a tree is built: which label, and whether it is an amount."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal

from dtree_gui.core.base.words import translate
from dtree_gui.core.table.labels import MAX_OFFERED
from dtree_gui.core.table.names import short_names
from dtree_gui.views.widgets.controls import (
    STRETCH,
    Callout,
    ElidedLabel,
    column,
    describe,
    heading,
    push_button,
    row,
    without_mnemonic,
)

_WIDEST_NAME = 170


class LabelQuestion(Callout):
    label_chosen = Signal(str)
    regression_chosen = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self._offered: Sequence[str] = ()
        self._question = heading(translate("Setup", "What do you want to predict?"))
        asked = self._question.text()
        self.buttons = [
            push_button(asked, asked, partial(self._choose, at)) for at in range(MAX_OFFERED)
        ]
        for button in self.buttons:
            button.setCheckable(True)
            button.setMinimumWidth(1)  # so that long names never widen the window
        self._offer = ElidedLabel()
        self.regression_button = push_button(
            translate("Setup", "Use Regression"),
            translate("Setup", "Predict the mean of the label in each leaf"),
            lambda: self.regression_chosen.emit(True),
        )
        labels = row(self._question, *self.buttons, STRETCH)
        self.setLayout(column(labels, row(self._offer, self.regression_button, STRETCH)))

    def ask(self, offered: Sequence[str], label: str, offers_regression: bool) -> None:
        """Show a button for each `offered` label. With nothing to offer, it is hidden."""
        self._offered, short, metrics = offered, short_names(offered), self.fontMetrics()
        tip = translate("Setup", "Predict “{name}”. Any other column can be picked as the Label.")
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(offered))
        for button, name in zip(self.buttons, offered, strict=False):
            text = metrics.elidedText(
                short.get(name, name), Qt.TextElideMode.ElideRight, _WIDEST_NAME
            )
            describe(button, name, tip.format(name=name)).setText(without_mnemonic(text))
            button.setChecked(name == label)
        offer = translate("Setup", "Each value of “{name}” is taken as a class. Is it an amount?")
        self._offer.setText(offer.format(name=label))
        self._question.setVisible(bool(offered))
        self._offer.setVisible(offers_regression)
        self.regression_button.setVisible(offers_regression)
        self.setVisible(bool(offered) or offers_regression)

    def _choose(self, place: int, _checked: bool = False) -> None:
        self.buttons[place].setChecked(True)  # a second click leaves it the label
        self.label_chosen.emit(self._offered[place])
