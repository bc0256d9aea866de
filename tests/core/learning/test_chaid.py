"""CHAID against the trees that SPSS wrote, and against a plain reference."""

import json
import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, stats

from dtree_gui import DTreeError, build_tree, load_tree
from dtree_gui.core.evaluation.comparison import compare_methods
from dtree_gui.core.learning import editing
from dtree_gui.core.learning.chaid import statistics
from dtree_gui.core.learning.chaid.categories import NodeCategories, bin_tops
from dtree_gui.core.learning.chaid.merging import Merging, Outcome
from dtree_gui.core.learning.growth.level import whole_table
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.tree.settings import PRESETS, SETTINGS, Method, Problem, Pruning
from dtree_gui.core.tree.significance import LOG_ZERO, p_text
from dtree_gui.core.tree.split import Split
from dtree_gui.core.tree.tree import ROOT, Stop
from dtree_gui.formats.documents.tree_text import tree_text
from tests.core.chaid_reference import categories_of, grouped, reference_tree
from tests.core.samples import amounts_of, dataset_of, feature_index, random_dataset, with_amounts
from tests.shared_data import shared


def chaid(rows, **changes):
    problem = Problem(len(rows), rows.schema.label.is_numeric)
    return learn(rows, replace(problem.settings(Method.CHAID), **changes))


def as_ordered(rows, index):
    """The rows with a continuous feature's values as the ranks of an ordered one."""
    cells = rows.columns[index]
    values = np.unique(cells[~np.isnan(cells)])
    features, columns = list(rows.schema.features), list(rows.columns)
    features[index] = Feature(features[index].name, Kind.ORDERED, values=tuple(map(str, values)))
    columns[index] = np.where(np.isnan(cells), np.nan, values.searchsorted(cells))
    schema = replace(rows.schema, features=tuple(features))
    return replace(rows, schema=schema, columns=tuple(columns))


def spss_case(name):
    case = json.loads(shared("spss/expected.json").read_text(encoding="utf-8"))[name]
    frame, kinds = pd.read_csv(shared(f"spss/{case['file']}")), case["columns"]
    columns = {c: frame[c].astype(str if k == "discrete" else float) for c, k in kinds.items()}
    rows = (amounts_of if case["amount"] else dataset_of)(frame[case["label"]], **columns)
    for index, kind in enumerate(kinds.values()):
        rows = as_ordered(rows, index) if kind == "ordered" else rows
    return case, rows


def assert_as_in_spss(tree, node, expected):
    assert tree.rows[node] == expected["rows"]
    branches = expected.get("branches", [])
    assert len(tree.children(node)) == len(branches)
    if not branches:
        return
    feature, test, children = tree.feature(node), tree.test(node), list(tree.children(node))
    assert feature.name == branches[0]["when"][0][0]
    assert test.statistic == pytest.approx(expected["statistic"], rel=1e-6)
    assert test.df_text == ", ".join(map(str, expected["df"]))
    assert math.exp(test.log_p) == pytest.approx(expected["adjusted_p"], rel=1e-4, abs=0)
    if feature.is_numeric:
        cuts = [float(feature.text(cut)) for cut in tree.split(node).cuts]
        assert cuts == pytest.approx([float(each["when"][-1][2]) for each in branches[:-1]])
    else:  # SPSS lists groups in an order of its own
        children.sort(key=lambda child: tree.rows[child])
        branches = sorted(branches, key=lambda each: each["rows"])
    for child, branch in zip(children, branches, strict=True):
        assert_as_in_spss(tree, child, branch)


@pytest.mark.parametrize("name", ["credit_forced", "employee", "iris", "boston"])
def test_the_trees_that_spss_wrote_match_node_by_node(name):
    case, rows = spss_case(name)
    tree = chaid(rows, **{k: case[k] for k in ("least_rows", "least_rows_to_split", "max_depth")})
    if case["forced_root"]:
        tree = editing.split_node(tree, rows, ROOT, feature_index(rows, case["forced_root"]))
    assert_as_in_spss(tree, ROOT, case["tree"])


def test_the_tutorials_tree():
    tree = chaid(spss_case("credit_forced")[1], least_rows=200, least_rows_to_split=400)
    tests = [(tree.feature(n).name, tree.test(n).lines()[0]) for n in tree.splits_in_order()]
    assert tests == [
        ("Ingresos", "χ² = 662.457, df = 2"),
        ("Tarjetas_crédito", "χ² = 193.113, df = 1"),
        ("Edad", "χ² = 95.299, df = 1"),
        ("Tarjetas_crédito", "χ² = 38.587, df = 1"),
    ]
    leaves = tree.nodes.sums[tree.leaves_in_order()]
    assert leaves.tolist() == [[454, 99], [211, 50], [211, 272], [54, 336], [80, 375], [10, 312]]


