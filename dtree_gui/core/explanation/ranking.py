"""A search as a table of figures, and its outcome in words."""

from dtree_gui.core.base.blocks import Grid
from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.core.explanation.measures import MEASURES
from dtree_gui.core.explanation.partition import Partition
from dtree_gui.core.explanation.score_text import (
    DECIMALS,
    filled,
    listed,
    score_text,
    settled,
    told_apart,
)
from dtree_gui.core.explanation.scorings import SCORINGS, columns_of
from dtree_gui.core.explanation.split_search import Candidate, SplitSearch, Standing
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.conditions import branch_text
from dtree_gui.core.tree.tree import Reason

_MAX_VALUES_IN_A_TITLE = 3


def figures_of(search: SplitSearch, candidate: Candidate) -> list[float]:
    """The candidate's figures, as `columns_of` names them; none if it has no split."""
    partition, figures = candidate.partition, columns_of(search).figures
    return [each.of(partition, candidate.penalty) for each in figures] if partition else []


def score_of(search: SplitSearch, candidate: Candidate) -> float:
    """The figure that a candidate with a split is ranked by."""
    assert candidate.partition
    return columns_of(search).deciding.of(candidate.partition, candidate.penalty)


def merit_of(search: SplitSearch, candidate: Candidate) -> float:
    """A figure that ranks alike, but is higher the better, and 0 for a split of no use."""
    if candidate.partition is None:
        return 0.0
    if search.settings.is_chaid:
        return -score_of(search, candidate)
    if columns_of(search).deciding.lowest_wins:
        return MEASURES[search.settings.impurity].gain(candidate.partition)
    return score_of(search, candidate)


def title(search: SplitSearch, candidate: Candidate) -> str:
    """The feature's name, with the first branch of a binary split: '密度 ≤ 0.3815'."""
    feature, partition = search.feature(candidate), candidate.partition
    if partition is None or partition.split.per_value or partition.split.branch_count > 2:
        return feature.name
    asked = first_branch(feature, partition)
    return f"{feature.name}{' ' if asked.startswith('≤') else ': '}{asked}"


def first_branch(feature: Feature, partition: Partition) -> str:
    return branch_text(feature, partition.conditions[0], _MAX_VALUES_IN_A_TITLE)


def remark(search: SplitSearch, candidate: Candidate) -> str:
    """A word or two on how the candidate fared. Only the split that was made wins."""
    if candidate.made and reason_of(search) is not Reason.BEST_SCORE:
        return {
            Reason.LOOK_AHEAD: translate("Ranking", "wins by look-ahead"),
            Reason.SIZE_SEARCH: translate("Ranking", "wins for the size"),
            Reason.CAPPED: translate("Ranking", "wins on capped amounts"),
            Reason.BY_HAND: translate("Ranking", "chosen by hand"),
            Reason.TIE: translate("Ranking", "chosen in the tie"),
        }[reason_of(search)]
    if candidate.made:
        tie = translate("Ranking", "wins the tie")
        return tie if candidate.ties else translate("Ranking", "wins")
    if candidate.ties:
        return translate("Ranking", "tied")
    if candidate.wins:
        return translate("Ranking", "best score")
    return {
        Standing.BELOW_AVERAGE: translate("Ranking", "below average gain"),
        Standing.NO_GAIN: translate("Ranking", "no gain"),
        Standing.NOT_SIGNIFICANT: translate("Chaid", "not significant"),
        Standing.TOO_FEW_ROWS: translate("Ranking", "too few rows in a branch"),
        Standing.CONSTANT: translate("Ranking", "does not vary here"),
        Standing.USED: translate("Ranking", "used above"),
    }.get(candidate.standing, "")


def ranking_grid(search: SplitSearch, digits: int) -> Grid:
    """Every candidate's figures, with the split that was made marked."""
    figures, rows = columns_of(search).figures, []
    names = [str(figure.name) for figure in figures]
    for candidate in search.candidates:
        values = zip(figures, figures_of(search, candidate), strict=False)
        texts = [figure.text(value, digits) for figure, value in values]
        rows.append(
            [title(search, candidate), *(texts or "–" * len(names)), remark(search, candidate)]
        )
    header = [translate("WorkedSolution", "Feature"), *names, translate("WorkedSolution", "Result")]
    made = next((row for row, each in enumerate(search.candidates) if each.made), None)
    return Grid(header, rows, made, remark_columns=1)


