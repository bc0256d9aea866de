import base64
import io
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from dtree_gui.core.base.errors import Cancelled, LimitError
from dtree_gui.core.learning.editing import prune_here
from dtree_gui.drawing import surface
from dtree_gui.drawing.colours import channels, tint_colour
from dtree_gui.drawing.pictures.picture import picture_bytes
from dtree_gui.drawing.view import Direction, ViewState
from tests.drawing import trees

FORMATS = ("png", "svg", "pdf")
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")


def svg_texts(tree, title="", **view):
    root = ElementTree.fromstring(picture_bytes(tree, "svg", ViewState(**view), title))
    return [element.text for element in root.iterfind(".//{*}text")]


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def poppler(command, pdf):
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout


def test_an_svg_has_every_word_as_text_and_a_legend():
    texts = svg_texts(trees.melon_tree())
    assert {"纹理", "根蒂", "清晰", "稍蜷", "9 rows", "3/3 · 100%"} <= set(texts)
    assert sorted(texts[-3:]) == ["label", "否", "是"]


def test_an_svg_carries_the_glyphs_it_needs():
    svg = picture_bytes(trees.melon_tree(), "svg").decode()
    fonts = [TTFont(io.BytesIO(base64.b64decode(f))) for f in re.findall(r"base64,([^)]+)", svg)]
    carried = {chr(code) for font in fonts for code in font.getBestCmap()}
    assert set("".join(svg_texts(trees.melon_tree()))) <= carried
    assert len(svg) < 100_000


def test_text_is_as_typed_in_an_svg():
    texts = svg_texts(trees.typed_tree())
    assert "$价格$ <b>" in texts
    assert [texts.count(typed) for typed in trees.AS_TYPED] == [3] * len(trees.AS_TYPED)


@needs_poppler
def test_text_is_as_typed_in_a_pdf():
    pdf = picture_bytes(trees.typed_tree(), "pdf")
    text = poppler(["pdftotext", "-raw", "-enc", "UTF-8", "-", "-"], pdf).decode()
    assert [text.count(typed) for typed in trees.AS_TYPED] == [3] * len(trees.AS_TYPED)
    assert "价格" in text


@needs_poppler
def test_a_pdf_looks_like_the_png():
    tree = trees.melon_tree()
    png = Image.open(io.BytesIO(picture_bytes(tree, "png"))).convert("L").reduce(12)
    page = poppler(["pdftoppm", "-r", "288", "-gray", "-"], picture_bytes(tree, "pdf"))
    pdf = Image.open(io.BytesIO(page)).reduce(12).crop((0, 0, *png.size))
    assert np.corrcoef(np.ravel(png), np.ravel(pdf))[0, 1] > 0.95


def test_a_png_is_white_round_the_edge_and_has_every_tint_colour():
    image = pixels(picture_bytes(trees.many_classes_tree(), "png"))
    assert all((edge == 255).all() for edge in (image[:9], image[-9:], image[:, :9], image[:, -9:]))
    legend = {bytes(pixel) for pixel in np.unique(image[-400::5, ::5].reshape(-1, 3), axis=0)}
    assert {channels(tint_colour(index)) for index in range(30)} <= legend


def test_a_folded_picture_leaves_out_what_is_hidden_and_explains_the_badge():
    texts = svg_texts(trees.melon_tree(), folded=frozenset({1}))
    assert "+3" in texts and "蜷缩" not in texts
    assert "+N: a folded branch with N leaves" in texts


def test_a_subtree_says_where_it_comes_from():
    texts = svg_texts(trees.melon_tree(), top=1, direction=Direction.RIGHT)
    assert "The subtree where 纹理 = 清晰" in texts
    assert "模糊" not in texts and "蜷缩" in texts


def test_the_legend_explains_the_mark_of_an_edit():
    assert "✎ edited by hand" in svg_texts(prune_here(trees.melon_tree(), 1))


@pytest.mark.parametrize("make", trees.HARD_TREES[:-1])
def test_hard_trees_are_drawn_in_every_format(make):
    tree = make()
    assert pixels(picture_bytes(tree, "png")).min() < 60
    assert picture_bytes(tree, "pdf").rstrip().endswith(b"%%EOF")
    assert sum("100%" in text for text in svg_texts(tree)) == tree.leaf_count


def test_a_huge_tree_is_refused_as_png_and_drawn_as_svg():
    with pytest.raises(LimitError, match=r"the limit is 100\. Export it as SVG or PDF"):
        picture_bytes(trees.deep_tree(), "png")
    assert svg_texts(trees.deep_tree()).count("1/1 · 100%") == 2001


def test_a_pdf_page_is_no_larger_than_readers_can_show():
    page = re.search(
        rb"/MediaBox \[(.*?)\]", picture_bytes(trees.many_values_tree(count=260), "pdf")
    )
    assert max(map(float, page[1].split())) == pytest.approx(14_400)


@pytest.mark.parametrize("file_format", FORMATS)
def test_an_export_can_be_cancelled_while_it_paints(file_format):
    def cancel(done):
        if done > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        picture_bytes(trees.noisy_tree(), file_format, progress=cancel)


def test_threads_make_the_same_bytes_and_leave_matplotlib_as_it_was():
    tree, settings = trees.melon_tree(), matplotlib.rcParams.copy()
    alone = [picture_bytes(tree, name) for name in FORMATS]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda name: picture_bytes(tree, name), FORMATS * 3)) == alone * 3
    assert dict.items(matplotlib.rcParams) == dict.items(settings)


@pytest.mark.parametrize("direction", Direction)
def test_a_png_has_no_seams_between_its_bands(monkeypatch, direction):
    def drawn(band_pixels):
        monkeypatch.setattr(surface, "_BAND_PIXELS", band_pixels)
        png = picture_bytes(trees.noisy_tree(20), "png", ViewState(direction=direction))
        return pixels(png).astype(int)

    assert np.abs(drawn(50_000) - drawn(10**9)).max() <= 2
