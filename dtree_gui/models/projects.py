"""Between the open document and a .dtree file's contents."""

from dataclasses import replace
from pathlib import Path

from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.records import converted
from dtree_gui.core.learning.fit import Recipe
from dtree_gui.core.table.edits.edited import Edited
from dtree_gui.core.tree.values import Names
from dtree_gui.drawing.view import ViewState
from dtree_gui.formats.atomic import stamp_of
from dtree_gui.formats.project import Project, load_project
from dtree_gui.formats.reading import Reading
from dtree_gui.models.state import SecondTable, State, TickedRows, focus_for_label


def project_of(state: State) -> Project:
    """All of the document that is saved."""
    seconds = {"validation": state.validation_file, "test": state.test}
    readings = {role: Reading(second.table) for role, second in seconds.items() if second}
    recipe = _recipe_within(state)
    return converted(
        state,
        Project,
        validation=readings.get("validation"),
        test=readings.get("test"),
        tree=state.tree,
        tree_choices=recipe.choices if recipe else None,
        view=state.view or ViewState(),
        sources={role: second.name for role, second in seconds.items() if second},
        tree_table=recipe.table if recipe and recipe.table is not state.table else None,
    )


def project_with_rows_of_tree(state: State, progress: Progress = no_progress) -> Project:
    """The project with the tables that its tree was built from, in the place of newer ones."""
    assert state.fit and state.fit.recipe
    recipe = state.fit.recipe
    if not _has_validation(state, recipe):
        assert recipe.validation is None or isinstance(recipe.validation, SecondTable)
        state = replace(state, validation_file=recipe.validation)
    project, table = project_of(state), recipe.table
    if _has_table(state, recipe):
        return project
    edited, choices = Edited.behind(table, progress), recipe.choices
    reading = Reading(edited.opened)
    return replace(project, reading=reading, edited=edited, choices=choices, tree_choices=choices)


def lacks_rows_of_tree(state: State) -> bool:
    """Whether other tables have taken the place of those that the tree was built from."""
    return bool(state.fit and state.fit.recipe and not _recipe_within(state))


def open_project(path: Path, progress: Progress = no_progress) -> State:
    """The document as it was saved."""
    stamp = stamp_of(path)
    project = load_project(path, part(progress, 0, 0.9))
    validation, fitted = _second_table(project, "validation"), project.fit(part(progress, 0.9, 1))
    if fitted and fitted.recipe and (rows := fitted.recipe.validation):
        own = validation if validation and validation.table is rows.table else None
        recipe = fitted.recipe._replace(validation=own or TickedRows.of(rows.table))
        fitted = replace(fitted, recipe=recipe)
    focus, cost = project.focus, project.cost
    named = project.choices.label if project.choices else fitted and fitted.tree.schema.label.name
    if of_tree := focus_for_label(fitted, named or ""):  # the panel must agree with the tree
        focus, cost = of_tree[0] if focus is None else focus, of_tree[1] or cost
    return converted(
        project,
        State,
        name=path.name,
        project_path=path,
        stamps={path: stamp},
        focus=focus,
        cost=cost,
        validation_file=validation,
        test=_second_table(project, "test"),
        fit=fitted,
        view=project.view if project.tree else None,
        names=project.tree.names if project.tree else Names(),
    )


def _recipe_within(state: State) -> Recipe | None:
    """The tree's recipe, if the tables that it names can be made from those being saved."""
    recipe = state.fit.recipe if state.fit else None
    return (
        recipe if recipe and _has_table(state, recipe) and _has_validation(state, recipe) else None
    )


def _has_table(state: State, recipe: Recipe) -> bool:
    return state.edited is not None and state.edited.can_give(recipe.table)


def _has_validation(state: State, recipe: Recipe) -> bool:
    if not recipe.settings.pruning.needs_validation or isinstance(recipe.validation, TickedRows):
        return True
    return recipe.validation is state.validation_file


def _second_table(project: Project, role: str) -> SecondTable | None:
    reading = project.readings.get(role)
    return SecondTable(project.sources.get(role, role), reading.table) if reading else None
