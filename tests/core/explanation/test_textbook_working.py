"""The inspector's figures and words against the books'."""

import json
from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.explanation import ranking
from dtree_gui.core.explanation.node_summary import summarise
from dtree_gui.core.explanation.split_search import Standing, search_at
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import PRESETS, Method, Pruning, Settings
from dtree_gui.core.tree.tree import ROOT
from tests.core.explanation.reading import candidate, detail_of, working
from tests.core.samples import shared_dataset
from tests.shared_data import shared

GAIN, RATIO = 1, 2


def search_of(name, method=Method.ID3, rule=None):
    dataset = shared_dataset(f"textbook/{name}.csv")
    tree = learn(dataset, replace(PRESETS[method], pruning=Pruning.NONE))
    node = next(n for n in tree.preorder() if summarise(tree, n).rule == rule) if rule else ROOT
    return search_at(tree, dataset, node)


def figures(search, name):
    return ranking.figures_of(search, candidate(search, name))


@pytest.mark.parametrize(
    "name", ["loan", "watermelon_2.0", "watermelon_3.0", "watermelon_2.0a", "play_tennis"]
)
def test_root_gains_are_the_expected_ones_best_first(name):
    expected = json.loads(shared("textbook/expected.json").read_text("utf-8"))[f"{name}.csv"]
    search, gains = search_of(name), expected["root_gains"]
    assert {each: figures(search, each)[GAIN] for each in gains} == pytest.approx(gains, abs=1e-6)
    assert list(map(search.name, search.candidates)) == sorted(gains, key=gains.get, reverse=True)
    assert search.name(search.winner) == next(iter(expected["tree"]))
    assert summarise(search.tree, ROOT).size.endswith(f"entropy {expected['entropy']:.3f}")


def test_gain_ratio_and_gini_are_the_books():
    melons, loans = search_of("watermelon_2.0"), search_of("loan")
    assert candidate(melons, "触感").partition.intrinsic_value == pytest.approx(0.873981, abs=1e-6)
    assert candidate(melons, "色泽").partition.intrinsic_value == pytest.approx(1.579863, abs=1e-6)
    assert figures(melons, "纹理")[RATIO] == pytest.approx(0.263085, abs=1e-6)
    house = (0.970951 - 0.419973, 0.419973, 0.432538, 0.266667)
    assert figures(loans, "有自己的房子") == pytest.approx(house, abs=1e-6)
    cart = search_of("watermelon_2.0", Method.CART)
    assert ranking.title(cart, cart.winner) == "纹理: 清晰"
    assert figures(cart, "纹理")[0] == pytest.approx(0.285948, abs=1e-6)
    assert ranking.verdict(cart) == ["“纹理” has the lowest Gini index, 0.286."]


def test_the_three_way_tie_is_named_with_its_rule():
    search = search_of("watermelon_2.0", rule="纹理 = 清晰")
    assert ranking.verdict(search) == [
        "3 features tie at 0.458: 根蒂, 脐部, 触感. A tie goes to the leftmost column, “根蒂”."
    ]
    remarks = ["wins the tie", "tied", "tied", "", "", "used above"]
    assert [ranking.remark(search, each) for each in search.candidates] == remarks


def test_the_arithmetic_reads_as_in_the_book():
    assert working(search_of("watermelon_2.0"), "色泽")[:-1] == [
        "Ent(D) = −(8/17 log₂ 8/17 + 9/17 log₂ 9/17) = 0.998",
        "D¹: 色泽 = 青绿, 6 rows (是: 3, 否: 3)",
        "Ent(D¹) = −(3/6 log₂ 3/6 + 3/6 log₂ 3/6) = 1.000",
        "D²: 色泽 = 乌黑, 6 rows (是: 4, 否: 2)",
        "Ent(D²) = −(4/6 log₂ 4/6 + 2/6 log₂ 2/6) = 0.918",
        "D³: 色泽 = 浅白, 5 rows (是: 1, 否: 4)",
        "Ent(D³) = −(1/5 log₂ 1/5 + 4/5 log₂ 4/5) = 0.722",
        "The branches, weighted by their rows:",
        "Ent(D | 色泽) = 6/17 × 1.000 + 6/17 × 0.918 + 5/17 × 0.722 = 0.889",
        "Gain(D, 色泽) = Ent(D) − Ent(D | 色泽) = 0.998 − 0.889 ≈ 0.108",
    ]


def test_missing_values_bring_in_the_known_share_and_then_fractions():
    lines = working(search_of("watermelon_2.0a"), "色泽")
    assert "ρ = 14/17 = 0.824" in lines
    assert any(line.endswith("= 0.824 × (0.985 − 0.679) = 0.252") for line in lines)
    # Two rows lack 纹理, and 7/15 of each comes this way.
    below = working(search_of("watermelon_2.0a", rule="纹理 = 清晰"), "根蒂")
    assert "as fractions" in below[0]
    assert below[1].startswith("Ent(D) = −(6.467/7.933 log₂ 6.467/7.933 + 1.467/7.933")


def test_c45_sets_aside_features_below_the_average_gain():
    search = search_of("watermelon_2.0", Method.C45)
    running = [each for each in search.candidates if each.standing is Standing.RUNNING]
    assert list(map(search.name, running)) == ["纹理", "脐部"]
    lines = working(search, "触感")
    assert "IV(触感) = −(12/17 log₂ 12/17 + 5/17 log₂ 5/17) = 0.874" in lines
    assert "The gain of “触感” is below the average, 0.178, so it cannot win." in lines
    assert "MeanGain = 1/6(0.108 + 0.143 + 0.141 + 0.381 + 0.289 + 0.006) = 0.178" in lines


def test_compact_charges_for_the_possible_splits():
    search = search_of("watermelon_3.0", Method.COMPACT)
    net = "NetGain(D, 密度) = Gain(D, 密度) − Penalty(D, 密度) = 0.262 − 0.235 = 0.027"
    assert {"S = 17 − 1 = 16", net} < {*working(search, "密度")}
    assert "S = 2³⁻¹ − 1 = 3" in working(search, "纹理")
    with_gaps = search_of("watermelon_2.0a", Method.COMPACT)
    assert "S = 2 × (2³⁻¹ − 1) + 1 = 7" in working(with_gaps, "纹理")


def test_every_threshold_is_scored_and_any_can_be_worked_out():
    search = search_of("watermelon_3.0")
    scan = detail_of(search, "密度").scan
    in_the_book = [0.244, 0.294, 0.351, 0.381, 0.420, 0.459, 0.518, 0.574]
    in_the_book += [0.600, 0.621, 0.636, 0.648, 0.661, 0.681, 0.708, 0.746]
    assert scan.outline[0] == pytest.approx(in_the_book, abs=0.001)
    assert (scan.threshold(scan.best[0]), scan.scores.max()) == pytest.approx((0.3815, 0.262439))
    assert np.array_equal(scan.spread.rows.sum(axis=1), [8, 9])
    assert scan.nearest(0.3) == 0.294
    assert f"0.998 − 0.880 = {scan.scores[1]:.3f}" in "".join(working(search, "密度", 0.294))
    assert working(search, "密度", 9) == ["All the values in this node lie on one side of 9."]


def test_growth_is_replayed_in_the_order_of_the_recursion():
    tree = learn(shared_dataset("textbook/watermelon_2.0.csv"), Settings())
    names = [tree.schema.features[tree.nodes.feature[node]].name for node in tree.splits_in_order()]
    assert names == ["纹理", "根蒂", "色泽", "触感", "触感"]
