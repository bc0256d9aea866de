"""The one place where evaluation asks which kind of label a tree has."""

from dtree_gui.core.evaluation.amount_outcomes import AmountOutcomes
from dtree_gui.core.evaluation.class_outcomes import ClassOutcomes
from dtree_gui.core.evaluation.outcomes import Outcomes, Yardstick
from dtree_gui.core.tree.amount import Amount
from dtree_gui.core.tree.classes import Classes
from dtree_gui.core.tree.target import Target
from dtree_gui.core.tree.tree import Tree

OUTCOMES: dict[type[Target], type[Outcomes]] = {Classes: ClassOutcomes, Amount: AmountOutcomes}


def outcomes_type(tree: Tree) -> type[Outcomes]:
    return OUTCOMES[type(tree.schema.target)]


def yardstick_of(tree: Tree) -> Yardstick:
    return outcomes_type(tree).yardstick(tree)
