import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from system_packages import DESKTOP_LIBRARIES
from tests.packaging import installation
from tests.packaging.desktop import new_desktop


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    """The unpacked archive's folder of programs."""
    folder = tmp_path_factory.mktemp("unpacked") / installation.AWKWARD_FOLDER
    yield installation.unpack(folder)
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def minimal_debian(tmp_path_factory):
    """A root without Python or a CJK font, and the read-only folder of programs in it."""
    if sys.platform != "linux" or os.geteuid() != 0:
        pytest.skip("entering a minimal Debian needs root on Linux")
    if "ID=debian" not in Path("/etc/os-release").read_text().split():
        pytest.skip("the minimal root is made from Debian's own packages")
    root = tmp_path_factory.mktemp("debian") / "root"
    installation.make_minimal_debian(root, DESKTOP_LIBRARIES)
    folder = installation.unpack(root / "opt" / installation.AWKWARD_FOLDER)
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    yield folder, root
    subprocess.run(["rm", "-rf", "--one-file-system", root], check=True)


@pytest.fixture(params=["this machine", "minimal Debian"])
def user(request, tmp_path):
    if request.param == "this machine":
        return installation.User(request.getfixturevalue("programs"), tmp_path)
    return installation.MinimalDebianUser.create(*request.getfixturevalue("minimal_debian"))


@pytest.fixture
def desktop():
    if sys.platform != "linux":
        pytest.skip("real key presses are sent through X")
    with new_desktop() as opened:
        yield opened
