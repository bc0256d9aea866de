"""The longest event-loop stall at each step of a large job, Cancel's latency, and memory.

python -m tests.benchmarks.bench_window [--rows 1000000] [--rounds 100] [--only PART]
"""

import argparse
import gc
import os
import sys
import tempfile
import time
import tracemalloc
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from sklearn.datasets import make_classification

from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.tree import ROOT
from tests.benchmarks.stalls import application, watched
from tests.scripted_prompts import ScriptedPrompts
from tests.window_driver import User, pause

LONGEST_STALL = 0.1
SLOWEST_CANCEL = 0.5
DISCARD = 1


def write_table(path, rows, features=20):
    numbers, labels = make_classification(rows, features, n_informative=10, random_state=0)
    frame = pd.DataFrame(numbers.round(4)).add_prefix("x")
    frame["region"] = np.random.default_rng(0).choice(["north", "south", "east", "西"], rows)
    frame["class"] = np.array(["no", "yes"])[labels]
    frame.to_csv(path, index=False)
    return path


@contextmanager
def watching(name):
    with watched() as watch:
        yield
    figures = f"{watch.took:8.1f} s{watch.stall * 1000:9.0f} ms{watch.busy * 1000:9.0f} ms"
    print(f"{name:<28}{figures}  {'ok' if watch.stall <= LONGEST_STALL else 'OVER'}", flush=True)


def scroll_until(user, finished):
    """Keep the table repainting, as a user who scrolls during a job would."""
    bar = user.data.view.verticalScrollBar()
    while not finished():
        bar.setValue((bar.value() + 997) % max(bar.maximum(), 1))
        pause(100)


def sort_by(user, column):
    user.data.view.horizontalHeader().setSortIndicator(column, Qt.SortOrder.DescendingOrder)
    user.wait()


def set_type(user, kind):
    user.setup.columns.type_actions[kind].trigger()
    user.wait()


def stalls(user, path, folder):
    print(f"{'step':<28}{'took':>10}{'stall':>12}{'GUI CPU':>12}")
    with watching("open"):
        user.open(path)
    with watching("sort by a number"):
        sort_by(user, 0)
    with watching("sort by text"):
        sort_by(user, len(user.state.table.columns) - 2)
    with watching("select a column"):
        user.data.view.selectColumn(1)
        user.setup.columns.selectRow(1)
    with watching("change a type"):
        set_type(user, ColumnType.DISCRETE)
        set_type(user, ColumnType.CONTINUOUS)
    with watching("build, while scrolling"):
        user.commands.build.trigger()
        scroll_until(user, lambda: user.state.tree or user.jobs.is_idle)
    with watching("evaluate"):
        user.parts.navigation.tabs[-2].trigger()
        user.wait()
    with watching("list the rules"):
        user.do(user.parts.navigation.tabs[-1])
    with watching("inspect"):
        user.do(user.parts.navigation.tabs[0])
        for node in (ROOT, *user.state.tree.children(ROOT)):
            user.select_node(node)
    with watching("predict a row"):
        user.select_row(3)
        user.do(user.commands.predict)
    user.parts.predicting.dialog.close()
    with watching("predict the file"):
        user.do(user.parts.batch.predict_file, file=path)
    user.parts.batch.window.close()
    with watching("save"):
        user.do(user.commands.save, file=folder / "large.dtree")
    with watching("close"):
        user.do(user.commands.close)


