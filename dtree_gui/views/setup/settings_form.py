"""Method, pruning and what goes with them, above the folded Advanced settings."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.settings import Method, Problem, Pruning, Settings
from dtree_gui.models.roles import Index
from dtree_gui.views.setup.advanced_settings import (
    AdvancedSettings,
    Choice,
    Number,
    Percentage,
    Switch,
    fold_button,
)
from dtree_gui.views.widgets.controls import (
    SPACING,
    STRETCH,
    column,
    combo_box,
    flat_button,
    heading,
    hint_label,
    plain_label,
    row,
    show_text,
)

_NO_FILE, _PRESENT_FILE = 0, 1


class _WithPurpose(QStyledItemDelegate):
    """In the open list, each entry says what it is for."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        purpose = index.data(Qt.ItemDataRole.AccessibleDescriptionRole)
        option.text = f"{option.text}  —  {purpose}"


class SettingsForm(QWidget):
    method_chosen = Signal(object)
    settings_edited = Signal(object)
    textbook_requested = Signal()
    validation_file_requested = Signal()
    validation_file_dropped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._make_controls()
        self._form = QFormLayout(horizontalSpacing=SPACING, verticalSpacing=SPACING)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.addRow(heading(self.method.name), self.method.widget)
        self._form.addRow(self.method_note)
        self._form.addRow(self._textbook_row)
        self._form.addRow(heading(self.leaves.name), self.leaves.widget)
        self._form.addRow(heading(self.pruning.name), self.pruning.widget)
        self._form.addRow(plain_label(self.validation.accessibleName()), self.validation)
        self._form.addRow(plain_label(self.share.name), self.share.widget)
        self._form.addRow(self.balance.widget)
        self.setLayout(column(self._form, self.advanced_button, self.advanced))
        advanced = self.advanced.by_key.values()
        self._fields = (self.leaves, self.pruning, self.share, self.balance, *advanced)
        for field in self._fields:
            field.edited.connect(self.settings_edited)
        self.textbook_button.clicked.connect(self.textbook_requested)
        self.method.edited.connect(self._choose_method)
        self.advanced.reset_button.clicked.connect(self._reset)
        self.validation.activated.connect(self._choose_validation)

    def show_settings(
        self, settings: Settings, problem: Problem, note: str, validation_file: str | None
    ) -> None:
        self._preset = problem.settings(settings.method)
        self.method.offer(problem.methods)
        self.pruning.offer(problem.prunings)
        self.advanced.show_settings(settings, problem)
        for field in (self.method, *self._fields):
            field.show_settings(settings)
        methods = self.method.box.view()
        entries = (methods.model().index(place, 0) for place in range(len(problem.methods)))
        methods.setMinimumWidth(
            max(methods.sizeHintForIndex(e).width() for e in entries) + 2 * SPACING
        )
        for field in (self.pruning, self.balance):
            applies = problem.applies(field.key) and settings.has_effect(field.key)
            self._form.setRowVisible(field.widget, applies)
        self._form.setRowVisible(self._textbook_row, settings.method is Method.COMPACT)
        show_text(self.method_note, note)
        needed = settings.has_effect(self.share.key)
        self.validation.clear()
        self.validation.addItem(
            translate("Setup", "Held-out rows") if needed else translate("Setup", "Nothing")
        )
        if validation_file is not None:
            self.validation.addItem(validation_file)
            self.validation.setCurrentIndex(_PRESENT_FILE)
        self.validation.addItem(translate("Setup", "Choose a file…"))
        # The textbooks score the unpruned tree on the validation rows before they prune it.
        offered = needed or (settings.pruning is Pruning.NONE and not settings.is_chaid)
        self._form.setRowVisible(self.validation, offered or validation_file is not None)
        self._form.setRowVisible(self.share.widget, needed and validation_file is None)

    def _make_controls(self) -> None:
        self.method, self.pruning = Choice("method"), Choice("pruning")
        self.leaves, self.share = Number("max_leaves"), Percentage("validation_share")
        self.balance = Switch("balance_classes")
        self.method.box.setItemDelegate(_WithPurpose(self))
        self.method_note = hint_label()
        self.textbook_button = flat_button(
            translate("Setup", "Build the textbook's tree instead"),
            translate("Setup", "Grow it fully and leave it unpruned, as a course does"),
        )
        self.textbook_button.setStyleSheet("QToolButton { color: palette(link); }")
        self._textbook_row = row(self.textbook_button, STRETCH)
        self.validation = combo_box(
            translate("Setup", "Validate on"),
            translate(
                "Setup",
                "Rows that the tree is scored on, and not grown on. Pre- and post-pruning decide "
                "by them what to cut.",
            ),
        )
        self.advanced = AdvancedSettings()
        self.advanced_button = fold_button(
            translate("Setup", "Advanced"),
            translate("Setup", "Show more settings of the method"),
            self.advanced,
        )

    def _choose_method(self, settings: Settings) -> None:
        self.method_chosen.emit(settings.method)

    def _reset(self) -> None:
        self.settings_edited.emit(self._preset)

    def _choose_validation(self, index: int) -> None:
        has_file = self.validation.count() > 2
        if index == _NO_FILE:
            self.validation_file_dropped.emit()
        elif index == self.validation.count() - 1:
            self.validation.setCurrentIndex(_PRESENT_FILE if has_file else _NO_FILE)
            self.validation_file_requested.emit()
