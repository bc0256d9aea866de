"""What evaluating a tree found, and on which rows."""

from dataclasses import dataclass
from enum import StrEnum

from dtree_gui.core.evaluation.folds import CrossValidation
from dtree_gui.core.evaluation.kinds import outcomes_type
from dtree_gui.core.evaluation.outcomes import Measure, Outcomes, Performance, Verdict
from dtree_gui.core.tree.tree import Tree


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


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A tree's figures. Only where `held_out` is true do they tell how it does on new rows."""

    tree: Tree
    source: Source = Source.NONE
    outcomes: Outcomes | None = None
    held_out: bool = False  # no scored row grew, pruned or chose the tree
    training: Performance | None = None  # on the rows that it grew on, where they are at hand
    validation: Performance | None = None
    folds: CrossValidation | None = None  # where they are the source
    copied_test_rows: int = 0  # left out, because they had grown or pruned the tree
    leaks: tuple[str, ...] = ()  # columns that give the label away
    outliers: str = ""  # a warning about the training labels
    drift: tuple[str, ...] = ()  # how the test file is unlike the training table

    @property
    def measure(self) -> Measure:
        return outcomes_type(self.tree).measure

    @property
    def verdict(self) -> Verdict:
        label = self.tree.schema.label
        if len(set(label.values or label.span or ())) == 1:
            return Verdict.ONE_CLASS
        return self.outcomes.standing if self.held_out and self.outcomes else Verdict.UNMEASURED

    @property
    def may_be_chance(self) -> bool:
        """Whether the tree has groups that did not differ on rows that it had not seen."""
        was_tried = self.held_out or self.folds is not None
        if not was_tried or self.outcomes is None or self.tree.leaf_count == 1:
            return False
        return not self.outcomes.tells_groups_apart

    @property
    def overfits(self) -> bool:
        """Whether it does clearly worse on new rows than on its own."""
        if not self.held_out or self.outcomes is None or self.training is None:
            return False
        new, own = self.outcomes.performance.estimate, self.training.estimate.value
        gap = self.measure.overfitting_gap
        return self.tree.leaf_count > 1 and own > max(new.high, new.value + gap)
