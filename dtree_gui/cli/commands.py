"""What each `dtree` command does. Results go to standard output, notes to standard error."""

import json
from argparse import Namespace
from pathlib import Path

from dtree_gui.api import load_fit
from dtree_gui.api.choosing import (
    choose_settings,
    label_type,
    missing_count,
    no_effect_notes,
    notes_on,
    with_focus,
    with_names,
)
from dtree_gui.api.planning import set_aside_notes, with_test_plan
from dtree_gui.cli.arguments import changed_settings
from dtree_gui.cli.tables import chosen_table, second_table, tree_table
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import leaves_text, rows_text
from dtree_gui.core.evaluation import wording
from dtree_gui.core.evaluation.assessment import evaluate, on_own_rows
from dtree_gui.core.evaluation.breakdowns import Breakdown
from dtree_gui.core.evaluation.comparison import compare
from dtree_gui.core.evaluation.findings import findings
from dtree_gui.core.explanation.chaid_notes import chaid_notes
from dtree_gui.core.explanation.options import Notation, WorkingOptions
from dtree_gui.core.learning.encoding import training_set
from dtree_gui.core.learning.fit import Fit, NamedTable, Recipe, fit
from dtree_gui.core.tree.settings import method_name
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.pictures.options import PictureOptions
from dtree_gui.formats.documents.evaluation_text import evaluation_json, evaluation_text
from dtree_gui.formats.documents.exercise_set import write_exercises
from dtree_gui.formats.documents.tree_text import tree_text
from dtree_gui.formats.export import ExportFormat, export, format_for
from dtree_gui.formats.export_options import ExportOptions
from dtree_gui.formats.plain_text import one_line
from dtree_gui.formats.project.source_table import inputs_behind
from dtree_gui.formats.reading.how_read import how_read
from dtree_gui.formats.tables.predictions import predict_table, save_batch
from dtree_gui.formats.tables.table_files import check_table_target


def run(arguments: Namespace) -> tuple[str, list[str]]:
    """The command's output and notes. Nothing is printed here, so a failure is one line only."""
    commands = {
        "inspect": _inspect,
        "build": _build,
        "evaluate": _evaluate,
        "exercises": _exercises,
        "predict": _predict,
        "export": _export,
    }
    return commands[arguments.command](arguments)


def _inspect(arguments: Namespace) -> tuple[str, list[str]]:
    reading, choices = chosen_table(arguments)
    table = reading.table
    notes = notes_on(table, choices, arguments.label)
    types = {**choices.types, choices.label: label_type(choices)}
    columns = [
        {
            "name": column.name,
            "type": types[column.name].value,
            "missing": missing_count(column, choices),
        }
        for column in table.columns
    ]
    if arguments.json:
        found = {
            "rows": table.row_count,
            "label": choices.label,
            "columns": columns,
            "notes": notes,
        }
        return _json(found), notes
    lines = [", ".join([rows_text(table.row_count), *how_read(reading)]), ""]
    lines.append(f"{'type':<10}  {'missing':>9}  name")
    for column in columns:
        role = "label" if column["name"] == choices.label else column["type"]
        lines.append(f"{role:<10}  {column['missing']:>9,}  {column['name']}")
    return "".join(f"{one_line(line)}\n" for line in lines), notes


def _build(arguments: Namespace) -> tuple[str, list[str]]:
    evaluates = any(known.shows_evaluation for known in _formats(arguments))
    fitted, notes = _fit(arguments)
    if arguments.test and not evaluates:
        notes.append("The test file is used only by dtree evaluate and by a report.")
    if not evaluates:
        notes += wording.warnings(on_own_rows(fitted))
    notes += _write(arguments, fitted, ExportOptions(arguments.file.name))
    return tree_text(fitted.tree), [*notes, _size_note(fitted.tree)]


def _evaluate(arguments: Namespace) -> tuple[str, list[str]]:
    _formats(arguments)
    fitted, notes = _fit(arguments)
    evaluation = evaluate(fitted)
    comparison = compare(fitted, evaluation) if arguments.compare else None
    notes += _write(
        arguments,
        fitted,
        ExportOptions(arguments.file.name, evaluation=evaluation, comparison=comparison),
    )
    if arguments.json:
        groups = findings(fitted, evaluation).data()
        return _json({**evaluation_json(evaluation, comparison), **groups}), notes
    return evaluation_text(evaluation, comparison), notes


def _exercises(arguments: Namespace) -> tuple[str, list[str]]:
    recipe, notes = _recipe(arguments)
    options = WorkingOptions(Notation(arguments.notation), arguments.digits)
    inputs = _inputs(arguments, arguments.out)
    write_exercises(arguments.out, arguments.key, recipe, arguments.copies, options, inputs)
    return "", notes


