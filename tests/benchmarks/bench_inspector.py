"""How long the window takes to show a selected node in full, on letter's unpruned tree.

python -m tests.benchmarks.bench_inspector
"""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication

from dtree_gui.core.tree.settings import Method
from dtree_gui.core.tree.tree import ROOT
from tests.scripted_prompts import ScriptedPrompts
from tests.shared_data import shared
from tests.window_driver import User

TARGET_MS = 100
SAMPLES = 40


def milliseconds_to_show(user, node):
    """From the click until the canvas, the table and the Node tab have all been painted."""
    start = time.perf_counter()
    user.select_node(node)
    QApplication.processEvents()
    return 1000 * (time.perf_counter() - start)


def measure(user):
    user.document.set_method(Method.ID3)
    tree = user.build()
    user.workspace.tree.unfold_all()
    user.wait(lambda: user.jobs.is_idle and not user.workspace.tree.is_busy)
    random, is_leaf = np.random.default_rng(0), tree.is_leaf[tree.live]
    kinds = {
        "leaves": random.choice(tree.live[is_leaf], SAMPLES),
        "splits": random.choice(tree.live[~is_leaf], SAMPLES),
        "the top": [*tree.children(ROOT), ROOT] * 3,
    }
    for kind, nodes in kinds.items():
        times = [milliseconds_to_show(user, int(node)) for node in nodes]
        verdict = "ok" if np.median(times) < TARGET_MS else "OVER"
        print(
            f"{len(tree.live):,} nodes  {kind:<8}"
            f"median {np.median(times):4.0f} ms  worst {max(times):4.0f} ms  {verdict}"
        )


def main():
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        user = User(Path(folder), ScriptedPrompts())
        user.open(shared("benchmark/letter.csv"))
        measure(user)
        user.leave()
    application.shutdown()


if __name__ == "__main__":
    main()
