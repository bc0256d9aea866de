from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.table.categories import MISSING
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.table.times import Scale
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.settings import Method
from dtree_gui.drawing.axes import feature_ruler
from dtree_gui.drawing.colours import box_colours, channels
from dtree_gui.drawing.pictures.picture import png_bytes
from dtree_gui.drawing.plot.plot import MAX_DOTS, plot_of, starting_axes
from dtree_gui.drawing.plot.regions import regions
from dtree_gui.drawing.plot.sheet import PlotSheet
from dtree_gui.drawing.surface import PixelSurface
from tests.core.samples import amounts_of, dataset_of, random_amounts, random_dataset
from tests.drawing import trees

POINTS = 150


def random_cells(feature, tree, random):
    """Categories, or numbers of which many lie right on a threshold."""
    if feature.values:
        return random.integers(len(feature.values), size=POINTS).astype(float)
    cuts = tree.nodes.threshold[~np.isnan(tree.nodes.threshold)]
    return random.choice(np.concatenate([cuts, random.normal(size=len(cuts) + 5) * 2]), POINTS)


def in_order(dataset):
    """With every discrete feature made an ordered one."""
    features = dataset.schema.features
    columns = tuple(
        np.where(feature.is_missing(cells), np.nan, cells)
        for feature, cells in zip(features, dataset.columns, strict=True)
    )
    ordered = tuple(f if f.is_numeric else replace(f, kind=Kind.ORDERED) for f in features)
    return replace(dataset, schema=replace(dataset.schema, features=ordered), columns=columns)


