"""Takes the judge's order, and reports on the tests."""

import os
import sys
import traceback
from typing import NoReturn

ROOT = os.getcwd()
LONGEST_MESSAGE = 4000


class Order:
    def __init__(self) -> None:
        self.word, self.mode, self.framework, *lines = sys.stdin.read().split("\n")

        def values(name: str) -> list[str]:
            return [line.removeprefix(name + " ") for line in lines if line.startswith(name + " ")]

        self.targets = [os.path.join(ROOT, name) for name in values("load")]
        self.teachers_files = {os.path.join(ROOT, name) for name in values("file")}
        self.submitted = values("submit")
        self.keys = values("test")
        self.counts: dict[str, int] = {}
        self.out = os.fdopen(os.dup(1), "w", buffering=1, errors="backslashreplace")
        self.errors = os.dup(2)  # A test may redirect the usual one.
        os.dup2(2, 1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        del sys.argv[1:]

    def report(self, what: str, text: str = "") -> None:
        self.out.write(f"{self.word} {what} {text}\n")

    def next_key(self, function: str) -> str:
        self.counts[function] = self.counts.get(function, -1) + 1
        return f"{function}\t{self.counts[function]}"

    def wants(self, key: str) -> bool:
        return (key in self.keys) != (self.mode == "except")

    def list_test(self, key: str, name: str, function: object) -> None:
        self.report("test", f"{key}\t{name}")
        if (worth := getattr(function, "__weight__", None)) is not None:  # gradescope_utils sets these two.
            self.report("worth", f"{key}\n{worth}")

    def report_score(self, key: str, function: object) -> None:
        if (score := getattr(function, "__score__", None)) is not None:
            self.report("earned", f"{key}\n{score}")

    def start(self, key: str) -> None:
        self.flush()
        os.write(self.errors, f"\x1e{key}\x1e".encode(errors="backslashreplace"))
        self.report("start", key)

    def report_error(self, subject: str, error: BaseException, is_failure: bool, is_around: bool = False) -> None:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(ROOT)]
        said = "".join(traceback.format_exception_only(type(error), error)).rstrip()[:LONGEST_MESSAGE]
        places = [f"{at.filename}:{at.lineno}: {at.line}\n" for at in frames if at.filename in self.teachers_files]
        if not is_failure:
            self.flush()
            lines = traceback.StackSummary.from_list(frames).format()
            text = f"Traceback (most recent call last):\n{''.join(lines)}{said}\n"
            os.write(self.errors, text.encode(errors="backslashreplace"))
        what = ("failed" if is_failure else "crashed") + ("-around" if is_around else "")
        self.report(what, f"{subject}\n{''.join(places[:1])}{said}")

    def flush(self) -> None:
        for stream in (sys.__stdout__, sys.__stderr__):
            try:
                if stream:
                    stream.flush()
            except (OSError, ValueError):
                pass  # The submission has closed it.

    def leave(self) -> NoReturn:
        """Waits for no thread that the submission left running."""
        self.flush()
        os._exit(0)
