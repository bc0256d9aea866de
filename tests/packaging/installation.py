"""The archive, unpacked where a user would run it: on this machine, or in a minimal Debian."""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

DIST = Path(__file__).resolve().parents[2] / "dist"
AWKWARD_FOLDER = "我的 程序"
_NOBODY = 65534


def built(pattern):
    """The one file of this kind in dist/."""
    found = list(DIST.glob(pattern))
    assert len(found) == 1, f"no {pattern} in dist/: run `python3 build_scripts/dev.py package`"
    return found[0]


def unpack(into):
    """Unpack this system's archive, and return the folder that holds the two programs."""
    into.mkdir(parents=True)
    if sys.platform == "darwin":
        volume = into / "volume"
        subprocess.run(["hdiutil", "attach", "-mountpoint", volume, built("*.dmg")], check=True)
        subprocess.run(["ditto", volume / "dtree-gui.app", into / "dtree-gui.app"], check=True)
        subprocess.run(["hdiutil", "detach", "-force", volume], check=True)
        return into / "dtree-gui.app" / "Contents" / "MacOS"
    if sys.platform == "win32":
        shutil.unpack_archive(built("*.zip"), into)
    else:
        subprocess.run(["tar", "-xf", built("*.tar.gz"), "-C", into], check=True)
    return into / "dtree-gui"


def make_minimal_debian(root, packages):
    """Debian's essentials, these packages and a Latin font, from this machine's source."""
    subprocess.run(["apt-get", "update", "-qq"], check=False)
    query = ["apt-get", "indextargets", "--format", "$(RELEASE) $(REPO_URI)", "Label: Debian"]
    sources = subprocess.check_output([*query, "Created-By: Packages"], text=True)
    assert sources, "apt lists no Debian source"
    suite, mirror = min(sources.splitlines(), key=len).split()
    include = ",".join([*packages, "fonts-dejavu-core"])
    command = ["mmdebstrap", "--quiet", "--variant=essential", f"--include={include}"]
    subprocess.run([*command, suite, root, mirror], check=True)


@dataclass
class User:
    """Someone with an empty home folder, who has not run the program before."""

    programs: Path
    home: Path

    def command(self, program, *arguments, **variables):
        """The keyword arguments with which subprocess runs `program` from the home folder."""
        return {
            "args": [self.programs / program, *arguments],
            "cwd": self.home,
            "env": {**_system_variables(), **_home_variables(self.home), **variables},
        }

    def dtree(self, *arguments, status=0):
        """Run the packaged `dtree` and return what it printed."""
        done = subprocess.run(
            **self.command("dtree", *arguments), capture_output=True, encoding="utf-8", timeout=120
        )
        assert done.returncode == status, done.stderr
        assert "Warning" not in done.stderr  # a missing glyph is only a warning
        return done.stdout if status == 0 else done.stderr


@dataclass
class MinimalDebianUser(User):
    """An unprivileged user inside `root`, with no locale set."""

    root: Path

    @classmethod
    def create(cls, programs, root):
        home = Path(tempfile.mkdtemp(prefix="用户 ", dir=root / "home"))
        os.chown(home, _NOBODY, _NOBODY)
        return cls(programs, home, root)

    def command(self, program, *arguments, **variables):
        home, programs = ("/" / path.relative_to(self.root) for path in (self.home, self.programs))
        settings = [f"{name}={value}" for name, value in {"HOME": home, **variables}.items()]
        enter = ["chroot", f"--userspec={_NOBODY}:{_NOBODY}", self.root, "env", "-i", "-C", home]
        return {"args": [*enter, *settings, programs / program, *arguments]}


def _system_variables():
    # No PATH: the program must not depend on a Python or a library that is found there.
    kept = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
    return {**kept, "LANG": "C.UTF-8"}


def _home_variables(home):
    return dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), str(home))
