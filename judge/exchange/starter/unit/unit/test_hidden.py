from leap import is_leap


def test_not_every_century() -> None:
    assert not is_leap(1900)


def test_every_fourth_century() -> None:
    assert is_leap(2000)
