"""The Windows installer: that it compiles anywhere, and on Windows what it does."""

import subprocess
import sys
from pathlib import Path

import pytest

import installer
from tests.formats.documents.reading_back import word_texts
from tests.packaging import commute, installation
from tests.packaging.desktop import running

UNINSTALL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\dtree-gui"


@pytest.mark.skipif(installer.makensis() is None, reason="NSIS is absent")
def test_the_script_compiles_without_a_warning(tmp_path):
    (tmp_path / "我的 程序" / "_internal").mkdir(parents=True)
    (tmp_path / "我的 程序" / "dtree-gui.exe").write_bytes(b"MZ")
    built = installer.build(tmp_path / "我的 程序", tmp_path / "dtree-gui-setup.exe")
    assert built.read_bytes().startswith(b"MZ")


def registered(key, name=""):
    import winreg

    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return None


@pytest.mark.packaged
@pytest.mark.skipif(sys.platform != "win32", reason="the installer runs on Windows")
def test_install_upgrade_and_uninstall(tmp_path):
    if registered(UNINSTALL_KEY, "InstallLocation"):
        pytest.skip("dtree-gui is installed here, and the test would remove it")
    folder, setup = tmp_path / installation.AWKWARD_FOLDER, installation.built("*-setup.exe")
    csv_default = registered(r"Software\Classes\.csv")
    # NSIS takes the rest of the line as the folder, so it must not be quoted.
    subprocess.run(f'"{setup}" /S /D={folder}', check=True)

    user = installation.User(folder, tmp_path)
    table = commute.write_gbk(tmp_path)
    user.dtree(
        "build", table, "--out", "报告.docx", "--out", "树.png", "--out", folder / "作业.dtree"
    )
    commute.check_words("".join(word_texts((tmp_path / "报告.docx").read_bytes())))
    commute.check_png(tmp_path / "树.png")
    project = registered(r"Software\Classes\.dtree")
    command = registered(rf"Software\Classes\{project}\shell\open\command")
    assert command == f'"{folder / "dtree-gui.exe"}" "%1"'
    assert registered(r"Software\Classes\.csv\OpenWithProgids", "dtree-gui.table") == ""
    assert registered(r"Software\Classes\.csv") == csv_default
    shell_folders = r"Software\Microsoft\Windows\CurrentVersion\Explorer\Shell Folders"
    shortcut = Path(registered(shell_folders, "Programs"), "dtree-gui.lnk")
    assert shortcut.exists()

    own, outdated = folder / "作业.dtree", folder / "_internal" / "outdated.dll"
    outdated.touch()
    with running(**user.command("dtree-gui", own)) as window:
        assert subprocess.run([setup, "/S"], check=False).returncode == 2, "it is still open"
        assert window.poll() is None and outdated.exists()
    subprocess.run([setup, "/S"], check=True)
    assert own.exists() and not outdated.exists() and (folder / "dtree.exe").exists()

    # With _?= the uninstaller runs in place and can be waited for, but cannot delete itself.
    subprocess.run(f'"{folder / "uninstall.exe"}" /S _?={folder}', check=True)
    assert {path.name for path in folder.iterdir()} <= {own.name, "uninstall.exe"} and own.exists()
    assert not shortcut.exists()
    assert registered(UNINSTALL_KEY, "InstallLocation") is None
    assert registered(r"Software\Classes\.dtree") is None
    assert registered(r"Software\Classes\.csv\OpenWithProgids", "dtree-gui.table") is None
    assert registered(r"Software\Classes\.csv") == csv_default