def why_out(search: SplitSearch, candidate: Candidate, digits: int = DECIMALS) -> str:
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
    if search.settings.is_chaid:
        reasons |= {
            Standing.NOT_SIGNIFICANT: translate(
                "Chaid", "The adjusted P of “{name}” is over {alpha:g}, so it cannot win."
            ),
            Standing.TOO_FEW_ROWS: translate(
                "Chaid", "Once each group of “{name}” has {rows} or more, only one is left."
            ),
            Standing.CONSTANT: translate("Chaid", "“{name}” has only one category in this node."),
        }
    if candidate.penalty:
        reasons[Standing.BELOW_AVERAGE] = translate(
            "Ranking",
            "After its MDL penalty, the gain of “{name}” is below the average, {average}, so it "
            "cannot win.",
        )
    return reasons.get(candidate.standing, "").format(
        name=search.name(candidate),
        alpha=search.settings.alpha,
        average=score_text(settled(search.average_gain), digits),
        rows=rows_text(search.least_rows(candidate)),
    )


def one_sided(feature: Feature, threshold: float | None) -> str:
    """Why a threshold, or else a group of values, is no split of a node."""
    if threshold is None:
        return translate("Editing", "Each group needs a value that this node has.")
    text = translate("Detail", "All the values in this node lie on one side of {number}.")
    return text.format(number=feature.text(threshold))


def verdict(search: SplitSearch, digits: int = DECIMALS, justification: str = "") -> list[str]:
    """Which candidate won, by what score, and by what rule if there was a tie or no contest."""
    winner, sentences = search.winner, []
    if search.tree.is_leaf[search.node]:
        sentences += [translate("Ranking", "Suppose that it were split.")] if winner else []
    elif reason_of(search) not in (Reason.BEST_SCORE, Reason.TIE):
        sentences += filter(None, [_overruling(search), justification])
    if winner is None:
        if sentences and reason_of(search) is Reason.BY_HAND:
            sentences.append(translate("Ranking", "The method would have left this node a leaf."))
        return sentences
    is_tie = winner.ties or reason_of(search) is Reason.TIE
    sentences.append(_tie(search, winner, digits) if is_tie else _win(search, winner, digits))
    if SCORINGS[search.settings.score].by_ratio:
        bar = translate("Ranking", "Only features of at least average gain, {average}, compete.")
        sentences.append(bar.format(average=score_text(settled(search.average_gain), digits)))
    assert winner.partition
    if MEASURES[search.settings.impurity].fall(winner.partition) == 0:
        sentences.append(
            translate("Ranking", "A split that gains nothing is allowed, since the next one may.")
        )
    return sentences


def reason_of(search: SplitSearch) -> Reason:
    """Why the node has its split. Older files record none: only edits overruled a score."""
    if search.foremost is search.winner:
        return Reason.BEST_SCORE
    return Reason(search.tree.nodes.reason[search.node] or Reason.BY_HAND)


def _overruling(search: SplitSearch) -> str:
    texts = {
        Reason.LOOK_AHEAD: translate(
            "Ranking",
            "“{name}” won by look-ahead: it does not score best alone, but gains more together "
            "with the splits that it opens below.",
        ),
        Reason.SIZE_SEARCH: translate(
            "Ranking",
            "“{name}” won the search for the best tree within the limit on leaves, though it does "
            "not score best alone.",
        ),
        Reason.CAPPED: translate(
            "Ranking",
            "“{name}” scores best once the most extreme amounts are capped. The figures here are "
            "those of the real amounts.",
        ),
        Reason.BY_HAND: translate("Ranking", "The split on “{name}” was chosen by hand."),
    }
    return texts[reason_of(search)].format(name=title(search, search.foremost))


def _win(search: SplitSearch, winner: Candidate, digits: int) -> str:
    rivals = [each for each in search.candidates if each.standing is Standing.RUNNING][:2]
    figure = columns_of(search).deciding
    best, second = (score_of(search, each) for each in (rivals[0], rivals[-1]))
    score, close = told_apart(best, second, digits, figure.text)
    sentence = filled(columns_of(search).win, name=search.name(winner), score=score)
    if score == figure.text(best, digits):
        return sentence
    narrow = translate("Ranking", "{verdict} It is not a tie: “{name}” has {score}.")
    return narrow.format(verdict=sentence, name=search.name(rivals[-1]), score=close)


def _tie(search: SplitSearch, winner: Candidate, digits: int) -> str:
    text = translate(
        "Ranking",
        "{count:,} features tie at {score}: {names}. A tie goes to the leftmost column, “{name}”.",
    )
    names = [search.tree.schema.features[feature].name for feature in search.tied]
    if reason_of(search) is Reason.TIE:
        text = translate(
            "Ranking", "{count:,} splits tie at {score}: {names}. Of these, “{name}” was chosen."
        )
        tied = (each for each in search.candidates if each.ties or each.wins or each.made)
        names = [title(search, each) for each in tied]
    return text.format(
        count=len(names),
        score=columns_of(search).deciding.text(score_of(search, winner), digits),
        names=listed(names),
        name=title(search, search.foremost) if reason_of(search) is Reason.TIE else names[0],
    )
