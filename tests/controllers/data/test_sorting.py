def test_space_sorts_by_the_column_and_then_reverses(user, tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("size,kind\n20,a\n10,b\n35,a\n")
    user.open(path)
    user.select_cells((0, 0))
    user.press("<Space>")
    assert user.shown_column("size") == ["10", "20", "35"]
    user.press("<Space>")
    assert user.shown_column("size") == ["35", "20", "10"]
