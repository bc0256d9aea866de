"""What evaluating a tree found, and on which rows."""

from dataclasses import dataclass
from enum import StrEnum

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.evaluation.folds import CrossValidation
from dtree_gui.core.evaluation.metrics import Estimate, Outcomes, Tally
from dtree_gui.core.tree.tree import Tree

# Training accuracy this far above held-out accuracy, and outside its range, is overfitting.
OVERFITTING_GAP = 0.05


class Source(StrEnum):
    """Which rows the main figures come from."""

    CROSS_VALIDATION = "cross-validation"
    HOLD_OUT = "hold-out"
    TEST_FILE = "test-file"
    VALIDATION_FILE = "validation-file"  # for an edited tree
    VALIDATION_SHARE = "validation-share"  # for an edited tree
    TRAINING = "training"  # there are no other rows
    NONE = "none"  # a model without rows

    @property
    def is_validation(self) -> bool:
        return self in (Source.VALIDATION_FILE, Source.VALIDATION_SHARE)


class Verdict(StrEnum):
    """How the tree stands against always guessing the commonest class."""

    UNMEASURED = "unmeasured"
    ONE_CLASS = "one-class"
    NO_BETTER = "no-better-than-guessing"
    UNCLEAR = "not-clearly-better"
    BETTER = "better-than-guessing"


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A tree's figures. Only where `held_out` is true do they tell how it does on new rows."""

    tree: Tree
    source: Source
    outcomes: Outcomes | None
    held_out: bool  # no scored row grew, pruned or chose the tree
    training: Tally | None  # on the rows that it grew on, where they are at hand
    validation: Tally | None
    majority: int  # the commonest class in training
    importance: Floats  # of each of the schema's features
    folds: CrossValidation | None = None  # where they are the source
    copied_test_rows: int = 0  # left out, because they had grown or pruned the tree

    @property
    def baseline(self) -> Tally | None:
        """The score, on the same rows, of always guessing the commonest class."""
        if self.outcomes is None:
            return None
        return Tally(int(self.outcomes.confusion[self.majority].sum()), self.outcomes.tally.rows)

    @property
    def ranked_features(self) -> list[tuple[str, float]]:
        """The features that the tree uses, with their importance, the most important first."""
        used = sorted(self.tree.used_features, key=lambda feature: -self.importance[feature])
        return [(self.tree.schema.features[at].name, float(self.importance[at])) for at in used]

    @property
    def verdict(self) -> Verdict:
        if len(self.tree.schema.label.values) == 1:
            return Verdict.ONE_CLASS
        if not self.held_out or self.outcomes is None or self.baseline is None:
            return Verdict.UNMEASURED
        if self.tree.settings.balance_classes:
            # Such a tree gives up plain accuracy on purpose.
            return _against(self.outcomes.balanced_accuracy, 1 / self.outcomes.classes_met)
        return _against(self.outcomes.tally.estimate, self.baseline.accuracy)

    @property
    def overfits(self) -> bool:
        """Whether it does clearly worse on new rows than on its own."""
        if not self.held_out or self.outcomes is None or self.training is None:
            return False
        new, own = self.outcomes.tally.estimate, self.training.accuracy
        return self.tree.leaf_count > 1 and own > max(new.high, new.value + OVERFITTING_GAP)


def _against(score: Estimate, guessing: float) -> Verdict:
    if score.value <= guessing:
        return Verdict.NO_BETTER
    return Verdict.BETTER if score.low > guessing else Verdict.UNCLEAR
