"""Building and predicting speed beside scikit-learn and YDF's CART, with peak memory.

python -m tests.benchmarks.bench_speed [WORD ...]    runs the cases whose names hold a word

Each contender has a process of its own, and is timed from a table in memory to a finished tree.
"""

import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, partial
from statistics import median

import numpy as np
import pandas as pd

from dtree_gui import build_tree
from dtree_gui.core.evaluation.assessment import evaluate
from dtree_gui.core.evaluation.comparison import compare_methods
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.fit import Recipe, fit
from dtree_gui.core.tree.settings import LARGER_BRANCH, Problem
from dtree_gui.formats.reading import table_from_frame
from tests.benchmarks.mixed import mixed_table
from tests.shared_data import DATA

SECONDS_EACH = 5


@dataclass(frozen=True)
class Synthetic:
    rows: int
    features: int = 20
    classes: int = 2
    values: int = 0  # cut each feature into this many discrete values
    missing: float = 0

    def frame(self):
        from sklearn.datasets import make_classification

        cells, labels = make_classification(
            self.rows, self.features, n_informative=10, n_classes=self.classes, random_state=0
        )
        cells[np.random.default_rng(0).random(cells.shape) < self.missing] = np.nan
        frame = pd.DataFrame(cells).add_prefix("x")
        if self.values:
            names = [f"v{value}" for value in range(self.values)]
            frame = frame.apply(pd.qcut, q=self.values, labels=names)
        return frame.assign(label=labels)


@dataclass(frozen=True)
class Amounts:
    rows: int

    def frame(self):
        from sklearn.datasets import make_friedman1

        cells, labels = make_friedman1(self.rows, 20, noise=1, random_state=0)
        return pd.DataFrame(cells).add_prefix("x").assign(label=labels)


@dataclass(frozen=True)
class Public:
    name: str

    def frame(self):
        return pd.read_csv(DATA / "benchmark" / f"{self.name}.csv")


@dataclass(frozen=True)
class Mixed:
    rows: int
    label: int | str

    def frame(self):
        return mixed_table(self.rows, self.label, seed=2027)


def ours(method):
    return lambda frame: partial(build_tree, frame, method=method)


def with_column_of(kind, method):
    """The same rows, each with a count or a weight from 1 to 4."""

    def prepare(frame):
        frame.insert(0, "n", np.random.default_rng(0).integers(1, 5, len(frame)))
        return partial(build_tree, frame, method=method, **{kind: "n"})

    return prepare


def default_recipe(frame):
    table = table_from_frame(frame)
    choices = Choices.inferred(table)
    return Recipe(table, choices, Problem(table.row_count, choices.regression).settings())


def our_evaluation(frame):
    return partial(evaluate, fit(default_recipe(frame)))


def our_comparison(frame):
    fitted = fit(default_recipe(frame))
    return partial(compare_methods, fitted.dataset, fitted.tree.settings)


def each_method_evaluated(frame):
    recipe = default_recipe(frame)
    problem = Problem(len(frame), recipe.choices.regression)
    recipes = [recipe._replace(settings=problem.settings(each)) for each in problem.methods]
    return lambda: [evaluate(fit(each)) for each in recipes]


def cart_growth(frame, least_rows=1):
    return partial(build_tree, frame, method="cart", pruning="none", least_rows=least_rows)


def scikit_learn_tree(labels):
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    if labels.dtype.kind == "f":
        return DecisionTreeRegressor(random_state=0)
    return DecisionTreeClassifier(criterion="entropy", random_state=0)


def scikit_learn(frame, least_rows=1):
    tree, cells, labels = (
        scikit_learn_tree(frame.iloc[:, -1]),
        frame.iloc[:, :-1],
        frame.iloc[:, -1],
    )
    tree.set_params(min_samples_leaf=least_rows)
    return lambda: tree.fit(pd.get_dummies(cells), labels)


def scikit_learn_on_codes(frame):
    """Text is made integer codes beforehand, untimed."""
    words = frame.select_dtypes(exclude="number")
    frame = frame.assign(**{name: pd.factorize(words[name], sort=True)[0] for name in words})
    labels = frame.iloc[:, -1]
    return partial(scikit_learn_tree(labels).fit, frame.iloc[:, :-1], labels)


def ydf_cart(frame):
    import ydf

    learner = ydf.CartLearner(label="label", max_depth=-1, min_examples=1, validation_ratio=0.0)
    return partial(learner.train, frame, verbose=0)


def our_prediction(frame):
    return partial(build_tree(frame[::5], method="id3").predict, frame.iloc[:, :-1])


def scikit_learn_prediction(frame):
    labels = frame.iloc[::5, -1].astype(str)
    tree = scikit_learn_tree(labels).fit(frame.iloc[::5, :-1], labels)
    return partial(tree.predict, frame.iloc[:, :-1])


