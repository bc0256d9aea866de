"""An exercise with its marks, to hand in or to keep."""

from pathlib import Path

from dtree_gui.core.base.blocks import Block, Bullets, Heading, Note
from dtree_gui.core.base.progress import Progress, reporting
from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.core.explanation.node_summary import node_rule
from dtree_gui.core.explanation.practice import Exercise, rules_in_force
from dtree_gui.formats.atomic import atomic_write


def save_marked(path: Path, exercise: Exercise, source: str, progress: Progress) -> None:
    """Write a Word file of the tally, and of each answer with its marking."""
    from dtree_gui.formats.documents.writers.word import word_bytes  # slow to import

    title, tree = translate("Practice", "Marked exercise: {title}"), exercise.tree
    blocks: list[Block] = [Heading(title.format(title=source), 1), Note(rules_in_force(tree))]
    blocks.append(Bullets(exercise.tally))
    question = translate("Practice", "Question {number:,}: {rule}")
    for at, marking in enumerate(exercise.markings):
        heading = question.format(number=at + 1, rule=node_rule(tree, exercise.nodes[at]))
        said = sentences_text([marking.answer, marking.verdict])
        blocks += [Heading(heading, 3), Note(said), Bullets(marking.comments)]
    with atomic_write(path) as file:
        file.write(word_bytes(reporting(blocks, progress, 1)))
