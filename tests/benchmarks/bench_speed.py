"""Building and predicting speed beside scikit-learn and YDF's CART, with peak memory.

python -m tests.benchmarks.bench_speed [WORD ...]    runs the cases whose names hold a word

Every timing runs in a process of its own, from a table in memory to a finished tree.
"""

import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np
import pandas as pd

from dtree_gui import build_tree
from dtree_gui.core.dataset import Choices, training_set
from dtree_gui.core.learning import learn
from dtree_gui.core.settings import PRESETS, Method, Pruning
from dtree_gui.formats.reading import table_from_frame
from tests.shared_data import DATA

REPEAT_FOR_SECONDS = 6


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
class Public:
    name: str

    def frame(self):
        return pd.read_csv(DATA / "benchmark" / f"{self.name}.csv")


def ours(method):
    return lambda frame: partial(build_tree, frame, method=method)


def cart_growth(frame):
    def work():
        table = table_from_frame(frame)
        settings = replace(PRESETS[Method.CART], pruning=Pruning.NONE)
        return learn(training_set(table, Choices.inferred(table)), settings)

    return work


def scikit_learn_tree():
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(criterion="entropy", random_state=0)


def scikit_learn(frame):
    def work():
        return scikit_learn_tree().fit(pd.get_dummies(frame.iloc[:, :-1]), frame.iloc[:, -1])

    scikit_learn_tree()  # importing is not timed
    return work


def ydf_cart(frame):
    import ydf

    learner = ydf.CartLearner(label="label", max_depth=-1, min_examples=1, validation_ratio=0.0)
    return partial(learner.train, frame, verbose=0)


def our_prediction(frame):
    return partial(build_tree(frame[::5], method="id3").predict, frame.iloc[:, :-1])


def scikit_learn_prediction(frame):
    tree = scikit_learn_tree().fit(frame.iloc[::5, :-1], frame.iloc[::5, -1].astype(str))
    return partial(tree.predict, frame.iloc[:, :-1])


# Each takes the table and gives the work to be timed.
CONTENDERS = {
    "ID3": ours("id3"),
    "C4.5": ours("c45"),
    "Compact": ours("compact"),
    "CART's growth": cart_growth,
    "scikit-learn": scikit_learn,
    "YDF": ydf_cart,
    "predict": our_prediction,
    "scikit-learn's predict": scikit_learn_prediction,
}
TABLES = {
    "200,000 × 20, 2 classes": Synthetic(200_000),
    "200,000 × 20, 10 classes": Synthetic(200_000, classes=10),
    "100,000 × 20": Synthetic(100_000),
    "1,000,000 × 20": Synthetic(1_000_000),
    "1,000,000 × 20, 10 classes": Synthetic(1_000_000, classes=10),
    "adult": Public("adult"),
    "letter": Public("letter"),
    "200,000 × 20 discrete": Synthetic(200_000, values=5),
    "1,000 × 5,000": Synthetic(1_000, features=5_000),
    "100,000 × 20, 30% missing": Synthetic(100_000, missing=0.3),
}
# (table, contender, the contenders or tables that it is compared with)
CASES = [
    *(
        case
        for table in ("200,000 × 20, 2 classes", "200,000 × 20, 10 classes")
        for case in [
            (table, "ID3", ["scikit-learn", "YDF"]),
            (table, "Compact", ["ID3"]),
            (table, "CART's growth", ["ID3"]),
        ]
    ),
    ("1,000,000 × 20", "ID3", ["scikit-learn", "100,000 × 20"]),
    ("1,000,000 × 20, 10 classes", "ID3", ["scikit-learn"]),
    ("adult", "Compact", ["scikit-learn"]),
    ("letter", "Compact", ["scikit-learn"]),
    *(
        (table, method, ["scikit-learn"])
        for table in ("200,000 × 20 discrete", "1,000 × 5,000")
        for method in ("ID3", "Compact")
    ),
    ("100,000 × 20, 30% missing", "Compact", ["100,000 × 20"]),
    ("100,000 × 20, 30% missing", "ID3", []),
    ("100,000 × 20, 30% missing", "C4.5", []),
    ("1,000,000 × 20", "predict", ["scikit-learn's predict"]),
]


def best_time_and_peak(table, contender):
    work, times = CONTENDERS[contender](TABLES[table].frame()), []
    while sum(times) < REPEAT_FOR_SECONDS:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return min(times), peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


@cache
def measure(table, contender):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(best_time_and_peak, table, contender).result()


def comparison(table, contender, other):
    own = measure(table, contender)[0]
    seconds = (measure(other, contender) if other in TABLES else measure(table, other))[0]
    ratio = (
        f"{seconds / own:.2f}× as fast as" if own < seconds else f"{own / seconds:.2f}× the time of"
    )
    return f"{ratio} {other} ({seconds:.2f} s)"


def main(words):
    print("| Table | Ours | Time | Peak memory | Compared |\n| --- | --- | --- | --- | --- |")
    for table, contender, others in CASES:
        if words and not any(word in f"{table} {contender}" for word in words):
            continue
        if isinstance(TABLES[table], Public) and not DATA.exists():
            continue
        seconds, megabytes = measure(table, contender)
        compared = "; ".join(comparison(table, contender, other) for other in others)
        line = f"| {table} | {contender} | {seconds:.2f} s | {megabytes:,.0f} MB | {compared} |"
        print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
