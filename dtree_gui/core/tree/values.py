"""What nodes predict, with the figures and words for it. Outside `core`, this is all of a node."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Encoded, Floats, Ints

# A tint is a class's index, or one of these steps from low to high.
SCALE = range(1024, 1024 + 7)
SCALE_HUE = 1  # the class tint that looks like the scale, and so goes to the focus
_ROUND_STEPS = (1, 1.5, 2, 2.5, 3, 4, 5, 10, 15, 20)


@dataclass(frozen=True)
class Focus:
    """The class of interest. It changes what is shown, and never the splits."""

    name: str
    cost: float | None = None  # of missing one of its rows, in false alarms


@dataclass(frozen=True)
class Names:
    """The user's words for a tree's rows, classes and groups. `naming` puts them to use."""

    rows: str = ""
    meanings: Mapping[str, str] = field(default_factory=dict)
    groups: Mapping[str, str] = field(default_factory=dict)
    renamed: Mapping[str, str] = field(default_factory=dict)  # each new name's key, to its first


class Part(NamedTuple):
    """One class's part of a node."""

    tint: int
    name: str
    rows: float
    share: float  # of the node's rows, as observed
    probability: float  # for a new row


class KeyEntry(NamedTuple):
    """A tint, and what it stands for."""

    tint: int
    text: str


class Bars(NamedTuple):
    """The coloured stretches of some nodes' bars, each of which runs from 0 to 1."""

    owner: Ints  # a position among the nodes asked for
    starts: Floats
    ends: Floats
    tints: Ints


@dataclass(frozen=True)
class NodeValue(ABC):
    """One node's prediction. A branch with no rows has its parent's."""

    rows: float  # real training rows, fractional where some were shared out
    prediction: str | float  # as programs get it
    text: str  # as people read it
    tint: int

    @property
    @abstractmethod
    def support(self) -> str:
        """The rows behind the prediction, in brief: '5/6' or '6 rows'."""

    @property
    @abstractmethod
    def detail(self) -> str:
        """The line under a leaf's prediction: '5/6 · 83%' or '6 rows'."""

    @property
    def parts(self) -> Sequence[Part]:
        """Every class in order, with or without rows."""
        return ()

    @property
    def spread(self) -> str:
        """Where most of an amount's rows lie: 'middle 80%: 4.5 to 5.8'."""
        return ""


class NodeValues(ABC):
    """The values of all a tree's nodes. The arrays have an entry per node."""

    predictions: Encoded  # encoded as the label's cells are
    figures: Floats  # nodes x `figure_names`: what goes out beside a prediction
    rates: Floats | None  # the focus class's share, or the mean; None without a focus
    predicted_rates: Floats  # what new rows are ranked by: a probability, or the mean
    on_scale: bool  # the tints are steps of SCALE, by rate
    best_merit: float  # of a row of weight 1 that is predicted exactly
    _live: Ints
    _highest_rate = math.inf

    @abstractmethod
    def __getitem__(self, node: int) -> NodeValue: ...

    @property
    @abstractmethod
    def figure_names(self) -> tuple[str, ...]:
        """The names of the `figures` for scripts, which are the same in every language."""

    @property
    def figure_titles(self) -> tuple[str, ...]:
        """The headings of the `figures`, in the user's language."""
        return self.figure_names

    @property
    @abstractmethod
    def outputs(self) -> Encoded:
        """Each node's `NodeValue.prediction`."""

    @property
    @abstractmethod
    def confidence(self) -> Floats:
        """The share of each node's rows that it predicts right; NaN for an amount."""

    @abstractmethod
    def rate_text(self, rate: float) -> str:
        """One of the `rates` as people read it."""

    @abstractmethod
    def figure_text(self, figure: float) -> str:
        """One of the `figures` as people read it."""

    def rounded(self, figures: Floats) -> Floats:
        """Some of the `figures` as they are written to a file."""
        return figures

    @abstractmethod
    def bars(self, nodes: Ints) -> Bars:
        """The bars of some nodes that have rows."""

    @abstractmethod
    def merit(self, sums: Floats) -> Floats:
        """How well each node, as a leaf, predicts the rows of `sums`: `best_merit` less its loss.
        It adds up over leaves."""

    @cached_property
    def tints(self) -> Ints:
        return self._on_steps(self.rates) if self.on_scale else self.predictions

    @abstractmethod
    def tints_of(self, labels: Encoded) -> Ints:
        """The tint of each row's own label."""

    @cached_property
    def label_key(self) -> Sequence[KeyEntry]:
        """The legend of `tints_of`."""
        return self.key

    def _on_steps(self, rates: Floats | None) -> Ints:
        assert rates is not None
        steps: Ints = self._steps.take(np.searchsorted(self._edges[1:-1], rates, side="right"))
        return steps

    @cached_property
    def key(self) -> Sequence[KeyEntry]:
        """The legend."""
        edges = np.minimum(self._edges, self._highest_rate).tolist()
        dash = " – " if edges[0] < 0 else "–"
        pairs = (dash.join(dict.fromkeys(pair)) for pair in pairwise(map(self.rate_text, edges)))
        texts = (text.replace("%–", "–") for text in pairs)
        return list(map(KeyEntry, self._steps.tolist(), texts))

    @cached_property
    def _edges(self) -> Floats:
        """Round numbers that part the rates of the nodes in use into a bin for each step."""
        assert self.rates is not None
        low, high = (float(end(self.rates[self._live])) for end in (np.min, np.max))
        if high - low <= 8 * len(SCALE) * math.ulp(max(abs(low), abs(high))):
            return np.array([low, high])
        power = 10.0 ** math.floor(math.log10((high - low) / len(SCALE)))
        steps = (each * power for each in _ROUND_STEPS)
        step = next(s for s in steps if math.ceil(high / s) - math.floor(low / s) <= len(SCALE))
        return (
            np.arange(math.floor(low / step), math.ceil(high / step) + 1, dtype=np.float64) * step
        )

    @property
    def _steps(self) -> Ints:
        return np.linspace(SCALE[0], SCALE[-1], len(self._edges) - 1).round().astype(np.intp)
