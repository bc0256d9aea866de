"""Telling the user which of a tree's words no installed font can draw."""

import unicodedata

from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.text.fonts import family_for, script_of
from dtree_gui.drawing.text.glyphs import lacks_glyph

_MAX_SCRIPTS = 3
_IN_NO_FONT = ("Cn", "Co")  # unassigned and private code points: no font to install would help


def font_note(tree: Tree) -> str:
    """The scripts that are drawn as boxes, each with a font to install; or nothing."""
    columns = [tree.schema.label, *(tree.schema.features[index] for index in tree.used_features)]
    words = "".join(column.name + "".join(column.values) for column in columns)
    lacking = [] if words.isascii() else filter(lacks_glyph, dict.fromkeys(words))
    examples: dict[str, str] = {}
    for character in lacking:
        if unicodedata.category(character) not in _IN_NO_FONT:
            examples.setdefault(family_for(character), character)
    sentence = translate(
        "Drawing",
        "No installed font has the {script} characters, so the picture shows □ for them. "
        "Install one, such as {font}, and start the program again.",
    )
    return sentences_text(
        sentence.format(script=script_of(example) or translate("Drawing", "special"), font=family)
        for family, example in list(examples.items())[:_MAX_SCRIPTS]
    )
