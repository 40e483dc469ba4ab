import pytest

from fare import fare


@pytest.mark.parametrize("age, price", [(0, 0), (4, 0), (5, 5), (17, 5), (18, 10), (100, 10)])
def test_fare(age, price):
    assert fare(age) == price
