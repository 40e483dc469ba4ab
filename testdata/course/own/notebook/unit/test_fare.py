import pandas

from fare import fares


def test_babies():
    assert list(fares(pandas.DataFrame({"age": [0, 4]}))) == [0, 0]


def test_children():
    assert list(fares(pandas.DataFrame({"age": [5, 17]}))) == [5, 5]


def test_CANARY():
    assert fares(pandas.DataFrame({"age": [271828]})).sum() == 10
