"""A search as a table of figures, and its outcome in words."""

from typing import NamedTuple

from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.core.explanation.score_text import listed, score_text, told_apart
from dtree_gui.core.explanation.split_search import Candidate, SplitSearch, Standing
from dtree_gui.core.tree.conditions import branch_text
from dtree_gui.core.tree.scores import TIE
from dtree_gui.core.tree.settings import Score
from dtree_gui.core.tree.tree import SplitKind

_MOST_VALUES_IN_A_TITLE = 3


class Figures(NamedTuple):
    """A candidate's four scores. The gain is after any charge, and so is the ratio."""

    conditional_entropy: float
    gain: float
    gain_ratio: float
    gini_index: float


def figures_of(search: SplitSearch, candidate: Candidate) -> Figures | None:
    """The candidate's scores, if it has a split."""
    partition = candidate.partition
    if partition is None:
        return None
    gain = partition.gain - (candidate.charge if charges_gain(search) else 0)
    ratio = gain / max(partition.intrinsic_value, TIE)
    return Figures(partition.conditional_entropy, gain, ratio, partition.gini_index)


def charges_gain(search: SplitSearch) -> bool:
    """Whether a charge comes off the information gain."""
    return search.settings.charge_splits and search.settings.score is not Score.GINI


def figure_names(search: SplitSearch) -> list[str]:
    """What each of the Figures is called."""
    gains = [translate("Ranking", "Information gain"), translate("Ranking", "Gain ratio")]
    if charges_gain(search):
        gains = [
            translate("Ranking", "Gain after the charge"),
            translate("Ranking", "Gain ratio after the charge"),
        ]
    return [translate("Ranking", "Conditional entropy"), *gains, translate("Ranking", "Gini index")]


def deciding_figure(search: SplitSearch) -> int:
    """Which of the Figures the method goes by."""
    return {Score.GAIN: 1, Score.GAIN_RATIO: 2, Score.GINI: 3}[search.settings.score]


def title(search: SplitSearch, candidate: Candidate) -> str:
    """The feature, and where it has a choice of splits, its first branch: '密度 ≤ 0.3815'."""
    feature, partition = search.tree.schema.features[candidate.feature], candidate.partition
    if partition is None or partition.kind is SplitKind.PER_VALUE:
        return feature.name
    asked = branch_text(feature, partition.conditions[0], _MOST_VALUES_IN_A_TITLE)
    return f"{feature.name}{' ' if partition.kind is SplitKind.THRESHOLD else ': '}{asked}"


def remark(candidate: Candidate) -> str:
    """A word or two on how the candidate fared."""
    if candidate.wins:
        if candidate.ties:
            return translate("Ranking", "wins the tie")
        return translate("Ranking", "wins")
    if candidate.made:
        return translate("Ranking", "chosen by hand")
    if candidate.ties:
        return translate("Ranking", "tied")
    return {
        Standing.BELOW_AVERAGE: translate("Ranking", "below average gain"),
        Standing.NO_GAIN: translate("Ranking", "no gain"),
        Standing.TOO_FEW_ROWS: translate("Ranking", "too few rows in a branch"),
        Standing.CONSTANT: translate("Ranking", "does not vary here"),
        Standing.USED: translate("Ranking", "used above"),
    }.get(candidate.standing, "")


def why_out(search: SplitSearch, candidate: Candidate) -> str:
    """Why the candidate is out of the running; nothing if it is not."""
    reasons = {
        Standing.BELOW_AVERAGE: translate(
            "Ranking", "The gain of “{name}” is below the average, {average}, so it cannot win."
        ),
        Standing.NO_GAIN: translate(
            "Ranking", "“{name}” is left with no gain, and this method does not split without one."
        ),
        Standing.TOO_FEW_ROWS: translate(
            "Ranking", "No split on “{name}” leaves at least {rows} in each of two branches."
        ),
        Standing.CONSTANT: translate(
            "Ranking", "No two rows here have different values of “{name}”, so it cannot part them."
        ),
        Standing.USED: translate("Ranking", "“{name}” was used on the way to this node."),
    }
    if search.settings.charge_splits:
        reasons[Standing.BELOW_AVERAGE] = translate(
            "Ranking",
            "After its charge, the gain of “{name}” is below the average, {average}, so it cannot "
            "win.",
        )
    return reasons.get(candidate.standing, "").format(
        name=search.name(candidate),
        average=score_text(search.average_gain),
        rows=rows_text(search.settings.least_rows),
    )


def verdict(search: SplitSearch) -> list[str]:
    """Which candidate won, by what score, and by what rule if there was a tie."""
    winner = search.winner
    sentences = []
    if not search.tree.is_leaf[search.node] and search.foremost is not winner:
        chosen = translate("Ranking", "The split on “{name}” was chosen by hand.")
        sentences.append(chosen.format(name=title(search, search.foremost)))
        if winner is None:
            sentences.append(translate("Ranking", "The method would have left this node a leaf."))
    if winner is None:
        return sentences
    if search.tree.is_leaf[search.node]:
        sentences.append(translate("Ranking", "Suppose that it were split."))
    sentences.append(_tie(search, winner) if winner.ties else _win(search, winner))
    if search.settings.score is Score.GAIN_RATIO:
        bar = translate("Ranking", "Only features of at least average gain, {average}, compete.")
        sentences.append(bar.format(average=score_text(search.average_gain)))
    if winner.score <= TIE:
        sentences.append(
            translate("Ranking", "A split that gains nothing is allowed, since the next one may.")
        )
    return sentences


def goes_by_gini_index(search: SplitSearch) -> bool:
    """Whether the lowest Gini index wins. Known shares or charges make it the largest fall."""
    settings = search.settings
    shares_rows = any(each.partition and each.partition.shared for each in search.candidates)
    return settings.score is Score.GINI and not (settings.charge_splits or shares_rows)


def _shown_score(candidate: Candidate, by_index: bool) -> float:
    return candidate.partition.gini_index if by_index and candidate.partition else candidate.score


def _win(search: SplitSearch, winner: Candidate) -> str:
    by_index = goes_by_gini_index(search)
    rivals = [each for each in search.candidates if each.standing is Standing.RUNNING][:2]
    best, second = (_shown_score(each, by_index) for each in (rivals[0], rivals[-1]))
    texts = {
        Score.GAIN: translate("Ranking", "“{name}” has the highest information gain, {score}."),
        Score.GAIN_RATIO: translate("Ranking", "“{name}” has the highest gain ratio, {score}."),
        Score.GINI: translate("Ranking", "“{name}” lowers the Gini impurity most, by {score}."),
    }
    if by_index:
        texts[Score.GINI] = translate("Ranking", "“{name}” has the lowest Gini index, {score}.")
    score, close = told_apart(best, second)
    sentence = texts[search.settings.score].format(name=search.name(winner), score=score)
    if score == score_text(best):
        return sentence
    narrow = translate("Ranking", "{verdict} It is not a tie: “{name}” has {score}.")
    return narrow.format(verdict=sentence, name=search.name(rivals[-1]), score=close)


def _tie(search: SplitSearch, winner: Candidate) -> str:
    text = translate(
        "Ranking",
        "{count:,} features tie at {score}: {names}. A tie goes to the leftmost column, “{name}”.",
    )
    features = search.tree.schema.features
    return text.format(
        count=len(search.tied),
        score=score_text(_shown_score(winner, goes_by_gini_index(search))),
        names=listed([features[feature].name for feature in search.tied]),
        name=search.name(winner),
    )
