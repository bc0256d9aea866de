"""Ridge and logistic regression, as yardsticks for a tree."""

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.learning.dataset import Dataset

MAX_TERMS = 500
_PENALTY = 1.0  # on the squared coefficients, as scikit-learn has it
_MAX_STEPS, _SETTLED = 200, 1e-3


def linear_figures(training: Dataset, held: Dataset, progress: Progress) -> Floats:
    """Each held row's probability of each class, or its amount in a single column."""
    from scipy.special import softmax  # slow to import

    is_amount, width = training.schema.label.is_numeric, training.schema.target.width
    labels = training.labels[:, None]
    wanted = labels if is_amount else labels == np.arange(width)
    weights = np.ones(len(training)) if training.row_weights is None else training.row_weights
    weights = weights * (training.case_count / weights.sum())
    known, new = _terms(training, held, wanted - wanted.mean(axis=0), progress)
    weighted = known.T * weights
    penalty = np.diag([0] + [_PENALTY] * (known.shape[1] - 1))  # the intercept is free
    figures: Floats
    if is_amount:
        figures = new @ np.linalg.solve(weighted @ known + penalty, weighted @ wanted)
        return figures
    # Nesterov's descent, in steps scaled by Böhning's bound on the curvature.
    scale = np.linalg.inv(weighted @ known / 2 + penalty)
    last = ahead = np.zeros((known.shape[1], width))
    for step in range(_MAX_STEPS):
        progress(step / _MAX_STEPS)
        move = scale @ (weighted @ (softmax(known @ ahead, axis=1) - wanted) + penalty @ ahead)
        last, before = ahead - move, last
        ahead = last + step / (step + 3) * (last - before)
        if abs(last - before).max() < _SETTLED:
            break
    figures = softmax(new @ last, axis=1)
    return figures


def _terms(
    training: Dataset, held: Dataset, labels: Floats, progress: Progress
) -> tuple[Floats, Floats]:
    """Both parts' rows x terms: 1, standard scores with gaps at the mean, and indicators.

    Of too many terms, those stay that vary most with the centred training `labels`.
    """
    count, terms = len(training), []
    for feature, *parts in zip(
        training.schema.features, training.columns, held.columns, strict=True
    ):
        progress(0)
        cells = np.concatenate(parts)
        if not feature.is_numeric:
            codes, sizes = np.unique(cells[:count], return_counts=True)
            terms += [cells == code for code in codes[np.argsort(-sizes)[:MAX_TERMS]]]
        elif len(known := cells[:count][~np.isnan(cells[:count])]) and np.ptp(known):
            terms.append(np.nan_to_num((cells - known.mean()) / known.std()))
        if len(terms) > MAX_TERMS:  # a little room to spare keeps this from running every time
            terms.sort(key=lambda term: -np.linalg.norm(term[:count] @ labels))
            del terms[MAX_TERMS * 4 // 5 :]
    matrix = np.column_stack([np.ones(count + len(held)), *terms])
    return matrix[:count], matrix[count:]
