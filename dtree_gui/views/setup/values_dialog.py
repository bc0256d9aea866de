"""The dialog in which a column's values are renamed, merged, lumped and put in order."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QDialog, QHeaderView, QPushButton, QTableView, QWidget

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.value_groups import ValueGroups
from dtree_gui.models.values_model import NAME, ROWS, ValuesModel
from dtree_gui.views.widgets.controls import (
    STRETCH,
    check_box,
    column,
    describe,
    dialog_layout,
    hint_label,
    ok_button,
    plain_label,
    push_button,
    row,
    show_text,
)
from dtree_gui.views.widgets.number_box import NumberBox

_RARE_SHARE = 0.02


class _ValueList(QTableView):
    dropped = Signal(int)  # ahead of which row

    def __init__(self, model: ValuesModel) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setModel(model)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(
            QTableView.EditTrigger.DoubleClicked | QTableView.EditTrigger.EditKeyPressed
        )
        self.setDragDropOverwriteMode(False)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(ROWS, QHeaderView.ResizeMode.ResizeToContents)

    def dropEvent(self, event: QDropEvent) -> None:
        self.stopAutoScroll()
        place = event.position().toPoint()
        index = self.indexAt(place)
        below = place.y() > self.visualRect(index).center().y()
        self.dropped.emit(index.row() + below if index.isValid() else self.model().rowCount())
        event.setDropAction(Qt.DropAction.IgnoreAction)  # or the view would remove the rows too
        event.accept()


class ValuesDialog(QDialog):
    """`groups` and `ordered` hold the result."""

    def __init__(
        self, name: str, groups: ValueGroups, ordered: bool, is_label: bool, parent: QWidget | None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("Values", "Values of “{name}”").format(name=name))
        self._model = ValuesModel(groups, self)
        self.list = describe(
            _ValueList(self._model),
            translate("Values", "Values"),
            translate(
                "Values", "Double-click a value to rename it. Ctrl or Shift selects several."
            ),
        )
        self.ordered = _order_box(is_label)
        self.ordered.setChecked(ordered)
        self.problem = plain_label(wrap=True)
        self._make_buttons()
        self._lay_out()
        self._model.name_typed.connect(self._rename, Qt.ConnectionType.QueuedConnection)
        self.list.dropped.connect(self._move)
        self.list.selectionModel().selectionChanged.connect(self._enable)
        self.rare.valueChanged.connect(self._enable)
        self.ordered.toggled.connect(self._start_ordering)
        self._show(groups, ())

    @property
    def groups(self) -> ValueGroups:
        return self._model.groups

    def _make_buttons(self) -> None:
        self.rename = push_button(
            translate("Values", "Rename"),
            translate("Values", "Give the selected value another name (F2)"),
            self._edit_name,
        )
        self.merge = push_button(
            translate("Values", "Merge"),
            translate("Values", "Make one value of the selected ones"),
            self._merge,
        )
        self.restore = push_button(
            translate("Values", "Restore"),
            translate("Values", "Put the selected values back as the file has them"),
            self._restore,
        )
        self.up = _keyed_button(
            translate("Values", "Move Up"), "Alt+Up", partial(self._step, upwards=True)
        )
        self.down = _keyed_button(
            translate("Values", "Move Down"), "Alt+Down", partial(self._step, upwards=False)
        )
        self.reverse = push_button(
            translate("Values", "Reverse"),
            translate("Values", "Turn the whole order round"),
            lambda: self._show(self.groups.in_order(self.groups.names[::-1]), ()),
        )
        self.rare = describe(
            NumberBox(2, 999_999, suffix=translate("Values", " rows")),
            translate("Values", "Rare is under"),
            translate("Values", "A value with fewer rows than this is rare"),
        )
        self.rare.setValue(round(_RARE_SHARE * sum(self.groups.counts.values())))
        self.lump = push_button(
            translate("Values", "Lump the Rare Ones"),
            translate("Values", "Make one value, Other, of all the rare ones"),
            self._lump,
        )
        self.ok = ok_button(
            self, translate("Values", "OK"), translate("Values", "Use these values")
        )

    def _lay_out(self) -> None:
        hint = translate(
            "Values", "The file is not changed. Files to predict on may keep its spellings."
        )
        buttons = column(
            self.rename, self.merge, self.restore, STRETCH, self.up, self.down, self.reverse
        )
        lumping = row(plain_label(self.rare.accessibleName()), self.rare, self.lump, STRETCH)
        parts = self.ordered, row(self.list, buttons), lumping, self.problem, hint_label(hint)
        dialog_layout(self, *parts, ok=self.ok)
        line = self.fontMetrics().height()
        self.resize(42 * line, 26 * line)
        self.list.setFocus()

    @property
    def _selected(self) -> set[int]:
        return {index.row() for index in self.list.selectionModel().selectedIndexes()}

    def _show(self, groups: ValueGroups, members: Collection[str]) -> None:
        """List the groups, and select those that hold any of `members`."""
        self._model.show_groups(groups)
        selection, index = QItemSelection(), self._model.index
        for place, group in enumerate(groups.groups):
            if group.members[0] in members:
                selection.select(index(place, NAME), index(place, self._model.columnCount() - 1))
        flags, selector = QItemSelectionModel.SelectionFlag, self.list.selectionModel()
        selector.select(selection, flags.Select)
        if selection.count():
            selector.setCurrentIndex(selection.at(0).topLeft(), flags.NoUpdate)
        show_text(self.problem, "")
        self._enable()

    def _members(self, places: Collection[int]) -> set[str]:
        return {member for place in places for member in self.groups.groups[place].members}

    def _enable(self) -> None:
        selected, ordered = self._selected, self.ordered.isChecked()
        self.rename.setEnabled(len(selected) == 1)
        self.merge.setEnabled(len(selected) > 1)
        self.restore.setEnabled(not self._members(selected).isdisjoint(self.groups.renames))
        self.lump.setEnabled(len(self.groups.rarer_than(int(self.rare.value()))) > 1)
        for button in (self.up, self.down):
            button.setEnabled(ordered and bool(selected))
        self.reverse.setEnabled(ordered)
        modes = QTableView.DragDropMode
        self.list.setDragDropMode(modes.InternalMove if ordered else modes.NoDragDrop)

    def _start_ordering(self, ordered: bool) -> None:
        self._show(self.groups.in_guessed_order() if ordered else self.groups, ())

    def _edit_name(self) -> None:
        self.list.edit(self._model.index(min(self._selected), NAME))

    def _rename(self, places: Collection[int], name: str) -> None:
        try:
            self._show(self.groups.renamed(places, name), self._members(places))
        except InputError as error:
            show_text(self.problem, str(error))

    def _merge(self) -> None:
        self._show(self.groups.merged(self._selected), self._members(self._selected))

    def _restore(self) -> None:
        self._show(self.groups.restored(self._selected), self._members(self._selected))

    def _lump(self) -> None:
        self._rename(self.groups.rarer_than(int(self.rare.value())), translate("Values", "Other"))

    def _step(self, *, upwards: bool) -> None:
        self._move(min(self._selected) - 1 if upwards else max(self._selected) + 2)

    def _move(self, before: int) -> None:
        self._show(self.groups.moved(self._selected, before), self._members(self._selected))


def _order_box(is_label: bool) -> QCheckBox:
    if is_label:
        name = translate("Values", "Keep the classes in this order")
        tip = translate("Values", "The legend and the tables list them so")
    else:
        name = translate("Values", "Ordered, from lowest to highest")
        tip = translate("Values", "A split then parts the lower values from the higher")
    return check_box(name, tip)


def _keyed_button(text: str, keys: str, clicked: Callable[[], object]) -> QPushButton:
    shortcut = QKeySequence(keys)
    tip = translate("Values", "Move the selected values ({keys}), or drag them")
    button = push_button(
        text, tip.format(keys=shortcut.toString(QKeySequence.SequenceFormat.NativeText))
    )
    button.clicked.connect(lambda: clicked())
    button.setShortcut(shortcut)
    return button
