from functools import cache
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from dtree_gui import build_tree
from dtree_gui.bundled import resource_path
from tests.formats.documents.reading_back import slide_texts, slides_of

CHURN = resource_path("samples", "churn.csv")


@cache
def churn(cost=None):
    return build_tree(CHURN, cost=cost)


def exported(tree, path, **words):
    tree.export(path, **words)
    return path.read_bytes()


def test_each_main_slide_is_titled_with_its_finding_in_the_users_words(tmp_path):
    words = {"rows_are": "customers", "focus_means": "left"}
    slides = slides_of(exported(churn(), tmp_path / "t.pptx", **words))
    assert [slide.shapes.title.text for slide in slides[1:7]] == [
        "18% of 800 customers left, but 83% in one group of 58 customers",
        "The share of customers that left: from 4.7% to 83% in these 4 groups",
        "The first split is by contract: 31% on one branch, 4.7% on another",
        "The top 15% of the customers hold 65% of all customers that left",
        "On new customers this tree is clearly better than guessing",
        "Appendix: the groups",
    ]
    (chart,) = (shape.chart for shape in slides[2].shapes if shape.has_chart)
    assert chart.series[0].values == pytest.approx(
        [141 / 800, 19 / 403, 30 / 278, 44 / 61, 48 / 58]
    )
    drawn = [shape for slide in slides for shape in slide.shapes if not getattr(shape, "text", "")]
    assert all(shape.element.xpath(".//p:cNvPr/@descr") for shape in drawn)


def test_the_saving_in_the_title_is_that_of_the_table_under_it(tmp_path):
    slide = slides_of(exported(churn(5), tmp_path / "t.pptx"))[4]
    (table,) = (shape.table for shape in slide.shapes if shape.has_table)
    none, everyone, own = (int(table.cell(row, 4).text) for row in (1, 2, 3))
    assert (none, everyone) == (5 * 141, 800 - 141)
    assert slide.shapes.title.text.endswith(f"saves {1 - own / everyone:.0%}")


def test_groups_that_may_be_chance_get_no_chart_and_no_advice(tmp_path):
    noise = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (300, 4)), columns=list("abcy"))
    slides = slides_of(exported(build_tree(noise, method="id3"), tmp_path / "t.pptx"))
    assert not any(shape.has_chart for slide in slides for shape in slide.shapes)
    assert any("may be chance" in text for text in slide_texts(slides[1]))


@pytest.mark.parametrize("name", ["t.pptx", "t.docx"])
def test_nothing_is_left_of_the_template(tmp_path, name):
    with ZipFile(BytesIO(exported(churn(), tmp_path / name))) as package:
        parts = [each for each in package.namelist() if each.endswith((".xml", ".rels"))]
        text = "".join(package.read(part).decode() for part in parts)
    assert not [each for each in ("thumbnail", "4:3", "ja-JP", "Steve Canny") if each in text]
