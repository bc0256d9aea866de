"""CHAID in the window: its note on limits, the Node tab, and the worked solution."""

import pytest

from dtree_gui import build_tree
from dtree_gui.core.tree.settings import Method
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.drawing.cards import Cards, Role

# Of 30 rows each, so many are "yes".
COUNTS = {"north": 3, "south": 27, "west": 4}
TABLE = "area,sex,ill\n" + "".join(
    f"{area},{'fm'[row % 2]},{'yes' if row < ill else 'no'}\n"
    for area, ill in COUNTS.items()
    for row in range(30)
)


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "survey.csv").write_text(TABLE, encoding="utf-8")
    return path


def test_smaller_limits_are_one_click_away_and_the_node_tab_works_the_split_out(user, table):
    user.open(table)
    user.document.set_method(Method.CHAID)
    assert user.setup.settings.pruning.widget.isHidden()
    banner = user.workspace.banner
    assert user.build().leaf_count == 1
    assert "limits stopped this tree" in banner.label.text()
    banner.smaller_limits.click()
    user.wait()
    assert user.state.tree.leaf_count == 2
    assert banner.isHidden()
    card = Cards(user.state.tree).card(ROOT, Role.SPLIT)
    assert card.detail.lines[1:] == ("χ² = 52.209, df = 1", "adj. P < 0.001")

    pane = user.parts.node_pane
    user.workspace.show_tab(0)
    user.select_node(ROOT)
    assert pane.size_line.text() == "90 rows · χ² = 52.209, df = 1 · adj. P < 0.001"
    assert "north | west\t0.688\tmerged" in pane.working.text()
    assert "2 groups of 3 categories, is 3" in pane.working.text()
    assert "is over 0.05, so it cannot win" in pane.candidates.model.description(1)
    assert not pane.steps.practise_action.isEnabled()


def test_the_worked_solution_writes_out_the_merges(table, tmp_path):
    tree = build_tree(table, method="chaid", least_rows=5, least_rows_to_split=10)
    tree.export(tmp_path / "tree.solution.md")
    text = (tmp_path / "tree.solution.md").read_text(encoding="utf-8")
    assert all(each in text for each in ("0.688", r"\chi", "52.209", "not significant"))
    assert "entropy" not in text
