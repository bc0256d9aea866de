import pandas as pd
import pytest
from PySide6.QtSvg import QSvgRenderer

from dtree_gui import build_tree
from dtree_gui.bundled import resource_path, samples

RENTS = resource_path("samples", "rents.csv")
OF_CLASSES = [each for each in samples() if each.file.stem not in ("rents", "ten-points")]


def test_every_sample_is_listed_and_credited():
    files = {file for each in samples() for file in (each.file, each.validation) if file}
    assert files == set(resource_path("samples").glob("*.csv"))
    credits = resource_path("samples", "CREDITS.md").read_text(encoding="utf-8")
    assert all(file.name in credits for file in files)


def test_the_rents_are_an_amount_that_the_tree_mostly_explains():
    rents = pd.read_csv(RENTS)["rent"].str.replace(r"\D", "", regex=True).astype(float)
    errors = rents - build_tree(RENTS).predict(RENTS)
    assert errors.var() < 0.2 * rents.var()


@pytest.mark.parametrize("sample", OF_CLASSES, ids=lambda sample: sample.file.name)
def test_a_sample_builds_untouched_and_predicts_its_last_column(sample):
    rows = sample.file.read_text(encoding="utf-8").splitlines()[1:]
    predicted = build_tree(sample.file).predict(sample.file)
    right = [row.endswith(f",{label}") for row, label in zip(rows, predicted, strict=True)]
    assert sum(right) >= 0.9 * len(rows)


def test_icons_render_and_take_a_tint():
    icons = list(resource_path("icons").glob("*.svg"))
    assert icons
    for icon in icons:
        assert QSvgRenderer(str(icon)).isValid()
        if icon.stem != "app":
            assert 'stroke="currentColor"' in icon.read_text()
            assert "#" not in icon.read_text()