def test_the_tutorials_file_gives_that_tree_with_its_labels():
    limits = {"least_rows": 200, "least_rows_to_split": 400}
    path = shared("spss/tree_credit.sav")
    tree = build_tree(path, label="Valoración_credito", method="chaid", **limits)
    assert (tree.leaf_count, str(tree).splitlines()[0]) == (6, "Ingresos = Bajo: Malo (454/553)")


def random_case(seed):
    rows, random = random_dataset(seed, 200), np.random.default_rng(seed)
    if seed % 3 == 0:
        rows = with_amounts(rows, (rows.labels + random.normal(size=len(rows))).round(seed % 2))
    for index, feature in enumerate(rows.schema.features):
        if feature.is_numeric and len(np.unique(rows.columns[index])) in range(2, 12):
            rows = as_ordered(rows, index)
    alpha, least = random.choice([0.05, 0.3]), random.choice([1, 5, 15])
    return rows, {"alpha": alpha, "least_rows": least, "least_rows_to_split": 30, "max_depth": 2}


def shape(tree, node=ROOT):
    if tree.is_leaf[node]:
        return tree.rows[node]
    p = pytest.approx(math.exp(tree.test(node).log_p), rel=1e-6, abs=0)
    return tree.nodes.feature[node], p, [shape(tree, child) for child in tree.children(node)]


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_with_missing_values_agree_with_the_reference(seed):
    rows, changes = random_case(seed)
    tree = chaid(rows, **changes)
    assert shape(tree) == reference_tree(rows, tree.settings)


def test_every_columns_groups_agree_with_the_reference_whether_or_not_it_wins():
    outcomes = set()
    for rows, changes in map(random_case, range(60)):
        settings, amount = replace(PRESETS[Method.CHAID], **changes), rows.schema.label.is_numeric
        level = whole_table(rows, settings)
        for index, feature in enumerate(rows.schema.features):
            merging = Merging(NodeCategories.of(rows, level, index), level, settings)
            cells = categories_of(feature, rows.columns[index])
            groups, _ = grouped(cells, rows.labels, feature.is_numeric, amount, settings)
            found = [set(np.unique(cells)[list(each)]) for each in merging.groups]
            assert found == list(map(set, groups))
            outcomes |= {step.outcome for step in merging.steps}
    assert outcomes == set(Outcome)


@pytest.mark.parametrize("seed", range(12))
def test_a_count_column_is_its_rows_written_out(seed):
    rows, changes = random_case(seed)
    counts = np.random.default_rng(seed).integers(1, 4, len(rows))
    counted = chaid(replace(rows, cases=counts.astype(float)), **changes)
    written = chaid(rows.take(np.repeat(np.arange(len(rows)), counts)), **changes)
    assert tree_text(counted) == tree_text(written)
    np.testing.assert_allclose(counted.nodes.test, written.nodes.test, atol=1e-8)


def test_equal_values_share_the_bin_of_their_mean_rank():
    rows = dataset_of([0] * 20, x=np.array([1.0] * 12 + [2, 3, 4, 5, 6, 7, 8, 9]))
    assert bin_tops(rows, 0).tolist() == [1, 3, 5, 7, 9]


@pytest.mark.parametrize(
    ("given", "ways"),
    [((10, 5, True, False), 126), ((4, 2, False, False), 7), ((6, 2, True, True), 9)],
)
def test_bonferronis_multiplier(given, ways):
    assert statistics.possible_groupings(*given) == ways


def log_tail(distribution, statistic):
    top = distribution.logpdf(statistic)
    area = integrate.quad(lambda x: math.exp(distribution.logpdf(statistic + x) - top), 0, np.inf)
    return top + math.log(area[0])


def test_a_p_that_underflows_is_still_right_in_logarithms():
    counts = np.array([[[9000.0, 1000], [1000, 9000], [5000, 5000]]])
    statistic, df, _, log_p = (each[0] for each in statistics.chi_square_test(counts))
    assert log_p == pytest.approx(log_tail(stats.chi2(df), statistic), abs=0.002)
    sums = np.array([[[9000.0, 0, 9000], [9000, 9000, 18000], [9000, 4500, 12000]]])
    statistic, *df, log_p = (each[0] for each in statistics.f_test(sums))
    assert log_p == pytest.approx(log_tail(stats.f(*df), statistic), abs=0.002)
    assert log_p < -1000


def test_the_stronger_column_wins_where_both_p_underflow():
    labels, place = np.arange(20_000) % 2, np.arange(20_000)
    tree = chaid(dataset_of(labels, a=labels ^ (place < 2_000), b=labels ^ (place < 1_000)))
    assert tree.feature(ROOT).name == "b"
    assert tree.test(ROOT).lines() == ["χ² = 16200.000, df = 1", "adj. P < 0.001"]


def test_spread_between_groups_and_none_within_gives_p_of_0():
    tree = chaid(amounts_of([0.1, 0.7] * 60, a=["x", "y"] * 60))
    assert tree.test(ROOT).log_p == LOG_ZERO
    assert tree.test(ROOT).lines()[0] == "F = ∞, df = 1, 118"


