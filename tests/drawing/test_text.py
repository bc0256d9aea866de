import numpy as np
import pytest

from dtree_gui.drawing.colours import (
    DARK,
    LIGHT,
    SCALE,
    appearances,
    box_colours,
    channels,
    tint_colour,
)
from dtree_gui.drawing.surface import Line, Pen, PixelSurface
from dtree_gui.drawing.text.glyphs import advance, runs
from dtree_gui.drawing.text.wrapping import BRANCH, MAX_LINES, wrapped


def ink(text, bold):
    surface = PixelSurface(200, 60)
    surface.clear("#ffffff")
    surface.write([Line(text, 100, 45)], Pen(40, bold, "#000000"))
    return int((255 - surface.rgba[..., 0]).sum())


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("short", 100, ("short",)),
        ("one\n\ntwo\r\nthree", 100, ("one", "two", "three")),
        ("radio tv, used car", 75, ("radio tv,", "used car")),
        ("≤ 0.123456789012", 90, ("≤ 0.123456789012",)),
        ("education +12 more", 85, ("education", "+12 more")),
        ("纹理清晰根蒂蜷缩", 52, ("纹理清晰", "根蒂蜷缩")),
        ("纹理清晰。根蒂", 52, ("纹理清", "晰。根蒂")),
        ("tab\tand\x00nul", 100, ("tab and nul",)),
    ],
)
def test_wrapping(text, width, lines):
    assert wrapped(text, BRANCH, width).lines == lines


def test_an_endless_word_is_broken_and_loses_nothing():
    block = wrapped("W" * 40, BRANCH, 100)
    assert "".join(block.lines) == "W" * 40
    assert block.width <= 100


def test_a_page_of_text_ends_in_an_ellipsis():
    lines = wrapped("word " * 50_000, BRANCH, 100).lines
    assert len(lines) == MAX_LINES and lines[-1].endswith("…")


@pytest.mark.parametrize("text", ["Wavy text", "好瓜 ≤ 3", "$x^2$", "Ωμέγα я", "שלום", "e\u0301t"])
def test_glyphs_stay_within_the_measured_width(text):
    reach = np.concatenate([run.outline.vertices[:, 0] for run in runs(text, False)]).max()
    assert reach == pytest.approx(advance(text, False), abs=0.2)


@pytest.mark.parametrize("text", ["good", "自行车"])
def test_bold_is_heavier_in_every_script(text):
    assert ink(text, bold=True) > 1.25 * ink(text, bold=False) > 0


def test_every_class_has_its_own_colour():
    assert len({tint_colour(index) for index in range(1000)}) == 1000


def least_distance(colours):
    """Between the two that look most alike, to the eye that tells them apart worst."""
    looks = appearances(np.array([list(channels(colour)) for colour in colours], float))
    distances = np.linalg.norm(looks[:, None] - looks, axis=-1).min(axis=-1)
    return distances[np.triu_indices(len(colours), 1)].min()


@pytest.mark.parametrize(("count", "least"), [(2, 0.25), (3, 0.1), (7, 0.06), (30, 0.035)])
def test_colours_stay_apart_for_colour_blind_readers(count, least):
    assert least_distance([tint_colour(index) for index in range(count)]) > least


def test_the_distance_catches_colours_that_only_colour_blind_readers_confuse():
    orange, green = "#ff7f0e", "#2ca02c"  # matplotlib's second and third
    assert least_distance([orange, green]) < 0.02


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_the_scale_leaves_the_paper_step_by_step_to_every_eye_and_keeps_text_legible(theme):
    fills = [theme.paper, *(box_colours(step, theme)[0] for step in SCALE)]
    lightness = appearances(np.array([list(channels(fill)) for fill in fills], float))[..., 0]
    assert (np.diff(np.abs(lightness - lightness[0]), axis=0) > 0.01).all()
    assert least_distance(fills[1:]) > 0.02

    def luminance(colour):
        return (np.array(list(channels(colour))) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722) + 0.05

    ratios = [luminance(theme.ink) / luminance(fill) for fill in fills]
    assert min(max(ratio, 1 / ratio) for ratio in ratios) > 4.5
