"""The packaged window, used as a newcomer would."""

import time

import pandas as pd
import pytest

from tests.packaging import commute
from tests.packaging.desktop import running, wait_for

pytestmark = pytest.mark.packaged

EMPTY = "dtree-gui"
OPENED = "commute.csv — dtree-gui"
BUILT = "commute.csv — 6 leaves — dtree-gui"


def choose_file(desktop, shortcut, dialog, name):
    desktop.press(shortcut)
    desktop.wait_for_title(dialog)
    desktop.press("ctrl+a")
    desktop.type(name)
    desktop.press("Return")


def predict(desktop, *values):
    """Type into the Predict dialog's fields, and return the answer that it copies."""
    before = desktop.clipboard()
    desktop.press("ctrl+p")
    desktop.wait_for_title("Predict")
    for value in values:
        desktop.press("ctrl+a")
        desktop.type(str(value))
        desktop.press("Tab")
    desktop.press("ctrl+shift+c")
    wait_for(lambda: desktop.clipboard() not in ("", before), "the copied prediction")
    answer = desktop.clipboard()
    desktop.press("Escape")
    desktop.wait_for_title(BUILT)
    return answer


def export(desktop, path):
    choose_file(desktop, "ctrl+e", "Export", path.name)
    wait_for(path.exists, path.name)
    desktop.wait_for_title(BUILT)


def test_open_build_predict_and_export_by_keyboard(user, desktop, capfd):
    table = commute.write_gbk(user.home)
    start = user.command("dtree-gui", DISPLAY=desktop.display)
    with running(**start) as program:
        desktop.wait_for_title(EMPTY)
        choose_file(desktop, "ctrl+o", "Open", table)
        desktop.wait_for_title(OPENED)
        desktop.press("ctrl+b")
        desktop.wait_for_title(BUILT)
        wait_for(lambda: commute.shows_classes(desktop.screenshot()), "the drawn tree")

        answer = predict(desktop, 5, 4.3)
        assert [name for name in commute.CLASSES if name in answer.splitlines()[0]] == ["电动车"]
        assert "4.15" in answer

        export(desktop, user.home / "tree.png")
        commute.check_png(user.home / "tree.png")
        export(desktop, user.home / "tree.pdf")
        commute.check_pdf(user.home / "tree.pdf")

        desktop.press("alt+h", "a")  # it asks each library for its version
        desktop.wait_for_title("About dtree-gui")
        desktop.press("Escape")
        desktop.wait_for_title(BUILT)

        desktop.press("ctrl+q")
        assert program.wait(timeout=60) == 0
    errors = capfd.readouterr().err
    assert "Traceback" not in errors
    assert "Warning" not in errors


def customers():
    """Of those on a monthly contract, three in four leave; of the others, hardly any."""
    contracts = ["monthly", "yearly", "biennial"] * 200
    leaves = [row % 4 > 0 if row % 3 == 0 else row % 25 == 0 for row in range(600)]
    churn = ["Yes" if left else "No" for left in leaves]
    return pd.DataFrame(
        {"id": [f"C{row:03}" for row in range(600)], "contract": contracts, "churn": churn}
    )


def test_the_group_that_churns_most_is_found_and_saved_by_keyboard(user, desktop):
    def has_reached_the_rules():
        desktop.press("Tab", "Home", "ctrl+c")
        time.sleep(0.5)
        return desktop.clipboard()

    table, saved = customers(), user.home / "group.xlsx"
    table.to_csv(user.home / "customers.csv", index=False)
    with running(**user.command("dtree-gui", "customers.csv", DISPLAY=desktop.display)):
        desktop.wait_for_title("customers.csv — dtree-gui")
        desktop.press("ctrl+b")
        desktop.wait_for_title("customers.csv — 2 leaves — dtree-gui")
        desktop.press("ctrl+3")
        assert "monthly" in wait_for(has_reached_the_rules, "the list of rules")
        desktop.press("space", "Menu", "Down", "Down")
        choose_file(desktop, "Return", "Save Rows", saved.name)
        wait_for(saved.exists, saved.name)
    monthly = table[table["contract"] == "monthly"].reset_index(drop=True)
    assert pd.read_excel(saved, engine="openpyxl").equals(monthly)


@pytest.mark.parametrize(
    ("language", "title", "words"),
    [("en_GB", "Manual", "Your first tree"), ("zh_CN", "使用手册", "生成第一棵树")],
)
def test_f1_opens_the_manual_with_its_pictures(user, desktop, language, title, words):
    def has_opened():
        desktop.press("F1")
        time.sleep(0.5)
        return desktop.title() == title

    def has_copied():
        desktop.press("ctrl+a", "ctrl+c")
        time.sleep(0.5)
        return words in desktop.clipboard()

    with running(**user.command("dtree-gui", DISPLAY=desktop.display, LANG=f"{language}.UTF-8")):
        desktop.wait_for_title(EMPTY)
        wait_for(has_opened, "the manual")
        # Only the picture of a tree has the orange of its second class.
        wait_for(lambda: has_orange(desktop.screenshot()), "the picture")
        wait_for(has_copied, "the guide's text")


def has_orange(screenshot):
    colours = screenshot.convert("RGB").getcolors(1 << 24)
    return sum(n for n, (r, g, b) in colours if r > 200 and 130 < g < 190 and b < 60) > 100


def test_it_speaks_chinese_on_a_chinese_system(user, desktop):
    table = commute.write_gbk(user.home)
    with running(**user.command("dtree-gui", table, DISPLAY=desktop.display, LANG="zh_CN.UTF-8")):
        desktop.wait_for_title(OPENED)
        desktop.press("ctrl+o")
        desktop.wait_for_title("打开")


def test_it_starts_with_a_file_on_any_system(user):
    """Needs no screen: only a window that is up goes on to load its fonts."""
    start = user.command("dtree-gui", commute.write_gbk(user.home), QT_QPA_PLATFORM="offscreen")
    with running(**start) as program:
        wait_for(lambda: program.poll() or any(user.home.rglob("fontlist-*.json")), "the fonts")
        time.sleep(1)
        assert program.poll() is None
