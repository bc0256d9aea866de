"""An evaluation in words, shared by the window, the command line and the report."""

from dataclasses import dataclass

from dtree_gui.core.base.words import percent, rows_text, sentences_text, translate
from dtree_gui.core.evaluation.metrics import Estimate, Tally
from dtree_gui.core.evaluation.result import Evaluation, Source, Verdict


@dataclass(frozen=True)
class Figure:
    """A named figure, ready to show."""

    name: str
    share: float
    details: tuple[str, ...]
    estimate: Estimate | None = None  # only for rows that were held out

    @property
    def value(self) -> str:
        return percent(self.share)

    @property
    def detail(self) -> str:
        return translate("Evaluation", "; ").join(self.details)


def range_text(estimate: Estimate) -> str:
    """'78.5% to 83.6%'."""
    return translate("Evaluation", "{low} to {high}").format(
        low=percent(estimate.low), high=percent(estimate.high)
    )


def tally_text(tally: Tally) -> str:
    """'5 of 7 right'."""
    text = translate("Evaluation", "{right:,} of {rows:,} right")
    return text.format(right=tally.right, rows=tally.rows)


def figures(evaluation: Evaluation) -> list[Figure]:
    """The headline, then what it should be read against. None for a model without rows."""
    outcomes, baseline = evaluation.outcomes, evaluation.baseline
    if outcomes is None or baseline is None:
        return []
    shown = [_headline(evaluation, outcomes.tally)]
    if evaluation.training and evaluation.source is not Source.TRAINING:
        shown.append(_counted(translate("Evaluation", "Training accuracy"), evaluation.training))
    if evaluation.validation and not evaluation.source.is_validation:
        name = translate("Evaluation", "Validation accuracy")
        shown.append(_counted(name, evaluation.validation))
    guess = evaluation.tree.schema.label.values[evaluation.majority]
    name = translate("Evaluation", "Always guessing “{name}”").format(name=guess)
    shown.append(_counted(name, baseline))
    if evaluation.tree.settings.balance_classes:
        name = translate("Evaluation", "Mean of the classes")
        detail = translate("Evaluation", "guessing gets {share}")
        detail = detail.format(share=percent(1 / outcomes.classes_met))
        shown.append(Figure(name, outcomes.balanced_accuracy.value, (detail,)))
    return shown


def verdict(evaluation: Evaluation) -> str:
    """What the figures come to, in a sentence or two."""
    sentences = [_against_guessing(evaluation)]
    roc = evaluation.outcomes.roc if evaluation.outcomes else None
    if evaluation.overfits:
        sentences.append(
            translate(
                "Evaluation",
                "It overfits: it does clearly worse on new rows than on those it learnt from.",
            )
        )
    elif (
        evaluation.verdict in (Verdict.NO_BETTER, Verdict.UNCLEAR)
        and roc is not None
        and roc.beats_chance
        and not evaluation.tree.settings.balance_classes
    ):
        text = translate(
            "Evaluation",
            "It does tell which rows are likelier to be “{name}” (AUC {auc:.2f}). "
            "Balance the classes to have it predict them.",
        )
        sentences.append(
            text.format(name=evaluation.tree.schema.label.values[roc.positive], auc=roc.auc)
        )
    return sentences_text(sentences)


def explanations(evaluation: Evaluation) -> list[str]:
    """How the figures were measured, and anything that they leave out."""
    lines = [_how_measured(evaluation), _about_copies(evaluation)]
    pruned_on_rows = evaluation.validation and evaluation.tree.settings.pruning.needs_validation
    if pruned_on_rows and not evaluation.source.is_validation:
        lines.append(
            translate("Evaluation", "The validation rows pruned the tree, so they flatter it.")
        )
    if evaluation.source is Source.TEST_FILE and evaluation.training is None:
        lines.append(
            translate(
                "Evaluation",
                "This model keeps no rows, so it cannot check that none of these trained it.",
            )
        )
    if evaluation.outcomes and evaluation.outcomes.unseen_rows:
        text = translate(
            "Evaluation", "Counted as wrong, having a class that training never saw: {rows}."
        )
        lines.append(text.format(rows=rows_text(evaluation.outcomes.unseen_rows)))
    return [line for line in lines if line]


