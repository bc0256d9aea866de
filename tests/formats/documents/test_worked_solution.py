import re
from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.base.errors import Cancelled, LimitError
from dtree_gui.core.explanation import solution
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import PRESETS, Method, Pruning, Settings
from dtree_gui.formats.documents.worked_solution import worked_solution
from dtree_gui.formats.export_options import ExportOptions
from tests.core.samples import dataset_of, random_dataset, shared_dataset
from tests.formats.texts import markdown_text


def solve(dataset, settings=PRESETS[Method.ID3], title="", **more):
    fitted = Fit.of(learn(dataset, settings), dataset)
    return markdown_text(worked_solution(fitted, ExportOptions(title), **more))


def formulas_in(text):
    return re.findall(r"^\$\$\n(.*?)\n\$\$$", text, re.DOTALL | re.MULTILINE)


def test_the_watermelon_solution_has_every_step_and_candidate():
    text = solve(shared_dataset("textbook/watermelon_2.0.csv"), title="melons.csv")
    assert text.startswith("# Worked solution: melons.csv\n")
    steps = re.split(r"^## Step \d: ", text, flags=re.MULTILINE)[1:]
    assert [step.splitlines()[0] for step in steps] == [
        "All training rows",
        "纹理 = 清晰",
        "纹理 = 清晰 AND 根蒂 = 稍蜷",
        "纹理 = 清晰 AND 根蒂 = 稍蜷 AND 色泽 = 乌黑",
        "纹理 = 稍糊",
    ]
    assert formulas_in(text)[0] == (
        r"\mathrm{Ent}(D) = - \left(\frac{8}{17} \log_{2} \frac{8}{17} "
        r"+ \frac{9}{17} \log_{2} \frac{9}{17} \right) = 0.998"
    )
    gains = [each[-5:] for each in formulas_in(steps[0]) if each.startswith(r"\mathrm{Gain}")]
    assert gains == ["0.108", "0.143", "0.141", "0.381", "0.289", "0.006"]
    assert "| **纹理** | **0.617** | **0.381** | **0.263** | **0.277** | **wins** |" in steps[0]
    assert "3 features tie at 0.458: 根蒂, 脐部, 触感." in steps[1]
    assert "| 纹理 = 稍糊 | 5 rows (是: 1, 否: 4) | It is split in step 5. |" in steps[0]


def test_an_awkward_name_never_enters_a_formula():
    text = solve(dataset_of(list("xyxy"), **{r"50% {of} $\x_1": ["$1", "a|b"] * 2}))
    assert r"$a$: the feature “50% {of} \$\\x\_1" in text
    assert formulas_in(text)[-1].startswith(r"\mathrm{Gain}(D, a)")
    assert not any("%" in formula for formula in formulas_in(text))


@pytest.mark.parametrize("method", Method)
def test_formulas_are_balanced_for_every_method(method):
    for seed in range(5):
        settings = replace(PRESETS[method], least_rows=1, least_rows_to_split=0)
        formulas = formulas_in(solve(random_dataset(seed), settings))
        assert formulas
        for formula in formulas:
            assert formula.count("{") == formula.count("}")
            assert formula.count("(") == formula.count(")")
            assert formula.isascii()


def test_a_single_leaf_is_explained():
    assert "It is pure" in solve(dataset_of(list("xx"), a=list("pq")))
    text = solve(dataset_of(list("xyxy"), a=list("ppqq")), PRESETS[Method.C45])
    assert "| a | 1.000 | 0.000 | 0.000 | 0.500 | no gain |" in text
    assert "No split has any gain." in text


def test_held_out_rows_stay_out_of_the_working():
    x = np.arange(20.0)
    assert "The node has 14 rows" in solve(dataset_of(x > 9, x=x), Settings(pruning=Pruning.POST))


def test_a_wide_table_lists_its_best_features_and_works_out_one():
    cells = np.random.default_rng(0).random((600, 30))
    text = solve(dataset_of(cells[0] > 0.5, **{f"x{i}": each for i, each in enumerate(cells)}))
    assert "These are the best of 600 features." in text
    assert len(formulas_in(text)) == 7
    assert len(text) < 9_000


def test_far_down_a_step_is_headed_by_its_last_test():
    text = solve(dataset_of(list("xy" * 20), a=np.arange(40.0)))
    assert "## Step 31: a > 29.5" in text
    assert "## Step 39: … a > 37.5" in text


def test_too_many_steps_are_refused(monkeypatch):
    monkeypatch.setattr(solution, "MAX_STEPS", 3)
    with pytest.raises(LimitError, match="has 9 splits"):
        solve(dataset_of(list("xy" * 5), a=np.arange(10.0)))


def test_it_can_be_cancelled():
    def cancel(done):
        raise Cancelled

    with pytest.raises(Cancelled):
        solve(dataset_of(list("xy"), a=list("pq")), progress=cancel)
