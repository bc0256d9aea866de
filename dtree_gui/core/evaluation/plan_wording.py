"""What an evaluation held out, and why, in words."""

from dtree_gui.core.base.words import quoted_list, rows_text, sentences_text, translate
from dtree_gui.core.evaluation.result import Evaluation, Source
from dtree_gui.core.learning.evaluation_plan import PlanKind
from dtree_gui.core.tree.naming import counted, rows_word


def headline_name(evaluation: Evaluation) -> str:
    """The name of the main figure, with `{measure}` to be filled in."""
    source = evaluation.source
    if source is Source.TEST_FILE:
        return translate("Evaluation", "{measure} on the test file")
    if source is Source.TRAINING:
        return translate("Evaluation", "Training {measure}")
    if source.is_validation:
        return translate("Evaluation", "{measure} on the validation rows")
    if source is Source.TEST_SHARE:
        return translate("TestOn", "{measure} on the test rows")
    if source is Source.LATEST and evaluation.held_out:
        return translate("TestOn", "{measure} on the latest rows")
    if evaluation.tree.chosen_alpha is not None:
        return translate("Evaluation", "{measure} on the rows that chose the size")
    if not evaluation.held_out:
        return translate("Evaluation", "{measure} on the rows that chose the method")
    if source is Source.GROUPS:
        rows = evaluation.new_rows.replace("{", "{{").replace("}", "}}")
        name = translate("TestOn", "{measure} on {new_rows}")
        return name.format(measure="{measure}", new_rows=rows)
    # In Chinese, "held-out" names the single hold-out alone.
    if source is Source.HOLD_OUT:
        return translate("HoldOut", "Held-out {measure}")
    return translate("CrossValidation", "Held-out {measure}")


def how_measured(evaluation: Evaluation) -> str:
    """Which rows were predicted, by which tree, and why those."""
    outcomes, folds = evaluation.outcomes, evaluation.folds
    sentences = (
        text.format(
            name=evaluation.held_out_by,
            value=quoted_list([evaluation.plan.value]),
            since=evaluation.since,
            rows=counted(evaluation.tree, outcomes.rows if outcomes else 0),
            word=rows_word(evaluation.tree),
            count=len(folds.folds) if folds else 0,
        )
        for text in (_why(evaluation), _by_folds(evaluation) if folds else _by_tree(evaluation))
    )
    return sentences_text(sentences)


def warnings(evaluation: Evaluation) -> list[str]:
    """What is to be known of rows that are copies of others."""
    lines = []
    if evaluation.copied_test_rows:
        text = translate("TestOn", "The test rows are not used: they trained or pruned the tree.")
        if evaluation.on_test_rows:
            text = translate(
                "TestOn", "Left out of the test for having trained or pruned the tree: {rows}."
            )
        lines.append(text.format(rows=rows_text(evaluation.copied_test_rows)))
    if (folds := evaluation.folds) and folds.copied_rows:
        text = translate(
            "Evaluation",
            "Repeated rows: {copies:,} of the {rows:,} are copies of others. Each was held out "
            "together with its copies, but all count in the tree.",
        )
        lines.append(text.format(copies=folds.copied_rows, rows=folds.dataset.case_count))
    return lines


def _why(evaluation: Evaluation) -> str:
    if evaluation.between_dates:
        return translate(
            "TestOn",
            "The tree cuts on “{name}”, and scores less on dates past those it knows.",
        )
    if evaluation.holds_out_groups and evaluation.plan.kind is not PlanKind.GROUPS:
        return translate(
            "TestOn",
            "Rows with the same “{name}” tend to be alike, so they were held out together.",
        )
    return ""


def _by_folds(evaluation: Evaluation) -> str:
    assert evaluation.folds
    if evaluation.source is Source.LATEST:
        return translate(
            "TestOn",
            "So the latest {rows}, from {since} on, were predicted by a tree built in the same way "
            "on the earlier ones. Sizes and methods are compared between known dates.",
        )
    if evaluation.source is Source.CROSS_VALIDATION:
        return translate(
            "Evaluation",
            "{count}-fold cross-validation: each fold's {word} were predicted by a tree built in "
            "the same way without them.",
        )
    if evaluation.source is Source.HOLD_OUT:
        return translate(
            "Evaluation",
            "Hold-out: a fifth of the {word} were predicted by a tree built in the same way "
            "without them.",
        )
    if len(evaluation.folds.folds) == 1:
        return translate(
            "TestOn",
            "Hold-out: the rows of a fifth of the values of “{name}” were predicted by a tree "
            "built in the same way without them.",
        )
    return translate(
        "TestOn",
        "{count}-fold cross-validation: each fold's {word} were predicted by a tree built in the "
        "same way without any of their “{name}”.",
    )


def _by_tree(evaluation: Evaluation) -> str:
    source = evaluation.source
    if source is Source.LATEST:
        return translate(
            "TestOn",
            "The latest {rows} by “{name}”, from {since} on, were set aside. This very tree was "
            "built on the rest, and predicted them.",
        )
    if source is Source.TEST_SHARE and evaluation.plan.kind is PlanKind.WHERE:
        return translate(
            "TestOn",
            "The {rows} with {value} in “{name}” were set aside. This very tree was built on the "
            "rest, without that column, and predicted them.",
        )
    if source is Source.TEST_SHARE:
        return translate(
            "TestOn",
            "{rows} were set aside at random. This very tree was built on the rest, and predicted "
            "them.",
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
