"""Runs the suite with unittest, and passes on what unittest reports."""

import importlib
import os
import sys
import unittest
from collections.abc import Iterator
from typing import Any

from judge_apart import split_up
from judge_loading import Loading
from judge_protocol import Order


def method_of(test: unittest.TestCase) -> object:
    return getattr(test, getattr(test, "_testMethodName", ""), None)


class Reporter(unittest.TestResult):
    def __init__(self, order: Order, keys: dict[int, str]) -> None:
        super().__init__()
        self.order = order
        self.keys = keys
        self.ending = ""  # Of the test that is running.

    def startTest(self, test: unittest.TestCase) -> None:
        super().startTest(test)
        self.ending = "skipped"
        self.order.start(self.keys[id(test)])

    def stopTest(self, test: unittest.TestCase) -> None:
        if self.ending in ("passed", "skipped"):
            self.order.report(self.ending, self.keys[id(test)])
        self.order.report_score(self.keys[id(test)], method_of(test))
        self.ending = ""

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.ending = "passed"

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        if self.ending == "skipped" and id(test) not in self.keys:
            self.ending = "passed"  # Only a subtest was skipped, after which unittest reports no success.

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        is_failure = isinstance(err[1], AssertionError)
        if id(test) not in self.keys:  # Its id is like "setUpClass (module.Class)".
            self.order.report_error(test.id().partition("(")[2][:-1] + ".", err[1], is_failure, is_around=True)
        elif self.ending != "failed":
            self.ending = "failed"
            self.order.report_error(self.keys[id(test)], err[1], is_failure)

    addError = addFailure

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.addFailure(test, (None, AssertionError("the test is expected to fail, but passed")))

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self.addFailure(test, err)


def cases_in(suite: Any) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from cases_in(test) if isinstance(test, unittest.TestSuite) else [test]


def load(path: str, order: Order) -> list[unittest.TestCase]:
    name = os.path.basename(path).removesuffix(".py")
    sys.path.insert(0, os.path.dirname(path))
    try:
        return list(cases_in(unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(name))))
    except unittest.SkipTest:
        return []
    except BaseException as error:
        order.report_error(name + ".", error, False, is_around=True)
        return []


def run(order: Order) -> None:
    loading = Loading(order)
    split_up(order, loading)
    cases: list[unittest.TestCase] = []
    keys: dict[int, str] = {}
    for path in order.targets:
        earlier = set(order.counts)  # A class that one file imports from another is run once.
        for case in load(path, order):
            if case.id() not in earlier and order.wants(key := order.next_key(case.id())):
                cases.append(case)
                keys[id(case)] = key
                order.list_test(key, case.id(), method_of(case))
    loading.end()
    unittest.TestSuite(cases).run(Reporter(order, keys))
    order.report("done")
