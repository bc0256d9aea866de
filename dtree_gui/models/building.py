"""From a recipe to a tree."""

from dtree_gui.core.dataset import scoring_set, training_set
from dtree_gui.core.learning import learn
from dtree_gui.core.progress import Progress, no_progress, part
from dtree_gui.models.state import Built, Recipe


def build_from(recipe: Recipe, progress: Progress = no_progress) -> Built:
    """Encode the rows, then grow and prune."""
    dataset = training_set(recipe.table, recipe.choices, part(progress, 0, 0.04))
    validation = None
    if recipe.validation:
        second = recipe.validation.table
        validation = scoring_set(second, dataset.schema, progress=part(progress, 0.04, 0.05))
    tree = learn(dataset, recipe.settings, validation, part(progress, 0.05, 1))
    return Built(tree, dataset, validation, recipe)
