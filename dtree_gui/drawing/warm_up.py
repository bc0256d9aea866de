"""Paying for matplotlib and the fonts before the first tree is drawn."""

import importlib
import string

from dtree_gui.drawing.text.glyphs import advance


def warm_up() -> None:
    """Import the painter and measure the commonest glyphs. Meant for a worker thread."""
    importlib.import_module("dtree_gui.drawing.painter")
    for bold in (False, True):
        advance(string.ascii_letters + string.digits + string.punctuation + " ·≤", bold)
