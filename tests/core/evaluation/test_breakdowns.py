"""Totals by group, the chart by one column, and the list as a workbook."""

from io import BytesIO

import numpy as np
import openpyxl
import pandas as pd
import pytest

from dtree_gui import build_tree
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.evaluation.breakdowns import Breakdown
from dtree_gui.core.evaluation.findings import findings
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.fit import Fit, Recipe, fit
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import Settings
from dtree_gui.formats.reading import table_from_frame
from dtree_gui.formats.tables.rule_files import segments_frame, segments_sheet
from dtree_gui.formats.tables.table_files import sheet_bytes

RANDOM = np.random.default_rng(0)
CUSTOMERS = pd.DataFrame(
    {
        "plan": RANDOM.choice(["basic", "family, large", "tier 2"], 300),
        "town": RANDOM.choice(list("abcdefghijkl"), 300),
        "balance": np.where(RANDOM.random(300) < 0.1, np.nan, RANDOM.integers(900, size=300)),
        "left": np.where(RANDOM.random(300) < 0.3, "yes", "no"),
    }
)


@pytest.fixture(scope="module")
def fitted():
    table = table_from_frame(CUSTOMERS)
    choices = Choices.inferred(table).with_types(table, ["town", "balance"], ColumnType.IGNORED)
    return fit(Recipe(table, choices, Settings()))


def test_an_ignored_amount_is_totalled_in_all_rows_and_in_those_of_the_focus(fitted):
    frame = segments_frame(findings(fitted, None, Breakdown(total="balance")))
    frame = frame.set_index("conditions").sort_index()
    assert list(frame.index) == ["plan = basic", "plan = “family, large”", "plan = “tier 2”"]
    for key, rows in ("total", CUSTOMERS), ("focus_total", CUSTOMERS[CUSTOMERS.left == "yes"]):
        assert frame[key].tolist() == rows.groupby("plan").balance.sum().tolist()


@pytest.mark.filterwarnings("ignore:These groups may be chance")
def test_scripts_can_total_and_chart(tmp_path):
    tree = build_tree(CUSTOMERS, max_depth=1)
    assert tree.segments(total="balance").total.sum() == CUSTOMERS.balance.sum()
    tree.export(tmp_path / "report.html", chart_by="town")
    assert "Rate by town" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize(("name", "bar_count"), [("plan", 3), ("town", 8), ("balance", 9)])
def test_the_bars_of_a_chart_hold_every_row_once(fitted, name, bar_count):
    chart = findings(fitted, None, Breakdown(chart_by=name)).column_chart
    bars = chart.series[-1]
    rows = [int(chart.y.text(place).rpartition("(")[2][:-1]) for place in bars.y]
    assert (len(rows), sum(rows)) == (bar_count, 300)
    assert bars.x @ rows == pytest.approx((CUSTOMERS.left == "yes").sum())


def test_a_column_that_cannot_serve_is_refused_or_dropped(fitted):
    with pytest.raises(InputError, match=r"“plan” cannot be totalled\. These columns can: “bal"):
        findings(fitted, None, Breakdown(total="plan"))
    with pytest.raises(InputError, match="need the table"):
        findings(Fit(fitted.tree), None, Breakdown(chart_by="plan"))
    assert Breakdown("gone", "plan").within(fitted) == Breakdown("", "plan")


def test_the_workbook_wraps_its_rules_and_shows_shares_as_percentages(fitted):
    found = findings(fitted)
    sheet = openpyxl.load_workbook(BytesIO(sheet_bytes(".xlsx", segments_sheet(found)))).active
    top = {heading.value: cell for heading, cell in zip(sheet[1], sheet[2], strict=True)}
    assert top["Conditions"].alignment.wrap_text and sheet.column_dimensions["B"].width > 60
    assert top["Rate of left = yes"].number_format == "0.0%"
    assert top["Rate of left = yes"].value == segments_frame(found).rate[0]


def test_the_workbook_ticks_a_small_group():
    plans = ["a"] * 1000 + ["b"] * 1000 + ["c"] * 5
    frame = pd.DataFrame({"plan": plans, "left": ["yes"] * 900 + ["no"] * 1100 + ["yes"] * 5})
    found = findings(build_tree(frame, "left", "id3")._fit)
    sheet = openpyxl.load_workbook(BytesIO(sheet_bytes(".xlsx", segments_sheet(found)))).active
    (marks,) = (cells[1:] for cells in sheet.columns if cells[0].value == "Small group")
    assert sorted((cell.value, cell.number_format) for cell in marks)[1:] == [
        (0, '"✓";;'),
        (1, '"✓";;'),
    ]