def actual_class_names(evaluation: Evaluation) -> list[str]:
    """The name of each row of the confusion matrix."""
    names = list(evaluation.tree.schema.label.values)
    if evaluation.outcomes and evaluation.outcomes.unseen_rows:
        names.append(translate("Evaluation", "(not in training)"))
    return names


def _counted(name: str, tally: Tally) -> Figure:
    return Figure(name, tally.accuracy, (tally_text(tally),))


def _headline(evaluation: Evaluation, tally: Tally) -> Figure:
    if evaluation.held_out:
        spread = translate("Evaluation", "95% range {range}")
        spread = spread.format(range=range_text(tally.estimate))
        if evaluation.source is Source.TEST_FILE:
            name = translate("Evaluation", "Accuracy on the test file")
        else:
            name = translate("Evaluation", "Held-out accuracy")
        return Figure(name, tally.accuracy, (tally_text(tally), spread), tally.estimate)
    if evaluation.source is Source.TRAINING:
        return _counted(translate("Evaluation", "Training accuracy"), tally)
    if evaluation.source.is_validation:
        return _counted(translate("Evaluation", "Accuracy on the validation rows"), tally)
    if evaluation.tree.chosen_alpha is None:
        name = translate("Evaluation", "Accuracy on the rows that chose the method")
        return _counted(name, tally)
    return _counted(translate("Evaluation", "Accuracy on the rows that chose the size"), tally)


def _against_guessing(evaluation: Evaluation) -> str:
    if evaluation.verdict is Verdict.UNMEASURED:
        return _why_unmeasured(evaluation)
    if evaluation.verdict is Verdict.ONE_CLASS:
        return translate(
            "Evaluation", "Every training row has the same class, so there is nothing to learn."
        )
    if evaluation.verdict is Verdict.NO_BETTER:
        return translate("Evaluation", "On new rows this tree is no better than guessing.")
    if evaluation.verdict is Verdict.UNCLEAR:
        return translate(
            "Evaluation",
            "On new rows this tree is not clearly better than guessing: its lead could be chance.",
        )
    return translate("Evaluation", "On new rows this tree is clearly better than guessing.")


def _why_unmeasured(evaluation: Evaluation) -> str:
    if evaluation.source is Source.NONE:
        return translate("Evaluation", "This model keeps no rows. A test file can measure it.")
    if evaluation.tree.is_edited:
        return translate(
            "Evaluation",
            "Cross-validation cannot repeat your edits, so no rows are held out. "
            "A test file can show how this tree does on new rows.",
        )
    if evaluation.tree.chosen_alpha is None:
        return translate(
            "Evaluation",
            "You picked this method by these same rows, so they are no longer held out and the "
            "figure may flatter a little. A test file can show how this tree does on new rows.",
        )
    return translate(
        "Evaluation",
        "You picked this size by these same rows, so they are no longer held out and the figure "
        "may flatter. A test file can show how this tree does on new rows.",
    )


def _how_measured(evaluation: Evaluation) -> str:
    source = evaluation.source
    if source is Source.CROSS_VALIDATION and evaluation.folds:
        return translate(
            "Evaluation",
            "{count}-fold cross-validation: each row was predicted by a tree built in the same "
            "way without it.",
        ).format(count=len(evaluation.folds.folds))
    if source is Source.HOLD_OUT:
        return translate(
            "Evaluation",
            "Hold-out: a fifth of the rows were predicted by a tree built in the same way "
            "without them.",
        )
    if source is Source.TEST_FILE:
        return translate("Evaluation", "This very tree predicted the rows of the test file.")
    if source.is_validation and evaluation.tree.settings.pruning.needs_validation:
        return translate("Evaluation", "This very tree predicted the rows that also pruned it.")
    if source.is_validation:
        return translate("Evaluation", "This very tree predicted the rows of the validation file.")
    if source is Source.TRAINING:
        return translate("Evaluation", "This very tree predicted the rows that it learnt from.")
    return ""


def _about_copies(evaluation: Evaluation) -> str:
    if not evaluation.copied_test_rows:
        return ""
    if evaluation.source is not Source.TEST_FILE:
        return translate(
            "Evaluation",
            "The test file is not used: its rows are those that trained or pruned the tree.",
        )
    text = translate(
        "Evaluation", "Left out of the test file for having trained or pruned the tree: {rows}."
    )
    return text.format(rows=rows_text(evaluation.copied_test_rows))
