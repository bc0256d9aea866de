"""With the labels shuffled there is nothing to learn: does evaluation still say so?"""

import sys
from dataclasses import replace

import numpy as np

from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import PRESETS, Pruning
from tests.core.samples import evaluate, shared_dataset

SHUFFLES = 20
MAX_POINTS_OVER_THE_BASELINE = 2


def mean_lead(dataset, settings):
    """Points by which held-out accuracy beats the baseline, averaged over the shuffles."""
    leads = []
    for seed in range(SHUFFLES):
        shuffled = replace(dataset, labels=np.random.default_rng(seed).permutation(dataset.labels))
        found = evaluate(learn(shuffled, settings), shuffled)
        leads.append(found.outcomes.performance.accuracy - found.outcomes.baseline.accuracy)
    return 100 * np.mean(leads)


def main(name="iris"):
    dataset, leads = shared_dataset(f"benchmark/{name}.csv"), []
    print(f"{name:10}", *(f"{pruning:>16}" for pruning in Pruning))
    for method, preset in PRESETS.items():
        line = [mean_lead(dataset, replace(preset, pruning=pruning)) for pruning in Pruning]
        print(f"{method:10}", *(f"{lead:+16.1f}" for lead in line), flush=True)
        leads += line
    print(f"Largest lead {max(leads):+.1f} points; the limit is {MAX_POINTS_OVER_THE_BASELINE}.")
    return int(max(leads) > MAX_POINTS_OVER_THE_BASELINE)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
