"""Whole classes, graded by the judge and by the script that a teacher would write."""

import itertools
import json
import os
import shutil
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import students
from measure import Bench, ratio, require, row, spread, timed, write

# For one submission. xargs runs one on each core. It prints the name of each that passes every test.
SCRIPT = """{compile} || exit 0
passed=$1
for input in problem/data/secret/*.in; do
  timeout {seconds} {run} <"$input" >"$1.out" && diff -qb "$1.out" "${{input%.in}}.ans" >/dev/null || passed=
done
rm -rf "$1.exe" "$1.out"
echo $passed
"""
CPP = {"compile": 'g++ -O2 -std=gnu++20 -DONLINE_JUDGE -pipe -static -s -o "$1.exe" "$1"', "run": '"$1.exe"'}


class Grading:
    """Each call of `new` or `cold` grades sources that the judge has not seen."""

    def __init__(self, bench: Bench, write_class: Callable[[int], None], verdicts: dict[str, int]) -> None:
        self.bench, self.write_class, self.verdicts = bench, write_class, verdicts
        self.generations = itertools.count()

    def results(self) -> list[dict[str, Any]]:
        return list(json.loads(Path("out/results.json").read_text())["results"])

    def script(self, pattern: str = "class/*") -> float:
        seconds = timed(["sh", "-c", f'ls {pattern} | xargs -P "$(nproc)" -n 1 sh one.sh 2>/dev/null'])
        if pattern == "class/*":
            require(len(Path("stdout").read_text().split()) == self.verdicts["AC"], "the script passed other students")
        return seconds

    def again(self) -> float:
        seconds = self.bench.judge("grade", "problem", "class", "--out", "out", "--quiet")
        verdicts = Counter(result["verdict"] for result in self.results())
        require(verdicts == self.verdicts, f"the verdicts are {verdicts}")
        require(all(len(result["tests"]) == 20 for result in self.results() if result["verdict"] != "CE"), "tests were left out")
        return seconds

    def new(self) -> float:
        self.write_class(next(self.generations))
        shutil.rmtree("out", ignore_errors=True)
        return self.again()

    def cold(self) -> float:
        shutil.rmtree("cache", ignore_errors=True)
        return self.new()

    def compare(self, name: str) -> list[float]:
        empty, warm, script = self.bench.side_by_side(self.cold, self.new, self.script)
        row(f"{name}: the script", spread(script, " s"))
        row("the judge, on new submissions", spread(warm, " s"), ratio(script, warm) + " the script's speed")
        row("the judge, with an empty cache", spread(empty, " s"), ratio(script, empty) + " the script's speed")
        return script


def real_class(bench: Bench) -> None:
    students.write_real_problem("problem")
    write("one.sh", SCRIPT.format(seconds=0.5, **CPP))
    grading = Grading(bench, students.write_real_class, {"AC": 24, "WA": 11, "RTE": 2, "CE": 1, "TLE": 2})
    grading.compare("**the real class**")
    failing = [result for result in grading.results() if result["verdict"] not in ("AC", "CE")]
    explained = sum(bool(result["counterexample"] or result["hints"]) for result in failing)
    row("its failures that get a counterexample or a hint", f"{explained} of {len(failing)}")


def perfect_class(bench: Bench) -> None:
    students.write_problem("problem", 20)
    write("one.sh", SCRIPT.format(seconds=2, **CPP))
    grading = Grading(bench, students.write_class, {"AC": 40})
    script = grading.compare("**a class that is all right**")
    (same,) = bench.side_by_side(grading.again)
    row("the same class again", spread(same, " ms", 1000), ratio(script, same) + " the script's speed")
    write("problem/data/secret/0.in", Path("problem/data/secret/0.in").read_text() + "\n")
    seconds = grading.again()
    ran = sum(not test["reused"] for result in grading.results() for test in result["tests"])
    row("after one test is edited", f"{seconds:.2f} s", f"{ran} of 800 tests run")
    shutil.copy("problem/data/secret/1.in", "problem/data/secret/0.in")
    shutil.copy("problem/data/secret/1.ans", "problem/data/secret/0.ans")

    def new_solution() -> float:
        write("one.cpp", students.solution(0, 10**6 + next(grading.generations)))
        return bench.judge("run", "problem", "one.cpp")

    judged, alone = bench.side_by_side(new_solution, lambda: grading.script("one.cpp"), rounds=7)
    row("one new `<bits/stdc++.h>` solution, to its verdict", spread(judged, " s"), ratio(alone, judged) + " the script's speed")
    (unchanged,) = bench.side_by_side(lambda: bench.judge("run", "problem", "one.cpp"), rounds=21)
    row("`judge run` on an unchanged file", spread(unchanged, " ms", 1000))


def java_class(bench: Bench) -> None:
    students.write_problem("problem", 20)
    write("one.sh", SCRIPT.format(seconds=2, compile='javac -d "$1.exe" "$1"', run='java -cp "$1.exe" Main'))
    Grading(bench, students.write_java_class, {"AC": 40}).compare("**a class in Java**")


def python_class(bench: Bench) -> None:
    """Both use this interpreter, so that neither is slowed by a stand-in such as pyenv's."""
    students.write_problem("problem", 20)
    write("one.sh", SCRIPT.format(seconds=2, compile="true", run=f'{sys.executable} "$1"'))
    write("languages.yaml", f"python: {{tool: {sys.executable}}}\n")
    os.environ["JUDGE_LANGUAGES"] = "languages.yaml"
    Grading(bench, students.write_python_class, {"AC": 40}).compare("**a class in Python**")
    del os.environ["JUDGE_LANGUAGES"]
