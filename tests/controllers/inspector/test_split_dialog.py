"""Growing a tree by hand, in the whole window."""

import pytest
from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtWidgets import QApplication

from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import Method
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.formats.code.nested import nested_dict
from dtree_gui.views.inspector.split_dialog import SplitDialog
from tests.shared_data import shared

PLANS = """plan,months,size,day,bill,left
a,2,S,2024-01-05,10.5,yes
a,5,M,2024-02-05,20.5,yes
a,20,L,2024-03-05,30.5,no
a,40,S,2024-04-05,40.5,no
b,8,M,2024-05-05,50.5,yes
b,30,L,2024-06-05,60.5,no
b,50,S,2024-07-05,70.5,no
c,60,M,2024-08-05,80.5,no
c,,L,2024-09-05,90.5,yes
d,70,S,2024-10-05,99.5,no
"""


@pytest.fixture
def ask(user, pane):
    def open_dialog(feature=None):
        user.do(user.parts.steering.split_action)
        (dialog,) = (each for each in pane.findChildren(SplitDialog) if each.isVisible())
        if feature:
            dialog.feature.setCurrentText(feature)
            user.wait()
        return dialog

    return open_dialog


@pytest.fixture
def type_cuts(user, qtbot):
    def type_in(dialog, text):
        dialog.cuts.selectAll()
        qtbot.keyClicks(dialog.cuts, text)
        user.wait()
        return shown(dialog)

    return type_in


def shown(dialog):
    return [tuple(line) for line in dialog.branches.shown.lines]


def select(dialog, *rows):
    table, flags = dialog.values, QItemSelectionModel.SelectionFlag
    table.clearSelection()
    for row in rows:
        table.selectionModel().select(table.model().index(row, 0), flags.Select | flags.Rows)


def rows_under(tree, node=ROOT):
    return tree.rows[tree.children(node)].tolist()


@pytest.mark.parametrize("method", list(Method))
def test_several_cuts_show_their_branches_under_any_method(
    user, build_text, ask, type_cuts, click, method
):
    build_text(PLANS)
    user.document.set_method(method)
    user.build()
    dialog = ask("months")
    dialog.missing.setCurrentText("In a branch of their own")
    assert type_cuts(dialog, "12,36") == [
        ("≤ 12", "3", "100%"),
        ("> 12 and ≤ 36", "2", "0%"),
        ("> 36", "4", "0%"),
        ("missing", "1", "100%"),
    ]
    dialog.missing.setCurrentText("With > 12 and ≤ 36")
    user.wait()
    assert shown(dialog)[1] == ("> 12 and ≤ 36 or missing", "3", "33%")
    click(dialog.split)
    assert rows_under(user.state.tree) == [3, 3, 4]


def test_a_regression_shows_means(user, build_text, ask, click):
    build_text(PLANS)
    user.document.set_label("bill")
    user.build()
    dialog = ask("plan")
    click(dialog.per_value)
    assert dialog.branches.model().headerData(2, Qt.Orientation.Horizontal) == "Mean"
    assert shown(dialog)[:3] == [("a", "4", "25.5"), ("b", "3", "60.5"), ("c", "2", "85.5")]


@pytest.mark.parametrize(
    ("feature", "text", "rows"),
    [("day", "2024-02-05, 2024/7/1", [2, 4, 4]), ("size", "M, S", [4, 3, 3])],
)
def test_dates_and_ordered_values_are_cut_as_they_are_written(
    user, build_text, ask, type_cuts, click, feature, text, rows
):
    build_text(PLANS)
    choices = user.state.choices.with_types(user.state.table, ["size"], ColumnType.ORDERED)
    user.document.set_choices(choices.with_values("size", {}, ("S", "M", "L")))
    user.build()
    dialog = ask(feature)
    type_cuts(dialog, text)
    click(dialog.split)
    assert rows_under(user.state.tree) == rows


def test_values_are_grouped_by_mouse_or_by_number(user, build_text, ask, click, qtbot):
    build_text(PLANS)
    dialog = ask("plan")
    click(dialog.per_value)
    assert dialog.values.shown.lines[1] == ("b", "3", "33%", "2")
    select(dialog, 0, 3)
    click(dialog.group)
    assert [line[0] for line in shown(dialog)] == ["a, d", "b", "c"]
    select(dialog, 0)
    qtbot.keyClick(dialog.values, "3")
    qtbot.keyClick(dialog.values, Qt.Key.Key_Return)  # before the branches are worked out
    user.wait()
    assert user.state.tree.split(ROOT).groups == ((3,), (1,), (0, 2))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("12, soon", "“soon” is not a number."),
        ("12, 12", "12 is there twice."),
        ("12, 13", "No row of this node would take the branch “months = 13”."),
    ],
)
def test_an_entry_that_cannot_be_used_says_why(user, build_text, ask, qtbot, text, reason):
    tree = build_text(PLANS)
    dialog = ask("months")
    qtbot.keyClicks(dialog.cuts, text)
    qtbot.keyClick(dialog.cuts, Qt.Key.Key_Return)
    user.wait()
    assert dialog.problem.isVisible() and dialog.problem.text() == reason
    assert user.state.tree is tree and not shown(dialog)
    dialog.cuts.setText("12")
    user.wait()
    assert dialog.isVisible() and dialog.split.isEnabled() and not dialog.problem.isVisible()


