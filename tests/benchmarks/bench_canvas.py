"""How quickly the canvas answers, with a large tree fully unfolded.

python -m tests.benchmarks.bench_canvas [WIDTH HEIGHT]    the pane's size; by default 700 490

Each time covers the change and the repaint that shows it.
"""

import sys
import time
from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QApplication

from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.drawing.painter import warm_up
from dtree_gui.formats.reading import read_table
from dtree_gui.views.canvas.pane import TreePane
from tests.drawing.trees import deep_tree, grown, noisy_tree
from tests.shared_data import BUNDLED, DATA

ZOOMS = (0.02, 0.1, 0.29, 0.3, 0.42, 0.6, 1, 4)
FRAME_TARGET, SELECT_TARGET, BUILD_TARGET = 33, 100, 200


def milliseconds(change, *arguments):
    start = time.perf_counter()
    change(*arguments)
    QApplication.processEvents()
    return (time.perf_counter() - start) * 1000


def report(name, times, target):
    median, slow, worst = np.percentile(times, [50, 95, 100])
    verdict = "met" if slow < target else "MISSED"
    print(f"  {name:<28}{median:8.1f}{slow:8.1f}{worst:8.1f}   under {target}: {verdict}")


def build(table):
    return grown(training_set(table, Choices.inferred(table)))


def settle(pane, change):
    """The length of each turn of the event loop until the layout is shown."""
    turns = [milliseconds(change)]
    while pane.is_busy:
        turns.append(milliseconds(lambda: None))
    return turns


def pan(canvas, camera):
    canvas.move_camera(camera)
    QApplication.processEvents()
    steps = [(-25, 3)] * 30 + [(25, -3)] * 30
    return [
        milliseconds(lambda by: canvas.move_camera(canvas.camera.dragged(by)), by) for by in steps
    ]


def measure(pane, name, tree):
    print(f"{name}: {len(tree.live):,} nodes")
    canvas = pane.canvas
    report("open", settle(pane, lambda: pane.set_tree(tree)), SELECT_TARGET)
    turns = settle(pane, pane.unfold_all)
    report(f"unfold all, {sum(turns) / 1000:.1f} s in all", turns, SELECT_TARGET)

    layout, fitted = canvas.tree_layout, canvas.camera
    widest_level = layout.boxes[layout.levels == np.bincount(layout.levels).argmax()]
    crowd = tuple(widest_level[len(widest_level) // 2, :2])
    report("pan, fitted", pan(canvas, fitted), FRAME_TARGET)
    for zoom in ZOOMS:
        camera = replace(fitted, zoom=zoom, centre=crowd)
        report(f"pan at {zoom:.0%}", pan(canvas, camera), FRAME_TARGET)
    factors = [0.8] * 30 + [1.25] * 30
    report("zoom", [milliseconds(canvas.zoom_by, factor) for factor in factors], FRAME_TARGET)

    nodes = np.random.default_rng(0).choice(tree.live, 40).tolist()
    for zoom in (fitted.zoom, 0.42, 1):
        canvas.move_camera(replace(fitted, zoom=zoom))
        times = [milliseconds(pane.select, node) for node in nodes]
        report(f"select at {zoom:.1%}", times, SELECT_TARGET)


def main():
    application = QApplication([])
    pane = TreePane()
    pane.resize(*map(int, sys.argv[1:] or (700, 490)))
    pane.show()
    application.processEvents()
    print(f"Loading matplotlib and fonts, once: {milliseconds(warm_up):.0f} ms")
    print(f"{'milliseconds':<30}{'median':>8}{'95%':>8}{'worst':>8}")

    names = ("commute", "watermelon_2.0", "watermelon_2.0a", "watermelon_3.0", "loan", "lenses")
    tables = [read_table(BUNDLED / "textbook" / f"{name}.csv").table for name in names]
    times = [milliseconds(lambda table: pane.set_tree(build(table)), table) for table in tables]
    report("textbook, built and drawn", times, BUILD_TARGET)
    measure(pane, "letter", build(read_table(DATA / "benchmark" / "letter.csv").table))
    measure(pane, "noise", noisy_tree(rows=114_000))
    measure(pane, "2,000 levels", deep_tree())


if __name__ == "__main__":
    main()
