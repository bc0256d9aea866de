"""The open document: the changes that its state allows, and a signal for each topic."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from dtree_gui.core.base.words import Phrase, phrase
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import Method, Settings, default_method
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.drawing.view import ViewState
from dtree_gui.formats.reading import Reading
from dtree_gui.models.state import Revision, RowFilter, SecondTable, State

MOST_UNDO_STEPS = 100


class Document(QObject):
    """Holds one State at a time. Signals carry nothing: a listener reads `state`."""

    replaced = Signal()  # another file was opened; sent before the others
    table_changed = Signal()
    choices_changed = Signal()
    settings_changed = Signal()  # the validation table counts as a setting
    test_changed = Signal()
    tree_changed = Signal()
    steps_changed = Signal()
    view_changed = Signal()
    selection_changed = Signal()
    lit_path_changed = Signal()
    filter_changed = Signal()
    evaluation_changed = Signal()
    changed = Signal()  # anything at all; sent last

    def __init__(self) -> None:
        super().__init__()
        self._state = State()
        self._saved_work: tuple[object, ...] | None = self._state.work

    @property
    def state(self) -> State:
        return self._state

    @property
    def has_unsaved_work(self) -> bool:
        return self._state.work != self._saved_work

    def open(self, state: State) -> None:
        """Put another document in this one's place."""
        self._saved_work = state.work if state.pasted_text is None else None
        self._become(state, replaced=True)

    def mark_saved(self, saved: State, path: Path) -> None:
        """Note that `saved`, which may be older than the present state, is now at `path`."""
        if saved.identity is self._state.identity:
            self._saved_work = replace(saved, project_path=path).work
            self._become(replace(self._state, project_path=path, name=path.name))

    def set_reading(self, reading: Reading, choices: Choices) -> None:
        """Take the same source read again. The tree stays, out of date."""
        state = self._state
        settings = state.settings
        if not state.method_chosen and settings == settings.with_method(settings.method):
            settings = settings.with_method(default_method(reading.table.row_count))
        self._become(
            replace(state, reading=reading, choices=choices, settings=settings, row_filter=None)
        )

    def set_choices(self, choices: Choices) -> None:
        self._become(replace(self._state, choices=choices))

    def set_label(self, name: str) -> None:
        """Make a column the label. Whether its numbers are classes has to be confirmed anew."""
        choices = self._state.choices
        if choices and name != choices.label:
            self.set_choices(replace(choices, label=name, label_confirmed=False))

    def set_types(self, names: Iterable[str], column_type: ColumnType) -> None:
        if choices := self._state.choices:
            types = {**choices.types, **dict.fromkeys(names, column_type)}
            self.set_choices(replace(choices, types=types))

    def set_method(self, method: Method) -> None:
        """Take a method's preset, keeping the settings that no method decides."""
        settings = self._state.settings.with_method(method)
        self._become(replace(self._state, settings=settings, method_chosen=True))

    def adopt_method(self, method: Method) -> None:
        """Take a method because of how it did on the folds."""
        self.set_method(method)
        self._become(replace(self._state, adopted=self._state.recipe))

    def set_settings(self, settings: Settings) -> None:
        state = self._state
        chosen = state.method_chosen or settings.method is not state.settings.method
        self._become(replace(state, settings=settings, method_chosen=chosen))

    def set_validation(self, validation: SecondTable | None) -> None:
        self._become(replace(self._state, validation=validation))

    def set_test(self, test: SecondTable | None) -> None:
        self._become(replace(self._state, test=test, evaluation=None))

    def set_fit(self, fit: Fit) -> None:
        """Show the result of Build. One that replaces the user's own changes can be undone."""
        state = self._state
        past = state.past
        if state.fit and state.fit.is_altered:
            past = _pushed(past, Revision(state.fit, phrase("Document", "Build")))
        self._become(replace(_with_new_tree(state, fit), past=past, future=()))

    def alter_tree(self, base: Fit, tree: Tree, change: Phrase) -> None:
        """Put an edited or resized tree in `base`'s place, unless `base` has been replaced."""
        state = self._state
        if state.fit is base:
            altered = _with_related_tree(state, replace(base, tree=tree))
            past = _pushed(state.past, Revision(base, change))
            self._become(replace(altered, past=past, future=()))

    def undo(self) -> None:
        state = self._state
        if state.fit and state.past:
            last = state.past[-1]
            future = (*state.future, Revision(state.fit, last.change))
            self._become(replace(_restored(state, last), past=state.past[:-1], future=future))

    def redo(self) -> None:
        state = self._state
        if state.fit and state.future:
            last = state.future[-1]
            past = (*state.past, Revision(state.fit, last.change))
            self._become(replace(_restored(state, last), past=past, future=state.future[:-1]))

    def show_splits(self, nodes: frozenset[int] | None) -> None:
        """Draw only these nodes as split, a stage of the growth; None shows the whole tree."""
        self._become(replace(self._state, shown_splits=nodes))

    def select_node(self, node: int | None) -> None:
        self._become(replace(self._state, selected_node=node))

    def light_path_to(self, node: int | None) -> None:
        self._become(replace(self._state, lit_node=node))

    def filter_rows(self, row_filter: RowFilter | None) -> None:
        self._become(replace(self._state, row_filter=row_filter))

    def set_view(self, view: ViewState) -> None:
        self._become(replace(self._state, view=view))

    def set_evaluation(self, evaluation: Evaluation | None) -> None:
        """Keep the evaluation of the present tree, for the report."""
        self._become(replace(self._state, evaluation=evaluation))

    def _become(self, new: State, *, replaced: bool = False) -> None:
        old, self._state = self._state, new
        topics = (
            (self.table_changed, lambda s: s.table),
            (self.choices_changed, lambda s: s.choices),
            (self.settings_changed, lambda s: (s.settings, s.method_chosen, s.validation)),
            (self.test_changed, lambda s: s.test),
            (self.tree_changed, lambda s: s.fit),
            (self.steps_changed, lambda s: s.shown_splits),
            (self.view_changed, lambda s: s.view),
            (self.selection_changed, lambda s: s.selected_node),
            (self.lit_path_changed, lambda s: s.lit_node),
            (self.filter_changed, lambda s: s.row_filter),
            (self.evaluation_changed, lambda s: id(s.evaluation)),
        )
        if replaced:
            self.replaced.emit()
        for signal, topic in topics:
            if topic(old) != topic(new):
                signal.emit()
        self.changed.emit()


def _pushed(past: tuple[Revision, ...], revision: Revision) -> tuple[Revision, ...]:
    return (*past, revision)[-MOST_UNDO_STEPS:]


def _restored(state: State, revision: Revision) -> State:
    related = state.fit is not None and state.fit.dataset is revision.fit.dataset
    return (_with_related_tree if related else _with_new_tree)(state, revision.fit)


def _with_new_tree(state: State, fit: Fit) -> State:
    """Drop all that spoke of the old tree's nodes and rows."""
    return replace(
        state,
        fit=fit,
        shown_splits=None,
        selected_node=None,
        lit_node=None,
        row_filter=None,
        view=None,
        evaluation=None,
    )


def _with_related_tree(state: State, fit: Fit) -> State:
    """Keep the user's place in a tree whose surviving nodes have the same ids."""
    old, view = state.tree, state.view
    live = set(fit.tree.live.tolist())

    def nearest_survivor(node: int) -> int:
        return next(n for n in reversed(old.path(node)) if n in live) if old else ROOT

    selected = None if state.selected_node is None else nearest_survivor(state.selected_node)
    if view:
        view = replace(view, folded=view.folded & live, top=nearest_survivor(view.top))
    return replace(_with_new_tree(state, fit), selected_node=selected, view=view)
