import numpy as np
import pytest

from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import Method, Settings
from dtree_gui.drawing import view as views
from dtree_gui.drawing.camera import LEGIBLE_ZOOM, Camera
from dtree_gui.drawing.cards import Cards
from dtree_gui.drawing.finding import node_description, search
from dtree_gui.drawing.first_view import opening_view
from dtree_gui.drawing.layout import lay_out
from dtree_gui.drawing.view import ViewState
from tests.core.samples import dataset_of
from tests.drawing import trees

WINDOW = (700, 430)


def layout_of(tree, view):
    return lay_out(Cards(tree), view)


@pytest.mark.parametrize("name", ["commute", "watermelon_2.0", "watermelon_2.0a", "loan", "lenses"])
def test_a_textbook_tree_opens_whole(name):
    cards = Cards(trees.shared_tree(f"textbook/{name}.csv"))
    assert opening_view(cards, ViewState(), WINDOW).folded == frozenset()


@pytest.mark.parametrize("make", [trees.noisy_tree, trees.deep_tree, trees.many_classes_tree])
def test_a_large_tree_opens_folded_to_a_legible_size(make):
    cards = Cards(make())
    layout = lay_out(cards, opening_view(cards, ViewState(), WINDOW))
    assert layout.folded.any() and layout.depth >= 3
    assert Camera(layout.size, WINDOW).fitting_zoom >= LEGIBLE_ZOOM


def test_the_roots_children_are_shown_even_if_they_cannot_fit():
    tree = trees.many_values_tree()
    assert len(layout_of(tree, opening_view(Cards(tree), ViewState(), WINDOW)).nodes) == 201


def test_depth_counts_from_the_top_node():
    tree = trees.noisy_tree()
    top = max(tree.children(0), key=tree.leaves_below.__getitem__)
    assert layout_of(tree, views.folded_to_depth(tree, ViewState(top=top), 2)).depth == 2


def test_unfolding_a_large_branch_shows_only_its_first_levels():
    tree = trees.noisy_tree()
    layout = layout_of(tree, views.unfolded_at(tree, ViewState(frozenset({0})), 0))
    assert 7 <= len(layout.nodes) <= 17


def test_revealing_a_node_opens_only_its_path():
    tree = trees.noisy_tree()
    deepest = int(tree.live[-1])
    layout = layout_of(tree, views.revealing(tree, ViewState(frozenset({0})), deepest))
    assert layout.shows(deepest) and len(layout.nodes) == 2 * tree.depth + 1


def test_revealing_a_node_outside_the_focus_goes_back_to_the_root():
    assert views.revealing(trees.melon_tree(), ViewState(top=1), 3) == ViewState()
    assert views.revealing(trees.melon_tree(), ViewState(top=1), 4) == ViewState(top=1)


def test_search_finds_splits_by_feature_and_leaves_by_class():
    tree = trees.melon_tree()
    found = {query: search(tree, query).tolist() for query in ("根", " 否 ", "清晰", "")}
    assert found == {"根": [1], " 否 ": [2, 3, 5], "清晰": [], "": []}


def test_a_whole_name_finds_only_itself_in_any_case():
    tree = trees.grown(dataset_of(["A", "B"], area=[1.0, 2.0]))
    assert (search(tree, "a").tolist(), search(tree, "AR").tolist()) == ([1], [0])


def test_a_description_lists_the_whole_group():
    layout = layout_of(trees.many_values_tree(Method.CART), ViewState())
    assert node_description(layout, 1).count("town ") == 101


def test_a_description_of_a_folded_split():
    layout = layout_of(trees.melon_tree(), ViewState(frozenset({1})))
    assert [line.strip() for line in node_description(layout, 1).splitlines()] == [
        "纹理 = 清晰",
        "Splits 4 rows on 根蒂",
        "是: 3/4 · 75%",
        "否: 1/4 · 25%",
        "Folded, with 3 leaves below",
    ]


@pytest.mark.parametrize("factor", [0.01, 0.5, 3])
def test_zooming_keeps_the_point_under_the_pointer(factor):
    camera = Camera((90_000, 2_000), WINDOW, 1, (40_000, 900))
    zoomed = camera.zoomed(factor, (300, 200))
    assert zoomed.zoom == factor
    assert zoomed.to_layout((300, 200)) == pytest.approx(camera.to_layout((300, 200)))


def test_a_very_wide_tree_keeps_its_height_when_fitted():
    camera = Camera((90_000, 2_000), WINDOW).fitted()
    left, top, right, bottom = camera.to_window(np.array([0, 0, 90_000, 2_000]))
    assert camera.shows_all and right - left > 650 and bottom - top > 380


def test_a_drag_cannot_lose_the_tree():
    left, top, _, _ = Camera((500, 300), WINDOW).dragged((-9e9, -9e9)).visible
    assert left < 500 and top < 300


def test_splits_that_only_part_a_few_rows_start_folded():
    labels = ["no"] * 500 + ["yes"] * 480 + ["no", "yes"] * 10
    tree = learn(dataset_of(labels, x=np.arange(1000.0)), Settings())
    view = opening_view(Cards(tree), ViewState(), WINDOW)
    layout = layout_of(tree, view)
    assert tree.leaf_count > 20
    assert tree.rows[layout.nodes].min() >= 20
