"""What evaluating a tree found, and on which rows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.folds import CrossValidation
from dtree_gui.core.evaluation.kinds import outcomes_type
from dtree_gui.core.evaluation.leaks import Sign
from dtree_gui.core.evaluation.outcomes import Measure, Outcomes, Performance, Verdict
from dtree_gui.core.evaluation.trend import Latest
from dtree_gui.core.learning.evaluation_plan import EvaluationPlan, PlanKind
from dtree_gui.core.tree.naming import rows_word
from dtree_gui.core.tree.tree import Tree

_ENDS_IN_ID = re.compile(r"[\w ]*(?:[ _](?:ID|Id|id)|[a-z]I[Dd])", re.ASCII)


class Source(StrEnum):
    """Which rows the main figures come from."""

    CROSS_VALIDATION = "cross-validation"
    HOLD_OUT = "hold-out"
    GROUPS = "groups"  # folds or a hold-out of whole groups
    LATEST = "latest"
    TEST_SHARE = "test-share"  # at random, or marked in a column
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
    training_outcomes: Outcomes | None = None  # on the rows that it grew on
    validation: Performance | None = None
    folds: CrossValidation | None = None  # where they were grown to score it
    copied_test_rows: int = 0  # left out, because they had grown or pruned the tree
    leaks: Mapping[str, Sign] = field(default_factory=dict)  # columns that give the label away
    outliers: str = ""  # a warning about the training labels
    drift: tuple[str, ...] = ()  # how the test file is unlike the training table
    plan: EvaluationPlan = field(default_factory=EvaluationPlan)
    held_out_by: str | None = None  # the column that decided which rows were scored
    since: str = ""  # the first date of the latest rows
    between_dates: Outcomes | None = None  # the folds', where the latest rows did worse
    trend: Latest | None = None  # the latest rows, where they did worse than those of a chosen plan

    @property
    def on_test_rows(self) -> bool:
        """Whether this very tree was scored, on a test file or on rows set aside for it."""
        return self.held_out and self.folds is None

    @property
    def is_cross_validated(self) -> bool:
        """Whether the main figures are those of several folds."""
        return len(self.folds.folds) > 1 and not self.between_dates if self.folds else False

    @property
    def holds_out_groups(self) -> bool:
        """Whether no scored row shares its `held_out_by` with a row that trained its tree."""
        is_share = self.plan.kind is PlanKind.SHARE and self.held_out_by is not None
        return is_share or self.source is Source.GROUPS

    @property
    def new_rows(self) -> str:
        """What the figures hold for, to follow 'on': 'new rows' or 'new Customer IDs'."""
        if self.source is Source.LATEST:
            return translate("TestOn", "later {rows}").format(rows=rows_word(self.tree))
        if self.trend:
            return translate("TestOn", "{rows} between known dates").format(
                rows=rows_word(self.tree)
            )
        if not self.holds_out_groups:
            return translate("TestOn", "new {rows}").format(rows=rows_word(self.tree))
        if _ENDS_IN_ID.fullmatch(name := self.held_out_by or ""):
            return translate("TestOn", "new {name}s").format(name=name)
        return translate("TestOn", "new values of “{name}”").format(name=name)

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
        return not (self.between_dates or self.outcomes).tells_groups_apart

    @property
    def overfits(self) -> bool:
        """Whether it does clearly worse on new rows than on its own, by the verdict's figure."""
        if not self.held_out or self.outcomes is None or self.training_outcomes is None:
            return False
        if self.source is Source.LATEST and not self.between_dates:
            return False  # a change over time would look the same
        own, new = self.training_outcomes.beside(self.between_dates or self.outcomes)
        gap = self.measure.overfitting_gap
        return self.tree.leaf_count > 1 and own.value > max(new.high, new.value + gap)
