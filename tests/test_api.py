import subprocess
import sys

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
    "mistake", [{"label": "wind"}, {"method": "forest"}, {"pruning": "hard"}, {"depth": 3}]
)
def test_a_mistake_is_named(mistake):
    with pytest.raises(DTreeError, match=str(*mistake.values())):
        build_tree(FRAME, **mistake)


def test_a_measurement_is_a_label_only_when_named():
    frame = pd.DataFrame({"x": list("ab") * 15, "y": [row / 7 for row in range(30)]})
    with pytest.raises(DTreeError, match="measurement"):
        build_tree(frame)
    assert len(build_tree(frame, label="y").classes) == 30


def test_a_very_deep_tree_is_saved_and_predicts_and_is_a_dict(tmp_path):
    frame = deep_frame(1200)
    build_tree(frame, method="id3").export(tmp_path / "t.dtree")
    tree = load_tree(tmp_path / "t.dtree")
    assert tree.predict(frame) == frame["class"].tolist()
    assert list(tree.to_dict()) == ["x"]


def test_a_setting_may_be_a_numpy_number():
    assert [build_tree(FRAME, max_depth=depth).leaf_count for depth in np.arange(2)] == [1, 2]