def test_one_level_only_lasts_while_the_tree_is_grown_by_hand(user, build_text, ask, click):
    build_text(PLANS)
    dialog = ask("plan")
    dialog.one_level.setChecked(True)
    click(dialog.split)
    assert user.state.tree.depth == 1
    user.select_node(user.state.tree.children(ROOT)[0])
    assert user.parts.steering.grow_action.isEnabled()
    assert ask().one_level.isChecked()


def test_the_dialog_starts_on_the_nodes_own_split(user, build_text, ask, type_cuts, click):
    build_text(PLANS)
    dialog = ask("months")
    dialog.missing.setCurrentText("In a branch of their own")
    branches = type_cuts(dialog, "12 36")
    click(dialog.split)
    dialog = ask()
    assert (dialog.cuts.text(), shown(dialog)) == ("12, 36", branches)


def test_the_dialog_starts_on_the_selected_candidate(build_text, choose, ask):
    build_text(PLANS)
    choose("day")
    dialog = ask()
    assert dialog.feature.currentText() == "day" and len(shown(dialog)) == 2


def test_even_a_pure_leaf_can_be_split(user, ask, type_cuts, click):
    tree = user.build(shared("textbook/watermelon_3.0.csv"))
    user.select_node(tree.children(ROOT)[2])
    dialog = ask("密度")
    type_cuts(dialog, "0.3")
    click(dialog.split)
    assert nested_dict(user.state.tree)["纹理"]["模糊"] == {"密度": {"<=0.3": "否", ">0.3": "否"}}


@pytest.mark.parametrize(("keeps", "below"), [(True, "b"), (False, "x")])
def test_a_cut_can_move_and_keep_the_splits_below(
    user, click, build_text, ask, type_cuts, keeps, below
):
    build_text("x,b,y\n0.5,r,n\n2,s,n\n3,r,n\n4,s,n\n5,r,y\n6,r,y\n7,s,m\n8,r,y\n9,r,y\n")
    dialog = ask()
    type_cuts(dialog, "2.5, 6")
    assert not dialog.keep_below.isEnabled()
    type_cuts(dialog, "2.5")
    dialog.keep_below.setChecked(keeps)
    click(dialog.split)
    assert list(nested_dict(user.state.tree)["x"][">2.5"]) == [below]


def test_neighbours_are_split_alike_where_they_can_be(user, build_text, ask, type_cuts, click):
    build_text(PLANS)
    dialog = ask("plan")
    click(dialog.per_value)
    click(dialog.split)
    before = user.state.tree
    a, b, *_ = before.children(ROOT)
    user.select_node(a)
    dialog = ask("months")
    type_cuts(dialog, "12, 36")
    dialog.siblings.setChecked(True)
    click(dialog.split)
    assert [rows_under(user.state.tree, node) for node in (a, b)] == [[2, 1, 1], [1, 1, 1]]
    assert "Split on months, where plan = d: No row" in user.prompts.said[-1]
    user.do(user.commands.undo)
    assert user.state.tree is before


def test_contract_then_tenure_in_three_bands_takes_nine_actions(user, qtbot):
    user.build(shared("business/telco.csv"))

    def press(keys):
        for key in keys:
            qtbot.keyClick(QApplication.activeModalWidget().focusWidget(), key)

    actions = [
        user.parts.steering.split_action.trigger,  # it starts on Contract, the root's feature
        lambda: QApplication.activeModalWidget().per_value.click(),
        lambda: press([Qt.Key.Key_Return]),
        lambda: user.select_node(user.state.tree.children(ROOT)[0]),
        user.parts.steering.split_action.trigger,
        lambda: press("ten"),
        lambda: press([Qt.Key.Key_Tab, *"12, 36"]),
        lambda: QApplication.activeModalWidget().siblings.click(),
        lambda: press([Qt.Key.Key_Return]),
    ]
    for act in actions:
        act()
        user.wait()
    tree = user.state.tree
    assert (tree.feature(ROOT).name, rows_under(tree)) == ("Contract", [3875, 1473, 1695])
    assert {tree.split(node).cuts for node in tree.children(ROOT)} == {(12, 36)}
    assert rows_under(tree, tree.children(ROOT)[0]) == [1994, 1223, 658]


@pytest.mark.parametrize(("answer", "branches"), [(0, [3, 3, 3]), (1, None), (None, [3, 3, 4])])
def test_build_offers_to_keep_the_edits(user, build_text, ask, type_cuts, click, answer, branches):
    build_text(PLANS)
    dialog = ask("months")
    dialog.missing.setCurrentText("In a branch of their own")
    type_cuts(dialog, "12, 36")
    dialog.missing.setCurrentText("With > 12 and ≤ 36")
    click(dialog.split)
    edited = user.state.tree
    user.select_node(None)
    user.select_cells((9, 0))
    user.do(user.data.commands.leave_out)
    user.do(user.commands.build, answer=answer)
    tree = user.state.tree
    assert "Keep your edits" in user.prompts.said[-1]
    assert (rows_under(tree) if tree.is_edited else None) == branches
    if answer is not None:
        user.do(user.commands.undo)
    assert user.state.tree is edited


def test_build_says_which_edits_no_longer_apply(user, build_text, ask, click):
    build_text(PLANS)
    click(ask("day").split)
    user.document.set_types(["day"], ColumnType.IGNORED)
    user.do(user.commands.build, answer=0)
    assert "Split on day, at the root: “day” is no longer a feature." in user.prompts.said[-1]
    assert not user.state.tree.is_edited and not user.state.out_of_date
