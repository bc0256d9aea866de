"""The key to the colours, and the notes that go under an exported picture."""

from collections.abc import Iterable
from dataclasses import dataclass

from dtree_gui.core.base.words import rate_text, translate
from dtree_gui.core.tree.conditions import path_conditions, rule_text
from dtree_gui.core.tree.naming import class_name
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.core.tree.values import KeyEntry
from dtree_gui.drawing.cards import EDITED_MARK
from dtree_gui.drawing.layout import Layout
from dtree_gui.drawing.text.wrapping import BRANCH, DETAIL, HEADING, TextBlock, wrapped

SWATCH = 11
_SWATCH_GAP = 5
_ENTRY_GAP = 14
_ROW_GAP = 4
_ENTRY_WIDTH = 220
_MAX_VALUES_IN_A_RULE = 8


@dataclass(frozen=True)
class Entry:
    """A legend's entry: words, after a swatch if they name a tint, placed by its top left."""

    words: TextBlock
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
    """The legend of a tree's picture."""
    look = layout.cards.look
    return arranged(look.heading, look.key, legend_notes(layout), width)


def arranged(
    heading: str, key: Iterable[KeyEntry], notes: Iterable[str], width: float
) -> list[Entry]:
    """The heading and the key in rows of at most `width`, and the notes below them."""
    entries = [Entry(wrapped(heading, HEADING, _ENTRY_WIDTH), None, 0, 0)]
    bottom = entries[0].bottom
    for tint, name in key:
        words = wrapped(name, BRANCH, _ENTRY_WIDTH)
        entry = Entry(words, tint, entries[-1].right + _ENTRY_GAP, entries[-1].top)
        if entry.right > width:
            entry = Entry(words, tint, 0, bottom + _ROW_GAP)
        entries.append(entry)
        bottom = max(bottom, entry.bottom)
    for note in notes:
        entries.append(Entry(wrapped(note, DETAIL, width), None, 0, bottom + _ROW_GAP))
        bottom = entries[-1].bottom
    return entries


def legend_notes(layout: Layout) -> list[str]:
    """What the marks in a picture mean."""
    tree, top = layout.tree, layout.view.top
    notes = []
    if top != ROOT:
        rule = rule_text(tree, path_conditions(tree, top), _MAX_VALUES_IN_A_RULE)
        notes.append(translate("Drawing", "The subtree where {rule}").format(rule=rule))
    if tree.focus and (cost := tree.focus.cost) is not None:
        text = translate(
            "Drawing", "At a cost of {cost:g}, a leaf says “{name}” from a rate of {rate}"
        )
        notes.append(
            text.format(
                cost=cost, name=class_name(tree, tree.focus.name), rate=rate_text(1 / (1 + cost))
            )
        )
    if layout.folded.any():
        notes.append(translate("Drawing", "+N: a folded branch with N leaves"))
    if layout.faint.any():
        notes.append(translate("Drawing", "Faint branches were pruned away"))
    if tree.edited[layout.nodes].any():
        notes.append(translate("Drawing", "{mark} edited by hand").format(mark=EDITED_MARK))
    return notes
