"""Runs the suite with pytest, and passes on what pytest reports."""

import io
import os
import sys
from collections.abc import Callable, Generator
from typing import Any, TypeVar

import pytest

from judge_apart import split_up
from judge_loading import Loading
from judge_protocol import ROOT, Order

SETTINGS_FILES = ("pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")

Method = TypeVar("Method")
hook: Callable[..., Callable[[Method], Method]] = pytest.hookimpl


def id_of(item: Any) -> str:
    path, _, rest = item.nodeid.partition("::")
    name, bracket, parameters = rest.partition("[")
    return f"{os.path.basename(path).removesuffix('.py')}.{name.replace('::', '.')}{bracket}{parameters}"


class Reporter:
    def __init__(self, order: Order) -> None:
        self.order = order
        self.keys: dict[Any, str] = {}
        self.key = ""  # Of the test that is running,
        self.ending = ""  # and how it stands.

    @hook(hookwrapper=True)
    def pytest_load_initial_conftests(self) -> Generator[None, Any, None]:
        self.loading = Loading(self.order)
        outcome = yield
        if outcome.excinfo:
            error = outcome.excinfo[1]
            self.order.report_error("", error.__cause__ or error, False, is_around=True)
            self.order.leave()

    @hook(tryfirst=True)
    def pytest_collection(self) -> None:
        sys.stdout = sys.__stdout__
        split_up(self.order, self.loading)

    def pytest_itemcollected(self, item: Any) -> None:
        path, _, rest = item.nodeid.partition("::")
        self.keys[item] = self.order.next_key(f"{path}::{rest.partition('[')[0]}")

    @hook(trylast=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        for item in items:
            if item not in self.keys:  # A hook of the teacher's has made it.
                self.pytest_itemcollected(item)
        items[:] = [item for item in items if self.order.wants(self.keys[item])]
        for item in items:
            self.order.list_test(self.keys[item], id_of(item), getattr(item, "obj", None))
        self.loading.end()

    @hook(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: Any) -> Generator[None, Any, None]:
        self.key, self.ending = self.keys[item], ""
        function = getattr(item, "obj", None)
        self.order.start(self.key)
        outcome = yield
        if self.ending in ("passed", "skipped") and not outcome.excinfo:
            self.order.report(self.ending, self.key)
        self.order.report_score(self.key, function)

    @hook(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: Any) -> Generator[None, Any, None]:
        outcome = yield
        self.error = call.excinfo.value if call.excinfo and not outcome.excinfo else None

    def pytest_runtest_logreport(self, report: Any) -> None:
        is_subtest = hasattr(report, "context")
        if self.ending == "failed":
            return
        if report.failed:
            self.ending = "failed"
            error = self.error or AssertionError(str(report.longrepr))
            self.order.report_error(self.key, error, isinstance(error, (AssertionError, pytest.fail.Exception)))
        elif not is_subtest and (report.skipped or report.when == "call"):
            self.ending = report.outcome

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if call.when == "collect":
            error = call.excinfo.value
            scope = node.nodeid + "::" if ".py" in node.nodeid else ""
            self.order.report_error(scope, error.__cause__ or error, False, is_around=True)

    @hook(hookwrapper=True)
    def pytest_runtestloop(self) -> Generator[None, Any, None]:
        outcome = yield
        if not outcome.excinfo:
            self.order.report("done")
            self.order.leave()


def run(order: Order) -> None:
    settings = [path for name in SETTINGS_FILES if (path := os.path.join(ROOT, name)) in order.teachers_files]
    options = ["-s", "--tb=native", "--continue-on-collection-errors", "-c", settings[0] if settings else os.devnull]
    options += ["--rootdir", ROOT, "--confcutdir", ROOT, "-o", "addopts=", "-o", "cache_dir=/tmp"]
    options += ["-p", "no:randomly", "-p", "no:pastebin", "-p", "no:stepwise"]
    options += ["-o", "python_files=" + " ".join(map(os.path.basename, order.targets))]
    if order.mode == "apart":  # No message is read, and each copy would rewrite the assertions anew.
        options.append("--assert=plain")
    sys.stdout = io.StringIO()  # For pytest's own progress.
    pytest.main([*options, *order.targets], [Reporter(order)])
