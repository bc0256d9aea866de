import csv
import io
import re

import pandas as pd
import pytest

from dtree_gui.api import build_tree
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.conditions import branch_conditions, branch_text
from dtree_gui.core.tree.rules import Rules
from dtree_gui.core.tree.settings import Method, Problem
from dtree_gui.formats.tables.rule_files import rules_csv
from tests.core.samples import amounts_of
from tests.formats.texts import rules_text
from tests.formats.trees import (
    AWKWARD,
    awkward_fit,
    batch_of,
    fit_of,
    mixed_fit,
    mixed_frame,
)

NUMBER = r"-?[\d.]+(?:e-?\d+)?"


def holds(statement, cell, trained_on):
    """Whether a cell meets one printed statement, judged from the words alone."""
    missing = pd.isna(cell)
    if found := re.fullmatch(r"\((.*) or missing\)", statement):
        return missing or holds(found[1], cell, trained_on)
    if found := re.fullmatch(r"\((\w+) is missing, or (.*)\)", statement):
        return missing or holds(f"{found[1]} {found[2]}", cell, trained_on)
    if found := re.fullmatch(r"\w+ is not (?!missing)(.*)", statement):
        return not missing and str(cell) not in re.split(", | or ", found[1])
    if found := re.fullmatch(r"\w+ is (.*)", statement):
        new = not missing and cell not in trained_on
        states = {"missing": missing, "not missing": not missing, "new": new}
        return any(states[state] for state in found[1].split(" or "))
    if missing:
        return False
    if found := re.fullmatch(r"\w+ = (.*)", statement):
        return str(cell) in re.split(", | or ", found[1])
    if found := re.fullmatch(rf"\w+ > ({NUMBER})", statement):
        return cell > float(found[1])
    found = re.fullmatch(rf"(?:({NUMBER}) < )?\w+ ≤ ({NUMBER})", statement)
    return float(found[1] or "-inf") < cell <= float(found[2])


def meets(rule, row, training):
    for name, cell in row.items():
        about = re.compile(rf"\b{name}\b").search
        asked = list(filter(about, rule.conditions.split(" AND ")))
        statements = asked + list(filter(about, rule.also.split("; ")))
        if asked and not any(holds(text, cell, training[name]) for text in statements):
            return False
    return True


@pytest.mark.parametrize("method", Method)
def test_read_as_printed_every_row_meets_only_the_rule_of_its_leaf(method):
    tree = mixed_fit(method, pruned=method is Method.C45).tree
    frame = mixed_frame(1, rows=60, strangers=True).drop(columns="class")
    training = {name: set(cells) for name, cells in mixed_frame(0).items()}
    training["code"] = {code for code in training["code"] if code == code}
    rules = list(Rules(tree).each())
    for row, leaf in zip(frame.to_dict("records"), batch_of(tree, frame).leaf, strict=True):
        if row["code"] == row["code"] and "1.0" not in tree.schema.features[3].values:
            row["code"] = int(row["code"])
        assert [rule.node for rule in rules if meets(rule, row, training)] == [leaf]


def test_conditions_on_one_feature_are_merged():
    frame = pd.DataFrame({"禹州楼": [3, 3.5, 4, 4.5, 5, 6, 7], "way": list("aabbccc")})
    assert rules_text(fit_of(frame).tree).splitlines()[:5] == [
        "IF 禹州楼 ≤ 3.75 THEN way = a  (2 rows, confidence 100.0%)",
        "    Also allows: 禹州楼 is missing",
        "IF 3.75 < 禹州楼 ≤ 4.75 THEN way = b  (2 rows, confidence 100.0%)",
        "IF 禹州楼 > 4.75 THEN way = c  (3 rows, confidence 100.0%)",
        "",
    ]


def test_one_rule_is_the_same_alone_and_in_the_walk():
    rules = Rules(mixed_fit(Method.CART).tree)
    assert [rules.rule(index) for index in range(len(rules))] == list(rules.each())
    assert rules.rows.sum() == 300


def test_a_single_leaf_is_one_rule():
    tree = fit_of(pd.DataFrame({"x": ["a", "b"], "y": ["same", "same"]})).tree
    assert rules_text(tree) == "IF any row THEN y = same  (2 rows, confidence 100.0%)\n"


def test_a_line_break_in_a_value_does_not_break_a_rule():
    tree = awkward_fit().tree
    lines = rules_text(tree).splitlines()
    assert sum(line.startswith("IF ") and " THEN " in line for line in lines) == tree.leaf_count
    assert any("line↵break" in line for line in lines)


def test_the_table_keeps_text_and_holds_no_formula():
    tree = awkward_fit().tree
    data = rules_csv(tree)
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    assert data.startswith(b"\xef\xbb\xbf")
    assert header == ["Rule", "Conditions", "Class", "Rows", "Confidence", "Also allows"]
    assert len(rows) == tree.leaf_count
    assert {row[2] for row in rows} == set(AWKWARD) - {"=1+1"} | {"'=1+1"}


def test_a_long_list_of_values_gives_way_to_the_few_that_do_not_pass():
    frame = pd.DataFrame({"land": list("abcdefgh") * 2, "y": list("nnnnnnyy") * 2})
    rules = Rules(fit_of(frame, Method.CART).tree).each()
    assert {rule.conditions: rule.also for rule in rules} == {
        "land is not g or h": "land is missing",
        "land = g or h": "",
    }


def test_an_amounts_rules_give_the_mean_and_the_middle_of_the_rows():
    rows = amounts_of([1.0, 2, 3, 11, 12, 16], x=list("aaabbb"))
    tree = learn(rows, Problem(6, regression=True).settings())
    assert "IF x = b THEN label = 13  (3 rows, middle 80%: 11 to 16)" in rules_text(tree)
    header, _, last = csv.reader(io.StringIO(rules_csv(tree).decode("utf-8-sig")))
    assert header[2:6] == ["Mean", "Rows", "Middle 80% from", "Middle 80% to"]
    assert last[2:6] == ["13", "3", "11", "16"]


def test_a_branch_lists_no_ordered_value_that_an_ancestor_excluded():
    frame = pd.DataFrame({"x": list(range(40)), "y": [name for name in "abcd" for _ in range(10)]})
    built = build_tree(frame, "y", "cart", derive={"band": "bands([x], 9, 19, 29)"}, ignore="x")
    tree = built._fit.tree
    for leaf in tree.leaves_in_order().tolist():
        edge = branch_conditions(tree, int(tree.nodes.parent[leaf]))[tree.branch(leaf)]
        band = tree.schema.features[0]
        assert branch_text(band, edge) == band.values["abcd".index(tree.values[leaf].text)]
