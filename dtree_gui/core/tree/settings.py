"""The grower's settings. A method is a preset of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import Phrase, list_text, phrase, translate
from dtree_gui.core.tree.scores import Impurity, entropy, gini, squared_error

MOST_ROWS_OF_A_SMALL_TABLE = 100
MOST_LEAVES_IN_A_BUDGET = 1_000
LARGER_BRANCH = 7


def is_small_table(cases: float) -> bool:
    """Whether a table is the size of a textbook's, where the working matters more than rates."""
    return bool(cases <= MOST_ROWS_OF_A_SMALL_TABLE)


class Method(StrEnum):
    ID3 = "id3"
    C45 = "c45"
    CART = "cart"
    COMPACT = "compact"
    SEGMENTS = "segments"


class Score(StrEnum):
    GAIN = "gain"
    GAIN_RATIO = "gain-ratio"  # among features of at least average gain
    GINI = "gini"
    SQUARED_ERROR = "squared-error"


class Pruning(StrEnum):
    NONE = "none"
    ERROR_BASED = "error-based"
    COST_COMPLEXITY = "cost-complexity"
    PRE = "pre"  # on validation rows
    POST = "post"  # on validation rows
    LEAF_COST = "leaf-cost"  # a leaf must save some bits of entropy

    @property
    def needs_validation(self) -> bool:
        return self in (Pruning.PRE, Pruning.POST)


class Problem(NamedTuple):
    """All that presets go by: the table's own rows, and whether its label is an amount."""

    rows: int
    amount: bool = False

    @property
    def is_small(self) -> bool:
        return is_small_table(self.rows)

    @property
    def methods(self) -> list[Method]:
        return [m for m, preset in METHODS.items() if preset.for_amounts or not self.amount]

    @property
    def scores(self) -> list[Score]:
        return [score for score in Score if (score is Score.SQUARED_ERROR) == self.amount]

    @property
    def prunings(self) -> list[Pruning]:
        return [rule for rule in Pruning if not (self.amount and rule in _PRUNINGS_FOR_CLASSES)]

    def applies(self, setting: str) -> bool:
        """Whether a field of Settings can be changed."""
        return not (self.amount and setting in _FIXED_FOR_AMOUNTS)

    def settings(self, method: Method | None = None) -> "Settings":
        """A method's preset. By default, the textbook's tree for a small table, else Compact."""
        if method is None:
            textbook = Method.CART if self.amount else Method.ID3
            method = textbook if self.is_small else Method.COMPACT
        if method not in self.methods:
            message = translate(
                "Settings",
                "{method} predicts classes, and the label is an amount. Choose from {methods}, or "
                "read the label as classes.",
            )
            methods = list_text(map(method_name, self.methods))
            raise InputError(message.format(method=method_name(method), methods=methods))
        preset = METHODS[method]
        fixed = _FIXED_FOR_AMOUNTS if self.amount else {}
        return replace(preset.settings, **{**fixed, **preset.changes(self)})

    def check(self, settings: "Settings") -> None:
        """Refuse settings that do not suit the label."""
        self.settings(settings.method)
        odd = [
            n for n, v in _FIXED_FOR_AMOUNTS.items() if self.amount and getattr(settings, n) != v
        ]
        odd += ["score"] * (settings.score not in self.scores)
        odd += ["pruning"] * (settings.pruning not in self.prunings)
        if odd:
            message = translate("Settings", "{setting} = {value} does not suit this kind of label.")
            raise InputError(message.format(setting=odd[0], value=getattr(settings, odd[0])))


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
    least_rows_to_split: int = 0  # in the node
    charge_thresholds: bool = False  # C4.5's charge, on continuous features alone
    sized_thresholds: bool = False  # C4.5's least split size: a tenth of the rows per class, to 25
    plain_thresholds: bool = False  # the roundest number in the gap, not the midpoint
    merge_same_class: bool = False  # make a leaf of a subtree whose leaves all have one class
    error_margin: float = 0.0  # cost-complexity: over the least error, as a share of one leaf's
    try_larger_branches: bool = False  # cost-complexity: LARGER_BRANCH rows, if the folds agree
    max_leaves: int | None = None  # the leaf budget
    look_ahead: bool = False  # try pairs of splits, of which neither may gain alone
    search_budget: bool = False  # under a leaf budget, try other splits than the best-scoring

    def __post_init__(self) -> None:
        limits = (self.least_rows, self.least_rows_to_split, self.max_depth or 0, self.seed)
        if not all(0 <= n < 2**31 for n in limits):
            raise InputError(
                translate(
                    "Settings", "Least rows, depth limit and seed must be from 0 to 2,147,483,647."
                )
            )
        if not 0 < self.confidence <= 0.5:
            raise InputError(translate("Settings", "The confidence must be over 0, up to 0.5."))
        if not 0 < self.validation_share < 1:
            raise InputError(translate("Settings", "The validation share must be between 0 and 1."))
        if self.max_leaves is not None and not 1 <= self.max_leaves <= MOST_LEAVES_IN_A_BUDGET:
            raise InputError(translate("Settings", "The most leaves must be from 1 to 1,000."))
        if not 0 <= self.error_margin <= 1:
            raise InputError(translate("Settings", "The error margin must be from 0 to 1."))

    @property
    def impurity(self) -> Impurity:
        """What a split's gain is a fall in."""
        return SCORES[self.score].impurity

    def with_method(self, method: Method | None, problem: Problem | None = None) -> "Settings":
        """That method's preset, keeping the choices that belong to no method."""
        preset = problem.settings(method) if problem else PRESETS[method or Method.ID3]
        kept = (name for name in _OF_NO_METHOD if not problem or problem.applies(name))
        return replace(preset, **{name: getattr(self, name) for name in kept})

    def with_larger_branches(self) -> "Settings":
        return replace(self, least_rows=max(self.least_rows, LARGER_BRANCH))

    def as_fallback(self) -> "Settings":
        """CART under the user's own limits: what `regrow_single_leaf` grows."""
        cart = self.with_method(Method.CART)
        return replace(cart, least_rows=self.least_rows, plain_thresholds=self.plain_thresholds)


