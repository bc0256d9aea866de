"""The books' figures in the window and in the solution, the pruning replay, and practice."""

import json
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from dtree_gui.core.explanation import replay
from dtree_gui.core.explanation.options import Notation
from dtree_gui.core.explanation.solution import solution_blocks
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import PRESETS, Method, Pruning
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.models.preferences import Language
from tests.shared_data import shared


@pytest.fixture
def both_show(user, pane, choose):
    """Check that a feature's working in the Node tab, and the solution's first step, have texts."""
    pane.opener.setChecked(True)

    def check(name, *texts):
        choose(name)
        window = f"{pane.others.text() * pane.others.isVisible()}\n{pane.working.text()}"
        solution = "\n".join(map(str, solution_blocks(user.state.fit, user.state.working)))
        for text in texts:
            assert text in window
            assert text in solution.split("Step 2")[0]

    return check


def build(user, name, method=None, digits=3):
    user.open(shared(name))
    if method:
        user.document.set_method(method)
    user.do(user.parts.inspector.working_menu.digits[digits])
    return user.build()


def test_li_hangs_eight_gini_values(user, both_show):
    build(user, "textbook/loan.csv", Method.CART, digits=2)
    user.do(user.parts.inspector.working_menu.notations[Notation.LI_HANG])
    both_show(
        "年龄", "青年 | 中年, 老年\t0.44", "中年 | 青年, 老年\t0.48", "老年 | 青年, 中年\t0.44"
    )
    both_show("有工作", "Gini(D, 有工作) = 10/15 × 0.48 + 5/15 × 0.00 = 0.32")
    both_show("有自己的房子", "Gini(D, 有自己的房子) = 9/15 × 0.44 + 6/15 × 0.00 ≈ 0.27")
    both_show(
        "信贷情况", "非常好 | 一般, 好\t0.36", "好 | 一般, 非常好\t0.47", "一般 | 好, 非常好\t0.32"
    )


def test_hans_groupings(user, pane, both_show):
    build(user, "lessons/han_buys_computer.csv", Method.CART, digits=4)
    assert pane.verdict.text() == "“age” has the lowest Gini index, 0.3571."
    both_show("income", "high | medium, low\t0.4429", "high, low\t0.4583", "high, medium\t0.4500")


def test_hans_table_of_counts(user, pane, both_show):
    user.open(shared("lessons/han_employee_counts.csv"))
    user.document.set_label("status")
    user.document.set_types(["count"], ColumnType.COUNT)
    user.document.set_types(["age", "salary"], ColumnType.DISCRETE)
    user.do(user.parts.inspector.working_menu.digits[4])
    user.build()
    user.workspace.show_tab(0)
    user.wait()
    assert pane.size_line.text() == "165 rows, entropy 0.8990"
    for name, gain in {"department": "0.0486", "age": "0.4247", "salary": "0.5375"}.items():
        both_show(name, f" {gain}")


def test_tans_tie(user, pane, both_show):
    build(user, "lessons/tan_loan_default.csv", Method.CART)
    assert pane.verdict.text().startswith("2 features tie at 0.300")
    both_show("Home Owner", "= 0.343")
    both_show("Marital Status", "Married | Single, Divorced\t0.300")
    both_show("Annual Income", "≤ 97.5K\t0.300")


def test_the_restaurant(user, both_show):
    build(user, "lessons/aima_restaurant.csv", digits=4)
    both_show("Pat", "1.0000 − 0.4591 = 0.5409")
    both_show("Type", "1.0000 − 1.0000 = 0.0000")


@pytest.mark.parametrize("name", ["lihang_exercise_5.2.csv", "lihang_example_8.2.csv"])
def test_li_hangs_error_at_every_cut(user, pane, both_show, name):
    book = json.loads(shared("lessons/regression.json").read_text("utf-8"))[name]
    build(user, f"lessons/{name}", digits=6)
    assert pane.size_line.text() == f"10 rows, squared error {book['squared_error']:.6f}"
    lines = [line for line in pane.others.text().splitlines() if line.startswith("≤")]
    both_show("x", *lines)
    for line, (cut, figures) in zip(lines, book["root_cuts"].items(), strict=True):
        expected = [float(cut), *map(figures.get, ("left_mean", "right_mean", "squared_error"))]
        assert list(map(float, line.split()[1:])) == pytest.approx(expected, abs=1.1e-6)


@pytest.mark.parametrize(
    ("pruning", "steps"),
    [
        (
            Pruning.POST,
            "纹理 3 4 cut, 色泽 4 4 stays, 色泽 4 5 cut, 根蒂 5 5 stays, 脐部 5 3 stays",
        ),
        (Pruning.PRE, "脐部 3 5 stays, 色泽 5 4 cut, 根蒂 5 5 cut"),
    ],
)
def test_the_watermelons_are_pruned_by_the_books_steps(user, pane, choose, click, pruning, steps):
    user.open(shared("textbook/watermelon_2.0_train.csv"))
    user.document.set_settings(replace(user.state.settings, pruning=pruning))
    user.prompts.files.append(shared("textbook/watermelon_2.0_valid.csv"))
    user.setup.settings.validation_file_requested.emit()
    user.wait()
    user.build()
    choose("脐部")
    click(pane.steering.split)
    assert "D¹ = {1, 2, 3, 14}" in pane.working.text()
    solution = "\n".join(map(str, solution_blocks(user.state.fit, user.state.working)))

    assert "at this node: 4 (是), 5 (是), 13 (否)." in solution

    user.do(pane.steps.pruning_action)
    assert user.state.shown_tree.leaf_count == 11
    act = "cut" if pruning is Pruning.POST else "split"
    for feature, before, after, outcome in map(str.split, steps.split(", ")):
        user.do(pane.steps.next_action)
        card = pane.decision
        assert card.isVisible() and f"“{feature}”" in card.question.text()
        figures = (f"{right} of 7 ({int(right) / 7:.1%})" for right in (before, after))
        assert card.change.text().endswith(f"{{}} before the {act}, {{}} after.".format(*figures))
        assert ("a leaf" in card.outcome.text()) == (outcome == "cut")
        assert f"{card.question.text()} {card.rows.text()}" in solution
        assert f"{card.change.text()} {card.outcome.text()}" in solution
    assert not pane.steps.next_action.isEnabled()
    assert user.state.shown_tree.leaf_count == user.state.tree.leaf_count


