"""CHAID with its evaluation against Compact with its own, on telco, in processor time."""

import sys
import time

from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import Method, Problem
from tests.core.samples import evaluate, shared_dataset

RUNS = 3
MAX_RATIO = 1


def seconds(dataset, method):
    start = time.process_time()
    evaluate(learn(dataset, Problem(len(dataset)).settings(method)), dataset)
    return time.process_time() - start


def main():
    dataset = shared_dataset("business/telco.csv")
    chaid, compact = (
        min(seconds(dataset, method) for _ in range(RUNS))
        for method in (Method.CHAID, Method.COMPACT)
    )
    ratio = chaid / compact
    print(
        f"CHAID {chaid:.2f} s, Compact {compact:.2f} s: {ratio:.2f} times, of {MAX_RATIO} allowed"
    )
    return int(ratio > MAX_RATIO)


if __name__ == "__main__":
    sys.exit(main())
