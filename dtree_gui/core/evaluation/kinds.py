"""The one place where evaluation asks which kind of label a tree has."""

from dtree_gui.core.evaluation.class_outcomes import ClassOutcomes
from dtree_gui.core.evaluation.outcomes import Outcomes
from dtree_gui.core.evaluation.regression_outcomes import RegressionOutcomes
from dtree_gui.core.tree.classes import Classes
from dtree_gui.core.tree.regression import Regression
from dtree_gui.core.tree.target import Target
from dtree_gui.core.tree.tree import Tree

OUTCOMES: dict[type[Target], type[Outcomes]] = {
    Classes: ClassOutcomes,
    Regression: RegressionOutcomes,
}


def outcomes_type(tree: Tree) -> type[Outcomes]:
    return OUTCOMES[type(tree.schema.target)]
