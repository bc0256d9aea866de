"""The growth and the pruning, step by step, and the solution that follows them."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.base.blocks import Grid, Heading
from dtree_gui.core.explanation import replay as replaying
from dtree_gui.core.explanation.options import WorkingOptions
from dtree_gui.core.explanation.replay import Replay
from dtree_gui.core.explanation.solution import solution_blocks
from dtree_gui.core.learning.editing import prune_here
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import PRESETS, Method, Problem, Pruning, Settings
from dtree_gui.core.tree.tree import ROOT
from tests.core.samples import amounts_of, dataset_of, random_amounts, random_dataset


def fit_of(dataset, settings, validation=None):
    return Fit.of(learn(dataset, settings, validation), dataset, validation)


def decisions(fit):
    replay = Replay(fit)
    return [replay.decision(step, 3) for step in replay.pruning_steps]


def overfitted(pruning):
    """Under a = q, b only learns one odd row, which the validation rows do not share."""
    training = dataset_of(list("xxxxyyyx"), a=list("ppppqqqq"), b=list("rsrsrrrs"))
    validation = replace(training.take(np.array([0, 4, 7])), labels=np.array([0, 1, 1]))
    return fit_of(training, Settings(pruning=pruning), validation)


def test_post_pruning_goes_upwards_with_the_whole_trees_figures():
    first, second = decisions(overfitted(Pruning.POST))
    assert first.question == "Should the split on “b” be cut?"
    assert first.rows == "Validation rows at this node: 5 (y), 8 (y)."
    assert first.change.endswith("2 of 3 (66.7%) before the cut, 3 of 3 (100.0%) after.")
    assert first.outcome == "Yes: the node becomes a leaf that predicts “y”."
    assert second.change.endswith("3 of 3 (100.0%) before the cut, 1 of 3 (33.3%) after.")
    assert second.outcome == "No: the split stays."


def test_pre_pruning_goes_downwards_from_one_leaf():
    first, second = decisions(overfitted(Pruning.PRE))
    assert first.question == "Should the split on “a” be made?"
    assert first.change.endswith("1 of 3 (33.3%) before the split, 3 of 3 (100.0%) after.")
    assert second.change.endswith("3 of 3 (100.0%) before the split, 2 of 3 (66.7%) after.")


def test_an_amount_is_pruned_on_its_squared_error():
    training = amounts_of([0.0, 0, 9, 11], x=np.arange(4.0))
    validation = replace(training, labels=np.array([0.0, 1, 10, 10]))
    settings = replace(Problem(4, regression=True).settings(), pruning=Pruning.POST)
    first, _ = decisions(fit_of(training, settings, validation))
    assert first.change == (
        "Squared error on the validation rows, whole tree: 3.000 before the cut, 1.000 after."
    )
    assert first.reason.endswith("0 as a leaf, 2 with the subtree.")


@pytest.mark.parametrize("pruning", Pruning)
def test_every_replay_grows_the_full_tree_and_ends_at_the_finished_one(pruning):
    cuts = 0
    for seed in range(8):
        is_regression = seed % 4 == 3 and pruning in Problem(0, regression=True).prunings
        dataset = (random_amounts if is_regression else random_dataset)(seed, 40)
        settings = Problem(40, is_regression).settings(Method.CART)
        settings = replace(settings, pruning=pruning, max_leaves=3 if seed % 2 else None)
        fit = fit_of(dataset, settings)
        if seed == 4 and not fit.tree.is_leaf[ROOT]:
            fit = replace(fit, tree=prune_here(fit.tree, ROOT))
        replay = Replay(fit)
        assert replay.stage(len(replay.splits)).decided == set(fit.tree.grown.tolist())
        assert np.array_equal(replay.stage(replay.step_count).tree.live, fit.tree.live)
        for step in range(replay.step_count + 1):
            assert replay.stage(step).shows(replay.node(step))
        cuts += sum("a leaf" in each.outcome for each in decisions(fit))
    assert cuts > 0


@pytest.mark.parametrize("pruning", [rule for rule in Pruning if rule is not Pruning.NONE])
def test_a_budget_leaves_the_figures_that_the_rule_compared(pruning):
    dataset = dataset_of(list("xyz") * 20, a=list("pqr") * 20)
    free, cut = (fit_of(dataset, Settings(pruning=pruning, max_leaves=n)) for n in (None, 2))
    assert (free.tree.leaf_count, cut.tree.leaf_count) == (3, 1)
    assert decisions(cut)[0].reason == decisions(free)[0].reason != ""


def test_the_solution_has_the_table_the_full_growth_and_the_pruning():
    blocks = list(solution_blocks(overfitted(Pruning.POST), WorkingOptions()))
    assert [each.text for each in blocks if isinstance(each, Heading) and each.level == 2] == [
        "The table",
        "Step 1: All training rows",
        "Step 2: a = q",
        "Pruning",
    ]
    training, validation = (each for each in blocks if isinstance(each, Grid) and each.title)
    assert (training.header, training.rows[7]) == (("Row", "a", "b", "label"), ("8", "q", "s", "x"))
    assert len(validation.rows) == 3
    assert "Ent(D | a) the conditional entropy" in str(blocks[1])
    assert str(blocks[-6]) == "Step 3: a = q"
    assert "2 of 3 (66.7%) before the cut, 3 of 3 (100.0%) after" in str(blocks[-4])


def test_the_solution_can_work_out_the_winner_alone():
    def worked(every_candidate):
        options = WorkingOptions(every_candidate=every_candidate)
        texts = map(str, solution_blocks(overfitted(Pruning.NONE), options))
        return [text[:10] for text in texts if text.startswith("Gain(")]

    assert worked(True) == ["Gain(D, a)", "Gain(D, b)", "Gain(D, b)"]
    assert worked(False) == ["Gain(D, a)", "Gain(D, b)"]


def test_a_tree_that_grew_very_large_is_replayed_as_it_was_kept(monkeypatch):
    monkeypatch.setattr(replaying, "MAX_SPLITS_IN_FULL", 1)
    fit = overfitted(Pruning.POST)
    assert (Replay(fit).splits, Replay(fit).step_count) == ([ROOT], 1)
    text = "\n".join(map(str, solution_blocks(fit, WorkingOptions())))
    assert (
        "Post-pruning cut its split. Validation rows right, this node: 2 as a leaf, 1 with" in text
    )
    assert "too many to prune in turn" in text


def test_without_validation_rows_a_decision_gives_the_size_and_the_rules_figures():
    dataset = dataset_of(list("d" * 15 + "r"), vote=list("n" * 6 + "y" * 9 + "u"))
    (only,) = decisions(fit_of(dataset, PRESETS[Method.C45]))
    assert only.change == "Size, whole tree: 3 leaves before the cut, 1 leaf after."
    assert only.reason.endswith("3.273 as a subtree.")
