"""An evaluation for the terminal and as JSON."""

import json

import numpy as np

from dtree_gui.core.evaluation.comparison import compare
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import Method, Settings
from dtree_gui.formats.documents.evaluation_text import (
    evaluation_json,
    evaluation_tables,
    evaluation_text,
)
from tests.core.samples import dataset_of, evaluate


def evaluated(dataset):
    return evaluate(learn(dataset, Settings()), dataset)


def melons():
    return dataset_of(["好瓜"] * 12 + ["{x}\n"] * 7 + ["rare"], 纹理=["清晰"] * 12 + ["模糊"] * 8)


def test_text_leads_with_the_held_out_figure_and_lines_chinese_up():
    lines = evaluation_text(evaluated(melons())).splitlines()
    assert lines[0] == "ID3 · 2 leaves"
    assert lines[2].split("  ")[0] == "Held-out accuracy"
    assert lines[2].endswith("95.0%  95% range 76.4% to 99.1%; 19 of 20 right")
    start = lines.index("Each class")
    assert lines[start + 1 : start + 5] == [
        "Class  Rows  Precision  Recall      F1",
        "好瓜     12     100.0%  100.0%  100.0%",
        "{x}↵      7      87.5%  100.0%   93.3%",
        "rare      1          –    0.0%    0.0%",
    ]


def test_json_is_strict_and_holds_the_same_figures():
    dataset = melons()
    data = evaluation_json(
        evaluated(dataset), compare(Fit.of(learn(dataset, Settings()), dataset), None)
    )
    data = json.loads(json.dumps(data, allow_nan=False))
    assert (data["source"], data["folds"], data["held_out"]) == ("cross-validation", 10, True)
    assert (data["accuracy"], data["baseline"], data["baseline_class"]) == (0.95, 0.6, "好瓜")
    assert data["confusion"] == [[12, 0, 0], [0, 7, 0], [0, 1, 0]]
    assert data["classes"][2] == {
        "name": "rare",
        "rows": 1,
        "precision": None,
        "recall": 0,
        "f1": 0,
    }
    assert data["importance"] == {"纹理": 1}
    assert [method["method"] for method in data["methods"]] == list(Method)


def test_many_classes_list_mistakes_in_place_of_the_matrix():
    labels = np.arange(120) // 3
    tables = evaluation_tables(evaluated(dataset_of(labels, x=labels // 2 * 1.0)))
    assert [table.title for table in tables] == [
        "Commonest mistakes",
        "Each class",
        "Feature importance",
    ]


def test_a_model_without_rows():
    found = evaluate(learn(melons(), Settings()), None)
    assert "This model keeps no rows" in evaluation_text(found)
    assert evaluation_json(found)["accuracy"] is None
