"""The question over the table: which column to predict, and whether it is an amount."""

from tests.formats.trees import FIXTURES

TEXTBOOK = FIXTURES.parents[1] / "data" / "textbook"
WINES = "quality,sold,town\n" + "".join(
    f"{n % 7 + 3},{'yn'[n % 7 > 3]},{'abc'[n % 3]}\n" for n in range(140)
)


def test_a_click_picks_the_label_and_another_makes_it_an_amount(user, tmp_path):
    (path := tmp_path / "wines.csv").write_text(WINES, encoding="utf-8")
    user.open(path)
    question = user.data.label_question
    buttons = {button.text(): button for button in question.buttons if button.isVisible()}
    assert list(buttons) == ["town", "quality", "sold"] and buttons["town"].isChecked()
    assert not question.regression_button.isVisible()
    buttons["quality"].click()
    assert [button.isChecked() for button in buttons.values()] == [False, True, False]
    assert (user.state.choices.label, user.state.choices.regression) == ("quality", False)
    question.regression_button.click()
    assert user.state.choices.regression and not question.regression_button.isVisible()
    user.do(user.commands.undo)
    assert question.regression_button.isVisible()
    assert len(user.build().schema.label.values) == 7 and not question.isVisible()


def test_a_textbook_table_is_not_asked_about(user):
    for name in ("watermelon_3.0.csv", "play_tennis.csv", "fish.csv"):
        user.open(TEXTBOOK / name)
        assert user.data.isVisible() and not user.data.label_question.isVisible()
