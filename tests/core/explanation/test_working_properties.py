"""On random tables, the inspector agrees with the grower and its arithmetic adds up."""

import math
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from dtree_gui.core.base.blocks import Equation, Fraction, Style
from dtree_gui.core.explanation import ranking
from dtree_gui.core.explanation.detail import work_out
from dtree_gui.core.explanation.split_search import (
    Standing,
    growth_levels,
    has_search,
    search_at,
    search_in,
)
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import PRESETS, Method, Pruning, Score
from dtree_gui.core.tree.tree import Stop
from tests.core.samples import random_dataset

SEEDS = range(16)
SWITCHES = ("charge_splits", "two_groups", "share_missing", "continuous_once", "balance_classes")
NO_WINNER = (Stop.NO_FEATURES, Stop.IDENTICAL_ROWS, Stop.LEAST_ROWS, Stop.NO_GAIN)


def settings_for(method, seed):
    """The preset for even seeds, and for odd ones a mixture such as Advanced allows."""
    settings = replace(PRESETS[method], pruning=Pruning.NONE, regrow_single_leaf=False)
    if seed % 2 == 0:
        return settings
    random = np.random.default_rng(seed)
    changes = {name: not getattr(settings, name) for name in SWITCHES if random.random() < 0.35}
    return replace(settings, **changes)


@cache
def contests(method, seed):
    dataset = random_dataset(seed, most_rows=40)
    tree = learn(dataset, settings_for(method, seed))
    return [search_at(tree, dataset, n) for n in tree.preorder() if has_search(tree, n)]


@pytest.mark.parametrize("method", Method)
def test_the_winner_is_the_growers_at_every_node(method):
    splits = 0
    for search in (each for seed in SEEDS for each in contests(method, seed)):
        tree, node, winner = search.tree, search.node, search.winner
        assert len(search.candidates) == len(tree.schema.features)
        if tree.is_leaf[node]:
            assert winner is None
            assert tree.stop(node) in NO_WINNER
            continue
        splits += 1
        assert winner is search.candidates[0]
        assert winner.made
        assert winner.feature == tree.nodes.feature[node] == search.tied[0]
        assert winner.partition.threshold in (None, tree.nodes.threshold[node])
        if not winner.partition.shared:
            children = tree.nodes.sums[tree.children(node)] * tree.class_weights
            assert winner.partition.counts == pytest.approx(children[winner.partition.branches])
    assert splits > 20


@pytest.mark.parametrize("method", Method)
def test_the_textbook_formulas_give_the_growers_scores(method):
    for search in (each for seed in SEEDS for each in contests(method, seed)):
        for candidate in (each for each in search.candidates if each.partition):
            figures, score = ranking.figures_of(search, candidate), search.settings.score
            by_formula = figures[ranking.deciding_figure(search)]
            if score is Score.GINI:
                by_formula = candidate.partition.fall(search.settings.impurity) - candidate.charge
            assert by_formula == pytest.approx(candidate.score, abs=1e-7)
            if candidate.standing is Standing.BELOW_AVERAGE:
                assert figures.gain < search.average_gain


def python_for(term):
    """The term as Python, or None if it has symbols in it."""
    text = ""
    for piece in term:
        if isinstance(piece, Fraction):
            top, bottom = python_for(piece.top), python_for(piece.bottom)
            if top is None or bottom is None:
                return None
            text += f"[{top}/{bottom}]"
        elif piece.style in (Style.LETTER, Style.WORD, Style.NAME):
            return None
        else:
            text += piece.text + (f"**({piece.above})" if piece.above else "")
    text = text.replace("−", "-").replace("×", "*").replace("log", "*log2").replace("](", "]*(")
    return text.replace("[", "(").replace("]", ")")


@pytest.mark.parametrize("method", Method)
def test_every_printed_line_adds_up(method):
    checked = 0
    for search in (each for seed in SEEDS[:8] for each in contests(method, seed)):
        for candidate in search.candidates:
            blocks = work_out(search, candidate).blocks
            for equation in (block for block in blocks if isinstance(block, Equation)):
                steps = [python_for(sum(step, ())) for step in equation.steps]
                *values, result = (eval(step, {"log2": math.log2}) for step in steps if step)
                # The printed figures are rounded, and a ratio of small ones magnifies that.
                slack = 0.03 if re.match("GainRatio", str(equation)) else 0.004
                assert values == pytest.approx([result] * len(values), abs=slack), str(equation)
                checked += len(values)
    assert checked > 100


@pytest.mark.parametrize("method", Method)
def test_the_plotted_best_threshold_is_the_candidates(method):
    for search in (each for seed in SEEDS for each in contests(method, seed)):
        for candidate in (each for each in search.candidates if each.partition):
            if candidate.partition.threshold is not None:
                scan, partition = work_out(search, candidate).scan, candidate.partition
                score = (
                    partition.gini_index if search.settings.score is Score.GINI else partition.gain
                )
                assert scan.threshold(scan.best[0]) == partition.threshold
                assert scan.scores[scan.best[0]] == pytest.approx(score, abs=1e-7)


def test_walking_the_tree_meets_each_node_as_asking_for_it_does():
    for seed in SEEDS:
        dataset = random_dataset(seed)
        tree = learn(dataset, PRESETS[Method.ID3])
        for node, level in growth_levels(tree, dataset):
            assert level.sums[0] == pytest.approx(tree.nodes.sums[node])
            assert search_in(tree, dataset, node, level, most=1).winner.made
