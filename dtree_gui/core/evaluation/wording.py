"""An evaluation in words, shared by the window, the command line and the report."""

import math
from collections.abc import Iterator
from dataclasses import replace

from dtree_gui.core.base.words import quoted_list, sentences_text, translate
from dtree_gui.core.evaluation import plan_wording
from dtree_gui.core.evaluation.leaks import Sign
from dtree_gui.core.evaluation.outcomes import (
    Criterion,
    Figure,
    Measure,
    Performance,
    Verdict,
    capitalised,
)
from dtree_gui.core.evaluation.result import Evaluation, Source

_MAX_LEAKS_NAMED = 6


def figures(evaluation: Evaluation) -> list[Figure]:
    """The headline, then what it should be read against. None for a model without rows."""
    outcomes, measure = evaluation.outcomes, evaluation.measure
    if outcomes is None:
        return []
    criterion = outcomes.criterion
    shown = [_headline(evaluation, criterion), *outcomes.criterion_figures()]
    if between := evaluation.between_dates:
        between_measure, estimate, detail, _ = between.criterion
        name = _named(translate("TestOn", "{measure} between known dates"), between_measure)
        shown.append(Figure(name, between_measure.text(estimate.value), (detail,), estimate.value))
    if evaluation.training and evaluation.source is not Source.TRAINING:
        name = _named(translate("Evaluation", "Training {measure}"), criterion.measure)
        trained = evaluation.training_outcomes
        if criterion.measure is measure:
            shown.append(_figure(name, measure, evaluation.training))
        elif trained and trained.criterion.measure is criterion.measure:
            value = trained.criterion.estimate.value
            shown.append(Figure(name, criterion.measure.text(value), (), value))
    if criterion.measure is not measure:
        name = _named(plan_wording.headline_name(evaluation), measure)
        shown.append(_figure(name, measure, outcomes.performance))
    if evaluation.validation and not evaluation.source.is_validation:
        name = _named(translate("Evaluation", "Validation {measure}"), measure)
        shown.append(_figure(name, measure, evaluation.validation))
    if outcomes.shows_baseline:
        shown.append(_figure(outcomes.baseline_name, measure, outcomes.baseline))
    return shown


def verdict(evaluation: Evaluation, *, with_figures: bool = False) -> str:
    """What the figures come to, in a sentence or two, led by what the user asked of the tree."""
    outcomes = evaluation.outcomes
    if evaluation.verdict is Verdict.ONE_CLASS:
        return translate(
            "Evaluation", "Every training row has the same label, so there is nothing to learn."
        )
    if outcomes is None or evaluation.verdict is Verdict.UNMEASURED:
        return _why_unmeasured(evaluation)
    new_rows = evaluation.new_rows
    lead = outcomes.lead(new_rows)
    sentences = [lead, against_guessing(evaluation, new_rows, follows_lead=bool(lead))]
    if with_figures and not lead:
        sentences.append(outcomes.in_brief())
    sentences.append(outcomes.advice())
    if evaluation.overfits:
        text = translate(
            "Evaluation",
            "It overfits: it does clearly worse on {new_rows} than on those it learnt from.",
        )
        sentences.append(text.format(new_rows=new_rows))
    return sentences_text(sentences)


def warnings(evaluation: Evaluation) -> list[str]:
    """What should be known before the figures are trusted."""
    lines = [*_about_leaks(evaluation), evaluation.outliers, *evaluation.drift]
    lines.append(_about_trend(evaluation))
    lines += plan_wording.warnings(evaluation)
    return [line for line in (*lines, _about_chance(evaluation)) if line]


def explanations(evaluation: Evaluation) -> list[str]:
    """How the figures were measured, and anything that they leave out."""
    lines = [plan_wording.how_measured(evaluation)]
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
    if evaluation.outcomes:
        lines += evaluation.outcomes.remarks()
    return [line for line in lines if line]


def scores_of_this_tree(evaluation: Evaluation) -> list[str]:
    """A line each for validation and test rows. Folds are left out: they score other trees."""
    scored = []
    if evaluation.validation:
        scored.append((translate("Evaluation", "Validation rows"), evaluation.validation))
    if evaluation.on_test_rows and evaluation.outcomes:
        scored.append((translate("Evaluation", "Test rows"), evaluation.outcomes.performance))
    text, measure = (
        translate("Evaluation", "{which}: {detail} ({measure} {value})"),
        evaluation.measure,
    )
    return [
        text.format(
            which=which,
            detail=on.detail,
            measure=measure.name,
            value=measure.text(on.estimate.value),
        )
        for which, on in scored
    ]


def _named(name: str, measure: Measure) -> str:
    return capitalised(name.format(measure=measure.name))


def _figure(name: str, measure: Measure, performance: Performance) -> Figure:
    value = performance.estimate.value
    return Figure(name, measure.text(value), (performance.detail,), value)


