"""On random tables, the inspector agrees with the grower and its arithmetic adds up."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from dtree_gui.core.base.blocks import AND_SO_ON, Equation, Fraction, Grid, Style
from dtree_gui.core.explanation import ranking
from dtree_gui.core.explanation.arithmetic import Working
from dtree_gui.core.explanation.detail import work_out
from dtree_gui.core.explanation.options import Notation, WorkingOptions
from dtree_gui.core.explanation.split_search import (
    Standing,
    growth_levels,
    has_search,
    search_at,
    search_in,
)
from dtree_gui.core.learning.growth.one_node import survey
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import PRESETS, Method, Problem, Pruning
from dtree_gui.core.tree.tree import Stop
from tests.core.samples import random_amounts, random_dataset

SEEDS = range(16)
AMOUNTS = {"amounts": Method.CART, "compact amounts": Method.COMPACT}
METHODS = [*Method, *AMOUNTS]
SWITCHES = (
    "charge_splits",
    "two_groups",
    "share_missing",
    "continuous_once",
    "balance_classes",
    "charge_thresholds",
    "sized_thresholds",
)
NO_WINNER = (Stop.NO_FEATURES, Stop.IDENTICAL_ROWS, Stop.MIN_ROWS, Stop.NO_GAIN)


def settings_for(method, seed):
    """The preset for even seeds, and for odd ones a mixture such as Advanced allows."""
    if method in AMOUNTS:
        return replace(Problem(30, regression=True).settings(AMOUNTS[method]), pruning=Pruning.NONE)
    settings = replace(PRESETS[method], pruning=Pruning.NONE)
    settings = replace(settings, look_ahead=False, least_rows=min(settings.least_rows, 2))
    if settings.is_chaid:
        return replace(settings, max_depth=None, least_rows_to_split=0, alpha=0.6)
    if seed % 2 == 0:
        return settings
    random = np.random.default_rng(seed)
    changes = {name: not getattr(settings, name) for name in SWITCHES if random.random() < 0.35}
    return replace(settings, **changes)


@cache
def contests(method, seed):
    dataset = (random_amounts if method in AMOUNTS else random_dataset)(seed, max_rows=30)
    if seed % 3 == 2:
        cases, weights = np.random.default_rng(seed).integers(1, 4, (2, len(dataset))) * 1.0
        dataset = replace(dataset, cases=cases, weights=weights / weights.mean())
        dataset = replace(dataset, weights=None) if method is Method.CHAID else dataset
    tree = learn(dataset, settings_for(method, seed)).unpruned()
    return [search_at(tree, dataset, n) for n in tree.preorder() if has_search(tree, n)]


@pytest.mark.parametrize("method", METHODS)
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
            assert winner.partition.sums == pytest.approx(children[winner.partition.branches])
    assert splits > 15


@pytest.mark.parametrize("method", METHODS)
def test_the_textbook_formulas_give_the_growers_scores(method):
    for search in (each for seed in SEEDS for each in contests(method, seed)):
        running = [each for each in search.candidates if each.standing is Standing.RUNNING]
        if not running:
            continue
        found = survey(search.training, search.settings, search.level)
        scores = found.ranking.score[[each.feature for each in running], 0]
        assert [ranking.merit_of(search, each) for each in running] == pytest.approx(
            scores, abs=1e-7
        )
        for each in search.candidates:
            if each.standing is Standing.BELOW_AVERAGE:
                assert ranking.figures_of(search, each)[1] < search.average_gain


def python_for(term):
    """The term as Python, or None if it has symbols in it."""
    text = ""
    for piece in term:
        if isinstance(piece, Fraction):
            top, bottom = python_for(piece.top), python_for(piece.bottom)
            if top is None or bottom is None:
                return None
            text += f"[{top}/{bottom}]"
        elif piece.style in (Style.LETTER, Style.WORD, Style.NAME) or piece is AND_SO_ON:
            return None
        else:
            text += piece.text + (f"**({piece.above})" if piece.above else "")
    text = text.replace("−", "-").replace("×", "*").replace("log", "*log2").replace("](", "]*(")
    return text.replace("[", "(").replace("]", ")")


@pytest.mark.parametrize("method", METHODS)
def test_every_printed_line_adds_up_or_says_that_it_is_only_near(method):
    exact = near = 0
    for seed in SEEDS[:6]:
        options = WorkingOptions(list(Notation)[seed % 3], 2 + seed % 4)
        for search in contests(method, seed)[:4]:
            working = Working(search, options)
            lines = [line for each in search.candidates for line in working.of_candidate(each)]
            for equation in [*working.of_node(), *lines, *working.of_average()]:
                if not isinstance(equation, Equation):
                    continue
                *steps, result = (python_for(sum(step, ())) for step in equation.steps)
                for value in (eval(step, {"log2": math.log2}) for step in steps if step):
                    half_a_digit = 0.5 * 10 ** -len(result.partition(".")[2])
                    off = abs(value - float(result))
                    if equation.approximate:
                        assert half_a_digit - 1e-9 <= off < 0.05 * max(value, 1), str(equation)
                    else:
                        assert off <= half_a_digit + 1e-9, str(equation)
                    exact, near = exact + (not equation.approximate), near + equation.approximate
    assert exact > near > 0


@pytest.mark.parametrize("method", [each for each in METHODS if each is not Method.CHAID])
def test_the_plot_and_the_table_of_splits_agree_with_the_candidate(method):
    checked = 0
    for search in (each for seed in SEEDS[:8] for each in contests(method, seed)[:2]):
        for candidate in (each for each in search.candidates if each.partition):
            detail = work_out(Working(search, WorkingOptions(digits=6)), candidate)
            grid = detail.others and detail.others.lines[-1]
            if candidate.partition.threshold is not None:
                assert detail.scan.threshold(detail.scan.best[0]) == candidate.partition.threshold
            if isinstance(grid, Grid) and grid.marked_row is not None:
                checked += 1
                scores = [float(row[-1]) for row in grid.rows]
                best = max if grid.header[-1] == "Information gain" else min
                assert scores[grid.marked_row] == best(scores)
                if detail.scan:
                    assert scores == pytest.approx(detail.scan.scores, abs=1e-4)
    assert checked > 3


def test_walking_the_tree_meets_each_node_as_asking_for_it_does():
    for seed in SEEDS:
        dataset = random_dataset(seed)
        tree = learn(dataset, PRESETS[Method.ID3])
        for node, level in growth_levels(tree, dataset):
            assert level.sums[0] == pytest.approx(tree.nodes.sums[node])
            assert search_in(tree, dataset, node, level, most=1).winner.made
