"""What the archive holds."""

import configparser
import os
import shlex
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from dtree_gui.bundled import resource_path
from environment import ROOT

pytestmark = pytest.mark.packaged
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about the Linux build")


@pytest.fixture
def contents(programs):
    return programs.parent / "Frameworks" if sys.platform == "darwin" else programs / "_internal"


def test_every_resource_is_there(contents):
    files = [file for file in resource_path().rglob("*") if file.is_file()]
    assert files
    for file in files:
        copy = contents / "resources" / file.relative_to(resource_path())
        assert copy.read_bytes() == file.read_bytes()


def test_qt_keeps_its_chinese_and_svg_icons_but_not_unused_modules(contents):
    qt = (contents / "PySide6").resolve()
    folders = [qt, contents.parent / "Resources"]  # a macOS bundle keeps data apart
    names = " ".join(file.name for folder in folders for file in folder.rglob("*"))
    for wanted in ("qtbase_zh_CN.qm", "qsvgicon"):
        assert wanted in names
    for unused in ("Qml", "Quick", "Network", "qtbase_de.qm"):
        assert unused not in names


def test_licence_texts(contents):
    folder = contents / "resources" / "licences"
    index = (folder / "README.txt").read_text(encoding="utf-8").lower()
    components = {path.name.lower(): path for path in folder.iterdir() if path.is_dir()}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    expected = [Requirement(line).name for line in project["dependencies"]]
    expected += ["python", "lxml", "narwhals", "pyinstaller"]
    assert set(map(canonicalize_name, expected)) <= set(map(canonicalize_name, components))
    for name, path in components.items():
        assert f"\n{name} " in index
        assert any(file.stat().st_size > 200 for file in path.rglob("*") if file.is_file())
    assert "LESSER GENERAL" in (components["pyside6_essentials"] / "LGPL-3.0.txt").read_text()
    # Development tools in the index would mean that they were bundled.
    assert not {"pytest", "scikit-learn", "mypy", "setuptools"} & set(components)


@linux_only
def test_under_300_megabytes(programs):
    assert sum(file.lstat().st_size for file in programs.rglob("*")) < 300e6


def test_of_scipy_only_the_special_functions_are_there(contents):
    assert {path.name for path in contents.glob("scipy/*/")} == {"_lib", "special"}


@linux_only
def test_chinese_can_be_shown_and_typed(contents):
    assert (contents / "resources/fonts/wqy-microhei.ttc").is_file()
    assert (contents / "resources/licences/fonts-wqy-microhei/Apache-2.0").is_file()
    assert any(contents.glob("PySide6/Qt/plugins/platforminputcontexts/*ibus*"))


@linux_only
def test_the_menu_entry_starts_the_program_where_it_was_unpacked(programs, tmp_path):
    environment = {**os.environ, "XDG_DATA_HOME": str(tmp_path)}
    subprocess.run([programs / "add-to-menu.sh"], env=environment, check=True)
    file = tmp_path / "applications" / "dtree-gui.desktop"
    subprocess.run(["desktop-file-validate", file], check=True)
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(file, encoding="utf-8")
    assert shlex.split(entry["Desktop Entry"]["Exec"]) == [str(programs / "dtree-gui"), "%f"]
    assert (tmp_path / "icons/hicolor/scalable/apps/dtree-gui.svg").is_file()


def test_the_minimal_root_has_no_python_and_no_chinese_font(minimal_debian):
    _, root = minimal_debian
    assert not [*root.glob("usr/bin/python*"), *root.glob("usr/lib/*/libpython*")]
    assert {font.name[:6] for font in root.glob("usr/share/fonts/*/*/*.*")} == {"DejaVu"}
