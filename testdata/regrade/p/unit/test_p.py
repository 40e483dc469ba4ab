import unittest


class Twice(unittest.TestCase):
    def test_one(self):
        pass
