"""The open document: the changes that its state allows, and a signal for each topic."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from dtree_gui.core.base.words import Phrase, phrase
from dtree_gui.core.evaluation.breakdowns import Breakdown
from dtree_gui.core.evaluation.builds import Build
from dtree_gui.core.evaluation.comparison import MethodComparison
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.core.explanation.options import WorkingOptions
from dtree_gui.core.explanation.replay import Stage
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.evaluation_plan import EvaluationPlan
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.edits.edited import Edited
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import Method, Problem, Settings
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.core.tree.values import Focus
from dtree_gui.drawing.view import ViewState
from dtree_gui.models.state import (
    Revision,
    RowFilter,
    SecondTable,
    State,
    focus_for_label,
    starting_focus,
)

MAX_UNDO_STEPS = 1_000
MAX_CELLS_KEPT_FOR_UNDO = 50_000_000  # some 500 MB


class Document(QObject):
    """Holds one State at a time. Signals carry nothing: a listener reads `state`."""

    replaced = Signal()  # another file was opened; sent before the others
    table_changed = Signal()
    choices_changed = Signal()
    settings_changed = Signal()  # the validation table counts as a setting
    focus_changed = Signal()  # or the cost; the tree changes with them
    test_changed = Signal()
    tree_changed = Signal()
    steps_changed = Signal()
    exercise_changed = Signal()  # one began or ended
    working_changed = Signal()
    view_changed = Signal()
    selection_changed = Signal()
    lit_path_changed = Signal()
    filter_changed = Signal()
    evaluation_changed = Signal()
    validation_chosen = Signal()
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

    def open(self, state: State, *, unsaved: bool = False) -> None:
        """Put another document in this one's place."""
        self._saved_work = None if unsaved or state.pasted_text is not None else state.work
        self._become(replace(state, working=self._state.working), replaced=True)

    def mark_saved(self, saved: State, path: Path) -> None:
        """Note that `saved`, which may be older than the present state, is now at `path`."""
        if saved.identity is self._state.identity:
            self._saved_work = replace(saved, project_path=path).work
            self._become(replace(self._state, project_path=path, name=path.name))

    def revise(self, change: Phrase, **fields: Any) -> None:
        """Change the table or the choices, as one step for Undo. The tree stays, out of date."""
        state = self._state
        new = _with_fields(state, fields)
        before = state.table, state.choices, state.known_beforehand, state.names
        if (new.table, new.choices, new.known_beforehand, new.names) != before:
            new = replace(new, past=_pushed(state.past, _step_back(new, state, change, fields)))
            new = replace(new, future=())
        self._become(new)

    def set_choices(self, choices: Choices, change: Phrase | None = None) -> None:
        self.revise(change or phrase("Document", "Change Columns"), choices=choices)

    def set_label(self, name: str) -> None:
        if (recipe := self._state.recipe) and name != recipe.choices.label:
            choices = recipe.choices.with_label(recipe.table, name, self._state.types_set)
            focus, cost = focus_for_label(self._state.fit, name) or (None, None)
            self.revise(phrase("Document", "Change Label"), choices=choices, focus=focus, cost=cost)

    def set_types(self, names: Collection[str], column_type: ColumnType) -> None:
        if recipe := self._state.recipe:
            self.revise(
                phrase("Document", "Change Type"),
                choices=recipe.choices.with_types(recipe.table, names, column_type),
                types_set=self._state.types_set.union(names),
            )

    def mark_known_beforehand(self, names: Iterable[str]) -> None:
        """Stop suspecting these columns of giving the label away. The tree stays up to date."""
        if choices := self._state.choices:
            choices = replace(choices, known_beforehand=choices.known_beforehand.union(names))
            self.set_choices(choices, phrase("Document", "Keep Column"))

    def set_focus(self, name: str | None) -> None:
        """Show the tree, and those built after it, by this class or by none."""
        self._become(_with_fields(self._state, {"focus": name or ""}))

    def set_cost(self, cost: float | None) -> None:
        """What missing one row of the focus class costs, in false alarms."""
        self._become(_with_fields(self._state, {"cost": cost}))

    def set_method(self, method: Method) -> None:
        """Take a method's preset, keeping the settings that no method decides."""
        settings = self._state.settings.with_method(method, self._state.problem)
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
        """Take a validation file, or none, in the place of any ticked rows."""
        self._become(replace(self._state, validation_file=validation))
        self.validation_chosen.emit()

    def set_test_plan(self, plan: EvaluationPlan, file: SecondTable | None = None) -> None:
        """Take the answer to Test on: a plan, and any file to be scored in its place."""
        choices = self._state.choices
        if choices and plan != choices.test_plan:
            choices = replace(choices, test_plan=plan)
        self.revise(phrase("Document", "Change Test On"), choices=choices, test=file)

    def set_fit(self, fit: Fit) -> None:
        """Show the result of Build. One that replaces the user's own changes can be undone."""
        state = self._state
        past, future = state.past, state.future
        if state.has_own_tree:
            past = _pushed(past, Revision(phrase("Document", "Build"), {"fit": state.fit}))
        if past is not state.past or any("fit" in step.fields for step in future):
            future = ()  # a plain Build is no step, so undone edits of the table can be redone
        self._become(replace(_with_fields(state, {"fit": fit}), past=past, future=future))

    def alter_tree(self, base: Fit, tree: Tree, change: Phrase) -> None:
        """Put an edited or resized tree in `base`'s place, unless `base` has been replaced."""
        state = self._state
        if state.fit is base:
            altered = _with_fields(state, {"fit": replace(base, tree=tree)})
            past = _pushed(state.past, Revision(change, {"fit": base}))
            self._become(replace(altered, past=past, future=()))

    def bring_back(self, fit: Fit) -> None:
        """Show an earlier tree, with the choices and settings that built it. The cells stay."""
        state = self._state
        if fit is state.fit or fit.recipe is None or state.table is None:
            return
        table, choices, settings, _ = fit.recipe
        if table is not state.table:
            choices = choices.carried(table, state.table)
        fields: dict[str, Any] = {"fit": fit, "choices": choices}
        if choices.regression == fit.recipe.choices.regression:
            fields["settings"] = settings
        fields["focus"], fields["cost"] = focus_for_label(fit, choices.label) or (None, None)
        new = _with_fields(state, fields)
        step = _step_back(new, state, phrase("Document", "Bring Back Tree"), fields)
        self._become(replace(new, past=_pushed(state.past, step), future=()))

    def undo(self) -> None:
        state = self._state
        if state.past:
            new, step = _restored(state, state.past[-1])
            self._become(replace(new, past=state.past[:-1], future=(*state.future, step)))

    def redo(self) -> None:
        state = self._state
        if state.future:
            new, step = _restored(state, state.future[-1])
            self._become(replace(new, past=(*state.past, step), future=state.future[:-1]))

    def show_stage(self, stage: Stage | None) -> None:
        """Draw a moment of the tree's making; None shows the finished tree."""
        self._become(replace(self._state, stage=stage))

    def set_working(self, options: WorkingOptions) -> None:
        self._become(replace(self._state, working=options))

    def select_node(self, node: int | None) -> None:
        self._become(replace(self._state, selected_node=node))

    def light_path_to(self, node: int | None) -> None:
        self._become(replace(self._state, lit_node=node))

    def filter_rows(self, row_filter: RowFilter | None) -> None:
        self._become(replace(self._state, row_filter=row_filter))

    def set_view(self, view: ViewState) -> None:
        self._become(replace(self._state, view=view))

    def set_title(self, title: str) -> None:
        self._become(replace(self._state, title=title))

    def set_sql_dialect(self, name: str | None) -> None:
        self._become(replace(self._state, sql_dialect=name))

    def set_breakdown(self, breakdown: Breakdown) -> None:
        self._become(replace(self._state, breakdown=breakdown))

    def set_evaluation(self, evaluation: Evaluation | None) -> None:
        """Keep the evaluation of the present tree, for the report."""
        self._become(replace(self._state, evaluation=evaluation))

    def set_comparison(self, comparison: MethodComparison, earlier: tuple[Build, ...]) -> None:
        """Keep the comparison of the present tree, and the builds that it scored."""
        self._become(replace(self._state, comparison=comparison, earlier_builds=earlier))

    def _become(self, new: State, *, replaced: bool = False) -> None:
        old, self._state = self._state, new
        topics = (
            (self.table_changed, lambda s: s.table),
            (self.choices_changed, lambda s: s.choices),
            (self.settings_changed, lambda s: (s.settings, s.method_chosen, s.validation)),
            (self.focus_changed, lambda s: (s.focus, s.cost)),
            (self.test_changed, lambda s: s.test),
            (self.tree_changed, lambda s: s.fit),
            (self.steps_changed, lambda s: s.stage),
            (self.exercise_changed, lambda s: s.is_exercise),
            (self.working_changed, lambda s: s.working),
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
    """The history with one more step, less the oldest if there is no room for them."""
    steps = (*past, revision)[-MAX_UNDO_STEPS:]
    cells = accumulate(step.cell_count for step in reversed(steps))
    return steps[-max(sum(count <= MAX_CELLS_KEPT_FOR_UNDO for count in cells), 1) :]


def _restored(state: State, revision: Revision) -> tuple[State, Revision]:
    """The state with the revision's fields, and the revision that leads back."""
    new = _with_fields(state, revision.fields)
    if revision.settings:
        new = replace(new, settings=_settings_restored(*revision.settings, state.settings, new))
    return new, _step_back(new, state, revision.change, revision.fields)


def _settings_restored(before: Settings, after: Settings, now: Settings, state: State) -> Settings:
    """The settings from before a step, with what the user has set since."""
    since = {name: value for name, value in vars(now).items() if value != getattr(after, name)}
    if "method" in since or (since and state.problem.regression):  # they might not go together
        return state.settings
    return replace(before, **since)


def _step_back(new: State, old: State, change: Phrase, names: Iterable[str]) -> Revision:
    fields = {name: getattr(old, name) for name in names}
    settings = (
        None if old.problem == new.problem or "settings" in fields else (old.settings, new.settings)
    )
    if old.edited is new.edited:
        return Revision(change, fields, settings=settings)
    dropped = _cell_counts(old.edited).items() - _cell_counts(new.edited).items()
    return Revision(change, fields, sum(count for _, count in dropped), settings)


def _cell_counts(edited: Edited | None) -> dict[object, int]:
    tables = (edited.opened, edited.whole, edited.table) if edited else ()
    return {column.contents: len(column) for table in tables for column in table.columns}


def _with_fields(state: State, fields: Mapping[str, Any]) -> State:
    """The state with those fields, and with all that follows from them."""
    new = replace(state, **{name: value for name, value in fields.items() if name != "fit"})
    if "settings" not in fields:
        new = replace(new, settings=_settings_for(new.problem, state))
    if new.test is not state.test:
        new = replace(new, evaluation=None)
    row_filter = new.row_filter if new.table is not state.table else None
    if row_filter and new.edited and new.edited.ids_in(row_filter.table) is None:
        new = replace(new, row_filter=None)
    fit = fields.get("fit", state.fit)
    if fit and fit.tree.names != new.names:
        fit = replace(fit, tree=replace(fit.tree, names=new.names))
    if fit and (fit := _with_answers(_focused(fit, new), new)) is not state.fit:
        related = state.fit is not None and state.fit.dataset is fit.dataset
        new = (_with_related_tree if related else _with_new_tree)(new, fit)
    return new


def _settings_for(problem: Problem, state: State) -> Settings:
    """The presets follow the table. What the user has set stays, if it can suit the label."""
    old, settings = state.problem, state.settings
    if problem == old:
        return settings
    if problem.regression == old.regression and settings != settings.with_method(
        settings.method, old
    ):
        return settings
    keeps_method = state.method_chosen and settings.method in problem.methods
    return settings.with_method(settings.method if keeps_method else None, problem)


def _focused(fit: Fit, state: State) -> Fit:
    """The fit with the user's focus and cost, if they are about its label."""
    tree, label = fit.tree, fit.tree.schema.label
    if state.choices and state.choices.label != label.name:
        return fit
    own = starting_focus(fit)
    name = own.name if own else ""
    if state.focus in ("", *label.values):
        name = state.focus or ""
    elif state.focus and tree.focus and fit.recipe != state.recipe:  # its class was renamed since
        name = tree.focus.name
    if tree.focus == (Focus(name, state.cost) if name else None):
        return fit
    return replace(fit, tree=tree.focused(name, state.cost) if name else tree.focused(None))


def _with_answers(fit: Fit, state: State) -> Fit:
    """The fit with the columns that the user says are known beforehand, if of its label."""
    recipe, known = fit.recipe, state.known_beforehand
    if not (recipe and state.choices) or state.choices.label != recipe.choices.label:
        return fit
    if known == recipe.choices.known_beforehand:
        return fit
    choices = replace(recipe.choices, known_beforehand=known)
    return replace(fit, recipe=recipe._replace(choices=choices))


def _with_new_tree(state: State, fit: Fit) -> State:
    """Drop all that spoke of the old tree's nodes and rows."""
    return replace(
        state,
        fit=fit,
        stage=None,
        selected_node=None,
        lit_node=None,
        row_filter=None,
        view=None,
        evaluation=None,
        comparison=state.comparison and state.comparison.carried_to(fit),
        earlier_builds=state.builds,
    )


def _with_related_tree(state: State, fit: Fit) -> State:
    """Keep the user's place in a tree whose surviving nodes have the same ids."""
    old, view = state.shown_tree, state.view
    live = set(fit.tree.live.tolist())

    def nearest_survivor(node: int) -> int:
        return next(n for n in reversed(old.path(node)) if n in live) if old else ROOT

    selected = None if state.selected_node is None else nearest_survivor(state.selected_node)
    if view:
        view = replace(view, folded=view.folded & live, top=nearest_survivor(view.top))
    return replace(_with_new_tree(state, fit), selected_node=selected, view=view)
