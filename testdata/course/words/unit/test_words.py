"""CANARY in a docstring."""
import pytest

from words import count_words

SPACED = ["CANARY  CANARY", " CANARY\tCANARY\n"]


def test_one_word():
    assert count_words("cat") == {"cat": 1}


@pytest.mark.parametrize("text", SPACED)
def test_any_spacing(text):
    assert sum(count_words(text).values()) == 2


class TestEdges:
    def test_nothing(self):
        assert count_words("") == {}

    def test_capitals(self):
        assert count_words("CANARY canary") == {"canary": 2}

    @pytest.mark.skip
    def test_not_yet(self):
        assert False
