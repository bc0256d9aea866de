import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import pytest

import dtree_gui
from dtree_gui import DTreeError, build_tree, load_tree
from tests.formats.trees import deep_frame, mixed_frame

FRAME = pd.DataFrame({"sky": ["sun", "sun", "rain", "rain"], "play": [1, 1, 0, 0]})


def test_importing_the_package_is_cheap():
    program = "import sys, dtree_gui; assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)
    assert not hasattr(dtree_gui, "forest")


def test_a_frame_and_its_file_give_the_same_tree(tmp_path):
    FRAME.to_csv(tmp_path / "t.csv", index=False)
    for source in (FRAME, tmp_path / "t.csv", str(tmp_path / "t.csv")):
        tree = build_tree(source)
        assert tree.to_dict() == {"sky": {"sun": "1", "rain": "0"}}
        assert (tree.leaf_count, tree.depth, tree.classes) == (2, 1, ("1", "0"))
        assert tree.predict(source) == ["1", "1", "0", "0"]
    assert str(tree) == "sky = sun: 1 (2/2)\nsky = rain: 0 (2/2)"
    with pytest.raises(DTreeError, match="input file"):
        tree.export(tmp_path / "t.csv")


def test_probabilities_line_up_with_a_frame():
    shares = build_tree(FRAME).probabilities(FRAME.iloc[[3, 0]])
    assert shares.to_dict("index") == {3: {"1": 0, "0": 1}, 0: {"1": 1, "0": 0}}


def test_a_frame_with_no_rows_has_no_predictions():
    assert build_tree(FRAME).predict(FRAME.head(0)) == []
    assert build_tree(FRAME).probabilities(FRAME.head(0)).shape == (0, 2)


def test_the_size_picks_the_method_unless_it_is_named():
    assert "ID3" in repr(build_tree(mixed_frame(0, rows=100)))
    assert "Compact" in repr(build_tree(mixed_frame(0, rows=101)))
    assert "C4.5" in repr(build_tree(mixed_frame(0, rows=101), method="C4.5"))


def test_label_types_and_settings():
    assert build_tree(FRAME, label="sky").to_dict() == {"play": {"1": "sun", "0": "rain"}}
    assert build_tree(FRAME, continuous="play", label="sky").to_dict()["play"]["<=0.5"] == "rain"
    assert build_tree(FRAME, ignore=["sky"]).to_dict() == "1"
    assert build_tree(FRAME, max_depth=0, pruning="none").leaf_count == 1


@pytest.mark.parametrize(
    "mistake",
    [
        {"label": "wind"},
        {"method": "forest"},
        {"pruning": "hard"},
        {"depth": 3},
        {"count": "n"},
        {"focus": "maybe"},
        {"encoding": 8},
    ],
)
def test_a_mistake_is_named(mistake):
    with pytest.raises(DTreeError, match=str(*mistake.values())):
        build_tree(FRAME, **mistake)


def test_a_label_of_many_numbers_is_an_amount_unless_it_is_called_discrete(tmp_path):
    frame = pd.DataFrame({"x": list("ab") * 15, "y": [row + 100 * (row % 2) for row in range(30)]})
    build_tree(frame).export(tmp_path / "t.dtree")
    for tree in (build_tree(frame), load_tree(tmp_path / "t.dtree")):
        assert tree.predict(frame.head(2)) == [14.0, 115.0]
        assert (tree.to_dict(), tree.classes) == ({"x": {"a": 14.0, "b": 115.0}}, ())
    with pytest.raises(DTreeError, match="no probabilities"):
        tree.probabilities(frame)
    assert len(build_tree(frame, discrete="y").classes) == 30
    assert build_tree(FRAME, continuous=["play"]).predict(FRAME) == [1.0, 1.0, 0.0, 0.0]


def test_an_ordered_column_is_cut_between_its_values():
    frame = pd.DataFrame({"size": ["S", "XL", "M"] * 2, "fits": ["no", "yes", "no"] * 2})
    tree = build_tree(frame, ordered={"size": ["S", "M", "L", "XL", "XXL"], "fits": ["yes", "no"]})
    assert (tree.leaf_count, tree.classes) == (2, ("yes", "no"))
    assert tree.predict(pd.DataFrame({"size": ["XXL", "S"]})) == ["yes", "no"]


@pytest.mark.parametrize("keyword", ["count", "weight"])
def test_counts_and_weights_are_not_features_and_move_the_majority(keyword):
    frame = pd.DataFrame({"n": [1, 1, 7], "y": ["p", "p", "q"]})
    assert build_tree(frame, **{keyword: "n"}).to_dict() == "q"


def test_a_cost_changes_the_class_and_not_the_probabilities():
    frame = pd.DataFrame({"x": ["a"] * 4, "y": [0, 0, 0, 1]})
    for asked, expected in [({}, "0"), ({"cost": 3}, "1"), ({"focus": 1.0, "cost": 2}, "0")]:
        tree = build_tree(frame, **asked)
        assert tree.predict(frame)[0] == expected
        assert tree.probabilities(frame)["1"][0] == 0.25


