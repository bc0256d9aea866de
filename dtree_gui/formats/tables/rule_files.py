"""The rules as a text file and as a table."""

from io import BytesIO

from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.core.tree.rules import Rules, also_explanation, also_heading
from dtree_gui.core.tree.tree import Tree
from dtree_gui.formats.plain_text import one_line
from dtree_gui.formats.tables.spreadsheets import SafeCsv


def rules_text(tree: Tree, progress: Progress = no_progress) -> str:
    """A line for each rule, and under it the other cases that meet it."""
    pattern = translate("Rules", "{rule}  ({rows}, confidence {confidence})")
    lines = []
    for rule in Rules(tree).each(progress=progress):
        rows = rows_text(rule.value.rows)
        lines.append(pattern.format(rule=rule.text, rows=rows, confidence=rule.confidence_text))
        if rule.also:
            lines.append(f"    {rule.also_text}")
    if len(lines) > tree.leaf_count:
        lines += ["", also_explanation()]
    return "".join(f"{one_line(line)}\n" for line in lines)


def rule_headings() -> tuple[str, ...]:
    """The columns of a table of rules."""
    return (
        translate("Rules", "Rule"),
        translate("Rules", "Conditions"),
        translate("Rules", "Class"),
        translate("Rules", "Rows"),
        translate("Rules", "Confidence"),
        also_heading(),
    )


def rules_csv(tree: Tree, progress: Progress = no_progress) -> bytes:
    """A row for each rule."""
    file = BytesIO()
    writer = SafeCsv(file)
    writer.write_rows([rule_headings()])
    for rule in Rules(tree).each(progress=progress):
        figures = [number_text(round(figure, 6)) for figure in (rule.value.rows, rule.confidence)]
        writer.write_rows(
            [(str(rule.number), rule.conditions, rule.value.text, *figures, rule.also)]
        )
    return file.getvalue()
