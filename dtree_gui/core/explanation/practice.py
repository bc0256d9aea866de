"""An exercise: the student decides each node of the grown tree, and is then marked."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation import ranking
from dtree_gui.core.explanation.measures import MEASURES
from dtree_gui.core.explanation.replay import Stage
from dtree_gui.core.explanation.score_text import score_text, told_apart
from dtree_gui.core.explanation.scorings import SCORINGS, SplitFigure, columns_of
from dtree_gui.core.explanation.split_search import Candidate, SplitSearch
from dtree_gui.core.learning.growth.groupings import MAX_VALUES_TRIED_IN_FULL
from dtree_gui.core.tree.scores import TIE
from dtree_gui.core.tree.tree import Tree

# Working that rounds at every line is off in the third decimal, and more for large figures.
_SLACK, _RELATIVE_SLACK = 0.0015, 0.002


class StudentAnswer(NamedTuple):
    """A split, or with no feature a leaf."""

    feature: int | None = None
    threshold: float | None = None
    score: float | None = None  # of that split, if the student typed it
    group: tuple[int, ...] | None = None  # the values of one of two branches


class Marking(NamedTuple):
    """How an answer did."""

    is_right: bool
    score_is_right: bool | None  # None if none was typed
    comments: list[str]


@dataclass(frozen=True, eq=False)
class Exercise:
    """A question for each node that has rows, in the order of growth."""

    tree: Tree
    nodes: tuple[int, ...]
    markings: tuple[Marking, ...] = ()

    @staticmethod
    def on(tree: Tree) -> "Exercise":
        return Exercise(tree, tuple(node for node in tree.preorder() if tree.rows[node] > 0))

    @property
    def stage(self) -> Stage:
        empty = self.tree.live[self.tree.rows[self.tree.live] == 0].tolist()
        return Stage(self.tree, frozenset([*self.nodes[: len(self.markings)], *empty]), True)

    @property
    def tally(self) -> list[str]:
        right = sum(each.is_right for each in self.markings)
        text = translate("Practice", "Nodes decided rightly: {right:,} of {count:,}")
        lines = [text.format(right=right, count=len(self.markings))]
        scores = [each.score_is_right for each in self.markings if each.score_is_right is not None]
        if scores:
            text = translate("Practice", "Scores worked out rightly: {right:,} of {count:,}")
            lines.append(text.format(right=sum(scores), count=len(scores)))
        return lines


def asked_figure(tree: Tree) -> SplitFigure:
    """The score that the student may type."""
    return SCORINGS[tree.growth_settings.score].plain.deciding


def asks_for_group(tree: Tree, feature: int) -> bool:
    """Whether the student must group the feature's values: only if they can try every way."""
    few = len(tree.schema.features[feature].values) <= MAX_VALUES_TRIED_IN_FULL
    return tree.growth_settings.two_groups and few


def mark(
    tree: Tree, node: int, search: SplitSearch | None, answer: StudentAnswer, digits: int
) -> Marking:
    """Mark an answer. `search` is None where the node's sums alone make it a leaf."""
    is_leaf = bool(tree.is_leaf[node])
    if answer.feature is None:
        wrong = translate("Practice", "This node is split, and is not a leaf.")
        return Marking(is_leaf, None, [] if is_leaf else [wrong])
    comments = [translate("Practice", "This node is a leaf, and is not split.")] * is_leaf
    if search is None:
        return Marking(False, None, comments)
    best = search.best_on(answer.feature)
    if best.partition is None:
        return Marking(False, None, [*comments, ranking.why_out(search, best, digits)])
    own = search.varied(best, answer.threshold, answer.group)
    if own is None:
        reason = ranking.one_sided(search.feature(best), answer.threshold)
        return Marking(False, None, [*comments, reason])

    is_right = False
    if not is_leaf:
        made = search.foremost
        is_best = best.feature in search.tied and _gains_alike(search, own, best)
        is_right = is_best or (made.feature == own.feature and _gains_alike(search, own, made))
        comments += _differences(search, own, best, is_right, digits)
    score_is_right = None
    if answer.score is not None:
        score_is_right, comment = _marked_score(search, own, answer.score, digits)
        comments.append(comment)
    return Marking(is_right, score_is_right, comments)


def _gains_alike(search: SplitSearch, one: Candidate, other: Candidate) -> bool:
    assert one.partition and other.partition
    gain = MEASURES[search.settings.impurity].gain
    return abs(gain(one.partition) - gain(other.partition)) <= TIE


def _differences(
    search: SplitSearch, own: Candidate, best: Candidate, is_right: bool, digits: int
) -> Iterator[str]:
    """Where a split differs from the tree's. `best` is the best on its own feature."""
    made = search.foremost
    names = {"own": ranking.title(search, own), "made": ranking.title(search, made)}
    if is_right:
        if own.feature != made.feature or (own is not made and not search.feature(own).is_numeric):
            text = translate("Practice", "“{own}” is as good an answer. The tree takes “{made}”.")
            yield text.format(**names)
        return
    if own.feature == made.feature or own.feature in search.tied:
        if search.feature(own).is_numeric:
            yield translate("Practice", "The feature is right, but not the threshold.")
        else:
            yield translate("Practice", "The feature is right, but not the groups.")
    elif reason := ranking.why_out(search, best, digits):
        yield reason
    mine, theirs = told_apart(ranking.score_of(search, own), ranking.score_of(search, made), digits)
    text = translate("Practice", "{figure}: {mine} for “{own}”, and {theirs} for “{made}”.")
    yield text.format(figure=columns_of(search).deciding.name, mine=mine, theirs=theirs, **names)


def _marked_score(
    search: SplitSearch, own: Candidate, typed: float, digits: int
) -> tuple[bool, str]:
    partition, asked = own.partition, asked_figure(search.tree)
    assert partition

    def matches(figure: SplitFigure) -> bool:
        true = figure.of(partition, own.penalty)
        return abs(typed - true) <= max(_SLACK, _RELATIVE_SLACK * true) or typed == round(true, 2)

    facts = {"figure": asked.name, "true": score_text(asked.of(partition, own.penalty), digits)}
    if matches(asked):
        return True, translate("Practice", "{figure}: {true}, as you have it.").format(**facts)
    text = translate("Practice", "{figure}: {true}, not {typed:.12g}.")
    other = next(filter(matches, columns_of(search).figures), None)
    if other:
        text = translate(
            "Practice", "{figure}: {true}, not {typed:.12g}. That is another figure: {other}."
        )
    return False, text.format(typed=typed, other=other.name if other else "", **facts)