_OF_NO_METHOD = (
    "continuous_once",
    "max_depth",
    "max_leaves",
    "least_rows_to_split",
    "validation_share",
    "balance_classes",
    "seed",
)
_PRUNINGS_FOR_CLASSES = (Pruning.ERROR_BASED, Pruning.LEAF_COST)
_FIXED_FOR_AMOUNTS = {
    "score": Score.SQUARED_ERROR,
    "two_groups": True,
    "share_missing": False,
    "balance_classes": False,
    "regrow_single_leaf": False,
    "charge_thresholds": False,
    "sized_thresholds": False,
    "merge_same_class": False,
    "look_ahead": False,
    "search_budget": False,
}


class Preset(NamedTuple):
    """A method's name, what it is for, its settings, and how they change with the problem."""

    name: str
    purpose: Phrase
    settings: Settings
    changes: Callable[[Problem], Mapping[str, Any]] = lambda _: {}
    for_amounts: bool = False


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
    merge_same_class=True,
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
    plain_thresholds=True,
    look_ahead=True,
    search_budget=True,
)
_SEGMENTS = Settings(
    Method.SEGMENTS,
    charge_splits=True,
    two_groups=True,
    share_missing=False,
    least_rows=5,
    split_at_zero_gain=False,
    pruning=Pruning.LEAF_COST,
    plain_thresholds=True,
)
_COMPACT_FOR_AMOUNTS = {
    "pruning": Pruning.COST_COMPLEXITY,
    "error_margin": 0.0075,
    "try_larger_branches": True,
}
METHODS = {
    Method.ID3: Preset(
        "ID3", phrase("Methods", "The textbook's tree: information gain, fully grown."), Settings()
    ),
    Method.C45: Preset(
        "C4.5",
        phrase("Methods", "Gain ratio and a branch per value, then pruned."),
        _C45,
        lambda problem: dict.fromkeys(
            ("charge_thresholds", "sized_thresholds"), not problem.is_small
        ),
    ),
    Method.CART: Preset(
        "CART",
        phrase("Methods", "Two-way splits, pruned by cross-validation on over 100 rows."),
        _CART,
        lambda problem: {"pruning": Pruning.NONE} if problem.is_small else {},
        for_amounts=True,
    ),
    Method.COMPACT: Preset(
        "Compact",
        phrase("Methods", "A small tree that does well on new rows."),
        _COMPACT,
        lambda problem: _COMPACT_FOR_AMOUNTS if problem.amount else {},
        for_amounts=True,
    ),
    Method.SEGMENTS: Preset(
        "Segments",
        phrase("Methods", "A few sizeable groups whose rates differ."),
        _SEGMENTS,
        lambda problem: {"least_rows": min(max(round(0.02 * problem.rows), 5), 50)},
    ),
}
PRESETS = {method: preset.settings for method, preset in METHODS.items()}
SCORES = {
    Score.GAIN: Scoring(phrase("Settings", "Information gain"), entropy),
    Score.GAIN_RATIO: Scoring(phrase("Settings", "Gain ratio"), entropy),
    Score.GINI: Scoring(phrase("Settings", "Gini index"), gini),
    Score.SQUARED_ERROR: Scoring(phrase("Settings", "Squared error"), squared_error),
}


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
        Pruning.LEAF_COST: translate("Settings", "A cost for each leaf"),
    }[pruning]
