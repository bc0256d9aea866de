"""Every feature through the window, `dtree` and the API, on mixed tables of rising size.

python -m tests.benchmarks.bench_features [--rows N ...] [--labels 2 50 amount]
    [--doors window dtree api] [--only WORD ...] [--skip WORD ...] [--seed N]

Each line has a step's time at each size, and the most that its time grew from one size to the next.
The window adds its longest stall, and `dtree` its peak memory and the most that that grew.
"""

import argparse
import gc
import subprocess
import sys
import tempfile
import time
import warnings
from collections import defaultdict
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pyreadstat

from dtree_gui import DTreeError, build_tree
from dtree_gui.api.planning import with_test_plan
from dtree_gui.core.tree.settings import Problem
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.formats.export import FormatGroup, export_formats
from tests.benchmarks.mixed import mixed_table
from tests.benchmarks.stalls import application, watched
from tests.controllers.data.test_deriving import dialog_for
from tests.scripted_prompts import ScriptedPrompts
from tests.window_driver import User

# A process starts with its parent's peak memory, so a small one stands between.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
PLANS = ("groups:shop", "share", "latest:joined", "where:member=yes")
FORMULA = "[income] / [age]"


class Timing(NamedTuple):
    seconds: float
    refused: bool
    stall: float = 0
    megabytes: float = 0


def methods_for(label):
    """The default comes last, since the later steps use its tree."""
    problem = Problem(1_000, label == "amount")
    return sorted(problem.methods, key=lambda method: method is problem.settings().method)


def through_api(table, label, wanted):
    def timed(work):
        start, refused = time.perf_counter(), False
        try:
            work()
        except DTreeError:
            refused = True
        return Timing(time.perf_counter() - start, refused)

    warnings.simplefilter("ignore")
    tree = build_tree(table)
    steps = {
        f"open and build {m}": partial(build_tree, table, method=m) for m in methods_for(label)
    }
    steps |= {"evaluate and findings": tree.segments, "predict": partial(tree.predict, table)}
    steps |= {"compare": tree.compare, "open .sav": partial(build_tree, table.with_suffix(".sav"))}
    steps["derive"] = partial(build_tree, table, derive={"ratio": FORMULA})
    for plan in PLANS:
        steps[f"test on {plan}"] = lambda plan=plan: build_tree(table, test_on=plan).segments()
    for known in export_formats():
        path = table.with_name(f"out{known.extension}")
        steps[f"export {known.extension}"] = partial(tree.export, path)
    yield from ((name, timed(work)) for name, work in steps.items() if wanted(name))


def through_dtree(table, label, wanted):
    def timed(*arguments):
        command = [sys.executable, "-m", "dtree_gui.cli", *map(str, arguments)]
        report = subprocess.check_output([sys.executable, "-c", LAUNCHER, *command])
        status, seconds, peak = map(float, report.split())
        assert status in (0, 2), command
        megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
        return Timing(seconds, status != 0, megabytes=megabytes)

    model, out = table.with_name("model.dtree"), table.with_name("out").with_suffix
    timed("build", table, "--out", model)
    steps = {"open": ("inspect", table)}
    steps |= {f"open and build {m}": ("build", table, "--method", m) for m in methods_for(label)}
    steps |= {"evaluate": ("evaluate", table), "compare": ("evaluate", table, "--compare")}
    steps |= {f"test on {plan}": ("evaluate", table, "--test-on", plan) for plan in PLANS}
    steps["open .sav"] = "build", table.with_suffix(".sav")
    steps["derive"] = "build", table, "--derive", f"ratio={FORMULA}"
    papers = "--copies", 5, "--out", out(".docx"), "--key", out(".key.docx")
    steps["exercises"] = "exercises", table, "--method", "cart", "--pruning", "none", *papers
    for ending in (".csv", ".xlsx"):
        steps[f"predict to {ending}"] = "predict", model, table, "--out", out(ending)
    for known in export_formats():
        source = ("build", table) if known.needs_rows or known.shows_evaluation else None
        steps[f"export {known.extension}"] = (
            *(source or ("export", model)),
            *("--out", out(known.extension)),
        )
    yield from ((name, timed(*command)) for name, command in steps.items() if wanted(name))


