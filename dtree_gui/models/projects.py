"""Between the open document and a .dtree file's contents."""

from dataclasses import replace
from pathlib import Path

from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.tree.tree import Stop, Tree
from dtree_gui.drawing.view import ViewState
from dtree_gui.formats.project import Project
from dtree_gui.formats.reading import Reading
from dtree_gui.formats.subject import Subject
from dtree_gui.models.building import encoded_rows
from dtree_gui.models.state import Built, Recipe, SecondTable, State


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
    recipe = state.built.recipe if state.built else None
    if recipe is None or _recipe_within(state):
        return state
    if recipe.table is not state.table:
        state = replace(state, reading=Reading(recipe.table), choices=recipe.choices)
    if recipe.settings.pruning.needs_validation:
        state = replace(state, validation=recipe.validation)
    return state


def state_of_project(project: Project, path: Path, progress: Progress = no_progress) -> State:
    """The document as it was saved."""
    validation = _second_table(project, "validation")
    return State(
        path.name,
        project_path=path,
        reading=project.reading,
        choices=project.choices,
        settings=project.settings,
        method_chosen=project.method_chosen,
        validation=validation,
        test=_second_table(project, "test"),
        built=_built(project, project.tree, validation, progress) if project.tree else None,
        view=project.view if project.tree else None,
    )


def subject_of(state: State, built: Built, view: ViewState) -> Subject:
    """What an export is made from: the tree with the table and choices that it was built from."""
    recipe = built.recipe
    return Subject(
        built.tree,
        state.name,
        table=recipe.table if recipe else None,
        choices=recipe.choices if recipe else None,
        validation=recipe.validation.table if recipe and recipe.validation else None,
        evaluation=state.evaluation,
        view=view,
    )


def _recipe_within(state: State) -> Recipe | None:
    """The tree's recipe, if the tables that it names are the ones being saved."""
    recipe = state.built.recipe if state.built else None
    if recipe is None or recipe.table is not state.table:
        return None
    if recipe.settings.pruning.needs_validation and recipe.validation is not state.validation:
        return None
    return recipe


def _second_table(project: Project, role: str) -> SecondTable | None:
    reading = project.readings.get(role)
    return SecondTable(project.sources.get(role, role), reading.table) if reading else None


def _built(
    project: Project, tree: Tree, validation: SecondTable | None, progress: Progress
) -> Built:
    altered = tree.is_edited or bool((tree.pruned == Stop.CHOSEN_SIZE).any())
    if project.reading is None or project.tree_choices is None:
        return Built(tree, altered=altered)
    pruned_on = validation if tree.settings.pruning.needs_validation else None
    recipe = Recipe(project.reading.table, project.tree_choices, tree.settings, pruned_on)
    return Built(tree, *encoded_rows(recipe, progress), recipe, altered)
