"""The yardsticks, stability, the bounds on the work, and the list of builds."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression, Ridge

from dtree_gui.core.base.errors import Cancelled
from dtree_gui.core.base.progress import no_progress
from dtree_gui.core.evaluation import comparison
from dtree_gui.core.evaluation.comparison import compare
from dtree_gui.core.evaluation.stability import stability_of
from dtree_gui.core.learning import linear
from dtree_gui.core.learning.dataset import RowGroups
from dtree_gui.core.learning.fit import Fit, problem_of
from dtree_gui.core.learning.forest import forest_figures
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.learning.linear import linear_figures
from dtree_gui.core.learning.sampling import Splitter
from dtree_gui.core.tree.settings import Method
from dtree_gui.formats.documents import comparison_text
from tests.core.peers import peer_figures
from tests.core.samples import dataset_of, random_amounts, random_dataset, with_amounts


@pytest.fixture(autouse=True)
def small_forests(monkeypatch):
    monkeypatch.setattr(comparison, "_MAX_TREES", 5)


def sums(rows, classes=None):
    """A label that follows the sum of four like columns, which suits a line and not a tree."""
    random = np.random.default_rng(0)
    columns = dict(zip("abcd", random.normal(size=(4, rows)), strict=True))
    kind = random.choice(["p", "q", None], rows)
    total = sum(columns.values()) + (kind == "p") + 0.3 * random.normal(size=rows)
    columns["a"][::20] = np.nan
    cuts = np.quantile(total, np.linspace(0, 1, (classes or 2) + 1)[1:-1])
    dataset = dataset_of(np.searchsorted(cuts, total), kind=kind, **columns)
    return dataset if classes else with_amounts(dataset, total)


def step(rows):
    """A label that one cut decides."""
    x, noise = np.random.default_rng(0).integers(10, size=(2, rows)).astype(float)
    return dataset_of(np.where(x > 6, "yes", "no"), x=x, noise=noise)


def compared(fit):
    return compare(fit, None)


def fitted(dataset, cost=None, method=Method.COMPACT):
    tree = learn(dataset, replace(problem_of(dataset).settings(method), max_depth=3))
    focus = tree.schema.target.starting_focus(dataset.total)
    return Fit.of(replace(tree, focus=focus and replace(focus, cost=cost)), dataset)


@pytest.mark.parametrize("classes", [None, 2, 4])
def test_the_yardsticks_agree_with_scikit_learn(classes):
    parts = Splitter(sums(500, classes), 0).hold_out(0.3)
    rows = parts.kept, parts.held
    line = LogisticRegression() if classes else Ridge()
    # With two classes, a coefficient for each shares the penalty that scikit-learn puts on one.
    line = line.set_params(C=2) if classes == 2 else line
    assert linear_figures(*rows, no_progress) == pytest.approx(peer_figures(line, *rows), abs=0.02)
    forest = (RandomForestClassifier if classes else RandomForestRegressor)(random_state=0)
    own, peer = forest_figures(*rows, no_progress, trees=60, seed=0), peer_figures(forest, *rows)
    assert np.corrcoef(own.ravel(), peer.ravel())[0, 1] > 0.93


def test_a_wide_table_keeps_its_telling_terms(monkeypatch):
    monkeypatch.setattr(linear, "MAX_TERMS", 10)
    cells = np.random.default_rng(0).normal(size=(40, 300))
    dataset = dataset_of(cells[7] > 0, **{f"x{at}": line for at, line in enumerate(cells)})
    parts = Splitter(dataset, 0).hold_out(0.3)
    predicted = linear_figures(parts.kept, parts.held, no_progress).argmax(axis=1)
    assert (predicted == parts.held.labels).mean() > 0.9


def test_the_words_tell_a_table_that_suits_a_tree_from_one_that_does_not():
    plain, spread = compared(fitted(step(200))), compared(fitted(sums(200, 2)))
    assert comparison_text.yardstick_sentence(plain).startswith("This tree gives up little")
    assert (plain.stability.root, plain.stability.highest) == (20, 20)
    assert plain.stability.columns == {"x": 20, "noise": 0}
    tops = comparison_text.tops_table(plain.stability)
    assert [row[0] for row in tops.rows] == ["x", "├ (leaf)", "└ (leaf)"]
    sentence = comparison_text.yardstick_sentence(spread)
    assert "gives up about" in sentence and "logistic regression" in sentence
    assert "in only" in comparison_text.stability_sentences(spread.stability)
    assert len(set(comparison_text.tops_table(spread.stability).rows[0])) > 1


def test_a_highest_group_that_is_only_just_large_can_recur():
    kind = np.repeat(["top", "middle", "low"], [35, 100, 100])
    amounts = np.repeat([9.0, 5, 0], [35, 100, 100]) + np.random.default_rng(0).normal(size=235) / 9
    dataset = with_amounts(dataset_of(kind, kind=kind), amounts)
    assert compared(fitted(dataset, method=Method.CART)).stability.highest >= 15


def test_the_yardsticks_heed_the_cost():
    found = compared(fitted(sums(200, 2), cost=20))
    saved = found.yardsticks["linear"].criterion
    assert saved.measure.key == "cost_saved"
    assert saved.estimate.value > 0.3  # the likelier class would lose to flagging every row


def test_groups_stay_whole_so_no_yardstick_recognises_a_customer():
    random, customer = np.random.default_rng(0), np.arange(300) // 5
    dataset = dataset_of(random.integers(2, size=60)[customer], mark=random.random(60)[customer])
    found = compared(fitted(replace(dataset, groups=RowGroups("Customer", customer))))
    assert found.yardsticks["forest"].held_out.value < 0.7
    assert "63% of the values of “Customer”" in comparison_text.stability_sentences(found.stability)


def test_a_large_table_is_sampled_and_the_note_says_so(monkeypatch):
    monkeypatch.setattr(comparison, "_MAX_ROWS", 200)
    monkeypatch.setattr(comparison, "SCORED_ROWS", 60)
    found = compared(fitted(step(400)))
    assert (found.rows, found.fold_count) == (200, 3)
    note = comparison_text.methods_note(found)
    assert "a sample of 200 rows" in note and "only 3 of the 10 folds" in note
    assert found.stability.share == pytest.approx(0.315)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("make", [random_dataset, random_amounts])
def test_any_small_table_is_compared(make, seed):
    found = compared(fitted(make(seed, 12), method=Method.CART))
    assert all(map(str, comparison_text.comparison_blocks(found)))


def test_rebuilding_can_be_cancelled():
    def cancel(done):
        if done > 0.5:
            raise Cancelled

    fit = fitted(step(200))
    with pytest.raises(Cancelled):
        stability_of(fit, fit.dataset, None, cancel)
