import json
import shutil
import subprocess
from xml.etree import ElementTree

import pandas as pd
import pytest

from dtree_gui.core.base.errors import Cancelled, LimitError, OutputError
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.tree.settings import Method
from dtree_gui.formats.code.dot import dot_text
from dtree_gui.formats.code.nested import MAX_LEVELS, nested_dict, nested_json
from dtree_gui.formats.documents.tree_text import tree_text
from dtree_gui.formats.export import export, export_formats
from tests.formats.texts import sql_text, typed_sql_text
from tests.formats.trees import (
    AWKWARD,
    awkward_fit,
    deep_fit,
    deep_frame,
    fit_of,
)

EXTENSIONS = [known.extension for known in export_formats()]
needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")


def small_fit():
    rows = [("清晰", 1, "否"), ("清晰", 2, "是"), ("清晰", 3, "是"), *[("模糊", 3, "否")] * 3]
    return fit_of(pd.DataFrame(rows, columns=["纹理", "密度", "好瓜"]).iloc[[1, 0, 2, 3, 4, 5]])


def drawn_texts(dot):
    svg = subprocess.run(["dot", "-Tsvg"], input=dot.encode(), capture_output=True, check=True)
    elements = ElementTree.fromstring(svg.stdout).iter("{http://www.w3.org/2000/svg}text")
    return [element.text for element in elements]


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_every_format_is_written_but_never_over_an_input_or_after_a_cancel(tmp_path, extension):
    path = tmp_path / f"树{extension.upper()}"
    export(path, awkward_fit())
    written = path.read_bytes()
    assert len(written) > 200
    with pytest.raises(OutputError, match="input file"):
        export(path, small_fit(), inputs=[path])

    def cancel(_):
        raise Cancelled

    with pytest.raises(Cancelled):
        export(path, small_fit(), progress=cancel)
    assert path.read_bytes() == written
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("known", export_formats(), ids=EXTENSIONS)
def test_a_single_leaf_without_rows_goes_to_every_format_that_needs_none(tmp_path, known):
    model = Fit(fit_of(pd.DataFrame({"x": ["a", "b"], "y": ["one", "one"]})).tree)
    if known.needs_rows:
        with pytest.raises(OutputError, match="needs the rows"):
            export(tmp_path / f"a{known.extension}", model)
    else:
        export(tmp_path / f"a{known.extension}", model)
        assert (tmp_path / f"a{known.extension}").stat().st_size


def test_an_unknown_extension_lists_the_known_ones(tmp_path):
    with pytest.raises(OutputError, match=r"not offered.*\.png .*\.dtree"):
        export(tmp_path / "tree.xyz", small_fit())


def test_the_longest_extension_that_fits_picks_the_format(tmp_path):
    for name, is_typed in [("a.sql", False), ("a.TYPED.sql", True), ("untyped.sql", False)]:
        export(tmp_path / name, small_fit())
        write = typed_sql_text if is_typed else sql_text
        assert (tmp_path / name).read_text(encoding="utf-8") == write(small_fit().tree)


def test_indented_text():
    assert tree_text(small_fit().tree).splitlines() == [
        "纹理 = 清晰",
        "|   密度 ≤ 1.5: 否 (1/1)",
        "|   密度 > 1.5: 是 (2/2)",
        "纹理 = 模糊: 否 (3/3)",
    ]


def test_the_nested_dict_is_the_tutorials():
    expected = {"纹理": {"清晰": {"密度": {"<=1.5": "否", ">1.5": "是"}}, "模糊": "否"}}
    assert json.loads(nested_json(small_fit().tree)) == expected
    assert "纹理" in nested_json(small_fit().tree)


def test_a_group_is_not_confused_with_a_value_that_looks_like_it():
    frame = pd.DataFrame({"x": ["a", "b", "a, b"] * 5, "y": ["p", "p", "q"] * 5})
    nested = nested_dict(fit_of(frame, Method.CART).tree)
    assert nested == {"x": {'["a", "b"]': "p", '["a, b"]': "q"}}


def test_the_deepest_nested_dict_can_be_printed_and_read_back():
    tree = fit_of(deep_frame(MAX_LEVELS)).tree
    assert tree.depth == MAX_LEVELS
    assert repr(json.loads(nested_json(tree))) == repr(nested_dict(tree))


def test_a_tree_2000_levels_deep_is_a_dict_but_is_refused_as_json(tmp_path):
    nested, depth = nested_dict(deep_fit().tree), 0
    while isinstance(nested, dict):
        nested, depth = max(nested["x"].values(), key=lambda sub: isinstance(sub, dict)), depth + 1
    assert depth == 2000
    with pytest.raises(LimitError, match="2,000 levels deep"):
        export(tmp_path / "a.json", deep_fit())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("extension", [".txt", ".csv", ".text", ".dot"])
def test_a_tree_2000_levels_deep_is_written_whole_and_small(tmp_path, extension):
    export(tmp_path / f"a{extension}", deep_fit())
    text = (tmp_path / f"a{extension}").read_text(encoding="utf-8")
    assert (text.count("even"), text.count("odd")) == (1001, 1000)
    assert len(text) < 1_000_000


@needs_dot
def test_dot_draws_awkward_text_as_typed():
    drawn = drawn_texts(dot_text(awkward_fit().tree))
    assert set(drawn) >= {line for text in AWKWARD for line in text.splitlines()}


@needs_dot
def test_dot_draws_a_very_deep_tree_in_parts():
    drawn = drawn_texts(dot_text(deep_fit().tree))
    ends = [text.removeprefix("go to ") for text in drawn if text.startswith("go to")]
    assert len(ends) == 19
    assert set(ends) <= set(drawn)
    assert drawn.count("even") + drawn.count("odd") == 2001


@needs_dot
def test_dot_draws_a_very_long_value():
    tree = fit_of(pd.DataFrame({"x": ["长" * 9000, "b"], "y": ["p", "q"]})).tree
    assert "".join(drawn_texts(dot_text(tree))).count("长") == 9000


def test_a_refusal_halfway_through_the_lines_leaves_the_old_file(tmp_path):
    (path := tmp_path / "tree.pmml").write_text("old")
    frame = pd.DataFrame({"x": ["a", "b"] * 3, "y": ["ye\x01s", "no"] * 3})
    with pytest.raises(OutputError, match="control character"):
        export(path, fit_of(frame))
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
