"""A private X desktop, worked by real key presses."""

import os
import subprocess
import time
from contextlib import ExitStack, contextmanager

from PIL import ImageGrab


def wait_for(condition, what, seconds=60):
    """The first true result of `condition`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.04)
    return result


@contextmanager
def running(args, **options):
    """A process that is ended on the way out."""
    with subprocess.Popen(args, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Desktop:
    def __init__(self, display):
        self.display = display
        self.environment = {**os.environ, "DISPLAY": display, "LC_ALL": "C.UTF-8"}

    def _ask(self, *command):
        done = subprocess.run(
            command, env=self.environment, capture_output=True, encoding="utf-8", timeout=60
        )
        return done.stdout.strip()

    def has_window_manager(self):
        return bool(self._ask("xdotool", "get_num_desktops"))

    def title(self):
        """The title of the window that has the keyboard."""
        return self._ask("xdotool", "getactivewindow", "getwindowname")

    def wait_for_title(self, title):
        wait_for(lambda: self.title() == title, f"the window {title!r}")

    def press(self, *keys):
        self._ask("xdotool", "key", "--delay", "60", *keys)

    def type(self, text):
        self._ask("xdotool", "type", "--delay", "30", text)

    def clipboard(self):
        return self._ask("xclip", "-out", "-selection", "clipboard")

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)


@contextmanager
def new_desktop():
    """A 1366×768 screen with a window manager."""
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-noreset"]
    quiet = subprocess.DEVNULL
    with ExitStack() as stack:
        server = stack.enter_context(
            running(screen, stdout=subprocess.PIPE, stderr=quiet, text=True)
        )
        desktop = Desktop(f":{server.stdout.readline().strip()}")
        stack.enter_context(
            running(["openbox"], env=desktop.environment, stdout=quiet, stderr=quiet)
        )
        wait_for(desktop.has_window_manager, "the window manager")
        yield desktop