@pytest.mark.parametrize(
    ("cells", "keyword", "value"),
    [
        (["1/2/2024", "3/4/2024", "2/1/2024"], "date_order", "dmy"),
        (["1,234", "2,345", "3,456"], "decimal", ","),
    ],
)
def test_a_question_names_the_keyword_that_answers_it(cells, keyword, value):
    frame = pd.DataFrame({"x": cells, "y": list("pqp")})
    with pytest.raises(DTreeError, match=f"{keyword}='{value}'"):
        build_tree(frame)
    assert build_tree(frame, **{keyword: value}).predict(frame, **{keyword: value}) == list("pqp")


def test_the_order_of_dates_is_asked_only_if_they_are_used_as_dates():
    days = ["1/2/2024", "3/4/2024", "2/1/2024"]
    frame = pd.DataFrame({"day": days, "x": list("aba"), "y": list("pqp")})
    assert build_tree(frame, ignore=["day"]).to_dict() == {"x": {"a": "p", "b": "q"}}
    tree = build_tree(frame, discrete=["day"])
    assert tree.to_dict() == {"day": dict(zip(days, "pqp", strict=True))}
    assert tree.predict(frame) == list("pqp")
    with pytest.raises(DTreeError, match=r"“paid”.*date_order"):
        build_tree(frame.assign(paid=days), "y", ignore=["day"])


@pytest.mark.parametrize("source", [42, None, [[1, 2]], {"a": [1]}, np.zeros((2, 2)), b"t.csv"])
def test_a_source_of_the_wrong_type_is_named(source):
    tree = build_tree(FRAME)
    for use in (build_tree, load_tree, tree.predict, tree.export):
        with pytest.raises(DTreeError, match=type(source).__name__):
            use(source)


def test_the_last_column_stays_the_label_with_a_note_on_a_likelier_one():
    frame = FRAME.rename(columns={"sky": "Survived", "play": "Embarked"})
    (note,) = build_tree(frame).notes
    assert "“Survived”" in note
    assert build_tree(frame).classes == ("1", "0")
    assert build_tree(frame, label="Embarked").notes == ()


def test_predicting_warns_of_a_value_that_training_lacked():
    with pytest.warns(UserWarning, match="sky.*sunny"):
        build_tree(FRAME).predict(pd.DataFrame({"sky": ["sunny"] * 3}))


def test_a_very_deep_tree_is_saved_and_predicts_and_is_a_dict(tmp_path):
    frame = deep_frame(1200)
    build_tree(frame, method="id3").export(tmp_path / "t.dtree")
    tree = load_tree(tmp_path / "t.dtree")
    assert tree.predict(frame) == frame["class"].tolist()
    assert list(tree.to_dict()) == ["x"]


def test_a_setting_may_be_a_numpy_number():
    assert [build_tree(FRAME, max_depth=depth).leaf_count for depth in np.arange(2)] == [1, 2]


def test_segments_are_a_row_for_each_leaf_in_a_frame_and_in_files(tmp_path):
    frame = pd.DataFrame({"x": list("aaaabbbb"), "y": list("pppqpppp")})
    tree = build_tree(frame)
    segments = tree.segments()
    assert segments[["rows", "rate"]].to_numpy().tolist() == [[4, 0.25], [4, 0]]
    for ending, read in [
        (".csv", pd.read_csv),
        (".xlsx", partial(pd.read_excel, engine="calamine")),
    ]:
        tree.export(tmp_path / f"t.segments{ending}")
        rates = read(tmp_path / f"t.segments{ending}").filter(regex="^Rate of .+ = ")
        assert rates.squeeze().tolist() == [0.25, 0]


def test_a_leaf_budget_and_segments_are_keywords():
    frame = mixed_frame(0, rows=150)
    assert 1 < build_tree(frame, max_leaves=3).leaf_count <= 3 < build_tree(frame).leaf_count
    assert "Segments" in repr(build_tree(frame, method="segments"))


def test_export_takes_a_dialect(tmp_path):
    build_tree(FRAME).export(tmp_path / "t.typed.sql", sql_dialect="sqlserver")
    assert "[sky]" in (tmp_path / "t.typed.sql").read_text(encoding="utf-8")
    with pytest.raises(DTreeError, match="postgres"):
        build_tree(FRAME).export(tmp_path / "t.sql", sql_dialect="oracle")


def test_a_comparison_is_returned_and_joins_later_reports(tmp_path):
    tree = build_tree(pd.DataFrame({"x": list("pq") * 12, "label": list("ab") * 12}))
    found = tree.compare()
    assert (found["yardsticks"]["forest"]["score"], found["stability"]["root"]) == (1, 1)
    tree.export(tmp_path / "report.html")
    assert "Random forest" in (tmp_path / "report.html").read_text(encoding="utf-8")
    tree.export(tmp_path / "tree.dtree")
    with pytest.raises(DTreeError, match="keeps no rows"):
        load_tree(tmp_path / "tree.dtree").compare()