def _headline(evaluation: Evaluation, criterion: Criterion) -> Figure:
    measure, estimate, detail, _ = criterion
    name = _named(plan_wording.headline_name(evaluation), measure)
    figure = Figure(name, measure.text(estimate.value), (detail,), estimate.value)
    if not evaluation.held_out or math.isnan(estimate.low):
        return figure
    spread = translate("Evaluation", "95% range {range}").format(range=measure.range_text(estimate))
    return replace(figure, details=(spread, *figure.details), estimate=estimate)


def against_guessing(evaluation: Evaluation, new_rows: str, *, follows_lead: bool = False) -> str:
    """The sentence that compares a measured tree with guessing."""
    if evaluation.verdict is Verdict.BETTER and evaluation.leaks:
        if Sign.RUNS_WITH_THE_ROWS in evaluation.leaks.values():
            return translate("Evaluation", "The figures may only reflect how the file is sorted.")
        text = translate("Evaluation", "The figures hold only if you know {columns} beforehand.")
        return text.format(columns=quoted_list(list(evaluation.leaks), _MAX_LEAKS_NAMED))
    alone, following = {
        Verdict.NO_BETTER: (
            translate("Evaluation", "On {new_rows} this tree is no better than guessing."),
            translate("Evaluation", "That is no better than guessing."),
        ),
        Verdict.UNCLEAR: (
            translate(
                "Evaluation",
                "On {new_rows} this tree is not clearly better than guessing: its lead could be "
                "chance.",
            ),
            translate(
                "Evaluation", "That is not clearly better than guessing: it could be chance."
            ),
        ),
        Verdict.BETTER: (
            translate("Evaluation", "On {new_rows} this tree is clearly better than guessing."),
            translate("Evaluation", "That is clearly better than guessing."),
        ),
    }[evaluation.verdict]
    return following if follows_lead else alone.format(new_rows=new_rows)


def _about_leaks(evaluation: Evaluation) -> Iterator[str]:
    for sign in Sign:
        if names := [name for name, shown in evaluation.leaks.items() if shown is sign]:
            yield _leak_text(sign, len(names) > 1).format(
                columns=quoted_list(names, _MAX_LEAKS_NAMED),
                label=evaluation.tree.schema.label.name,
            )


def _leak_text(sign: Sign, of_several: bool) -> str:
    if sign is Sign.RUNS_WITH_THE_ROWS:
        return translate(
            "Evaluation",
            "The file is sorted by “{label}”, and the numbers in {columns} run in the same order. "
            "If they only number the rows, ignore them and build again.",
        )
    if sign is Sign.NEARLY_DECIDES and of_several:
        return translate(
            "Evaluation",
            "{columns} may give “{label}” away. Are they known beforehand? If not, "
            "ignore them and build again.",
        )
    if sign is Sign.NEARLY_DECIDES:
        return translate(
            "Evaluation",
            "{columns} may give “{label}” away. Is it known beforehand? If not, ignore it "
            "and build again.",
        )
    if of_several:
        return translate(
            "Evaluation",
            "{columns} give “{label}” away. Are they known before “{label}” is? If not, ignore "
            "them and build again.",
        )
    return translate(
        "Evaluation",
        "{columns} gives “{label}” away. Is it known before “{label}” is? If not, ignore it and "
        "build again.",
    )


def _about_trend(evaluation: Evaluation) -> str:
    if (trend := evaluation.trend) is None:
        return ""
    measure, estimate, _, _ = trend.outcomes.criterion
    return translate(
        "TestOn",
        "The tree cuts on “{name}”, and scores less on dates past those it knows: {measure} "
        "{value} from {since} on. To predict later rows, test on the latest share.",
    ).format(
        name=trend.column,
        measure=measure.name,
        value=measure.text(estimate.value),
        since=trend.since,
    )


def _about_chance(evaluation: Evaluation) -> str:
    # A textbook's table is too small for anything to be beyond chance, and its verdict says so.
    if not evaluation.may_be_chance or evaluation.tree.is_of_a_small_table:
        return ""
    return translate(
        "Evaluation",
        "These groups may be chance: they differ in training, but not clearly on {new_rows}.",
    ).format(new_rows=evaluation.new_rows)


def _why_unmeasured(evaluation: Evaluation) -> str:
    if evaluation.source is Source.NONE:
        return translate("Evaluation", "This model keeps no rows. A test file can measure it.")
    if evaluation.tree.is_edited:
        return translate(
            "Evaluation",
            "Cross-validation cannot repeat your edits, so no rows are held out. "
            "Set rows aside under Test on, or give a test file.",
        )
    if evaluation.tree.chosen_alpha is None:
        return translate(
            "Evaluation",
            "You picked this method by these same rows, so they are no longer held out and the "
            "figure may flatter a little. Set rows aside under Test on, or give a test file.",
        )
    return translate(
        "Evaluation",
        "You picked this size by these same rows, so they are no longer held out and the figure "
        "may flatter. Set rows aside under Test on, or give a test file.",
    )
