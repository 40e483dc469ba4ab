import pytest

from fare import fare


def test_babies():
    assert fare(4) == 0


def test_children():
    assert fare(5) == 5


def test_CANARY():
    assert fare(271828) == 10


@pytest.mark.skip
def test_dogs():
    pass
