import sys

import pytest

import dev
import interpreter


@pytest.mark.parametrize(
    ("version", "platform", "fits"),
    [
        ("3.11", "win-amd64", True),
        ("3.14", "macosx-14.0-arm64", True),
        ("3.10", "linux-x86_64", False),
        ("3.15", "win-amd64", False),
        ("3.12", "win-arm64", False),
        ("3.12", "win32", False),
    ],
)
def test_which_pythons_need_no_compiler(version, platform, fits):
    assert interpreter.fits(version, platform) is fits


def test_a_python_that_does_not_start_is_passed_over(monkeypatch):
    broken = [sys.executable, "-c", "raise SystemExit(1)"]
    monkeypatch.setattr(interpreter, "_candidates", lambda: iter([broken, [sys.executable]]))
    assert interpreter.another() == [sys.executable]


def test_an_unfit_python_hands_the_command_over(monkeypatch):
    other = [sys.executable, "-c", "import sys; sys.exit(7 * (sys.argv[2:] == ['test', '-q']))"]
    monkeypatch.setattr(interpreter, "this_one_fits", lambda: False)
    monkeypatch.setattr(interpreter, "another", lambda: other)
    assert dev.main(["test", "-q"]) == 7


def test_with_no_fitting_python_it_says_which_to_install(monkeypatch):
    monkeypatch.setattr(interpreter, "this_one_fits", lambda: False)
    monkeypatch.setattr(interpreter, "another", list)
    with pytest.raises(SystemExit, match=r"3\.11 to 3\.14"):
        dev.main(["run"])
