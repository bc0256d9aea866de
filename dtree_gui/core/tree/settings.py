"""The grower's settings. A method is a preset of them."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import Phrase, phrase, translate
from dtree_gui.core.tree.scores import Impurity, entropy, gini

MOST_ROWS_FOR_ID3 = 100


class Method(StrEnum):
    ID3 = "id3"
    C45 = "c45"
    CART = "cart"
    COMPACT = "compact"


class Score(StrEnum):
    GAIN = "gain"
    GAIN_RATIO = "gain-ratio"  # among features of at least average gain
    GINI = "gini"


class Pruning(StrEnum):
    NONE = "none"
    ERROR_BASED = "error-based"
    COST_COMPLEXITY = "cost-complexity"
    PRE = "pre"  # on validation rows
    POST = "post"  # on validation rows

    @property
    def needs_validation(self) -> bool:
        return self in (Pruning.PRE, Pruning.POST)


@dataclass(frozen=True)
class Settings:
    """Everything that decides which tree a dataset gives. The defaults are ID3's."""

    method: Method = Method.ID3  # the preset that these started from
    score: Score = Score.GAIN
    charge_splits: bool = False  # take log2(possible splits) / rows off the information gain
    two_groups: bool = False  # else a branch per value
    share_missing: bool = True  # by weight; else sent whole to the side that scores best
    least_rows: int = 0  # in two branches at least; 0 is no limit
    split_at_zero_gain: bool = True
    continuous_once: bool = False  # per path
    max_depth: int | None = None
    pruning: Pruning = Pruning.NONE
    confidence: float = 0.25  # of error-based pruning; lower prunes more
    validation_share: float = 0.3  # held out for pre- and post-pruning, failing a second file
    balance_classes: bool = False
    regrow_single_leaf: bool = False  # look again as CART where the result is one leaf
    seed: int = 0  # deals rows into folds and hold-outs

    def __post_init__(self) -> None:
        if not all(0 <= n < 2**31 for n in (self.least_rows, self.max_depth or 0, self.seed)):
            raise InputError(
                translate(
                    "Settings", "Least rows, depth limit and seed must be from 0 to 2,147,483,647."
                )
            )
        if not 0 < self.confidence <= 0.5:
            raise InputError(translate("Settings", "The confidence must be over 0, up to 0.5."))
        if not 0 < self.validation_share < 1:
            raise InputError(translate("Settings", "The validation share must be between 0 and 1."))

    @property
    def impurity(self) -> Impurity:
        """What a split's gain is a fall in."""
        return SCORES[self.score].impurity

    def with_method(self, method: Method) -> "Settings":
        """That method's preset, keeping the choices that belong to no method."""
        return replace(
            METHODS[method].settings,
            continuous_once=self.continuous_once,
            max_depth=self.max_depth,
            validation_share=self.validation_share,
            balance_classes=self.balance_classes,
            seed=self.seed,
        )

    def as_fallback(self) -> "Settings":
        """CART under the user's own limits: what `regrow_single_leaf` grows."""
        return replace(self.with_method(Method.CART), least_rows=self.least_rows)


class Preset(NamedTuple):
    """A method's name, what it is for, and the settings that make it."""

    name: str
    purpose: Phrase
    settings: Settings


class Scoring(NamedTuple):
    """A score's name, and the impurity that it measures a fall in."""

    name: Phrase
    impurity: Impurity


_C45 = Settings(
    Method.C45,
    Score.GAIN_RATIO,
    least_rows=2,
    split_at_zero_gain=False,
    pruning=Pruning.ERROR_BASED,
)
_CART = Settings(
    Method.CART,
    Score.GINI,
    two_groups=True,
    share_missing=False,
    least_rows=1,
    pruning=Pruning.COST_COMPLEXITY,
)
_COMPACT = replace(
    _C45,
    method=Method.COMPACT,
    charge_splits=True,
    two_groups=True,
    share_missing=False,
    confidence=0.01,
    regrow_single_leaf=True,
)
METHODS = {
    Method.ID3: Preset(
        "ID3", phrase("Methods", "The textbook's tree: information gain, fully grown."), Settings()
    ),
    Method.C45: Preset(
        "C4.5", phrase("Methods", "Gain ratio and a branch per value, then pruned."), _C45
    ),
    Method.CART: Preset(
        "CART", phrase("Methods", "Gini index and two-way splits, then pruned."), _CART
    ),
    Method.COMPACT: Preset(
        "Compact", phrase("Methods", "A small tree that does well on new rows."), _COMPACT
    ),
}
PRESETS = {method: preset.settings for method, preset in METHODS.items()}
SCORES = {
    Score.GAIN: Scoring(phrase("Settings", "Information gain"), entropy),
    Score.GAIN_RATIO: Scoring(phrase("Settings", "Gain ratio"), entropy),
    Score.GINI: Scoring(phrase("Settings", "Gini index"), gini),
}


def default_method(row_count: int) -> Method:
    """The textbook's tree for a small table, one that generalises for a larger one."""
    return Method.ID3 if row_count <= MOST_ROWS_FOR_ID3 else Method.COMPACT


def method_name(method: Method) -> str:
    """The method as users read it."""
    return METHODS[method].name


def score_name(score: Score) -> str:
    """The score as users read it."""
    return str(SCORES[score].name)


def pruning_name(pruning: Pruning) -> str:
    """The pruning rule as users read it."""
    return {
        Pruning.NONE: translate("Settings", "None"),
        Pruning.ERROR_BASED: translate("Settings", "Error-based"),
        Pruning.COST_COMPLEXITY: translate("Settings", "Cost-complexity"),
        Pruning.PRE: translate("Settings", "Pre-pruning"),
        Pruning.POST: translate("Settings", "Post-pruning"),
    }[pruning]
