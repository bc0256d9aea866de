import shutil

import pytest

from dtree_gui.api import load_tree
from dtree_gui.bundled import resource_path
from dtree_gui.cli import main
from dtree_gui.formats.export import FormatGroup, export_formats


@pytest.fixture
def weather(tmp_path):
    return shutil.copy(resource_path("samples", "weather.csv"), tmp_path / "weather.csv")


def exported(user, path):
    user.do(user.parts.exporting.format_items["".join(path.suffixes)], file=path)
    return path.read_text(encoding="utf-8")


def test_the_menu_holds_every_format_under_its_purpose(user):
    exporting = user.parts.exporting
    menus = [item.menu() for item in exporting.formats_menu.actions()]
    titles = [menu.title().replace("&", "") for menu in menus]
    assert titles == ["Picture", "Document", "Rules", "Code"]
    for menu, group in zip(menus, FormatGroup, strict=False):
        own = [known.extension for known in export_formats() if known.group is group]
        assert all(exporting.format_items[ending] in menu.actions() for ending in own)


def test_a_title_goes_over_pictures_and_reports_until_another_table_is_opened(user, weather):
    user.build(weather)
    user.do(user.parts.exporting.set_title, answer="Shall we play?")
    assert "Shall we play?" in exported(user, weather.with_name("a.svg"))
    assert "<h1>Shall we play?</h1>" in exported(user, weather.with_name("a.html"))
    user.open(weather, answer=1)  # do not save the title
    user.build()
    assert "Shall we play?" not in exported(user, weather.with_name("b.svg"))


def test_the_dialect_that_is_ticked_is_written(user, weather):
    user.build(weather)
    assert '"outlook"' in exported(user, weather.with_name("a.typed.sql"))
    user.do(
        next(item for item in user.parts.exporting.dialects.actions() if item.data() == "mysql")
    )
    assert "`outlook`" in exported(user, weather.with_name("b.typed.sql"))


def test_a_solution_works_out_every_candidate_or_only_the_winner(user, weather):
    user.build(weather)
    assert exported(user, weather.with_name("a.md")).count("### temperature") == 3
    user.do(user.parts.exporting.every_candidate)
    text = exported(user, weather.with_name("b.md"))
    assert "### temperature" not in text
    assert "| temperature |" in text


def test_a_reopened_project_is_not_exported_over_its_source_table(user, weather):
    before = weather.read_bytes()
    user.build(weather)
    user.do(user.commands.save, file=weather.with_name("a.dtree"))
    user.open(weather.with_name("a.dtree"))
    user.do(user.commands.export, file=weather)
    assert "input file" in user.prompts.said[-1]
    assert weather.read_bytes() == before


def test_the_title_and_the_dialect_are_saved_with_the_project(user, weather, tmp_path):
    exporting, project = user.parts.exporting, tmp_path / "kept.dtree"
    user.build(weather)
    user.do(exporting.set_title, answer="Shall we play?")
    user.do(next(item for item in exporting.dialects.actions() if item.data() == "mysql"))
    user.do(user.commands.save, file=project)
    user.do(user.commands.close)
    assert exporting.dialects.checkedAction().data() is None
    user.open(project)
    assert (user.state.title, exporting.dialects.checkedAction().data()) == (
        "Shall we play?",
        "mysql",
    )
    load_tree(project).export(tmp_path / "kept.sql")
    assert "`outlook`" in (tmp_path / "kept.sql").read_text(encoding="utf-8")
    assert main(["export", str(project), "--out", str(tmp_path / "kept.svg")]) == 0
    assert "Shall we play?" in (tmp_path / "kept.svg").read_text(encoding="utf-8")
