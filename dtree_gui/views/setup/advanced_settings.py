"""Every setting of the grower, each explained in a sentence."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QDoubleSpinBox, QSpinBox, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.settings import Problem, Pruning, Score, Settings, score_name
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    column,
    combo_box,
    describe,
    hint_label,
    ignoring_wheel,
    plain_label,
    push_button,
    row,
    tooltip,
)

_Box = TypeVar("_Box", bound=QAbstractSpinBox)
_OF_ONE_PRUNING = {
    "confidence": Pruning.ERROR_BASED,
    "error_margin": Pruning.COST_COMPLEXITY,
    "try_larger_branches": Pruning.COST_COMPLEXITY,
}


class _Selector(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and isinstance(watched, QAbstractSpinBox):
            QTimer.singleShot(0, watched, watched.selectAll)  # after the click has set the cursor
        return False


def typed_over(box: _Box) -> _Box:
    """A click selects the box's text, as no digit can be typed into a word such as Automatic."""
    box.installEventFilter(_Selector(box))
    return ignoring_wheel(box)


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
        self._options = options
        self._values: list[object] = []
        self.offer(options)
        self.box.currentIndexChanged.connect(self._choose)

    def offer(self, values: Collection[object]) -> None:
        """List only these options."""
        if list(values) == self._values:
            return
        self._values = list(values)
        with QSignalBlocker(self.box):
            self.box.clear()
            for index, (title, tip) in enumerate(self._options[value] for value in values):
                self.box.addItem(title)
                self.box.setItemData(index, tooltip(tip), Qt.ItemDataRole.ToolTipRole)
                self.box.setItemData(index, tip, Qt.ItemDataRole.AccessibleDescriptionRole)

    def _show(self, value: object) -> None:
        self.box.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def _choose(self, index: int) -> None:
        self._edit(self._values[index])


class Count(Field):
    """A whole number. With `no_limit`, zero shows that text and stands for `unlimited`."""

    def __init__(
        self, key: str, name: str, explanation: str, no_limit: str = "", unlimited: int | None = 0
    ) -> None:
        self.box = typed_over(QSpinBox(maximum=999_999))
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


class AdvancedSettings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.fields = (*_limits(), *_splitting(), *_pruning())
        self.by_key = {field.key: field for field in self.fields}
        self.reset_button = push_button(
            translate("Advanced", "Restore Defaults"),
            translate("Advanced", "Put every setting back to this method's own"),
        )
        self._rows = {field.key: _explained(field) for field in self.fields}
        self.setLayout(stack := column(*self._rows.values(), row(self.reset_button, STRETCH)))
        stack.setSpacing(MARGIN)

    def show_settings(self, settings: Settings, problem: Problem) -> None:
        """Show only what has an effect."""
        for key, shown in self._rows.items():
            needed = _OF_ONE_PRUNING.get(key, settings.pruning) is settings.pruning
            shown.setVisible(needed and problem.applies(key))
        score = self.by_key["score"]
        assert isinstance(score, Choice)
        score.offer(problem.scores)
        self.reset_button.setEnabled(settings != problem.settings(settings.method))


def _explained(field: Field) -> QWidget:
    if isinstance(field, Switch):
        control = row(field.widget)
    else:
        control = row(plain_label(field.name, wrap=True), field.widget)
        control.setStretch(0, 1)
        field.widget.setMinimumWidth(7 * field.widget.fontMetrics().height())
    explained = QWidget()
    explained.setLayout(stack := column(control, hint_label(field.explanation)))
    stack.setSpacing(2)
    return explained


def _limits() -> list[Field]:
    no_limit = translate("Advanced", "No limit")
    return [
        Count(
            "max_depth",
            translate("Advanced", "Depth limit"),
            translate("Advanced", "The most questions asked on the way to a leaf."),
            no_limit,
            unlimited=None,
        ),
        Count(
            "least_rows",
            translate("Advanced", "Least rows"),
            translate("Advanced", "A split must leave this many rows in two branches at least."),
            no_limit,
        ),
        Count(
            "least_rows_to_split",
            translate("Advanced", "Least rows to split"),
            translate("Advanced", "A node with fewer rows than this stays a leaf."),
            no_limit,
        ),
        Switch(
            "continuous_once",
            translate("Advanced", "Cut a feature once per path"),
            translate("Advanced", "A feature cut at a threshold is not cut again below."),
        ),
    ]


def _splitting() -> list[Field]:
    return [
        Choice(
            "score",
            translate("Advanced", "Score"),
            translate("Advanced", "The measure by which a node's best split is chosen."),
            {score: (score_name(score), "") for score in Score},
        ),
        Switch(
            "two_groups",
            translate("Advanced", "Split values into two groups"),
            translate("Advanced", "Otherwise a discrete feature gets a branch per value."),
        ),
        Switch(
            "share_missing",
            translate("Advanced", "Share out missing values"),
            translate(
                "Advanced",
                "Such a row goes down every branch by weight, not whole to the best side.",
            ),
        ),
        Switch(
            "charge_splits",
            translate("Advanced", "Charge for many possible splits"),
            translate("Advanced", "Keeps a feature with many values from winning by chance."),
        ),
        Switch(
            "charge_thresholds",
            translate("Advanced", "Charge for thresholds"),
            translate(
                "Advanced", "The same for continuous features alone, as C4.5 release 8 does."
            ),
        ),
        Switch(
            "sized_thresholds",
            translate("Advanced", "No thresholds near the ends"),
            translate(
                "Advanced", "Each side needs a tenth of the rows per class, up to 25, as in C4.5."
            ),
        ),
        Switch(
            "plain_thresholds",
            translate("Advanced", "Plain thresholds"),
            translate("Advanced", "The roundest number in the gap, rather than its midpoint."),
        ),
        Switch(
            "look_ahead",
            translate("Advanced", "Look one split ahead"),
            translate("Advanced", "Finds pairs of features that tell much together, little alone."),
        ),
        Switch(
            "split_at_zero_gain",
            translate("Advanced", "Split at zero gain"),
            translate("Advanced", "Finds patterns, such as XOR, that no single split shows."),
        ),
    ]


def _pruning() -> list[Field]:
    return [
        Percentage(
            "confidence",
            translate("Advanced", "Confidence"),
            translate("Advanced", "For error-based pruning: the lower, the smaller the tree."),
            (0.1, 50),
            decimals=1,
        ),
        Percentage(
            "error_margin",
            translate("Advanced", "Error margin"),
            translate(
                "Advanced", "Take the smallest tree that explains within this much of the best."
            ),
            (0, 100),
            decimals=2,
        ),
        Switch(
            "try_larger_branches",
            translate("Advanced", "Try 7 rows in a branch"),
            translate("Advanced", "Suits a noisy label. Not used if fewer rows do clearly better."),
        ),
        Switch(
            "search_budget",
            translate("Advanced", "Search within the leaf limit"),
            translate("Advanced", "With a limit on leaves, also try splits that score less well."),
        ),
        Switch(
            "merge_same_class",
            translate("Advanced", "Merge leaves of one class"),
            translate("Advanced", "A subtree whose leaves all predict one class becomes a leaf."),
        ),
        Switch(
            "regrow_single_leaf",
            translate("Advanced", "Look again after a single leaf"),
            translate("Advanced", "If no split survives, grow as CART and prune that instead."),
        ),
        Count(
            "seed",
            translate("Advanced", "Seed"),
            translate("Advanced", "Decides which rows fall into each fold or are held out."),
        ),
    ]
