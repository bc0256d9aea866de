"""The table of the learner's settings, and the methods, each of which is a preset of them."""

# ruff: noqa: RUF009  (`_setting` returns a dataclass field)

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import Phrase, list_text, phrase, translate
from dtree_gui.core.tree.scores import Impurity, entropy, gini, squared_error

MAX_ROWS_OF_A_SMALL_TABLE = 100
LARGER_BRANCH = 7


def is_small_table(cases: float) -> bool:
    """Whether a table is the size of a textbook's, where the working matters more than rates."""
    return bool(cases <= MAX_ROWS_OF_A_SMALL_TABLE)


class Method(StrEnum):
    ID3 = "id3"
    C45 = "c45"
    CART = "cart"
    COMPACT = "compact"
    SEGMENTS = "segments"
    CHAID = "chaid"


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
    """What the method and its preset go by: the table's size, and whether it is regression."""

    rows: int
    regression: bool = False
    counted_cases: int | None = None  # where a column of counts says more than the rows do

    @property
    def cases(self) -> int:
        return self.counted_cases or self.rows

    @property
    def is_small(self) -> bool:
        return is_small_table(self.cases)

    @property
    def starts_on_textbook(self) -> bool:
        """Whether the table's own rows are few, as are those of a textbook's table of counts."""
        return is_small_table(self.rows)

    @property
    def methods(self) -> list[Method]:
        return [m for m, preset in METHODS.items() if preset.for_regression or not self.regression]

    @property
    def scores(self) -> list[Score]:
        return [score for score in Score if (score is Score.SQUARED_ERROR) == self.regression]

    @property
    def prunings(self) -> list[Pruning]:
        return [
            rule for rule, about in PRUNINGS.items() if about.for_regression or not self.regression
        ]

    @property
    def fixed(self) -> dict[str, Any]:
        """The settings that this kind of label leaves no choice in, and their values."""
        values = ((key, setting.in_regression) for key, setting in SETTINGS.items())
        return {key: value for key, value in values if self.regression and value is not None}

    def applies(self, key: str) -> bool:
        """Whether a setting can be changed for this kind of label."""
        return key not in self.fixed

    def settings(self, method: Method | None = None) -> "Settings":
        """A method's preset. By default, the textbook's tree for a small table, else Compact."""
        if method is None:
            textbook = Method.CART if self.regression else Method.ID3
            method = textbook if self.starts_on_textbook else Method.COMPACT
        if method not in self.methods:
            message = translate(
                "Settings",
                "{method} is for classification, and the label is an amount. For regression, "
                "choose from {methods}; or read the label as classes.",
            )
            methods = list_text(map(method_name, self.methods))
            raise InputError(message.format(method=method_name(method), methods=methods))
        preset = METHODS[method]
        return replace(preset.settings, **{**self.fixed, **preset.changes(self)})

    def check(self, settings: "Settings") -> None:
        """Refuse settings that do not suit the label."""
        self.settings(settings.method)
        odd = [key for key, value in self.fixed.items() if getattr(settings, key) != value]
        odd += ["score"] * (settings.score not in self.scores)
        odd += ["pruning"] * (settings.pruning not in self.prunings)
        if odd:
            message = translate("Settings", "{setting} = {value} does not suit this kind of label.")
            raise InputError(message.format(setting=odd[0], value=getattr(settings, odd[0])))


class Tier(Enum):
    """Where the window shows a setting."""

    PANEL = auto()
    ADVANCED = auto()
    PRESET = auto()  # folded away under Advanced


class Bounds(NamedTuple):
    """The range of a number. A share is typed in percent, with so many decimals."""

    low: float = 0
    high: float = 2**31 - 1
    excluded: tuple[float, ...] = ()  # the ends that are not allowed themselves
    decimals: int = 0

    @property
    def is_share(self) -> bool:
        return self.high <= 1


