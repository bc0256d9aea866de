import errno
import os
import stat
import subprocess
import sys
import time

import pytest

from dtree_gui.core.base.errors import Cancelled, OutputError
from dtree_gui.formats.atomic import atomic_write


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes(b"old")
    return path


def test_the_old_file_stands_until_the_new_one_is_complete(old):
    with atomic_write(old) as file:
        file.write(b"new")
        file.flush()
        assert old.read_bytes() == b"old"
    assert old.read_bytes() == b"new"
    assert list(old.parent.iterdir()) == [old]


def test_a_cancel_leaves_the_old_file_and_no_draft(old):
    with pytest.raises(Cancelled), atomic_write(old) as file:
        file.write(b"half")
        raise Cancelled
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


def test_a_full_disk_is_reported_and_loses_nothing(old, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OutputError, match=r"old\.txt.*No space left"), atomic_write(old) as file:
        file.write(b"new")
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


def test_a_kill_leaves_the_old_file(old):
    program = (
        "import os, pathlib, sys\n"
        "from dtree_gui.formats.atomic import atomic_write\n"
        "with atomic_write(pathlib.Path(sys.argv[1])) as file:\n"
        "    file.write(b'half'); file.flush(); os._exit(9)\n"
    )
    assert subprocess.run([sys.executable, "-c", program, old], check=False).returncode == 9
    assert old.read_bytes() == b"old"
    assert len(list(old.parent.iterdir())) == 2
    with atomic_write(old):
        pass
    assert list(old.parent.iterdir()) == [old], "the next save clears the draft away"


def test_another_files_draft_is_cleared_only_once_it_is_abandoned(old, tmp_path):
    abandoned = tmp_path / ".dtree-0123456789ab.tmp"
    abandoned.touch()
    os.utime(abandoned, (0, 0))
    with atomic_write(tmp_path / "slow.txt"), atomic_write(old):
        pass
    assert sorted(path.name for path in tmp_path.iterdir()) == ["old.txt", "slow.txt"]


def test_a_file_that_is_held_open_says_what_to_close(old, monkeypatch):
    def held(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    if sys.platform != "win32":  # only Windows really refuses
        monkeypatch.setattr(os, "replace", held)
    pauses = []
    monkeypatch.setattr(time, "sleep", pauses.append)
    refused = pytest.raises(OutputError, match=r"old\.txt.*open in Excel.*close")
    with old.open("rb"), refused, atomic_write(old):
        pass
    assert list(old.parent.iterdir()) == [old]
    assert 1 <= sum(pauses) <= 2.5


def test_a_file_that_is_held_for_a_moment_is_saved(old, monkeypatch):
    refusals, rename = [PermissionError(errno.EACCES, "Access is denied")] * 2, os.replace

    def scanned(*paths):
        if refusals:
            raise refusals.pop()
        rename(*paths)

    monkeypatch.setattr(os, "replace", scanned)
    with atomic_write(old) as file:
        file.write(b"new")
    assert (old.read_bytes(), refusals) == (b"new", [])


def test_a_drive_that_cannot_resolve_paths_takes_files(old, monkeypatch):
    def rclone(*_, **__):
        raise OSError(errno.EINVAL, "The volume does not contain a recognized file system")

    with monkeypatch.context() as patch:
        patch.setattr(os.path, "realpath", rclone)
        with atomic_write(old) as file:
            file.write(b"new")
    assert old.read_bytes() == b"new"


def test_an_input_is_refused_under_any_name(old):
    alias, twin = old.with_name("OLD.TXT"), old.with_name("twin")
    if not alias.exists():  # where case does not matter, it already names the file
        alias.symlink_to(old)
    twin.hardlink_to(old)
    for name in (old, alias, twin, old.parent / ".." / old.parent.name / old.name):
        with pytest.raises(OutputError, match="input file"), atomic_write(name, [old]):
            pass
    assert old.read_bytes() == b"old"


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links and chmod")
def test_links_and_permissions_survive(old):
    old.chmod(0o600)
    link = old.with_name("link")
    link.symlink_to(old)
    with atomic_write(link) as file:
        file.write(b"new")
    assert link.is_symlink()
    assert old.read_bytes() == b"new"
    assert stat.S_IMODE(old.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("name", "cause"), [("nowhere/a.txt", "does not exist"), (".", "not a file")]
)
def test_a_place_that_takes_no_file_is_named(tmp_path, name, cause):
    with pytest.raises(OutputError, match=cause), atomic_write(tmp_path / name):
        pass