def test_p_is_written_with_its_digits():
    texts = [p_text(math.log(p)) for p in (1, 0.0321, 9.97e-5, 1.44e-144)]
    assert texts == ["1.000", "0.032", "1.0×10⁻⁴", "1.4×10⁻¹⁴⁴"]


def stepped(count=400):
    """A rate that rises in three steps of x, beside a column of noise."""
    random = np.random.default_rng(1)
    x = np.arange(count) / count
    labels = random.random(count) < np.floor(x * 3) * 0.4 + 0.1
    return pd.DataFrame({"x": x, "noise": random.choice(list("ab"), count), "y": labels})


def stepped_rows():
    frame = stepped()
    return dataset_of(frame.y, x=frame.x, noise=frame.noise)


def test_weights_are_refused_and_left_out_of_a_comparison():
    rows = replace(stepped_rows(), weights=np.tile([0.5, 1.5], 200))
    with pytest.raises(DTreeError, match="weights would make its P values wrong"):
        chaid(rows)
    compared = compare_methods(rows.take(np.arange(0, 400, 10)), PRESETS[Method.ID3])
    assert {each.settings.method for each in compared} == set(Method) - {Method.CHAID}


def test_a_column_of_very_many_values_is_refused_by_name():
    with pytest.raises(DTreeError, match="“code” has over 1,000 values"):
        chaid(dataset_of(np.arange(1_001) % 2, code=np.arange(1_001)))


def test_the_settings_of_other_methods_do_not_touch_it():
    usual = PRESETS[Method.CHAID]
    assert replace(usual, pruning=Pruning.POST, balance_classes=True, share_missing=True) == usual
    shown = [key for key in SETTINGS if usual.has_effect(key)]
    limits = ["max_leaves", "max_depth", "least_rows", "least_rows_to_split"]
    assert shown == ["method", "alpha", *limits, "seed"]


def test_its_limits_come_and_go_with_it_but_the_users_stay():
    assert PRESETS[Method.CART].with_method(Method.CHAID) == PRESETS[Method.CHAID]
    smaller = replace(PRESETS[Method.CHAID], least_rows_to_split=20)
    assert smaller.with_method(Method.CART) == PRESETS[Method.CART]
    assert smaller.with_method(Method.CHAID) == smaller
    assert replace(PRESETS[Method.CART], max_depth=5).with_method(Method.CHAID).max_depth == 5


def test_a_cut_of_the_users_is_adjusted_for_every_cut_there_was():
    rows = stepped_rows()
    for cut, ways in (bin_tops(rows, 0)[4], 9), (0.3333, 399):
        tree = editing.split_node(chaid(rows), rows, ROOT, Split(0, (cut,)))
        p = stats.chi2_contingency(tree.nodes.sums[tree.children(ROOT)], correction=False).pvalue
        assert tree.test(ROOT).log_p == pytest.approx(math.log(ways * p))


def test_growing_from_a_leaf_takes_the_least_p_though_it_is_not_significant():
    rows = dataset_of([0, 1] * 100, a=[0, 0, 1, 1] * 50, b=[0, 1] * 5 + [0] * 90 + [1] * 100)
    tree = chaid(rows)
    assert tree.stop(ROOT) is Stop.NO_GAIN
    grown = editing.grow_from(tree, rows, ROOT)
    assert grown.feature(ROOT).name == "b"
    assert math.exp(grown.test(ROOT).log_p) > 0.05


def test_a_limit_on_leaves_holds():
    rows = stepped_rows()
    free = chaid(rows, least_rows=5, least_rows_to_split=10, alpha=0.3)
    assert learn(rows, replace(free.settings, max_leaves=8)).leaf_count <= 8 < free.leaf_count


def test_a_model_keeps_its_tests_without_its_rows(tmp_path):
    build_tree(stepped(), method="chaid", alpha=0.01).export(tmp_path / "model.dtree")
    load_tree(tmp_path / "model.dtree").export(tmp_path / "tree.dot")
    drawn = (tmp_path / "tree.dot").read_text(encoding="utf-8")
    assert "χ² = " in drawn and "adj. P < 0.001" in drawn


def test_notes_say_that_the_limits_stopped_it_and_that_a_labels_order_is_lost():
    assert not build_tree(stepped(4_000), method="chaid").notes
    notes = build_tree(stepped(90), method="chaid", ordered={"y": ["False", "True"]}).notes
    assert "a node needs 100 rows to be split, and each branch 50 rows. Try 4 and 2." in notes[-2]
    assert "tested as classes with no order" in notes[-1]


def test_a_cut_has_eight_digits_at_most_unless_a_row_would_change_its_bin():
    thirds = np.arange(1, 101) / 3
    assert bin_tops(dataset_of(["a", "b"] * 50, x=thirds.tolist()), 0)[0] == 3.3333334
    close = 1 + thirds / 1e9
    assert bin_tops(dataset_of(["a", "b"] * 50, x=close.tolist()), 0)[0] == close[9]
