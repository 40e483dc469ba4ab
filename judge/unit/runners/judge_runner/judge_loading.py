"""Loads a submission whose own main is not guarded, for a test file that imports it at its top."""

import __future__

import ast
import builtins
import gc
import importlib
import importlib.machinery
import os
import random
import sys
import types
from collections.abc import Callable
from typing import Any

from judge_protocol import ROOT, Order

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
USUAL_INPUT = builtins.input
USUAL_STDIN = sys.stdin
forgiven: set[str] = set()  # The modules in which a statement was passed over.


class NobodyTypes(BaseException):
    pass


def refuse_input(prompt: object = "") -> str:
    """Raises, and does so again in any handler, so that a loop which asks until it gets a number ends too."""
    if sys.stdin is not USUAL_STDIN:
        return USUAL_INPUT(prompt)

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
    """Passes over a statement that fails at the top level."""

    def exec_module(self, module: types.ModuleType) -> None:
        tree = ast.parse(self.get_data(self.path), self.path)
        futures = sum(getattr(__future__, name).compiler_flag for name in __future__.all_feature_names)
        flags = compile(tree, self.path, "exec").co_flags & futures
        for statement in tree.body:
            is_unmocked = builtins.input is USUAL_INPUT
            try:
                if is_unmocked:
                    builtins.input = refuse_input
                exec(compile(ast.Module([statement], []), self.path, "exec", flags), module.__dict__)
            except (Exception, SystemExit, NobodyTypes) as error:
                if isinstance(statement, DEFINITIONS):
                    raise
                forgiven.add(self.name)
                print(f"While it was loaded, line {statement.lineno} was passed over: {error!r}", file=sys.stderr)
            finally:
                sys.settrace(None)
                if is_unmocked and builtins.input is refuse_input:
                    builtins.input = USUAL_INPUT
        module.__doc__ = ast.get_docstring(tree, clean=False)


class Loading:
    """From its making until `end`, the files of tests are being imported."""

    def __init__(self, order: Order) -> None:
        """To be called once the framework is loaded, so that no file of the submission stands in for it."""
        self.order = order
        self.is_over = False
        for name in order.submitted:
            sys.modules.pop(name.removesuffix(".py"), None)  # A submitted queue.py outranks Python's own.
        sys.path[0] = ROOT
        sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), self)
        self.seed()
        gc.freeze()
        gc.enable()

    def seed(self) -> None:
        """Tests that draw their cases are then the same for every student."""
        random.seed(0)

    def has_reached_submission(self) -> bool:
        files = (str(getattr(module, "__dict__", {}).get("__file__")) for module in list(sys.modules.values()))
        return any(self.is_submitted(file) for file in files)

    def is_submitted(self, path: str) -> bool:
        return path.startswith(ROOT + os.sep) and path not in self.order.teachers_files

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> "importlib.machinery.ModuleSpec | None":
        spec = None if self.is_over else importlib.machinery.PathFinder.find_spec(name, path)
        if not spec or not spec.origin or not self.is_submitted(spec.origin):
            return None
        spec.loader = ForgivingLoader(name, spec.origin)
        return spec

    def end(self) -> None:
        self.is_over = True
        if forgiven:
            builtins.__import__ = self.strictly(builtins.__import__)
            importlib.import_module = self.strictly(importlib.import_module)
        self.order.report("loaded")

    def strictly(self, load: Callable[..., types.ModuleType]) -> Any:
        """A test that imports the script itself must see it fail, though another file has it loaded already."""

        def load_anew(name: str, *arguments: Any, **named: Any) -> types.ModuleType:
            is_on_purpose = name in forgiven and sys._getframe(1).f_code.co_filename in self.order.teachers_files
            if is_on_purpose and name in sys.modules:
                importlib.reload(sys.modules[name])
                forgiven.discard(name)
            return load(name, *arguments, **named)

        return load_anew
