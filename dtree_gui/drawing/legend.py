"""The key to the class colours, and the words that go round an exported picture."""

from dataclasses import dataclass

from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.conditions import path_conditions, rule_text
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.drawing.cards import EDITED_MARK
from dtree_gui.drawing.layout import Layout
from dtree_gui.drawing.text.wrapping import BRANCH, DETAIL, HEADING, Block, wrapped

SWATCH = 11
_SWATCH_GAP = 5
_ENTRY_GAP = 14
_ROW_GAP = 4
_ENTRY_WIDTH = 220
_MOST_VALUES_IN_A_RULE = 8


@dataclass(frozen=True)
class Entry:
    """Words, after a swatch if they name a class. `left` and `top` are the whole entry's."""

    words: Block
    tint: int | None
    left: float
    top: float

    @property
    def words_left(self) -> float:
        return self.left + (0 if self.tint is None else SWATCH + _SWATCH_GAP)

    @property
    def right(self) -> float:
        return self.words_left + self.words.width

    @property
    def bottom(self) -> float:
        return self.top + self.words.height


def legend_entries(layout: Layout, width: float) -> list[Entry]:
    """The label's name and its classes in rows of at most `width`, and notes below them."""
    schema = layout.tree.schema
    entries = [Entry(wrapped(schema.label.name, HEADING, _ENTRY_WIDTH), None, 0, 0)]
    bottom = entries[0].bottom
    for tint, name in layout.tree.values.key:
        words = wrapped(name, BRANCH, _ENTRY_WIDTH)
        entry = Entry(words, tint, entries[-1].right + _ENTRY_GAP, entries[-1].top)
        if entry.right > width:
            entry = Entry(words, tint, 0, bottom + _ROW_GAP)
        entries.append(entry)
        bottom = max(bottom, entry.bottom)
    for note in _notes(layout):
        entries.append(Entry(wrapped(note, DETAIL, width), None, 0, bottom + _ROW_GAP))
        bottom = entries[-1].bottom
    return entries


def _notes(layout: Layout) -> list[str]:
    tree, top = layout.tree, layout.view.top
    notes = []
    if top != ROOT:
        rule = rule_text(tree, path_conditions(tree, top), _MOST_VALUES_IN_A_RULE)
        notes.append(translate("Drawing", "The subtree where {rule}").format(rule=rule))
    if layout.folded.any():
        notes.append(translate("Drawing", "+N: a folded branch with N leaves"))
    if tree.edited[layout.nodes].any():
        notes.append(translate("Drawing", "{mark} edited by hand").format(mark=EDITED_MARK))
    return notes
