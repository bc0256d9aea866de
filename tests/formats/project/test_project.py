from dataclasses import fields, is_dataclass, replace

import numpy as np
import pandas as pd
import pytest

from dtree_gui.core.base.errors import Cancelled, OutputError
from dtree_gui.core.learning.editing import prune_here, split_node
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.table.table import ColumnType, Table
from dtree_gui.core.tree.settings import PRESETS, Method, Problem, Pruning
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.drawing.view import Direction, ViewState
from dtree_gui.formats.code.nested import nested_dict
from dtree_gui.formats.export import export
from dtree_gui.formats.export_options import ExportOptions
from dtree_gui.formats.project import Project, load_project, save_project
from dtree_gui.formats.reading import (
    Reading,
    ReadOptions,
    read_pasted,
    read_table,
    table_from_frame,
)
from dtree_gui.formats.tables.predictions import predict_table
from tests.core.samples import amounts_of
from tests.formats.trees import (
    awkward_fit,
    batch_of,
    classes_of,
    fit_of,
    mixed_fit,
    mixed_frame,
)


def contents(value):
    """Everything in a project as plain values that compare with ==."""
    if isinstance(value, Table):
        return [str(note) for note in value.notes], [
            (c.name, c.texts(), c.rules, c.inferred_type, str(c.ignored_because), c.read_for_tree)
            for c in value.columns
        ]
    if is_dataclass(value):
        return {field.name: contents(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, np.ndarray):
        return value.shape, value.astype(float).tobytes()
    return value


def project_of(fitted, **changes):
    built = {"tree": fitted.tree, "tree_choices": fitted.recipe.choices}
    return Project(Reading(fitted.recipe.table), fitted.recipe.choices, **(built | changes))


def random_project(seed):
    random = np.random.default_rng(seed)
    fitted = fit_of(
        mixed_frame(seed, rows=int(random.integers(30, 120))),
        list(Method)[seed // 2 % len(Method)],
        discrete=["code"],
        pruning=list(Pruning)[seed % len(Pruning)],
        balance_classes=bool(random.integers(2)),
    )
    training, held = fitted.grown_on, fitted.pruned_on
    tree = split_node(fitted.tree, training, ROOT, int(random.integers(5)), validation=held)
    tree = prune_here(tree, int(tree.live[~tree.is_leaf[tree.live]][-1]))
    others = [Reading(table_from_frame(mixed_frame(seed + more, rows=9))) for more in (1, 2)]
    return Project(
        Reading(
            fitted.recipe.table, ReadOptions(sheet="甲"), ReadOptions("gbk", ";", 2, ",", ("NA",))
        ),
        replace(
            fitted.recipe.choices, types={**fitted.recipe.choices.types, "size": ColumnType.IGNORED}
        ),
        replace(PRESETS[Method.CART], max_depth=seed, seed=seed),
        *(other if random.integers(2) else None for other in others),
        replace(
            tree,
            chosen_alpha=[None, 0.25, np.inf][seed % 3],
            adopted=seed == 5,
        ),
        fitted.recipe.choices,
        ViewState(
            frozenset(tree.live[::2].tolist()), int(tree.live[-1]), list(Direction)[seed % 2]
        ),
        method_chosen=bool(seed % 2),
        sources={"table": "表 1.csv"},
    )


@pytest.mark.parametrize("seed", range(20))
def test_save_then_open_is_the_identity(tmp_path, seed):
    project, path = random_project(seed), tmp_path / "a.dtree"
    save_project(path, project)
    opened = load_project(path)
    assert contents(opened) == contents(project)
    save_project(tmp_path / "b.dtree", opened)
    assert (tmp_path / "b.dtree").read_bytes() == path.read_bytes()


@pytest.mark.parametrize("changes", [{}, {"tree": None, "tree_choices": None}])
def test_awkward_text_survives_with_and_without_a_tree(tmp_path, changes):
    project = project_of(awkward_fit(), **changes)
    save_project(tmp_path / "a.dtree", project)
    assert contents(load_project(tmp_path / "a.dtree")) == contents(project)


def test_a_tree_of_another_table_opens_without_claiming_this_one(tmp_path):
    project = project_of(mixed_fit(Method.C45), tree=mixed_fit(Method.C45, 1).tree)
    save_project(tmp_path / "a.dtree", project)
    opened = load_project(tmp_path / "a.dtree")
    assert opened.fit().recipe is None
    assert contents(opened.tree) == contents(project.tree)


def test_a_failed_save_leaves_the_old_project(tmp_path):
    def cancel(_):
        raise Cancelled

    path, project = tmp_path / "a.dtree", project_of(mixed_fit(Method.C45))
    save_project(path, project)
    before = path.read_bytes()
    with pytest.raises(Cancelled):
        save_project(path, random_project(0), progress=cancel)
    broken = replace(project.tree, class_weights=project.tree.class_weights * np.nan)
    with pytest.raises(OutputError, match="would not open"):
        save_project(path, replace(project, tree=broken))
    assert path.read_bytes() == before


def test_a_second_table_keeps_the_missing_marks_that_were_set_for_it(tmp_path):
    fitted = fit_of(pd.DataFrame({"x": [1, 2, 3], "class": list("abb")}))
    options, schema = ReadOptions(missing_marks=("-999",)), fitted.tree.schema
    test = read_pasted("x,class\n1,a\n-999,b\n", options, schema=schema)
    save_project(tmp_path / "a.dtree", project_of(fitted, test=test))
    opened = load_project(tmp_path / "a.dtree")
    assert classes_of(predict_table(opened.tree, opened.test.table)) == ["a", "b"]


def test_a_model_replaces_a_model_but_never_a_project(tmp_path):
    path, fitted = tmp_path / "a.dtree", mixed_fit(Method.C45)
    export(path, awkward_fit())
    export(path, fitted)
    assert load_project(path).tree.schema.label.name == "class"
    save_project(path, project_of(fitted))
    with pytest.raises(OutputError, match="is a project"):
        export(path, fitted)
    assert load_project(path).reading.table.row_count == 300


@pytest.mark.parametrize("seed", range(8))
def test_a_model_predicts_as_its_tree_does(tmp_path, seed):
    project, new = random_project(seed), mixed_frame(99, strangers=True)
    for tree in (project.tree, mixed_fit(list(Method)[seed // 2 % len(Method)]).tree):
        save_project(tmp_path / "a.dtree", Project.model(tree, ViewState(top=int(tree.live[-1]))))
        model = load_project(tmp_path / "a.dtree")
        assert model.readings == {}
        assert model.view.top == model.tree.live[-1]
        assert model.tree.id_count == len(tree.live)
        assert nested_dict(model.tree) == nested_dict(tree)
        ours, theirs = batch_of(tree, new), batch_of(model.tree, new)
        assert (tree.values.figures[ours.leaf] == model.tree.values.figures[theirs.leaf]).all()
        assert (ours.met_unknown == theirs.met_unknown).all()


def test_a_model_holds_no_ignored_column_and_no_value_of_an_untested_one(tmp_path):
    frame = pd.DataFrame(
        {
            "SECRET name": [f"SECRET person {index}" for index in range(40)],
            "illness": ["SECRET flu", "SECRET gout", "SECRET gout", "SECRET flu"] * 10,
            "tested": ["a", "b"] * 20,
            "class": ["x", "y"] * 20,
        }
    )
    export(tmp_path / "a.dtree", fit_of(frame), ExportOptions("SECRET.csv"))
    data = (tmp_path / "a.dtree").read_bytes()
    assert b"tested" in data
    assert b"SECRET" not in data


def test_a_model_reads_a_file_without_a_header_as_its_tree_does(tmp_path):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.random((60, 4)).round(3), columns=list("abcd"))
    frame["e"] = random.choice(["left", "right"], 60)
    frame["b"] = frame["c"] = np.where(frame.b > 0.2, "NA", frame.b.astype(str))
    fitted = fit_of(frame.assign(y=np.where((frame.a > 0.4) & (frame.d > 0.4), "in", "out")))
    assert fitted.tree.used_features == (0, 3)
    export(tmp_path / "a.dtree", fitted)
    frame.to_csv(tmp_path / "new.csv", header=False, index=False)
    tree = load_project(tmp_path / "a.dtree").tree
    predicted = predict_table(tree, read_table(tmp_path / "new.csv", schema=tree.schema).table)
    assert classes_of(predicted) == classes_of(batch_of(fitted.tree, frame))


@pytest.mark.parametrize("offset", [-50, 1e15])
def test_a_tree_for_an_amount_is_saved_whole(tmp_path, offset):
    x = np.arange(40.0)
    tree = learn(amounts_of(offset + x % 7 + (x > 20) * 9, x=x), Problem(40, True).settings())
    for saved in (Project(tree=tree), Project.model(tree, ViewState())):
        save_project(tmp_path / "a.dtree", saved)
        opened = load_project(tmp_path / "a.dtree")
        assert contents(opened) == contents(saved)
        assert (opened.tree.values.figures == tree.values.figures).all()


def test_a_model_keeps_its_focus_and_cost(tmp_path):
    tree = mixed_fit(Method.CART).tree.focused("高", 5)
    save_project(tmp_path / "a.dtree", Project.model(tree, ViewState()))
    assert load_project(tmp_path / "a.dtree").tree.focus == tree.focus
