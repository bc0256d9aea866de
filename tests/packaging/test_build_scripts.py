"""The parts of the build scripts that can be tried without building."""

import re
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image

import branding
import dev
import environment
import system_packages
from dtree_gui.bundled import VERSION


@pytest.fixture
def commands(monkeypatch):
    """Records the commands that would have run."""
    seen = []

    def record(command, **options):
        seen.append(command)
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(subprocess, "run", record)
    return seen


def test_every_requirement_is_pinned_at_a_version_it_allows():
    lines = (environment.ROOT / "constraints.txt").read_text().splitlines()[1:]
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", line) for line in lines)
    pins = {canonicalize_name(name): pin for name, pin in (line.split("==") for line in lines)}
    project = tomllib.loads((environment.ROOT / "pyproject.toml").read_text())["project"]
    for group in [project["dependencies"], *project["optional-dependencies"].values()]:
        for requirement in map(Requirement, group):
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier


def test_pip_runs_only_for_a_new_extra_or_a_changed_recipe(commands, monkeypatch, tmp_path):
    for name in ("pyproject.toml", "constraints.txt", "python", "pip"):
        (tmp_path / name).touch()
    places = {"ROOT": "", "PROGRAMS": "", "PYTHON": "python", "_STAMP": "stamp", "_FOLDER": "venv"}
    for constant, name in places.items():
        monkeypatch.setattr(environment, constant, tmp_path / name)

    for extras in ([], [], ["test"], [], ["lint"], ["test"]):
        environment.prepare(extras)
    (tmp_path / "constraints.txt").write_text("numpy==3")
    environment.prepare([])
    assert [command[-1] for command in commands] == [".", ".[test]", *[".[lint,test]"] * 2]


def test_a_renamed_package_counts_as_installed_and_a_removed_one_does_not(monkeypatch):
    listing = "installed libglib2.0-0t64 libglib2.0-0 (= 2.80)\nconfig-files xvfb \n"
    monkeypatch.setattr("shutil.which", lambda name: name)
    monkeypatch.setattr(subprocess, "check_output", lambda *_, **__: listing)
    assert system_packages.missing(["libglib2.0-0", "xvfb", "git"]) == ["xvfb", "git"]


def test_only_root_installs_and_others_get_the_command(commands, monkeypatch, capsys):
    monkeypatch.setattr(
        system_packages, "sys", SimpleNamespace(platform="linux", stderr=sys.stderr)
    )
    monkeypatch.setattr("os.geteuid", lambda: 1000, raising=False)
    system_packages.install(["xvfb"])
    assert not commands
    assert "sudo apt-get install -y --no-install-recommends xvfb" in capsys.readouterr().err

    monkeypatch.setattr("os.geteuid", lambda: 0)
    system_packages.install(["xvfb"])
    assert commands[-1] == ["apt-get", "install", "-y", "--no-install-recommends", "xvfb"]


def test_bench_runs_one_by_name_or_all(commands, capsys):
    assert dev.bench(["startup", "--runs", "1"]) == 0
    assert commands.pop()[2:] == ["tests.benchmarks.bench_startup", "--runs", "1"]
    assert dev.bench(["nothing"]) == 2
    assert "startup" in capsys.readouterr().err
    dev.bench([])
    assert len(commands) == len(list(environment.ROOT.glob("tests/benchmarks/bench_*.py")))


@pytest.mark.parametrize(("platform", "kind"), [("win32", "ICO"), ("darwin", "ICNS")])
def test_icons_for_other_systems(tmp_path, platform, kind):
    with Image.open(branding.icon_file(tmp_path, platform)) as icon:
        assert icon.format == kind
        assert icon.width >= 256
        assert icon.convert("RGBA").getchannel("A").getextrema() == (0, 255)


def test_windows_version_information(tmp_path):
    text = (tmp_path / branding.version_file("dtree", tmp_path)).read_text()
    compile(text, "version", "eval")
    assert f"StringStruct('ProductVersion', '{VERSION}')" in text
    assert "'dtree.exe'" in text


def test_macos_is_told_of_tables_without_taking_them_over():
    project, tables = branding.bundle_information()["CFBundleDocumentTypes"]
    assert project["CFBundleTypeExtensions"] == ["dtree"]
    assert {"csv", "xlsx"} <= set(tables["CFBundleTypeExtensions"])
    assert tables["LSHandlerRank"] == "Alternate"
