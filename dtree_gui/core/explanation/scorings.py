"""What is shown for each score: its figures, which of them decides, and the words for that."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from dtree_gui.core.base.words import Phrase, phrase
from dtree_gui.core.explanation.measures import MEASURES, ImpurityMeasure
from dtree_gui.core.explanation.partition import Partition
from dtree_gui.core.explanation.score_text import fixed_text, score_text, settled, short_score_text
from dtree_gui.core.explanation.split_search import SplitSearch
from dtree_gui.core.tree.regression import MEAN
from dtree_gui.core.tree.scores import TIE, entropy, gini, squared_error
from dtree_gui.core.tree.settings import Score
from dtree_gui.core.tree.significance import p_text, statistic_text

_ENTROPY, _GINI, _ERROR = (MEASURES[each] for each in (entropy, gini, squared_error))


@dataclass(frozen=True)
class SplitFigure:
    """A column of a table of splits."""

    name: Phrase
    heading: Phrase  # for a narrow column
    of: Callable[[Partition, float], float]  # from a split and its penalty
    lowest_wins: bool = False
    text: Callable[[float, int], str] = score_text
    short_text: Callable[[float, int], str] = short_score_text  # for a narrow column


class Columns(NamedTuple):
    """The figures of a ranking, the one that decides it, and why {name} won with that {score}."""

    figures: tuple[SplitFigure, ...]
    deciding: SplitFigure
    win: Phrase


class ScoreFigures(NamedTuple):
    """A score as it is explained."""

    plain: Columns
    adjusted: Columns  # where a penalty, or rows that are shared out, change what is compared
    of_cuts: tuple[SplitFigure, ...]  # for one feature's splits, among which the last decides
    by_ratio: bool = False  # a gain must reach the average, and is then divided
    by_share: bool = False  # a penalty comes off the share of the impurity that is removed


def _net(measure: ImpurityMeasure) -> Callable[[Partition, float], float]:
    return lambda partition, penalty: settled(measure.gain(partition) - penalty)


def _mean(branch: int, partition: Partition, penalty: float) -> float:
    return float(partition.summary[branch, MEAN])


def _ratio(partition: Partition, penalty: float) -> float:
    return _NET_GAIN.of(partition, penalty) / max(partition.intrinsic_value, TIE)


_CONDITIONAL_ENTROPY = SplitFigure(
    phrase("Ranking", "Conditional entropy"),
    phrase("Inspector", "Cond. entropy"),
    lambda partition, _: _ENTROPY.after(partition),
    lowest_wins=True,
)
_GAIN = SplitFigure(
    phrase("Ranking", "Information gain"),
    phrase("Inspector", "Gain"),
    lambda partition, _: _ENTROPY.fall(partition),
)
_NET_GAIN = SplitFigure(
    phrase("Ranking", "Gain after the MDL penalty"), phrase("Inspector", "Net gain"), _net(_ENTROPY)
)
_RATIO = SplitFigure(
    phrase("Ranking", "Gain ratio"),
    phrase("Inspector", "Gain ratio"),
    lambda partition, _: _ratio(partition, 0),
)
_NET_RATIO = SplitFigure(
    phrase("Ranking", "Gain ratio after the MDL penalty"), _RATIO.heading, _ratio
)
_GINI_INDEX = SplitFigure(
    phrase("Ranking", "Gini index"),
    phrase("Inspector", "Gini index"),
    lambda partition, _: _GINI.after(partition),
    lowest_wins=True,
)
_GINI_FALL = SplitFigure(
    phrase("Ranking", "Fall in Gini impurity, less any MDL penalty"),
    phrase("Inspector", "Gini fall"),
    _net(_GINI),
)
_ERROR_LEFT = SplitFigure(
    phrase("Ranking", "Squared error after the split"),
    phrase("Inspector", "Error after"),
    lambda partition, _: _ERROR.after(partition),
    lowest_wins=True,
)
_ERROR_FALL = SplitFigure(
    phrase("Ranking", "Fall in squared error"),
    phrase("Inspector", "Fall"),
    lambda partition, _: _ERROR.fall(partition),
)
_SHARE = SplitFigure(
    phrase("Ranking", "Share of the error removed"),
    phrase("Inspector", "Share removed"),
    lambda partition, _: _ERROR.gain(partition),
)
_NET_SHARE = SplitFigure(
    phrase("Ranking", "Share removed, after the MDL penalty"),
    phrase("Inspector", "Net share"),
    _net(_ERROR),
)
_MEANS = [
    SplitFigure(name, name, partial(_mean, branch), text=fixed_text)
    for branch, name in enumerate((phrase("Ranking", "Left mean"), phrase("Ranking", "Right mean")))
]

_OF_CLASSES = (_CONDITIONAL_ENTROPY, _GAIN, _RATIO, _GINI_INDEX)
_PENALISED = (_CONDITIONAL_ENTROPY, _NET_GAIN, _NET_RATIO, _GINI_INDEX)
_BY_GAIN = phrase("Ranking", "“{name}” has the highest information gain, {score}.")
_BY_NET_GAIN = phrase("Ranking", "“{name}” has the highest gain after its MDL penalty, {score}.")
_BY_RATIO = phrase("Ranking", "“{name}” has the highest gain ratio, {score}.")

SCORINGS = {
    Score.GAIN: ScoreFigures(
        Columns(_OF_CLASSES, _GAIN, _BY_GAIN),
        Columns(_PENALISED, _NET_GAIN, _BY_NET_GAIN),
        (_GAIN,),
    ),
    Score.GAIN_RATIO: ScoreFigures(
        Columns(_OF_CLASSES, _RATIO, _BY_RATIO),
        Columns(_PENALISED, _NET_RATIO, _BY_RATIO),
        (_GAIN,),
        by_ratio=True,
    ),
    Score.GINI: ScoreFigures(
        Columns(
            (_GINI_INDEX, replace(_GINI_FALL, name=phrase("Ranking", "Fall in Gini impurity"))),
            _GINI_INDEX,
            phrase("Ranking", "“{name}” has the lowest Gini index, {score}."),
        ),
        Columns(
            (_GINI_INDEX, _GINI_FALL),
            _GINI_FALL,
            phrase("Ranking", "“{name}” lowers the Gini impurity most, by {score}."),
        ),
        (_GINI_INDEX,),
    ),
    Score.SQUARED_ERROR: ScoreFigures(
        Columns(
            (_ERROR_LEFT, _ERROR_FALL, _SHARE),
            _ERROR_LEFT,
            phrase("Ranking", "“{name}” leaves the least squared error, {score}."),
        ),
        Columns(
            (_ERROR_LEFT, _SHARE, _NET_SHARE),
            _NET_SHARE,
            phrase(
                "Ranking",
                "“{name}” removes the largest share of the squared error after its MDL penalty, "
                "{score}.",
            ),
        ),
        (*_MEANS, _ERROR_LEFT),
        by_share=True,
    ),
}


def _of_test(
    field: str, name: Phrase, text: Callable[[float, int], str] = lambda df, _: f"{df:.0f}"
) -> SplitFigure:
    """A field of CHAID's adjusted test."""
    return SplitFigure(name, name, lambda p, _: getattr(p.tested.adjusted, field), True, text, text)


_ADJUSTED_P = _of_test("log_p", phrase("Chaid", "Adjusted P"), p_text)
_BY_P = phrase("Chaid", "“{name}” has the least adjusted P, {score}.")
_OF_CHI_SQUARE = (
    _of_test("statistic", phrase("Chaid", "χ²"), statistic_text),
    _of_test("df", phrase("Chaid", "df")),
)
_OF_F = (
    _of_test("statistic", phrase("Chaid", "F"), statistic_text),
    _of_test("df", phrase("Chaid", "df1")),
    _of_test("df_within", phrase("Chaid", "df2")),
)


def columns_of(search: SplitSearch) -> Columns:
    """A node's figures. What a split leaves decides only among splits of all the rows."""
    if search.settings.is_chaid:
        figures = _OF_F if search.tree.schema.label.is_numeric else _OF_CHI_SQUARE
        return Columns((*figures, _ADJUSTED_P), _ADJUSTED_P, _BY_P)
    scoring = SCORINGS[search.settings.score]
    unlike = search.shares_rows and scoring.plain.deciding.lowest_wins
    return scoring.adjusted if search.is_penalised or unlike else scoring.plain