def editing(user, path):
    user.open(path)
    table = user.state.table
    for name, column, text in (("edit a number", 0, "2.5"), ("edit a text", -2, "north-east")):
        user.select_cells((table.row_count // 2, column % len(table.columns)))
        with watching(name):
            user.press(text, "<Return>")
    with watching("undo both"):
        user.press("<Ctrl+Z>", "<Ctrl+Z>")
    with watching("select all"):
        user.press("<Ctrl+A>")
    user.select_cells((0, 1))
    tracemalloc.start()
    user.press("2.5", "<Return>")
    held, peak = (size / 1e6 for size in tracemalloc.get_traced_memory())
    tracemalloc.stop()
    pairs = zip(table.columns, user.state.table.columns, strict=True)
    copied = sum(old.contents is not new.contents for old, new in pairs)
    size = table.row_count * len(table.columns) * 8 / 1e6
    print(
        f"one edit copies {copied} of {len(table.columns)} columns, and holds {held:.0f} MB "
        f"({peak:.0f} MB at most) beside the {size:.0f} MB of the table's numbers  "
        + ("ok" if copied == 1 else "OVER")
    )
    for name in ("leave_out", "delete_rows"):
        with watching(name.replace("_", " ")):
            user.do(getattr(user.data.commands, name))
    user.do(user.commands.close, answer=DISCARD)
    user.prompts.said.clear()


def wide_stalls(user, path):
    with watching("10,000 columns: open"):
        user.open(path)
    with watching("  change every type"):
        user.setup.columns.selectAll()
        pause(20)
        set_type(user, ColumnType.DISCRETE)
        pause(20)
        set_type(user, ColumnType.CONTINUOUS)
    with watching("  list the labels"):
        user.setup.label.label_box.showPopup()
    user.setup.label.label_box.hidePopup()
    with watching("  build"):
        user.build()
    with watching("  select a row"):
        user.select_row(3)
    user.do(user.commands.close, answer=DISCARD)
    user.prompts.said.clear()


def cancel_latency(user, path, folder):
    user.open(path)
    steps = {
        "reload": (user.commands.reload, []),
        "build": (user.commands.build, []),
        "save": (user.commands.save_as, [folder / "cancelled.dtree"]),
    }
    for name, (command, files) in steps.items():
        waits = []
        for delay in (100, 400, 900, 1700, 3000):
            user.prompts.files += files
            command.trigger()
            pause(delay)
            start = time.perf_counter()
            while not user.jobs.is_idle:
                user.window.status.cancel.trigger()
                pause(2)
            waits.append(time.perf_counter() - start)
        verdict = "ok" if max(waits) <= SLOWEST_CANCEL else "OVER"
        print(f"cancel {name:<31}{max(waits) * 1000:9.0f} ms  {verdict}", flush=True)
    user.do(user.commands.close)


def resident_megabytes():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def memory(user, path, rounds):
    if sys.platform != "linux":
        print("memory: measured on Linux only")
        return
    for number in range(1, rounds + 1):
        user.build(path)
        user.select_node(ROOT)
        user.do(user.commands.predict)
        pause(20)
        if number in (1, rounds // 10, rounds // 2, rounds):
            counts = f"{len(QApplication.allWidgets())} widgets, {len(gc.get_objects()):,} objects"
            print(f"after round {number:>3}: {resident_megabytes():.0f} MB, {counts}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--only", choices=["memory", "stalls", "edit", "wide", "cancel"])
    options = parser.parse_args()
    application()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        user = User(folder, ScriptedPrompts())
        gc.freeze()  # as the program does once it has started
        user.program.warm_up()
        user.wait()
        if options.only in (None, "memory"):
            memory(user, write_table(folder / "small.csv", 2_000), options.rounds)
            user.do(user.commands.close)
        if options.only in (None, "wide"):
            wide_stalls(user, write_table(folder / "wide.csv", 200, 9_998))
        if options.only in (None, "stalls", "edit", "cancel"):
            large = write_table(folder / "large.csv", options.rows)
        if options.only in (None, "stalls"):
            stalls(user, large, folder)
        if options.only in (None, "edit"):
            editing(user, large)
        if options.only in (None, "cancel"):
            cancel_latency(user, large, folder)
        assert not user.prompts.said and not user.log.exists(), user.prompts.said
        user.leave()


if __name__ == "__main__":
    main()
