"""How soon the packaged window appears, and how soon a file named at the start is ready to Build.

python -m tests.benchmarks.bench_startup [--runs N]      (Linux, after `dev.py package`)
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.packaging import commute
from tests.packaging.desktop import new_desktop, running, wait_for
from tests.packaging.installation import DIST, User


def seconds_until(title, user, desktop, *arguments):
    """From starting the program until its window has the keyboard under this title."""
    start = time.perf_counter()
    with running(**user.command("dtree-gui", *arguments, DISPLAY=desktop.display)):
        desktop.wait_for_title(title)
        seconds = time.perf_counter() - start
        # A first start must get as far as saving its caches.
        wait_for(lambda: not arguments or any(user.home.rglob("fontlist-*")), "the font cache")
    wait_for(lambda: not desktop.title(), "the window to close")
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    runs = parser.parse_args().runs
    if sys.platform != "linux" or not (DIST / "dtree-gui").is_dir():
        print("Skipped: this needs Linux, and `python3 build_scripts/dev.py package` first.")
        return
    with tempfile.TemporaryDirectory() as home, new_desktop() as desktop:
        user = User(DIST / "dtree-gui", Path(home))
        table = commute.write_gbk(user.home)
        window = ("dtree-gui", user, desktop)
        ready = (f"{table} — dtree-gui", user, desktop, table)
        print(f"First start, file ready to Build: {seconds_until(*ready):.2f} s")
        for name, case, target in (("window shown", window, 1), ("file ready to Build", ready, 2)):
            times = [seconds_until(*case) for _ in range(runs)]
            print(
                f"Warm start, {name}: median {statistics.median(times):.2f} s"
                f" ({min(times):.2f} to {max(times):.2f}), target {target} s"
            )


if __name__ == "__main__":
    main()
