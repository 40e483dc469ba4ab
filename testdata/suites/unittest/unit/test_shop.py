import contextlib
import io
import subprocess
import sys
import tempfile
import unittest
from unittest import mock

import shop


class Totals:
    def test_total(self):
        cart = shop.Cart()
        cart.add(self.price)
        self.assertEqual(cart.total(), self.price)


class Small(Totals, unittest.TestCase):
    price = 1


class Large(Totals, unittest.TestCase):
    price = 900


class InOrder(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.cart = shop.Cart()
        cls.cart.add(shop.rate())

    def test_1_adds(self):
        self.cart.add(3)

    def test_2_totals(self):
        self.assertEqual(self.cart.total(), 5)


class NextWeek(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        raise unittest.SkipTest("not yet")

    def test_later(self):
        self.fail()


class Others(unittest.TestCase):
    def test_refuses(self):
        for price in (-10, -1):
            with self.subTest(price), self.assertRaises(ValueError):
                shop.Cart().add(price)

    @mock.patch("shop.rate", return_value=10)
    def test_mocked_rate(self, rate):
        self.assertEqual(shop.convert(3), 30)

    @mock.patch("builtins.input", return_value="4")
    def test_main(self, typed):
        with contextlib.redirect_stdout(io.StringIO()) as out:
            shop.main()
        self.assertEqual(out.getvalue(), "Converted: 8\n")

    def test_rate(self):
        with open("rate.txt") as file:
            self.assertEqual(shop.rate(), int(file.read()))

    def test_saves(self):
        with tempfile.NamedTemporaryFile("r") as file:
            shop.save(shop.Cart(), file.name)
            self.assertEqual(file.read(), "0")

    def test_script(self):
        self.assertIn("Converted: 2", subprocess.check_output([sys.executable, "shop.py"], input="1", text=True))

    @unittest.skip("not yet")
    def test_skipped(self):
        self.fail()

    @unittest.expectedFailure
    def test_known(self):
        self.fail()
