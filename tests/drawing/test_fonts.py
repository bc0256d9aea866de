import shutil
import sys
import warnings
from dataclasses import replace

import matplotlib
import pytest
from matplotlib.font_manager import fontManager

from dtree_gui.drawing.pictures.picture import picture_bytes
from dtree_gui.drawing.text import fonts, glyphs
from dtree_gui.drawing.text.coverage import font_note
from tests.core.samples import dataset_of
from tests.drawing import trees
from tests.drawing.test_picture import FORMATS, svg_texts

DEJAVU = f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSans.ttf"


def start_afresh():
    fonts._files_in_use.add("no such file")
    glyphs.forget_lost_fonts()


@pytest.fixture
def own_font(monkeypatch, tmp_path):
    """A machine with DejaVu Sans and, first in line, one font whose file the test may move."""
    file = shutil.copy(DEJAVU, tmp_path / "own.ttf")
    listed = next(entry for entry in fontManager.ttflist if entry.name == "DejaVu Sans")
    listed = replace(listed, fname=DEJAVU, index=0, style="normal", weight=400)
    own = replace(listed, name="Segoe UI", fname=str(file))
    monkeypatch.setattr(fontManager, "ttflist", [listed, own])
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", lambda *_: [])
    start_afresh()
    yield file
    monkeypatch.undo()
    start_afresh()


def tree_of(*values):
    return trees.grown(dataset_of(range(len(values)), word=list(values)))


# Windows does not let a font that is in use be removed.
@pytest.mark.parametrize("while_running", [False] if sys.platform == "win32" else [False, True])
def test_a_removed_font_gives_way_to_another(own_font, while_running):
    tree = tree_of("one", "two")
    if while_running:
        assert b"dtree Segoe UI" in picture_bytes(tree, "svg")
    own_font.rename(own_font.with_suffix(".gone"))
    png, svg, pdf = (picture_bytes(tree, name) for name in FORMATS)
    assert png and b"DejaVuSans" in pdf
    assert b"dtree DejaVu Sans" in svg and b"dtree Segoe UI" not in svg


@pytest.mark.parametrize(
    ("word", "script", "font"),
    [
        ("好瓜，坏瓜", "Han", "Noto Sans CJK SC"),
        ("தமிழ்", "Tamil", "Noto Sans Tamil"),
        ("ไทย", "Thai", "Noto Sans Thai"),
        ("🥑\ufe0f", "Emoji", "Noto Emoji"),
    ],
)
def test_missing_glyphs_name_their_script_and_a_font_without_a_warning(
    own_font, caplog, word, script, font
):
    tree = tree_of(word, "plain")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert all(picture_bytes(tree, name) for name in FORMATS)
    assert not caplog.records and word in svg_texts(tree)
    note = font_note(tree)
    assert f"the {script} characters" in note and f"such as {font}," in note
    assert note.count("No installed font") == 1


def test_the_font_that_is_named_is_used_once_installed(own_font):
    fontManager.ttflist.append(replace(fontManager.ttflist[0], name="Noto Sans Tamil"))
    assert [face.family for face in fonts.faces("த", False)][-1] == "Noto Sans Tamil"


def test_words_that_can_be_drawn_have_no_note(own_font):
    assert font_note(tree_of("Ωμέγα □", "line\nbreak\u3000\u200d")) == ""


@pytest.mark.parametrize("character", ["\uffff", "\ufdd0", "\U0003fffd", "\U0010fffd"])
def test_no_font_is_advised_for_a_code_point_that_is_no_character(own_font, character):
    assert font_note(tree_of("plain", f"a{character}")) == ""
    assert "Unknown" not in fonts.family_for(character)
