"""The judge's runner for pytest and unittest; judging/unit_run.h says what it reads and writes."""

import __future__

import ast
import builtins
import importlib
import importlib.machinery
import io
import os
import sys
import traceback
import types
import unittest
from collections.abc import Callable, Iterator, Sequence
from typing import Any

ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)

Report = Callable[[str, str], None]


class NobodyTypes(BaseException):
    pass


def refuse_input(prompt: object = "") -> str:
    """Raises, and does so again in any handler, so that a loop which asks until it gets a number ends too."""

    def refuse(frame: types.FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            raise NobodyTypes
        return refuse

    sys.settrace(lambda *_: None)
    frame: "types.FrameType | None" = sys._getframe(1)
    while frame and frame.f_code.co_filename != __file__:
        frame.f_trace = refuse
        frame = frame.f_back
    raise NobodyTypes


class ForgivingLoader(importlib.machinery.SourceFileLoader):
    """Loads a submission whose own main is not guarded: a statement that fails at the top level is passed over."""

    def exec_module(self, module: types.ModuleType) -> None:
        tree = ast.parse(self.get_data(self.path), self.path)
        futures = sum(getattr(__future__, name).compiler_flag for name in __future__.all_feature_names)
        flags = compile(tree, self.path, "exec").co_flags & futures
        usual_input = builtins.input
        for statement in tree.body:
            try:
                builtins.input = refuse_input
                exec(compile(ast.Module([statement], []), self.path, "exec", flags), module.__dict__)
            except (Exception, SystemExit, NobodyTypes) as error:
                if isinstance(statement, DEFINITIONS):
                    raise
                print(f"While it was loaded, line {statement.lineno} was passed over: {error!r}", file=sys.stderr)
            finally:
                sys.settrace(None)
                builtins.input = usual_input
        module.__doc__ = ast.get_docstring(tree, clean=False)


class SubmissionFinder:
    def __init__(self, tests: Sequence[str]) -> None:
        self.tests = tests

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> "importlib.machinery.ModuleSpec | None":
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        origin = spec.origin if spec else None
        if not spec or not origin or not origin.startswith(ROOT + os.sep) or origin in self.tests:
            return None
        if os.path.basename(origin) == "conftest.py":
            return None
        spec.loader = ForgivingLoader(name, origin)
        return spec


def report_error(report: Report, test: str, error: BaseException, is_failure: bool, tests: Sequence[str]) -> None:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(ROOT)]
    frames = [frame for frame in frames if frame.filename != __file__]
    said = "".join(traceback.format_exception_only(type(error), error)).rstrip()
    own = [f"{frame.filename}:{frame.lineno}: {frame.line}\n" for frame in frames if frame.filename in tests]
    if not is_failure:
        lines = traceback.StackSummary.from_list(frames).format()
        print("Traceback (most recent call last):\n" + "".join(lines) + said, file=sys.stderr)
    report("failed" if is_failure else "crashed", f"{test}\n{''.join(own[:1])}{said}")


def run_pytest(wanted: str, tests: Sequence[str], report: Report, prepare: Callable[[], None]) -> None:
    pytest = importlib.import_module("pytest")

    def id_of(item: Any) -> str:
        path, _, rest = item.nodeid.partition("::")
        name, bracket, parameters = rest.partition("[")
        return f"{os.path.basename(path).removesuffix('.py')}.{name.replace('::', '.')}{bracket}{parameters}"

    class Plugin:
        def pytest_sessionstart(self) -> None:
            sys.stdout = sys.__stdout__

        def pytest_collection_modifyitems(self, items: list[Any]) -> None:
            items[:] = [item for item in items if wanted in ("", id_of(item))]
            for item in items:
                report("test", id_of(item))

        def pytest_exception_interact(self, node: Any, call: Any) -> None:
            error = call.excinfo.value
            if call.when == "collect":
                report_error(report, "loading", error.__cause__ or error, False, tests)
            else:
                is_failure = isinstance(error, (AssertionError, pytest.fail.Exception))
                report_error(report, id_of(node), error, is_failure, tests)

        def pytest_runtest_logreport(self, report: Any) -> None:
            if report.skipped or (report.when == "call" and report.passed):
                tell("skipped" if report.skipped else "passed", id_of(report))

    tell = report
    prepare()
    sys.stdout = io.StringIO()  # For pytest's own progress.
    options = ["-s", "--tb=no", "-p", "no:cacheprovider", "-c", os.devnull, "--rootdir", ROOT, "--confcutdir", ROOT]
    pytest.main([*options, "-o", "python_files=" + " ".join(map(os.path.basename, tests)), *tests], [Plugin()])


def cases_in(suite: Any) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from cases_in(test) if isinstance(test, unittest.TestSuite) else [test]


def run_unittest(wanted: str, tests: Sequence[str], report: Report, prepare: Callable[[], None]) -> None:
    class Result(unittest.TestResult):
        def addSuccess(self, test: unittest.TestCase) -> None:
            report("passed", test.id())

        def addSkip(self, test: unittest.TestCase, reason: str) -> None:
            report("skipped", test.id())

        def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
            report("skipped", test.id())

        def addFailure(self, test: unittest.TestCase, err: Any) -> None:
            report_error(report, test.id(), err[1], isinstance(err[1], AssertionError), tests)

        addError = addFailure

        def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
            if err:
                self.addFailure(test, err)

    prepare()
    cases: dict[str, unittest.TestCase] = {}
    for path in tests:
        sys.path.insert(0, os.path.dirname(path))
        try:
            module = importlib.import_module(os.path.basename(path).removesuffix(".py"))
        except BaseException as error:
            return report_error(report, "loading", error, False, tests)
        for case in cases_in(unittest.defaultTestLoader.loadTestsFromModule(module)):
            if wanted in ("", case.id()) and cases.setdefault(case.id(), case) is case:
                report("test", case.id())
    unittest.TestSuite(cases.values()).run(Result())


def main() -> None:
    nonce, wanted, framework, *names = sys.stdin.read().splitlines()
    tests = [os.path.join(ROOT, name) for name in names]
    out = os.fdopen(os.dup(1), "w", buffering=1, errors="backslashreplace")
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    del sys.argv[1:]

    def report(what: str, text: str) -> None:
        out.write(f"{nonce} {what} {text}\n")

    def prepare() -> None:
        """Once the framework is loaded, so that no file of the submission stands in for it."""
        sys.path[0] = ROOT
        sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), SubmissionFinder(tests))

    (run_pytest if framework == "pytest" else run_unittest)(wanted, tests, report, prepare)
    report("done", "")
    if sys.__stdout__ and not sys.__stdout__.closed:
        sys.__stdout__.flush()
    os._exit(0)


main()
