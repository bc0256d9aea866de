"""Compact's splits that part rates, its probabilities, skewed amounts, and presets by cases."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from dtree_gui import build_tree, load_tree
from dtree_gui.core.explanation.node_summary import split_remarks
from dtree_gui.core.explanation.options import WorkingOptions
from dtree_gui.core.explanation.replay import Replay
from dtree_gui.core.explanation.solution import solution_blocks
from dtree_gui.core.learning import pruning
from dtree_gui.core.learning.editing import split_node
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.settings import Method, Problem, Pruning
from dtree_gui.core.tree.tree import ROOT, Reason
from dtree_gui.formats.project import load_project
from tests.core.samples import amounts_of, dataset_of, shared_dataset
from tests.formats.trees import FIXTURES

COMPACT = Problem(1_000).settings()


def groups(**counts):
    """A table with so many rows of yes and of no in each group."""
    rows = [
        (name, label) for name, (yes, no) in counts.items() for label in ["no"] * no + ["yes"] * yes
    ]
    return pd.DataFrame(rows, columns=["group", "label"])


def encoded(frame):
    return dataset_of(frame.label, group=frame.group)


RATES = groups(a=(30, 570), b=(90, 240), c=(255, 45))
EACH_GROUP = pd.DataFrame({"group": list("abc")})


def test_groups_whose_rates_differ_stay_apart_so_that_a_cost_can_part_them():
    assert build_tree(RATES).predict(EACH_GROUP) == ["no", "no", "yes"]
    assert build_tree(RATES, focus="yes", cost=5).predict(EACH_GROUP) == ["no", "yes", "yes"]
    assert build_tree(RATES, method="c45", two_groups=True).leaf_count == 2


def test_a_limit_on_leaves_is_spent_on_rates_where_no_errors_can_be_saved():
    frame = groups(a=(5, 995), b=(100, 900), c=(400, 600))
    assert [build_tree(frame, max_leaves=n).leaf_count for n in (1, 2, 3, 4)] == [1, 2, 3, 3]


def test_the_node_the_replay_and_the_solution_say_why_such_a_split_stayed():
    rows = encoded(RATES)
    fit = Fit.of(learn(rows, COMPACT), rows)
    # 930 Ent(120/930) + 10, against 600 Ent(30/600) + 330 Ent(90/330) + 20.
    why = "rates differ: it costs 525.944 bits as a leaf and 470.804 as a subtree"
    for_errors, for_rates = (" ".join(split_remarks(fit.tree, n)) for n in fit.tree.splits)
    assert why in for_rates
    assert "rates differ" not in for_errors
    replay = Replay(fit)
    assert why in replay.decision(replay.pruning_steps[0], 3).reason
    assert why in str(list(solution_blocks(fit, WorkingOptions())))


@pytest.mark.parametrize("seed", range(8))
def test_a_split_stays_only_for_its_errors_or_its_rates(seed):
    random = np.random.default_rng(seed)
    x, y, z = random.random((3, 600))
    tree = learn(dataset_of(random.random(600) < 0.7 * x * y, x=x, y=y, z=z), COMPACT)
    by_rates = set(pruning.by_leaf_cost(tree, 10).splits)
    allowed = {*pruning.error_based(tree).splits, *np.flatnonzero(pruning.parts_rates(tree))}
    assert by_rates <= set(tree.splits) <= allowed


def test_a_large_noisy_table_is_pruned_with_a_wider_margin():
    random = np.random.default_rng(0)
    x = random.random((6, 6_000))
    labels = ((x[0] + x[1] + random.normal(0, 0.2, 6_000)) * 20).astype(int)
    rows = dataset_of(labels, **{f"x{i}": cells for i, cells in enumerate(x)})
    tree = learn(rows, COMPACT)
    narrow = pruning.error_based(replace(tree, subtree_margin=0.1))
    errors = pruning.error_bounds(narrow, COMPACT.confidence)[narrow.leaves_in_order()].sum()
    assert tree.subtree_margin == pytest.approx(min(0.1 + 2 * (errors / 6_000) ** 2, 1))
    assert tree.leaf_count < narrow.leaf_count / 2
    assert learn(rows.take(np.arange(5_000)), COMPACT).subtree_margin == 0.1


def test_look_ahead_does_not_overrule_a_strong_split_for_a_small_lead():
    random = np.random.default_rng(0)
    band, (a, b) = random.choice(4, 4_000, p=[0.48, 0.38, 0.05, 0.09]), random.random((2, 4_000))
    rate = np.choose(band, [0, 0.6 * (a > 0.75) * (b > 0.3), 0.97, 1])
    tree = learn(dataset_of(random.random(4_000) < rate, band=band, a=a, b=b), COMPACT)
    assert tree.feature(ROOT).name == "band"
    assert tree.nodes.reason[ROOT] == Reason.BEST_SCORE


@pytest.mark.parametrize("method", ["compact", "segments"])
def test_probabilities_are_shrunken_but_the_observed_rate_is_shown(method, tmp_path):
    tree, rare = build_tree(groups(a=(12, 0), b=(108, 480)), method=method), EACH_GROUP[:1]
    expected = (12 + 10 * 0.2) / (12 + 10)
    assert tree.probabilities(rare)["yes"][0] == pytest.approx(expected)
    assert "(12/12)" in str(tree)
    tree.export(tmp_path / "a.dtree")
    assert load_tree(tmp_path / "a.dtree").probabilities(rare).equals(tree.probabilities(rare))
    tree.export(tmp_path / "a.pmml")
    assert 'probability="0.63636' in (tmp_path / "a.pmml").read_text(encoding="utf-8")


def test_other_methods_keep_plain_shares():
    tree = build_tree(groups(a=(12, 0), b=(108, 480)), method="cart")
    assert tree.probabilities(EACH_GROUP[:1])["yes"][0] == 1


@pytest.mark.parametrize(("balanced", "of_yes"), [(False, 0.51), (True, 0.39)])
def test_shrinking_stops_short_of_changing_the_class(balanced, of_yes):
    rows = encoded(groups(a=(6, 0), b=(20, 980), c=(1, 9)))
    values = (tree := learn(rows, replace(COMPACT, balance_classes=balanced))).values
    assert values.figures.sum(axis=1) == pytest.approx(1)
    assert ((values.figures * tree.class_weights).argmax(axis=1) == values.predictions).all()
    leaf = route(tree, rows.columns, len(rows)).leaf[0]
    assert values.figures[leaf, 0] == pytest.approx(of_yes, abs=0.005)


def test_a_saved_tree_that_was_regrown_as_cart_opens_whole_with_plain_shares():
    project = load_project(FIXTURES / "regrown-v2.dtree")
    fit = project.fit()
    assert (project.settings.method, fit.tree.settings.method) == (Method.COMPACT, Method.CART)
    assert (fit.tree.leaf_count, len(fit.dataset)) == (8, 240)
    assert set(fit.tree.values.figures[fit.tree.leaves_in_order()].ravel()) == {0, 1}
    assert "Gini" in str(list(solution_blocks(fit, WorkingOptions())))


def claims(seed, young_rate, sign=1):
    random = np.random.default_rng(seed)
    age, other = random.integers(18, 80, 1_500).astype(float), random.random(1_500)
    claimed = random.random(1_500) < np.where(age < 30, young_rate, 0.05)
    return amounts_of(sign * claimed * random.lognormal(7, 2, 1_500), age=age, other=other)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_few_huge_amounts_hide_no_group_and_the_means_are_real(sign):
    rows, settings = claims(0, 0.3, sign), Problem(1_500, regression=True).settings()
    tree = learn(rows, settings)
    assert tree.is_capped
    assert tree.feature(ROOT).name == "age"
    leaf = route(tree, rows.columns, len(rows)).leaf
    means = pd.Series(rows.labels).groupby(leaf).mean()
    assert tree.values.predictions[means.index] == pytest.approx(means.to_numpy())
    assert tree.schema.target.mean(tree.nodes.sums[ROOT]) == pytest.approx(rows.labels.mean())
    assert "capped" in " ".join(split_remarks(tree, ROOT))
    assert split_node(tree, rows, ROOT, 1).leaf_count < 20


def test_the_large_claims_of_a_skewed_label_are_not_to_be_left_out():
    rows = claims(0, 0.3)
    notes = " ".join(build_tree(pd.DataFrame({"age": rows.columns[0], "claim": rows.labels})).notes)
    assert "is skewed" in notes
    assert "leave them out" not in notes


def test_skewed_noise_stays_one_leaf():
    assert learn(claims(0, 0.05), Problem(1_500, regression=True).settings()).leaf_count == 1


@pytest.mark.parametrize("method", ["c45", "cart", "segments"])
def test_a_table_of_counts_gives_the_tree_of_its_cases_written_out(method):
    random = np.random.default_rng(0)
    counts = pd.DataFrame(random.choice(list("pqr"), (60, 4)), columns=[*"uvw", "label"])
    counts["n"] = random.integers(1, 20, 60)
    written_out = counts.loc[counts.index.repeat(counts.n)].drop(columns="n")
    short = build_tree(counts, "label", method, count="n")
    assert str(short) == str(build_tree(written_out, "label", method))


def test_only_the_starting_method_goes_by_a_count_tables_own_rows():
    problem = Problem(20, counted_cases=2_000)
    assert problem.settings().method is Method.ID3
    assert problem.settings(Method.CART).pruning is Pruning.COST_COMPLEXITY


def test_c45_on_a_small_table_is_as_the_books_work_it():
    melons = shared_dataset("textbook/watermelon_2.0.csv")
    assert learn(melons, Problem(len(melons)).settings(Method.C45)).leaf_count == 9