NOISY = "a,b,y\n" + "p,r,x\np,s,x\n" * 3 + "q,r,y\n" * 6 + "q,s,x\nq,s,y\nq,s,y\n"


def test_the_working_follows_the_menu_at_once(user, pane, build_text):
    build_text(NOISY)
    user.do(user.parts.inspector.working_menu.notations[Notation.HAN])
    user.do(user.parts.inspector.working_menu.digits[5])
    assert pane.working.text().splitlines()[0] == (
        "Info(D) = −(7/15 log₂ 7/15 + 8/15 log₂ 8/15) = 0.99679"
    )


def test_rows_are_named_by_their_identifiers(pane, build_text):
    build_text("ID,a,fits\nk7,p,x\nk3,p,x\nk9,q,z\n")
    assert "D¹ = {k7, k3}" in pane.working.text()


def test_leaving_a_replay_at_a_node_that_was_pruned_away(user, pane, build_text):
    build_text(NOISY)
    user.document.set_settings(PRESETS[Method.C45])  # pruned, however small the table
    tree = user.build()
    cut = tree.children(ROOT)[1]
    user.do(pane.steps.back_action)
    assert (
        pane.decision.question.text().startswith("Should the split on")
        and pane.decision.isVisible()
    )
    user.do(pane.steps.pruning_action)
    assert not pane.decision.isVisible()
    user.select_node(user.state.shown_tree.children(cut)[0])
    assert pane.rule.text() == "a = q AND b = r"
    assert not user.parts.steering.split_action.isEnabled()
    user.do(pane.steps.whole_tree_action)
    assert (user.state.stage, user.state.selected_node) == (None, cut)


def test_a_replay_without_its_pruning_says_why(user, pane, build_text, monkeypatch):
    monkeypatch.setattr(replay, "MAX_SPLITS_IN_FULL", 1)
    build_text(NOISY)
    user.document.set_settings(PRESETS[Method.C45])  # pruned, however small the table
    user.build()
    user.do(pane.steps.next_action)
    assert "too many to prune in turn" in pane.status.text()
    assert pane.remarks.text().startswith("Pruning kept this split.")


def test_an_exercise_does_not_outlive_its_window(user, pane, build_text):
    build_text(NOISY)
    user.do(pane.steps.practise_action)
    user.program.appearance.set_language(Language.CHINESE)
    user.wait(lambda: user.parts.node_pane is not pane and user.jobs.is_idle)
    assert user.state.stage is None and user.workspace.tabs.isTabVisible(2)


def test_an_exercise_on_cart_asks_for_the_groups(user, pane, build_text, qtbot):
    build_text("age,y\n" + "p,x\nq,z\nr,z\n" * 2)
    user.document.set_method(Method.CART)
    user.build()
    user.do(pane.steps.practise_action)
    card = pane.practice
    card.choice.setCurrentText("age")
    assert not card.check.isEnabled()
    card.group.item(1).setCheckState(Qt.CheckState.Checked)
    qtbot.keyClick(card.choice, Qt.Key.Key_Return)
    user.wait()
    assert "not the groups" in card.comments.text()
    assert pane.title.text() == "age: q"


def test_an_exercise_hides_the_answers_marks_them_and_tallies(user, pane, build_text, click, qtbot):
    build_text("x,b,y\n1.5,r,n\n2.5,s,n\n3.5,r,n\n6.5,r,y\n7.5,r,y\n")
    card = pane.practice
    user.do(pane.steps.practise_action)
    assert user.state.stage.decided == set()
    assert pane.size_line.text() == "5 rows"
    assert not any(each.isVisible() for each in (pane.verdict, pane.candidates, pane.steering))
    assert not (user.workspace.tabs.isTabVisible(2) or user.parts.navigation.tabs[2].isEnabled())

    card.choice.setCurrentText("x")
    assert not card.check.isEnabled()
    qtbot.keyClicks(card.field, "2")
    qtbot.keyClicks(card.score, "0.171")
    qtbot.keyClick(card.score, Qt.Key.Key_Return)
    user.wait()
    assert card.title.text() == "✗ Not right"
    assert "not the threshold" in card.comments.text()
    assert pane.candidates.isVisible() and pane.title.text() == "x ≤ 2"

    for _ in range(2):
        user.do(pane.steps.next_action)
        assert not pane.outcome.isVisible()
        assert user.state.selected_node not in user.state.stage.decided
        card.choice.setCurrentIndex(0)
        click(card.check)
        assert card.title.text() == "✓ Right" and "It is pure" in pane.outcome.text()
    click(card.go_on)
    assert user.state.stage is None and card.isVisible() and user.workspace.tabs.isTabVisible(2)
    assert (
        card.comments.text() == "Nodes decided rightly: 2 of 3\nScores worked out rightly: 1 of 1"
    )
