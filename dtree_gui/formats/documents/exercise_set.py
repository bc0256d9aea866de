"""An exercise set as two Word documents: a page of questions for each variant, and the key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from dtree_gui.core.base.blocks import Block, Bullets, Grid, Heading, Note
from dtree_gui.core.base.errors import OutputError
from dtree_gui.core.base.progress import Progress, no_progress, part, step
from dtree_gui.core.base.words import list_text, translate
from dtree_gui.core.explanation import pruning_text
from dtree_gui.core.explanation.exercises import variants
from dtree_gui.core.explanation.options import WorkingOptions
from dtree_gui.core.explanation.score_text import operand_text
from dtree_gui.core.explanation.solution import Solution
from dtree_gui.core.learning.fit import Fit, Recipe
from dtree_gui.core.tree.settings import Problem, Pruning, Score, method_name, option_name
from dtree_gui.core.tree.tree import Tree
from dtree_gui.formats.atomic import atomic_write, check_target
from dtree_gui.formats.documents.summaries import setting_values
from dtree_gui.formats.documents.tree_picture import tree_picture

ENDING = ".docx"


def write_exercises(
    sheet: Path,
    key: Path,
    recipe: Recipe,
    copies: int,
    options: WorkingOptions,
    inputs: Sequence[Path] = (),
    progress: Progress = no_progress,
) -> None:
    """Write both documents, or neither."""
    from dtree_gui.formats.documents.writers.word import word_bytes  # slow to import

    names = {str(path.resolve()).lower() for path in (sheet, key)}
    if len(names) < 2 or not all(name.endswith(ENDING) for name in names):
        raise OutputError(
            translate("Exercises", "The sheet and the key need two names that end in .docx.")
        )
    for path in sheet, key:
        check_target(path, inputs)
    fits = variants(recipe, copies, part(progress, 0, 0.5))
    questions = word_bytes(
        block for n, fit in enumerate(fits, 1) for block in _page(n, fit, options)
    )
    answers = word_bytes(filter(str, _key(fits, options, part(progress, 0.5, 1))))
    with atomic_write(sheet) as sheet_file, atomic_write(key) as key_file:
        sheet_file.write(questions)
        key_file.write(answers)
        progress(1)


def _page(number: int, fit: Fit, options: WorkingOptions) -> Iterator[Block]:
    title = translate("Exercises", "Decision trees: variant {number}")
    yield Heading(title.format(number=number), 1, new_page=number > 1)
    yield Note(translate("Exercises", "Name: {line}  Student number: {line}").format(line="_" * 24))
    yield from Solution(fit, options, lambda _: ()).tables()
    yield Heading(translate("Exercises", "Questions"))
    yield Bullets(list(_questions(fit, options.digits)))
    settings = fit.tree.settings
    usual = Problem(0, fit.tree.schema.label.is_numeric).settings(settings.method)
    asked = {key: getattr(settings, key) for key in ("score", "pruning", "ccp_alpha", "seed")}
    stated = setting_values(replace(fit.tree, settings=replace(usual, **asked))).rows
    every = setting_values(fit.tree)
    if changed := [row for row in every.rows if row not in stated]:
        yield replace(every, rows=changed)


def _questions(fit: Fit, digits: int) -> Iterator[str]:
    tree, settings, rows = fit.tree, fit.tree.settings, fit.grown_on
    assert rows is not None
    text = translate(
        "Exercises",
        "Grow the {method} tree that predicts “{label}”. At each node, work out every feature's "
        "score ({score}) to {digits} decimals, and say which feature wins.",
    )
    method, score = method_name(settings.method), option_name(settings.score)
    yield text.format(method=method, label=tree.schema.label.name, score=score, digits=digits)
    features = tree.schema.features
    if settings.score is Score.GAIN_RATIO:
        yield translate("Exercises", "Only features of at least average gain compete.")
    if settings.two_groups and not all(each.is_numeric for each in features):
        yield translate("Exercises", "Each split parts a feature's values into two groups.")
    if not all(f.is_seen(cells).all() for f, cells in zip(features, rows.columns, strict=True)):
        yield (
            translate(
                "Exercises", "A row with a missing value (–) goes down every branch by weight."
            )
            if settings.share_missing
            else translate("Exercises", "Missing values (–) go to the side that scores best.")
        )
    yield translate("Exercises", "Draw the tree, with the prediction of each leaf.")
    if (tree.rows[tree.grown] == 0).any():
        yield translate("Exercises", "A branch without rows takes its parent's commonest class.")
    if settings.pruning is Pruning.COST_COMPLEXITY:
        yield translate(
            "Exercises",
            "Prune it by cost-complexity, where a leaf costs its impurity × its share of the rows. "
            "Work out g(t) at each node, and list the trees T₀, T₁, … with the α of each.",
        )
        if settings.ccp_alpha:
            text = translate("Exercises", "Draw the tree that is best at α = {alpha}.")
            yield text.format(alpha=operand_text(settings.ccp_alpha, 9))
    elif rule := pruning_text.rule_of(tree):
        text = translate("Exercises", "Prune it ({rule}), and draw it again. {principle}")
        principle = pruning_text.principle(tree, rule)
        yield text.format(rule=option_name(settings.pruning), principle=principle)


def _key(fits: Sequence[Fit], options: WorkingOptions, progress: Progress) -> Iterator[Block]:
    drawn = partial(tree_picture, progress=no_progress)
    yield Heading(translate("Exercises", "Decision trees: the key"), 1)
    yield Note(translate("Exercises", "Seed: {seed}").format(seed=fits[0].tree.settings.seed))
    header = [
        translate("Exercises", "Variant"),
        translate("Exercises", "Splits, from the root"),
        translate("Exercises", "Leaves"),
    ]
    rows = [
        [str(number), _splits_text(fit.tree), str(fit.tree.leaf_count)]
        for number, fit in enumerate(fits, 1)
    ]
    yield Grid(header, rows, name_columns=2)
    for index, fit in enumerate(fits):
        title = translate("Exercises", "Variant {number}").format(number=index + 1)
        yield Heading(title, new_page=True)
        yield from Solution(fit, options, drawn).steps(step(progress, index, len(fits)), brief=True)
        yield Heading(translate("WorkedSolution", "The tree"), 3)
        yield from drawn(fit.tree)


def _splits_text(tree: Tree) -> str:
    return list_text(tree.feature(node).name for node in tree.splits_in_order()) or "–"
