"""How well a tree does against its size, along the cost-complexity sequence of a grown tree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.evaluation.kinds import outcomes_type
from dtree_gui.core.evaluation.outcomes import Measure
from dtree_gui.core.learning.cost_complexity import (
    PruningPath,
    candidate_alphas,
    prune_at,
    sum_over_leaves,
)
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.tree.scores import first_best
from dtree_gui.core.tree.tree import Stop, Tree

# In a tree's units. It leaves one leaf of any fold's tree; unlike infinity, it can be saved.
_LARGEST_ALPHA = 1e6


@dataclass(frozen=True, eq=False)
class SizeCurve:
    """The sizes that a grown tree can be cut back to, smallest first, and how well each does."""

    leaves: Ints
    training: Floats
    held_out: Floats  # of the folds' trees, pruned alike
    alphas: Floats  # what gives each size
    node_alphas: Floats
    measure: Measure

    def __len__(self) -> int:
        return len(self.leaves)

    @property
    def best(self) -> int:
        """The smallest of the sizes that do best on the folds."""
        return int(first_best(self.held_out))

    def resized(self, tree: Tree, size: int) -> Tree:
        """`tree` at one of the sizes, marked as picked by the user."""
        alpha = float(self.alphas[size])
        return replace(
            prune_at(tree, self.node_alphas, alpha, Stop.CHOSEN_SIZE), chosen_alpha=alpha
        )


def scoring_weights(dataset: Dataset, balance_classes: bool) -> Floats:
    """The weight of each class in a score. With balanced classes, accuracy is the mean recall."""
    target = dataset.schema.target
    return target.balance(dataset.total) if balance_classes else np.ones(target.width)


def size_curve(
    tree: Tree, grown_on: Dataset, folds: Sequence[PruningPath], progress: Progress = no_progress
) -> SizeCurve:
    """Score every size on the rows that the tree grew on, and on the folds. Costs play no part."""
    tree, kind = tree.focused(None), outcomes_type(tree)
    weights = scoring_weights(grown_on, tree.settings.balance_classes)
    own = PruningPath.of(tree, grown_on, weights, tree.growth_settings.impurity, progress)
    alphas = np.minimum(candidate_alphas(own.alphas), _LARGEST_ALPHA * tree.unit)
    leaves = sum_over_leaves(tree, own.alphas, np.ones(tree.id_count), alphas).astype(np.intp)
    merit = np.sum([fold.merit_at(alphas) for fold in folds], axis=0)
    held_out = kind.graded(merit, np.sum([fold.total for fold in folds], axis=0))
    training = kind.graded(own.merit_at(alphas), own.total)
    measure = kind.ranking_measure(tree.settings)
    return SizeCurve(
        leaves[::-1], training[::-1], held_out[::-1], alphas[::-1], own.alphas, measure
    )