@pytest.mark.parametrize("seed", range(80))
def test_every_point_lies_in_one_region_and_the_tree_predicts_its_leaf_there(seed):
    random = np.random.default_rng(seed)
    dataset = (random_amounts if seed % 4 == 3 else random_dataset)(seed)
    dataset = in_order(dataset) if seed % 3 == 0 else dataset
    method = Method.CART if seed % 4 == 3 else list(Method)[seed // 4 % 4]
    tree = trees.grown(dataset, method)
    if seed % 5 == 0:
        decided = tree.live[: len(tree.live) // 2].tolist()
        tree = plot_of(tree, dataset, starting_axes(tree), decided=decided).tree
    columns = tree.schema.columns
    across = int(random.integers(len(columns) - 1))
    axes = across, int(random.choice([i for i in range(len(columns)) if i != across]))
    cells = [random_cells(column, tree, random) for column in columns]
    for index in set(range(len(columns))) - set(axes):
        cells[index][:] = np.nan if random.random() < 0.2 else cells[index][0]
    found = list(regions(tree, axes, {index: own[0] for index, own in enumerate(cells)}))

    x, y = (cells[axis] for axis in axes)
    inside = np.array(
        [(r.across[0] < x) & (x <= r.across[1]) & (r.up[0] < y) & (y <= r.up[1]) for r in found]
    )
    encoded = [
        own if feature.is_numeric else np.nan_to_num(own, nan=MISSING).astype(np.int32)
        for feature, own in zip(tree.schema.features, cells, strict=False)
    ]
    assert (inside.sum(axis=0) == 1).all()
    leaves = [found[index].leaf for index in inside.argmax(axis=0)]
    assert leaves == route(tree, encoded, POINTS).leaf.tolist()


@pytest.mark.parametrize("seed", range(12))
def test_a_selected_leaf_is_in_sight_and_the_plot_can_be_painted(seed):
    dataset = random_dataset(seed)
    tree = trees.grown(dataset, Method.COMPACT)
    leaf, axes = int(tree.live[-1]), starting_axes(tree)
    plot = plot_of(tree, dataset, axes, leaf)
    PlotSheet(plot, (300, 40 + 20 * seed)).paint(PixelSurface(300, 200), 1)
    if leaf and not plot.dimmed_dots.all():
        assert set(plot.leaves[plot.chosen_areas]) == {leaf}


def cube():
    x, y, z = np.indices((4, 4, 3)).reshape(3, -1).astype(float)
    dataset = dataset_of(np.where((x > 1) & (y > 0) & (z < 2), "in", "out"), x=x, y=y, z=z)
    return trees.grown(dataset, Method.CART), dataset


def test_it_says_how_other_features_are_held():
    tree, dataset = cube()
    assert "the table’s median or commonest value: z = 1." in plot_of(tree, dataset, (0, 1)).note
    top = int(route(tree, [np.array([v]) for v in (3.0, 3.0, 2.0)], 1).leaf[0])
    plot = plot_of(tree, dataset, (0, 1), top)
    assert "the selected node’s median or commonest value: z = 2." in plot.note
    assert (~plot.dimmed_dots).sum() == tree.rows[top]
    assert plot_of(tree, dataset, (0, 1), decided={0}).note == ""


def test_a_replay_keeps_the_colours_of_the_whole_tree():
    dataset = amounts_of([0.0, 2, 4, 6, 40, 60, 80, 100], x=np.arange(8.0))
    tree = trees.grown(dataset, Method.CART)
    plot = plot_of(tree, dataset, (0, 1), decided={0})
    assert plot.key == tree.values.key and len(plot.leaves) == 2
    assert np.array_equal(plot.area_tints, tree.values.tints[plot.leaves])


def test_the_starting_axes_do_not_give_the_root_away():
    dataset = dataset_of(list("aabb"), weak=np.array([1.0, 3, 2, 4]), best=np.arange(4.0))
    assert starting_axes(trees.grown(dataset, Method.CART)) == (0, 1)


def test_a_pixel_has_the_colour_of_the_class_that_is_predicted_there():
    tree, dataset = cube()
    sheet, surface = PlotSheet(plot_of(tree, dataset, (0, 1)), (500, 400)), PixelSurface(500, 400)
    sheet.paint(surface, 1)
    for (x, y), name in (((420, 70), "in"), ((100, 70), "out")):
        value = tree.values[sheet.leaf_at(x, y)]
        assert value.text == name
        assert bytes(surface.rgba[y, x, :3]) == channels(box_colours(value.tint)[0])
    assert png_bytes(sheet, lambda _: None).startswith(b"\x89PNG")


def test_regions_keep_their_classes_under_a_focus_and_follow_a_cost():
    tree = trees.churn_tree().focused("Yes", 5)
    dataset = dataset_of(["Yes", "No", "No"], plan=["plan 0", "plan 1", "plan 2"])
    plot = plot_of(tree, dataset, starting_axes(tree))
    names = dict(plot.key)
    assert [names[tint] for tint in plot.area_tints[np.argsort(plot.leaves)]] == [
        "Yes",
        "Yes",
        "No",
    ]


def test_a_regression_tree_on_one_feature_is_steps():
    dataset = amounts_of([1, 1, 5, 5.0], idle=[0.0] * 4, x=[1.0, 2, 3, 4])
    tree = trees.grown(dataset, Method.CART)
    plot = plot_of(tree, dataset, starting_axes(tree))
    assert plot.has_steps and plot.across.name == "x" and plot.note == ""
    assert "beyond the scale" in plot_of(tree, dataset, (1, 0)).note
    steps = sorted(zip(plot.areas[:, 1], tree.values.predictions[plot.leaves], strict=True))
    assert steps == [(2.5, 1), (np.inf, 5)]


def test_rows_that_are_not_drawn_are_counted():
    x = np.where(np.arange(4000) < 7, np.nan, np.arange(4000.0))
    dataset = dataset_of(x > 2000, x=x, y=np.ones(4000))
    plot = plot_of(trees.grown(dataset, Method.COMPACT), dataset, (0, 1))
    assert len(plot.dots) == MAX_DOTS
    assert (
        plot.note == "A random 3,000 of 3,993 rows are drawn. Rows left out for a missing value: 7."
    )


@pytest.mark.parametrize(
    ("scale", "ends", "ticks"),
    [
        (Scale.DAY, ("2021-06-03", "2024-02-01"), ["2022-01-01", "2023-01-01", "2024-01-01"]),
        (Scale.DAY, ("2024-03-01", "2024-03-02"), ["2024-03-01", "2024-03-02"]),
        (Scale.CLOCK, ("08:10", "17:00"), ["09:00", "12:00", "15:00"]),
    ],
)
def test_dates_have_round_ticks(scale, ends, ticks):
    feature = Feature("when", Kind.DATE, scale=scale)
    feature = replace(feature, span=tuple(map(feature.parse, ends)))
    ruler = feature_ruler(feature, np.array(feature.span))
    assert list(map(ruler.text, ruler.ticks(ruler.span, 4))) == ticks


def test_a_long_note_leaves_a_small_plot_its_room():
    tree, dataset = cube()
    plot = replace(plot_of(tree, dataset, (0, 1)), note="Many words. " * 40)
    assert PlotSheet(plot, (340, 170)).leaf_at(200, 70) is not None
