"""What the manual's pages say: links, pictures, the window's names, commands and figures."""

import re
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from dtree_gui.bundled import DOCS, resource_path
from dtree_gui.cli import main
from dtree_gui.models.manual import CHINESE_GUIDE, GUIDE, anchor, every_section, sections
from dtree_gui.views.widgets.controls import bare_name

PAGES = sorted(DOCS.rglob("*.md"))
GUIDES = pytest.mark.parametrize("guide", [GUIDE, CHINESE_GUIDE], ids=["en", "zh"])


def text_of(page):
    return page.read_text(encoding="utf-8")


def links(page):
    """Each link's file and anchor."""
    for target in re.findall(r"\]\((?!https?:)(.+?)\)", re.sub("`.*?`", "", text_of(page))):
        name, _, fragment = target.partition("#")
        yield (page.parent / name).resolve() if name else page, fragment


def code(page, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", text_of(page), re.S))


def test_every_link_leads_to_a_file_that_ships_and_to_its_heading():
    def leads(file, fragment):
        if not (file.is_relative_to(DOCS) and file.is_file()):
            return False
        return not fragment or fragment in [anchor(each.title) for each in sections(file)]

    assert [(p.name, *link) for p in PAGES for link in links(p) if not leads(*link)] == []


def test_every_picture_is_used_and_every_users_page_is_listed():
    assert set(DOCS.rglob("*.png")) <= {file for page in PAGES for file, _ in links(page)}
    unlisted = set(DOCS.glob("*.md")) - {section.page for section in every_section()}
    assert {page.stem for page in unlisted} == {"architecture", "building", "translating"}


def test_the_chinese_guide_has_the_same_sections_pictures_and_commands():
    def outline(page):
        return [(s.level, re.findall(r"\]\((?:\.\./)?([^#].*?)\)", s.text)) for s in sections(page)]

    assert outline(CHINESE_GUIDE) == outline(GUIDE)
    assert code(CHINESE_GUIDE, "sh") == code(GUIDE, "sh")
    assert re.sub("#.*", "", code(CHINESE_GUIDE, "python")) == re.sub(
        "#.*", "", code(GUIDE, "python")
    )


@GUIDES
def test_what_is_bold_is_a_name_in_the_window(guide):
    catalogue = ElementTree.parse(resource_path("translations", "dtree_zh_CN.ts"))
    texts = catalogue.iter("source" if guide == GUIDE else "translation")
    names = {bare_name(each.text or "") for each in texts}
    paths = re.findall(r"\*\*(.+?)\*\*", text_of(guide))
    assert {bare_name(name) for path in paths for name in path.split(" ▸ ")} - names == set()


@GUIDES
def test_every_shortcut_is_listed(guide, user):
    listed = re.split(r"[\s,;、；]+", sections(guide)[-2].text)
    commands = [command for command in user.menu_commands() if command.shortcuts()]
    missing = [c.text() for c in commands if c.shortcut().toString() not in listed]
    assert missing == []


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(resource_path("samples"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def test_every_command_of_the_guide_runs(folder):
    commands = [shlex.split(line) for line in code(GUIDE, "sh").splitlines()]
    assert {command[0] for command in commands} == {"dtree"}
    for command in commands:
        assert main(command[1:]) == 0, command
    exec(code(GUIDE, "python"), {})
    written = re.findall(r"--(?:out|key) (\S+)", code(GUIDE, "sh"))
    assert all(Path(name).stat().st_size for name in [*written, "tree.png"])


def test_the_evaluation_that_the_guide_quotes_is_the_programs(folder, capsys):
    assert main(["evaluate", "penguins.csv"]) == 0
    quoted = re.search(r"```\n(Held-out accuracy.*?)```", text_of(GUIDE), re.S)[1]
    assert quoted in capsys.readouterr().out