class Setting(NamedTuple):
    """What the learner, the window, `dtree`, the API and the report know of one setting."""

    name: Phrase
    help: Phrase
    tier: Tier = Tier.PRESET
    bounds: Bounds = Bounds()
    has_effect: Callable[["Settings"], bool] = lambda _: True
    in_regression: object = None  # the value that regression fixes it at, if any
    outlasts_method: bool = False  # choosing another method keeps it
    unset: Phrase | None = None  # shown in place of None or 0
    prefix: Phrase | None = None  # shown before its number


def _setting(default: object, *about: Any, **more: Any) -> Any:
    return field(default=default, metadata={Setting: Setting(*about, **more)})


_NO_LIMIT = phrase("Settings", "No limit")
_OF_CHAID = {
    "method",
    "alpha",
    "max_leaves",
    "max_depth",
    "least_rows",
    "least_rows_to_split",
    "seed",
}


@dataclass(frozen=True)
class Settings:
    """Everything that decides which tree a dataset gives. The defaults are ID3's.

    Each field is also a control, a flag of `dtree`, a keyword of the API and a line of the report.
    """

    method: Method = _setting(
        Method.ID3,
        phrase("Settings", "Method"),
        phrase("Settings", "How the tree is grown. Each is a preset of the other settings."),
        Tier.PANEL,
    )
    score: Score = _setting(
        Score.GAIN,
        phrase("Settings", "Score"),
        phrase("Settings", "The measure by which a node's best split is chosen."),
        Tier.ADVANCED,
        in_regression=Score.SQUARED_ERROR,
    )
    alpha: float = _setting(
        0.05,
        phrase("Settings", "Significance level"),
        phrase("Settings", "CHAID merges groups whose P is over this, and splits up to it."),
        Tier.ADVANCED,
        Bounds(0, 1, excluded=(0, 1), decimals=2),
        lambda s: s.is_chaid,
    )
    max_leaves: int | None = _setting(
        None,
        phrase("Settings", "Leaves"),
        phrase("Settings", "Give a number to get the best tree with at most that many leaves."),
        Tier.PANEL,
        Bounds(1, 1_000),
        outlasts_method=True,
        unset=phrase("Settings", "Automatic"),
        prefix=phrase("Settings", "At most "),
    )
    max_depth: int | None = _setting(
        None,
        phrase("Settings", "Depth limit"),
        phrase("Settings", "The most questions asked on the way to a leaf."),
        Tier.ADVANCED,
        outlasts_method=True,
        unset=_NO_LIMIT,
    )
    least_rows: int = _setting(
        0,
        phrase("Settings", "Least rows in a branch"),
        phrase("Settings", "A split must leave this many rows in two branches; in CHAID, in all."),
        Tier.ADVANCED,
        unset=_NO_LIMIT,
    )
    least_rows_to_split: int = _setting(
        0,
        phrase("Settings", "Least rows to split"),
        phrase("Settings", "A node with fewer rows than this stays a leaf."),
        Tier.ADVANCED,
        outlasts_method=True,
        unset=_NO_LIMIT,
    )
    pruning: Pruning = _setting(
        Pruning.NONE,
        phrase("Settings", "Pruning"),
        phrase("Settings", "How the tree is kept from fitting noise."),
        Tier.PANEL,
    )
    confidence: float = _setting(
        0.25,
        phrase("Settings", "Pruning confidence"),
        phrase("Settings", "For error-based pruning: the lower, the smaller the tree."),
        Tier.ADVANCED,
        Bounds(0, 0.5, excluded=(0,), decimals=1),
        lambda s: s.pruning is Pruning.ERROR_BASED,
    )
    ccp_alpha: float | None = _setting(
        None,
        phrase("Settings", "Cost-complexity α"),
        phrase("Settings", "What a leaf costs. If it is not given, cross-validation chooses."),
        Tier.ADVANCED,
        Bounds(0, 10**12, decimals=6),
        lambda s: s.pruning is Pruning.COST_COMPLEXITY,
        unset=phrase("Settings", "Automatic"),
    )
    leaf_cost: float = _setting(
        6.0,
        phrase("Settings", "Cost of a leaf"),
        phrase("Settings", "In bits, added to its rows × its entropy."),
        Tier.ADVANCED,
        Bounds(0, 100_000, decimals=3),
        lambda s: s.pruning is Pruning.LEAF_COST,
    )
    error_margin: float = _setting(
        0.0,  # over the least held-out error, as a share of a single leaf's
        phrase("Settings", "Error margin"),
        phrase("Settings", "For cost-complexity pruning: the higher, the smaller the tree."),
        Tier.ADVANCED,
        Bounds(0, 1, decimals=2),
        lambda s: s.cross_validates,
    )
    validation_share: float = _setting(
        0.3,
        phrase("Settings", "Share held out"),
        phrase("Settings", "The rows for pre- or post-pruning, if there is no validation file."),
        Tier.PANEL,
        Bounds(0, 1, excluded=(0, 1)),
        lambda s: s.pruning.needs_validation,
        outlasts_method=True,
    )
    balance_classes: bool = _setting(
        False,
        phrase("Settings", "Balance classes"),
        phrase("Settings", "Weigh rows so that a rare class counts as much as a common one."),
        Tier.PANEL,
        in_regression=False,
        outlasts_method=True,
    )
    continuous_once: bool = _setting(
        False,
        phrase("Settings", "Cut a feature once per path"),
        phrase("Settings", "A feature cut at a threshold is not cut again below."),
        Tier.ADVANCED,
        outlasts_method=True,
    )
    two_groups: bool = _setting(
        False,
        phrase("Settings", "Split values into two groups"),
        phrase("Settings", "Otherwise a discrete feature gets a branch per value."),
        in_regression=True,
    )
    share_missing: bool = _setting(
        True,
        phrase("Settings", "Share out missing values"),
        phrase("Settings", "Such a row goes down every branch by weight, not to the best side."),
        in_regression=False,
    )
    charge_splits: bool = _setting(
        False,
        phrase("Settings", "MDL penalty"),
        phrase("Settings", "Keeps a feature with many possible splits from winning by chance."),
    )
    charge_thresholds: bool = _setting(
        False,
        phrase("Settings", "MDL penalty on thresholds"),
        phrase("Settings", "For continuous features alone, as in C4.5 release 8."),
        # The search within the leaf limit tries the Gini index without the general penalty.
        has_effect=lambda s: not s.charge_splits or s.uses("search_budget"),
        in_regression=False,
    )
    sized_thresholds: bool = _setting(
        False,
        phrase("Settings", "No thresholds near the ends"),
        phrase("Settings", "Each side needs a tenth of the rows per class, up to 25, as in C4.5."),
        in_regression=False,
    )
    plain_thresholds: bool = _setting(
        False,
        phrase("Settings", "Round thresholds"),
        phrase("Settings", "The roundest number in the gap, rather than its midpoint."),
    )
    look_ahead: bool = _setting(
        False,
        phrase("Settings", "Look one split ahead"),
        phrase("Settings", "Finds pairs of features that tell much together, little alone."),
        has_effect=lambda s: (
            s.impurity is entropy and s.two_groups and not (s.share_missing or s.continuous_once)
        ),
        in_regression=False,
    )
    split_at_zero_gain: bool = _setting(
        True,
        phrase("Settings", "Split at zero gain"),
        phrase("Settings", "Finds patterns, such as XOR, that no single split shows."),
    )
    try_larger_branches: bool = _setting(
        False,
        phrase("Settings", "Try {rows} rows in a branch", rows=LARGER_BRANCH),
        phrase("Settings", "Suits a noisy label. Not used if fewer rows do clearly better."),
        has_effect=lambda s: s.cross_validates and s.least_rows < LARGER_BRANCH,
    )
    search_budget: bool = _setting(
        False,
        phrase("Settings", "Search within the leaf limit"),
        phrase("Settings", "With a limit on leaves, also try splits that score less well."),
        has_effect=lambda s: s.pruning is Pruning.ERROR_BASED and s.max_leaves is not None,
        in_regression=False,
    )
    merge_same_class: bool = _setting(
        False,
        phrase("Settings", "Merge leaves of one class"),
        phrase("Settings", "A subtree whose leaves all predict one class becomes a leaf."),
        in_regression=False,
    )
    seed: int = _setting(
        0,
        phrase("Settings", "Seed"),
        phrase("Settings", "Decides which rows fall into each fold or are held out."),
        Tier.ADVANCED,
        outlasts_method=True,
    )

    def __post_init__(self) -> None:
        for key, setting in SETTINGS.items():
            value, (low, high, excluded, _) = getattr(self, key), setting.bounds
            if not isinstance(value, str | None) and (
                value in excluded or not low <= value <= high
            ):
                text = translate("Settings", "“{name}” must lie between {low:,} and {high:,}.")
                raise InputError(text.format(name=setting.name, low=low, high=high))
        if self.is_chaid:
            for key in SETTINGS.keys() - _OF_CHAID:
                object.__setattr__(self, key, self._without_effect(key))

    def _without_effect(self, key: str) -> object:
        """The value that keeps a setting of the other methods from touching a CHAID tree."""
        if key == "score":  # its impurity still ranks the features, and the splits for a leaf limit
            return self.score if self.score is Score.SQUARED_ERROR else Score.GAIN
        fixed = SETTINGS[key].in_regression
        return getattr(Settings, key) if fixed is None else fixed

    @property
    def is_chaid(self) -> bool:
        """Whether splits are chosen by significance tests, and not by a score."""
        return self.method is Method.CHAID

    @property
    def cross_validates(self) -> bool:
        """Whether pruning finds its alpha by cross-validation."""
        return self.pruning is Pruning.COST_COMPLEXITY and self.ccp_alpha is None

    def has_effect(self, key: str) -> bool:
        """Whether a setting can change the result, given the others."""
        return SETTINGS[key].has_effect(self) and (key in _OF_CHAID or not self.is_chaid)

    def uses(self, key: str) -> bool:
        """Whether a switch is on and has an effect."""
        return bool(getattr(self, key)) and self.has_effect(key)

    @property
    def impurity(self) -> Impurity:
        """The impurity that the score measures a fall in."""
        return SCORES[self.score].impurity

    def with_method(self, method: Method | None, problem: Problem | None = None) -> "Settings":
        """That method's preset, keeping the choices that belong to no method."""
        preset = problem.settings(method) if problem else PRESETS[method or Method.ID3]
        fixed = problem.fixed if problem else {}
        kept = (key for key, each in SETTINGS.items() if each.outlasts_method and key not in fixed)
        own, chosen = PRESETS[self.method], {}
        for key in kept:
            # CHAID's preset has limits of its own. They come with it, and go with it.
            goes = getattr(own, key) != getattr(Settings, key) and preset.method is not self.method
            if getattr(self, key) != getattr(own, key) and not goes:
                chosen[key] = getattr(self, key)
        return replace(preset, **chosen)

    def with_larger_branches(self) -> "Settings":
        return replace(self, least_rows=max(self.least_rows, LARGER_BRANCH))