def _predict(arguments: Namespace) -> tuple[str, list[str]]:
    check_table_target(arguments.out, _inputs(arguments, arguments.out))
    fitted, _ = _saved_fit(arguments, with_rows=True)
    table = tree_table(arguments, fitted.tree.schema)
    batch = predict_table(fitted.tree, table, training=fitted.dataset)
    saving_notes = save_batch(arguments.out, batch, with_rules=arguments.rules)
    return "", [*map(str, batch.notes), *batch.summary(), *saving_notes]


def _export(arguments: Namespace) -> tuple[str, list[str]]:
    uses_rows = any(known.needs_rows or known.shows_evaluation for known in _formats(arguments))
    is_print = arguments.style == "print" or ".tif" in (path.suffix for path in arguments.out)
    fitted, saved = _saved_fit(arguments, uses_rows or is_print)  # rows let long cuts be shortened
    fitted = with_names(fitted, arguments.rows_are, arguments.focus_means)
    notes = _write(arguments, fitted, saved)
    return tree_text(fitted.tree), [*notes, _size_note(fitted.tree)]


def _saved_fit(arguments: Namespace, with_rows: bool) -> tuple[Fit, ExportOptions]:
    fitted, saved = load_fit(arguments.model, with_rows=with_rows)
    return with_focus(fitted, arguments.focus, arguments.cost), saved


def _recipe(arguments: Namespace) -> tuple[Recipe, list[str]]:
    reading, choices = chosen_table(arguments)
    table = reading.table
    choices = with_test_plan(table, choices, arguments.test_on, arguments.test_share)
    if arguments.test and choices.test_plan.kind.sets_rows_aside:
        raise InputError("Test on a file or on some of the table's rows, but not on both.")
    changes = changed_settings(arguments)
    settings = choose_settings(table, choices, arguments.method, changes)
    if arguments.validation and not settings.pruning.needs_validation:
        raise InputError(
            "--validation needs --pruning pre or post. To measure on a file, use --test."
        )
    notes, validation = notes_on(table, choices, arguments.label), None
    notes += no_effect_notes(settings, changes)
    if arguments.validation:
        schema = training_set(table, choices).schema
        with second_table(arguments, "validation", schema, notes) as second:
            validation = NamedTable("--validation", second)
    return Recipe(table, choices, settings, validation), notes


def _fit(arguments: Namespace) -> tuple[Fit, list[str]]:
    recipe, notes = _recipe(arguments)
    fitted = fit(recipe)
    fitted = with_focus(fitted, arguments.focus, arguments.cost)
    fitted = with_names(fitted, arguments.rows_are, arguments.focus_means)
    notes += set_aside_notes(fitted)
    if arguments.test:
        with second_table(arguments, "test", fitted.tree.schema, notes) as second:
            fitted = fitted.tested_on(second)
    return fitted, [*notes, *chaid_notes(fitted)]


def _formats(arguments: Namespace) -> list[ExportFormat]:
    """The format of each --out. A path that cannot be written is refused before any work."""
    return [format_for(path, _inputs(arguments, path)) for path in arguments.out]


def _write(arguments: Namespace, fitted: Fit, known: ExportOptions) -> list[str]:
    notes: list[str] = []
    evaluation = known.evaluation
    evaluates = any(format_for(path).shows_evaluation for path in arguments.out)
    if evaluates and evaluation is None and fitted.dataset is not None:
        evaluation = evaluate(fitted)  # once for them all
        notes += wording.warnings(evaluation)
    options = ExportOptions(
        known.source,
        evaluation=evaluation,
        comparison=known.comparison,
        title=arguments.title or known.title,
        working=WorkingOptions(
            Notation(arguments.notation), arguments.digits, not arguments.winner_only
        ),
        sql_dialect=arguments.sql_dialect or known.sql_dialect,
        picture=PictureOptions(arguments.style, arguments.width, arguments.dpi),
        breakdown=Breakdown(
            arguments.total or known.breakdown.total, arguments.chart_by or known.breakdown.chart_by
        ),
    )
    for path in arguments.out:
        notes += export(path, fitted, options)
    return list(dict.fromkeys(notes))


def _inputs(arguments: Namespace, target: Path) -> list[Path]:
    paths = (getattr(arguments, name, None) for name in ("file", "model", "validation", "test"))
    return [each for path in paths if path for each in inputs_behind(path, target)]


def _size_note(tree: Tree) -> str:
    note = (
        f"{method_name(tree.settings.method)}: {leaves_text(tree.leaf_count)}, depth {tree.depth}"
    )
    if tree.grown_leaf_count > tree.leaf_count:
        note += f", pruned from {leaves_text(tree.grown_leaf_count)}"
    return f"{note}."


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"
