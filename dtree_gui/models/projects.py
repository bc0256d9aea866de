"""Between the open document and a .dtree file's contents."""

from dataclasses import replace
from pathlib import Path

from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.learning.fit import Recipe
from dtree_gui.drawing.view import ViewState
from dtree_gui.formats.project import Project
from dtree_gui.formats.reading import Reading
from dtree_gui.models.state import SecondTable, State


def project_of(state: State) -> Project:
    """All of the document that is saved."""
    seconds = {"validation": state.validation, "test": state.test}
    recipe = _recipe_within(state)
    return Project(
        reading=state.reading,
        choices=state.choices,
        settings=state.settings,
        validation=Reading(state.validation.table) if state.validation else None,
        test=Reading(state.test.table) if state.test else None,
        tree=state.tree,
        tree_choices=recipe.choices if recipe else None,
        view=state.view or ViewState(),
        method_chosen=state.method_chosen,
        sources={role: second.name for role, second in seconds.items() if second},
    )


def with_rows_of_tree(state: State) -> State:
    """`state` with the tables that its tree was built from, if others have taken their place."""
    recipe = state.fit.recipe if state.fit else None
    if recipe is None or _recipe_within(state):
        return state
    if recipe.table is not state.table:
        state = replace(state, reading=Reading(recipe.table), choices=recipe.choices)
    if recipe.settings.pruning.needs_validation:
        assert recipe.validation is None or isinstance(recipe.validation, SecondTable)
        state = replace(state, validation_file=recipe.validation)
    return state


def state_of_project(project: Project, path: Path, progress: Progress = no_progress) -> State:
    """The document as it was saved."""
    validation, fitted = _second_table(project, "validation"), project.fit(progress)
    if fitted and fitted.recipe and fitted.recipe.validation:
        fitted = replace(fitted, recipe=fitted.recipe._replace(validation=validation))
    return State(
        path.name,
        project_path=path,
        reading=project.reading,
        choices=project.choices,
        settings=project.settings,
        method_chosen=project.method_chosen,
        validation_file=validation,
        test=_second_table(project, "test"),
        fit=fitted,
        view=project.view if project.tree else None,
    )


def _recipe_within(state: State) -> Recipe | None:
    """The tree's recipe, if the tables that it names are the ones being saved."""
    recipe = state.fit.recipe if state.fit else None
    if recipe is None or recipe.table is not state.table:
        return None
    if recipe.settings.pruning.needs_validation and recipe.validation is not state.validation:
        return None
    return recipe


def _second_table(project: Project, role: str) -> SecondTable | None:
    reading = project.readings.get(role)
    return SecondTable(project.sources.get(role, role), reading.table) if reading else None