SETTINGS: dict[str, Setting] = {each.name: each.metadata[Setting] for each in fields(Settings)}


class Preset(NamedTuple):
    """A method's name, what it is for, its settings, and how they change with the problem."""

    name: str | Phrase
    purpose: Phrase
    settings: Settings
    changes: Callable[[Problem], Mapping[str, Any]] = lambda _: {}
    for_regression: bool = False


class Scoring(NamedTuple):
    """A score's name, and the impurity that it measures a fall in."""

    name: Phrase
    impurity: Impurity


class PruningRule(NamedTuple):
    """A pruning rule's name, what it does, and whether it suits regression."""

    name: Phrase
    purpose: Phrase
    for_regression: bool = True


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
_C45_AS_IN_BOOKS = {"least_rows": 0, "pruning": Pruning.NONE, "merge_same_class": False}
_C45_RELEASE_8 = {"charge_thresholds": True, "sized_thresholds": True}
_COMPACT_FOR_REGRESSION = {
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
        phrase("Methods", "Gain ratio and a branch per value, pruned on over 100 rows."),
        _C45,
        lambda problem: _C45_AS_IN_BOOKS if problem.is_small else _C45_RELEASE_8,
    ),
    Method.CART: Preset(
        "CART",
        phrase("Methods", "Two-way splits, pruned by cross-validation on over 100 rows."),
        _CART,
        lambda problem: {"pruning": Pruning.NONE} if problem.is_small else {},
        for_regression=True,
    ),
    Method.COMPACT: Preset(
        phrase("Methods", "Compact"),
        phrase("Methods", "A small tree that does well on new rows."),
        _COMPACT,
        lambda problem: _COMPACT_FOR_REGRESSION if problem.regression else {},
        for_regression=True,
    ),
    Method.SEGMENTS: Preset(
        phrase("Methods", "Segments"),
        phrase("Methods", "A few sizeable groups whose rates differ."),
        _SEGMENTS,
        lambda problem: {"least_rows": min(max(round(0.02 * problem.cases), 5), 50)},
    ),
    Method.CHAID: Preset(
        "CHAID",
        phrase("Methods", "Splits with a P value, as in SPSS, for a thesis or a paper."),
        Settings(Method.CHAID, max_depth=3, least_rows=50, least_rows_to_split=100),
        for_regression=True,
    ),
}
PRESETS = {method: preset.settings for method, preset in METHODS.items()}
SCORES = {
    Score.GAIN: Scoring(phrase("Settings", "Information gain"), entropy),
    Score.GAIN_RATIO: Scoring(phrase("Settings", "Gain ratio"), entropy),
    Score.GINI: Scoring(phrase("Settings", "Gini index"), gini),
    Score.SQUARED_ERROR: Scoring(phrase("Settings", "Squared error"), squared_error),
}
PRUNINGS = {
    Pruning.NONE: PruningRule(
        phrase("Settings", "None"), phrase("Methods", "Keep every split that was grown.")
    ),
    Pruning.ERROR_BASED: PruningRule(
        phrase("Settings", "Error-based"),
        phrase("Methods", "Cut a subtree where a leaf's estimated errors are no higher."),
        for_regression=False,
    ),
    Pruning.COST_COMPLEXITY: PruningRule(
        phrase("Settings", "Cost-complexity"),
        phrase("Methods", "Cut back to the size that does best in cross-validation."),
    ),
    Pruning.PRE: PruningRule(
        phrase("Settings", "Pre-pruning"),
        phrase("Methods", "Split only where the validation error falls."),
    ),
    Pruning.POST: PruningRule(
        phrase("Settings", "Post-pruning"),
        phrase("Methods", "Grow fully, then cut where the validation error falls."),
    ),
    Pruning.LEAF_COST: PruningRule(
        phrase("Settings", "A cost for each leaf"),
        phrase("Methods", "Keep a split only where the rates differ enough to pay for its leaves."),
        for_regression=False,
    ),
}
OPTIONS: dict[type, Mapping[Any, Preset | Scoring | PruningRule]] = {
    Method: METHODS,
    Score: SCORES,
    Pruning: PRUNINGS,
}


def option_name(option: StrEnum) -> str:
    """A method, score or pruning rule as users read it."""
    return str(OPTIONS[type(option)][option].name)


def method_name(method: Method) -> str:
    """The method as users read it."""
    return option_name(method)
