"""`pip install` works away from the checkout, with only the declared dependencies."""

import json
import os
import subprocess
import sys
import venv

import pytest

from environment import PROGRAMS, ROOT
from tests.packaging import commute
from tests.packaging.installation import built

pytestmark = pytest.mark.packaged

PROBE = """
import importlib, pkgutil, dtree_gui
from dtree_gui.bundled import DOCS, resource_path, samples
for module in pkgutil.walk_packages(dtree_gui.__path__, "dtree_gui."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
assert "site-packages" in resource_path().parts
assert resource_path("icons", "app.svg").is_file()
assert resource_path("translations", "dtree_zh_CN.qm").is_file()
assert (DOCS / "guide.md").is_file() and (DOCS / "zh" / "images" / "window.png").is_file()
leaves = {each.file.stem: dtree_gui.build_tree(each.file).leaf_count for each in samples()}
print([leaves[name] for name in ("commute", "weather", "contact-lenses")])
"""


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """The programs folder of an empty virtual environment."""
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder, with_pip=True, symlinks=sys.platform != "win32")
    yield folder / PROGRAMS.name
    venv.EnvBuilder().clear_directory(folder)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_install(scripts, source, tmp_path):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(program, *arguments):
        command = [scripts / program, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, encoding="utf-8")

    project = built("*.whl") if source == "wheel" else f"git+{ROOT.as_uri()}"
    run("pip", "uninstall", "--yes", "dtree-gui")
    run("pip", "install", "--quiet", "--no-compile", "-c", ROOT / "constraints.txt", project)

    assert run("python", "-c", PROBE).strip() == "[6, 5, 9]"
    run("dtree", "build", commute.write_gbk(tmp_path), "--out", "tree.json", "--out", "tree.png")
    assert json.loads((tmp_path / "tree.json").read_bytes()) == commute.TREE
    commute.check_png(tmp_path / "tree.png")
    assert any(scripts.glob("dtree-gui*"))
