import glob
import runpy
import subprocess
import sys
import unittest
from unittest import mock

import pytest
import shop


def test_total(cart, price):
    cart.add(price)
    assert cart.total() == price


def check_refuses(cart):
    with pytest.raises(ValueError):
        cart.add(-1)


@pytest.mark.parametrize("path", sorted(glob.glob("cases/*.txt")))
def test_files(path):
    with open(path) as file:
        given, wanted = map(int, file.read().split())
    assert shop.convert(given) == wanted


@pytest.mark.parametrize("amount", [0, pytest.param(3, marks=pytest.mark.skip), 4])
def test_mocked_rate(amount):
    with mock.patch("shop.rate", return_value=10):
        assert shop.convert(amount) == 10 * amount


def test_as_main(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt="": "4")
    runpy.run_path("shop.py", run_name="__main__")
    assert capsys.readouterr().out == "Converted: 8\n"


def test_as_script():
    done = subprocess.run([sys.executable, "shop.py"], input="5\n", text=True, capture_output=True)
    assert "Converted: 10" in done.stdout


def test_cache(request):
    request.config.cache.set("shop/rate", shop.rate())
    assert request.config.cache.get("shop/rate", None) == 2


@pytest.mark.xfail
def test_not_yet():
    assert shop.absent


def test_skips_itself():
    pytest.importorskip("absent_package")


@pytest.fixture
def checked_cart(cart):
    yield cart
    assert cart.total() == 3


def test_checked_afterwards(checked_cart):
    checked_cart.add(3)


class TestInOrder:
    @pytest.fixture(scope="class")
    def shared(self):
        return shop.Cart()

    def test_first(self, shared):
        shared.add(2)

    def test_second(self, shared):
        assert shared.total() == 2


class TestOldStyle(unittest.TestCase):
    def test_several(self):
        for amount in (0, 1, 2):
            with self.subTest(amount=amount):
                self.assertEqual(shop.convert(amount), amount + amount)