def through_window(table, label, wanted):
    application()
    user = User(Path(tempfile.mkdtemp(dir=table.parent)), ScriptedPrompts())
    gc.freeze()  # as the program does once it has started
    user.program.warm_up()
    user.wait()
    parts, out = user.parts, table.with_name("out").with_suffix
    node_tab, evaluation_tab, findings_tab = parts.navigation.tabs

    def build(method):
        user.document.set_method(method)
        before = user.state.tree
        user.commands.build.trigger()
        user.wait(lambda: user.state.tree is not before or user.jobs.is_idle)

    def inspect():
        user.do(node_tab)
        for node in (ROOT, *user.state.tree.children(ROOT)[:2]):
            user.select_node(node)

    def compare():
        parts.evaluation_pane.comparison.start.click()
        user.wait()

    def predict_row():
        user.select_row(3)
        user.do(user.commands.predict)
        parts.predicting.dialog.close()

    def save_predictions(ending):
        user.prompts.files.append(out(ending))
        parts.batch.window.save.click()
        user.wait()

    def edit():
        parts.batch.window.close()
        user.select_cells((5, 2))
        user.press("33", "<Return>")

    def test_on(plan):
        state = user.state
        user.document.set_test_plan(
            with_test_plan(state.table, state.choices, plan, None).test_plan
        )
        user.build()

    def derive():
        dialog_for(user, "income").add.click()
        user.wait()

    *others, default = methods_for(label)
    # A step whose name ends in "!" is one that the later ones need.
    steps = {"open .sav": partial(user.open, table.with_suffix(".sav"))}
    steps["open!"] = partial(user.open, table)
    steps |= {f"build {method}": partial(build, method) for method in others}
    steps |= {
        f"build {default}!": partial(build, default),
        "evaluate and findings!": partial(user.do, findings_tab),
        "show the evaluation": partial(user.do, evaluation_tab),
        "compare": compare,
        "inspect": inspect,
        "plot": partial(user.do, user.workspace.plot_command),
        "predict a row": predict_row,
        "predict the file!": partial(user.do, parts.batch.predict_file, file=table),
        "predict to .csv": partial(save_predictions, ".csv"),
        "predict to .xlsx": partial(save_predictions, ".xlsx"),
    }
    for known in export_formats():
        command = user.commands.export_model
        if known.group is not FormatGroup.MODEL:
            command = parts.exporting.format_items[known.extension]
        steps[f"export {known.extension}"] = partial(user.do, command, file=out(known.extension))
    steps["edit a cell"] = edit
    steps["save"] = partial(user.do, user.commands.save_as, file=out(".project.dtree"))
    steps |= {f"test on {plan}": partial(test_on, plan) for plan in PLANS}
    steps["derive"] = derive
    for name, work in steps.items():
        if wanted(name) or name.endswith("!"):
            user.prompts.said.clear()
            with watched() as watch:
                work()
            yield name.rstrip("!"), Timing(watch.took, bool(user.prompts.said), watch.stall)
    assert not user.log.exists(), user.log.read_text(encoding="utf-8")
    user.leave()


DOORS = {"window": through_window, "dtree": through_dtree, "api": through_api}


def most_growth(figures):
    return max((larger / smaller for smaller, larger in pairwise(figures)), default=1)


def line(name, timings):
    times = "".join(f"{each.seconds:9.2f}{'*' if each.refused else ' '}" for each in timings)
    text = f"{name:<26}{times}{most_growth(each.seconds for each in timings):7.1f}×"
    if stall := max(each.stall for each in timings):
        text += f"{stall * 1000:7.0f} ms"
    if peak := timings[-1].megabytes:
        text += f"{peak:7.0f} MB{most_growth(each.megabytes for each in timings):5.1f}×"
    return text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[2_000, 20_000, 200_000])
    parser.add_argument("--labels", nargs="+", default=["2", "50", "amount"])
    parser.add_argument("--doors", nargs="+", choices=DOORS, default=list(DOORS))
    parser.add_argument("--only", nargs="+", default=[""], help="steps whose names hold a word")
    parser.add_argument("--skip", nargs="+", default=[])
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()

    def wanted(name):
        return any(w in name for w in options.only) and not any(w in name for w in options.skip)

    print("Seconds; * marks a refusal.")
    for label in (int(each) if each.isdigit() else each for each in options.labels):
        for door in options.doors:
            steps = defaultdict(list)
            for rows in options.rows:
                with tempfile.TemporaryDirectory() as folder:
                    table = Path(folder) / "table.csv"
                    frame = mixed_table(rows, label, options.seed)
                    frame.to_csv(table, index=False)
                    pyreadstat.write_sav(frame, table.with_suffix(".sav"))
                    for name, timing in DOORS[door](table, label, wanted):
                        steps[name].append(timing)
            sizes = "".join(f"{rows:9,} " for rows in options.rows)
            print(f"\n{f'{door}, label {label}':<26}{sizes}  growth")
            print(*(line(name, timings) for name, timings in steps.items()), sep="\n", flush=True)


if __name__ == "__main__":
    main()
