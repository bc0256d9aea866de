"""Every setting of the grower, each explained in a sentence."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.settings import PRESETS, Pruning, Score, Settings, score_name
from dtree_gui.views.setup.setting_fields import Choice, Count, Field, Percentage, Switch
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    column,
    hint_label,
    plain_label,
    push_button,
    row,
)


class AdvancedSettings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.fields = (*_limits(), *_splitting(), *_pruning())
        self.by_key = {field.key: field for field in self.fields}
        self.reset_button = push_button(
            translate("Advanced", "Restore Defaults"),
            translate("Advanced", "Put every setting back to this method's own"),
        )
        self.setLayout(
            stack := column(*map(_explained, self.fields), row(self.reset_button, STRETCH))
        )
        stack.setSpacing(MARGIN)

    def show_settings(self, settings: Settings) -> None:
        """Enable only what has an effect."""
        self.by_key["confidence"].widget.setEnabled(settings.pruning is Pruning.ERROR_BASED)
        self.reset_button.setEnabled(settings != PRESETS[settings.method])


def _explained(field: Field) -> QVBoxLayout:
    if isinstance(field, Switch):
        control = row(field.widget)
    else:
        control = row(plain_label(field.name), STRETCH, field.widget)
        field.widget.setMinimumWidth(9 * field.widget.fontMetrics().height())
    explained = column(control, hint_label(field.explanation))
    explained.setSpacing(2)
    return explained


def _limits() -> list[Field]:
    no_limit = translate("Advanced", "No limit")
    return [
        Count(
            "max_depth",
            translate("Advanced", "Depth limit"),
            translate("Advanced", "The most questions asked on the way to a leaf."),
            no_limit,
            unlimited=None,
        ),
        Count(
            "least_rows",
            translate("Advanced", "Least rows"),
            translate("Advanced", "A split must leave this many rows in two branches at least."),
            no_limit,
        ),
        Switch(
            "continuous_once",
            translate("Advanced", "Continuous features once per path"),
            translate("Advanced", "A feature cut at a threshold is not cut again below."),
        ),
    ]


def _splitting() -> list[Field]:
    return [
        Choice(
            "score",
            translate("Advanced", "Score"),
            translate("Advanced", "The measure by which a node's best split is chosen."),
            {score: (score_name(score), "") for score in Score},
        ),
        Switch(
            "two_groups",
            translate("Advanced", "Split values into two groups"),
            translate("Advanced", "Otherwise a discrete feature gets a branch per value."),
        ),
        Switch(
            "share_missing",
            translate("Advanced", "Share out missing values"),
            translate(
                "Advanced",
                "Such a row goes down every branch by weight, not whole to the best side.",
            ),
        ),
        Switch(
            "charge_splits",
            translate("Advanced", "Charge for many possible splits"),
            translate("Advanced", "Keeps a feature with many values from winning by chance."),
        ),
        Switch(
            "split_at_zero_gain",
            translate("Advanced", "Split at zero gain"),
            translate("Advanced", "Finds patterns, such as XOR, that no single split shows."),
        ),
    ]


def _pruning() -> list[Field]:
    return [
        Percentage(
            "confidence",
            translate("Advanced", "Confidence"),
            translate("Advanced", "For error-based pruning: the lower, the smaller the tree."),
            (0.1, 50),
            decimals=1,
        ),
        Switch(
            "regrow_single_leaf",
            translate("Advanced", "Look again after a single leaf"),
            translate("Advanced", "If no split survives, grow as CART and prune that instead."),
        ),
        Count(
            "seed",
            translate("Advanced", "Seed"),
            translate("Advanced", "Decides which rows fall into each fold or are held out."),
        ),
    ]
