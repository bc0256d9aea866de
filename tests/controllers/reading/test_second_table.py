"""Matching a second file's columns and values with the tree's, in the real window."""

import pytest

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.reading.second_table import SecondReader
from dtree_gui.views.reading.matching import MatchingDialog
from tests.controllers.reading.test_table_reader import shown

TRAINING = "contract,months,income\n" + "monthly,3,<=50K\ntwo year,3,>50K\n" * 3


@pytest.fixture
def files():
    """The files that the reader has delivered."""
    return []


@pytest.fixture
def choose(user, tmp_path, files):
    (tmp_path / "training.csv").write_text(TRAINING)
    tree = user.build(tmp_path / "training.csv")
    context = Context(user.document, user.jobs, user.prompts, print, user.window)

    def choose(text, labelled=True):
        reader = SecondReader(context, user.window, "file", tree.schema, files.append, labelled)
        (tmp_path / "new.csv").write_text(text)
        user.prompts.files.append(tmp_path / "new.csv")
        reader.choose("")
        user.wait()
        return reader

    return choose


def go_on(user, *choices):
    """Accept the dialog, with these texts chosen in its first boxes. Gives the boxes' texts."""
    dialog = shown(user, MatchingDialog)
    for box, text in zip(dialog.boxes.values(), choices, strict=False):
        box.setCurrentText(text)
    texts = [box.currentText() for box in dialog.boxes.values()]
    dialog.match_button.click()
    user.wait()
    return texts


def accuracy(user, file):
    test = user.state.fit.tested_on(file.table).test
    return (test.columns[0] == test.labels).mean()  # the contract decides the class


def test_classes_that_look_alike_start_matched(user, choose, files):
    choose("contract,income\nmonthly,<=50K.\ntwo year,>50K.\n")
    assert not files
    assert go_on(user) == ["<=50K", ">50K"]
    assert accuracy(user, files[0]) == 1
    assert files[0].table.column("income").texts() == ["<=50K.", ">50K."]


def test_a_renamed_label_and_then_its_classes(user, choose, files):
    choose("contract,rich\ntwo year,1\ntwo year,1\nmonthly,0\n")
    go_on(user, "rich")
    assert go_on(user, "rich", ">50K", "<=50K") == ["rich", ">50K", "<=50K"]
    assert accuracy(user, files[0]) == 1


def test_a_renamed_column_is_known_by_its_values(user, choose, files):
    choose("id,plan\n17,monthly\n4,two year\n", labelled=False)
    assert go_on(user) == ["plan"]
    assert files[0].table.names == ("id", "contract")


def test_what_is_left_unmatched_is_not_asked_about_again(user, choose, files):
    choose("id,plan\n17,monthly\n4,two year\n", labelled=False)
    go_on(user, "(not in the file)")
    assert files[0].table.names == ("id", "plan")


def test_a_new_value_stops_nothing_and_can_be_matched_and_unmatched(user, choose, files):
    reader = choose("id,contract\n17,monthly\n4,2 years\n", labelled=False)
    feature = user.state.tree.schema.features[0]
    for choice, code in ("two year", 1), ("(a new value)", -2):
        reader.match(files[-1])
        user.wait()
        assert go_on(user, choice) == [choice]
        assert feature.encode(files[-1].table.column("contract")).tolist() == [0, code]


def test_a_file_with_nothing_to_match_says_so(user, choose, files):
    choose(TRAINING).match(files[0])
    user.wait()
    assert "knows every column" in user.prompts.said[-1]