# Each takes the table and gives the work to be timed.
CONTENDERS = {
    "ID3": ours("id3"),
    "C4.5": ours("c45"),
    "Compact": ours("compact"),
    "CART's growth": cart_growth,
    "growth to 7 rows": partial(cart_growth, least_rows=LARGER_BRANCH),
    "scikit-learn": scikit_learn,
    "scikit-learn to 7 rows": partial(scikit_learn, least_rows=LARGER_BRANCH),
    "scikit-learn on codes": scikit_learn_on_codes,
    "YDF": ydf_cart,
    "Build": lambda frame: partial(fit, default_recipe(frame)),  # once the table is open
    "evaluate": our_evaluation,
    "compare": our_comparison,
    "each method evaluated": each_method_evaluated,
    "Compact with counts": with_column_of("count", "compact"),
    "Compact with weights": with_column_of("weight", "compact"),
    "ID3 with weights": with_column_of("weight", "id3"),
    "predict": our_prediction,
    "scikit-learn's predict": scikit_learn_prediction,
}
TABLES = {
    "200,000 × 20, 2 classes": Synthetic(200_000),
    "200,000 × 20, 10 classes": Synthetic(200_000, classes=10),
    "100,000 × 20": Synthetic(100_000),
    "1,000,000 × 20": Synthetic(1_000_000),
    "adult": Public("adult"),
    "letter": Public("letter"),
    "200,000 × 20 discrete": Synthetic(200_000, values=5),
    "1,000 × 5,000": Synthetic(1_000, features=5_000),
    "100,000 × 20, 30% missing": Synthetic(100_000, missing=0.3),
    "200,000 × 20, an amount": Amounts(200_000),
    "20,000 mixed, 2 classes": Mixed(20_000, 2),
    "20,000 mixed, 50 classes": Mixed(20_000, 50),
    "20,000 mixed, an amount": Mixed(20_000, "amount"),
    "200,000 mixed, 2 classes": Mixed(200_000, 2),
    "200,000 mixed, 50 classes": Mixed(200_000, 50),
}
# Contests: each (table, contender, the contenders or tables that it is compared with).
CONTESTS = [
    *(
        [(table, "Build", ["scikit-learn on codes"]), (table, "evaluate", ["Build"])]
        for table in TABLES
        if "mixed" in table
    ),
    [("20,000 mixed, 2 classes", "compare", ["each method evaluated"])],
    *(
        [(table, f"Compact with {column}", ["Compact"]) for column in ("counts", "weights")]
        for table in ("20,000 mixed, 50 classes", "200,000 mixed, 2 classes")
    ),
    [("100,000 × 20", "ID3 with weights", ["ID3"])],
    [
        ("200,000 × 20, an amount", "growth to 7 rows", ["scikit-learn to 7 rows", "scikit-learn"]),
        ("200,000 × 20, an amount", "CART's growth", ["scikit-learn"]),
    ],
    *(
        [
            (table, "ID3", ["scikit-learn", "YDF"]),
            (table, "Compact", ["ID3"]),
            (table, "CART's growth", ["ID3"]),
        ]
        for table in ("200,000 × 20, 2 classes", "200,000 × 20, 10 classes")
    ),
    [("1,000,000 × 20", "ID3", ["100,000 × 20"])],
    [("adult", "Compact", ["scikit-learn"])],
    [("letter", "Compact", ["scikit-learn"])],
    *(
        [(table, method, ["scikit-learn"]) for method in ("ID3", "Compact")]
        for table in ("200,000 × 20 discrete", "1,000 × 5,000")
    ),
    [("100,000 × 20, 30% missing", "Compact", ["100,000 × 20"])],
    [("100,000 × 20, 30% missing", method, []) for method in ("ID3", "C4.5")],
    [("1,000,000 × 20", "predict", ["scikit-learn's predict"])],
]


@cache
def prepared(table, contender):
    return CONTENDERS[contender](TABLES[table].frame())


def time_and_peak(table, contender):
    work, start = prepared(table, contender), time.perf_counter()
    work()
    seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def take_turns(entrants):
    """Each one's median time and peak memory. Turns keep a machine's drift out of the ratios."""
    times, peaks = {entrant: [] for entrant in entrants}, {}
    with ExitStack() as stack:
        spawn = multiprocessing.get_context("spawn")
        processes = {each: stack.enter_context(ProcessPoolExecutor(1, spawn)) for each in times}
        while sum(times[due := min(times, key=lambda each: sum(times[each]))]) < SECONDS_EACH:
            seconds, peaks[due] = processes[due].submit(time_and_peak, *due).result()
            times[due].append(seconds)
    return {entrant: median(times[entrant]) for entrant in times}, peaks


def rival(table, contender, other):
    return (other, contender) if other in TABLES else (table, other)


def comparison(own, other, seconds):
    ratio = (
        f"{seconds / own:.2f}× as fast as" if own < seconds else f"{own / seconds:.2f}× the time of"
    )
    return f"{ratio} {other} ({seconds:.2f} s)"


def is_wanted(table, contender, words):
    can_run = DATA.exists() or not isinstance(TABLES[table], Public)
    return can_run and (not words or any(word in f"{table} {contender}" for word in words))


def main(words):
    print("| Table | Ours | Time | Peak memory | Compared |\n| --- | --- | --- | --- | --- |")
    for contest in CONTESTS:
        cases = [case for case in contest if is_wanted(*case[:2], words)]
        if not cases:
            continue
        rivals = [rival(*case[:2], other) for case in cases for other in case[2]]
        times, peaks = take_turns([case[:2] for case in cases] + rivals)
        for table, contender, others in cases:
            seconds, megabytes = times[table, contender], peaks[table, contender]
            compared = "; ".join(
                comparison(seconds, other, times[rival(table, contender, other)])
                for other in others
            )
            line = f"| {table} | {contender} | {seconds:.2f} s | {megabytes:,.0f} MB | {compared} |"
            print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
