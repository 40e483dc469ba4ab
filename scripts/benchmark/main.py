"""Prints the rows of the table in docs/performance.md: medians, with the least and the most in brackets."""

import argparse
import json
import os
import shutil
import tempfile
import time
from pathlib import Path

from classes import java_class, perfect_class, python_class, real_class
from contest import classics, scoreboard
from measure import Bench, ratio, row, spread, timed, write
from server import server
from students import solution, write_problem
from suites import junit_class, pytest_class
from term import marking, similarity
from units import catch2_tests, unit_tests
from workers import workers

SPAWN = """#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
int main(int argc, char** argv) {
  for (int runs = atoi(argv[1]), pid, status; runs > 0; --runs)
    if (posix_spawnp(&pid, argv[2], 0, 0, argv + 2, 0) || wait(&status) < 0 || status) return 1;
}
"""


def one_test(bench: Bench) -> None:
    write("problem/problem.yaml", "limits: {time_limit: 1}\n")
    for test in range(1000):
        write(f"problem/data/{test}.in", f"{test}\n")
        write(f"problem/data/{test}.ans", "ok\n")
    write("tiny.cpp", '#include <cstdio>\nint main() { puts("ok"); }\n')
    write("spawn.c", SPAWN)
    timed(["g++", "-O2", "-static", "-o", "tiny", "tiny.cpp"])
    timed(["gcc", "-O2", "-o", "spawn", "spawn.c"])
    wrap = ["bwrap", "--unshare-all", "--ro-bind", "tiny", "/tiny", "/tiny"]
    bench.judge("run", "problem", "tiny.cpp")
    judged, bare, wrapped = bench.side_by_side(
        lambda: bench.judge("run", "problem", "tiny.cpp", "--fresh", "-j1"),
        lambda: timed(["./spawn", "1000", "./tiny"]),
        lambda: timed(["./spawn", "200", *wrap]) * 5,
        rounds=7)
    row("a test, sandboxed and checked", spread(judged, " ms"), ratio(judged, bare) + " a bare spawn's time")
    row("a run under bubblewrap", spread(wrapped, " ms"), ratio(wrapped, judged) + " the judge's time")


def checking(bench: Bench) -> None:
    """The time of a whole `judge run`, less the program's own wall time and that of a run with no output."""
    lines = 5_000_000
    answer = "".join(f"Case #{case}: {case * 7919 % 10000:04}\n" for case in range(1, lines + 1))
    megabytes = len(answer) / 1e6
    for folder, text in ("problem", answer), ("empty", ""):
        write(f"{folder}/problem.yaml", "limits: {time_limit: 20, output: 128}\n")
        write(f"{folder}/data/1.in", "")
        write(f"{folder}/data/1.ans", text)
    write("copy", answer)
    for name, count, end in ("same", lines, "\\n"), ("spaced", lines, " \\r\\n"), ("none", 0, ""):
        write(f"{name}.c", "#include <stdio.h>\nint main() { for (long n = 1; n <= %d; ++n) "
              'printf("Case #%%ld: %%04ld%s", n, n * 7919 %% 10000); }' % (count, end))
    time.sleep(3)  # A file's digest is remembered only once its ctime has settled.

    def overhead(problem: str, source: str) -> float:
        seconds = bench.judge("run", problem, source, "--fresh", "--json")
        return seconds - float(json.loads(Path("stdout").read_text())["results"][0]["tests"][0]["wall_ms"]) / 1000

    def check(source: str) -> float:
        return overhead("problem", source) - overhead("empty", "none.c")

    bench.side_by_side(lambda: check("same.c"), lambda: check("spaced.c"), rounds=1)
    same, spaced, plain = bench.side_by_side(
        lambda: check("same.c"), lambda: check("spaced.c"), lambda: timed(["cmp", "copy", "problem/data/1.ans"]))
    row(f"checking {megabytes:.0f} MB, identical", spread(same, " ms", 1000), ratio(same, plain) + " `cmp`'s time")
    row("the same with other spacing", spread([megabytes / seconds for seconds in spaced], " MB/s"))


def scale(bench: Bench) -> None:
    """Students share 6 sources, as compiling 6,000 would hide the judge's own costs."""
    write("hw.yaml", "problems: [one, two, three]\n")
    for problem in "one", "two", "three":
        write_problem(problem, 20)
    for size, student in ((size, student) for size in (200, 2000) for student in range(size)):
        for problem in "one", "two", "three":
            write(f"class{size}/s{student}/{problem}.cpp", solution(39, student % 6))
    write("a.cpp", solution(39, 0))
    for size in 200, 2000:
        write_problem(f"tests{size}", size)

    def compare(measure: str, command: str) -> None:
        peaks: dict[int, float] = {}

        def run(size: int) -> float:
            shutil.rmtree("out", ignore_errors=True)
            seconds, peaks[size] = bench.peak_mib(*command.format(size).split(), "--fresh", "--quiet")
            return seconds

        run(200)
        small, large = bench.side_by_side(lambda: run(200), lambda: run(2000))
        row(measure, f"{spread(large, ' s')}, {peaks[2000]:.0f} MiB",
            f"{ratio(large, small)} the time of 200, which take {peaks[200]:.0f} MiB")

    compare("2,000 students on 3 problems of 20 tests", "grade hw.yaml class{} --out out")
    compare("2,000 tests", "run tests{} a.cpp")


def grammar(bench: Bench) -> None:
    """Generating is timed as a whole `judge generate`, which also validates, answers, hashes and writes the file."""
    array = '{lines: [n, "a[n]"], where: {n: %d, a: -10^9..10^9}}'
    graph = ('{lines: [n m, {repeat: m, line: u v}], where: {n: 10^5, m: 2*10^5, u: 1..n, v: 1..n}, '
             'also: ["connected(n, u, v)", "simple(u, v)"]}')
    for name, text in ("small", array % 10**6), ("large", array % 10**7), ("graph", graph):
        write(f"{name}/problem.yaml", "limits: {time_limit: 1}\n")
        write(f"{name}/judge.yaml", f"input: {text}\ntests: [{{name: one}}]\n")
        write(f"{name}/submissions/accepted/a.c", "int main() {}\n")

    def generate(name: str) -> float:
        shutil.rmtree(f"{name}/data", ignore_errors=True)
        return bench.judge("generate", name)

    def validate(name: str) -> float:
        return bench.judge("validate", name, f"{name}/data/secret/one.in")

    generate("graph")
    for verb, step in ("generating", generate), ("validating", validate):
        small, large = bench.side_by_side(lambda: step("small"), lambda: step("large"))
        megabytes = Path("large/data/secret/one.in").stat().st_size / 1e6
        row(f"{verb} {megabytes:.0f} MB", spread([megabytes / seconds for seconds in large], " MB/s"),
            ratio(large, small) + " the time of a tenth")
    (graphs,) = bench.side_by_side(lambda: generate("graph"))
    row("generating a connected simple graph, 10^5 nodes and 2*10^5 edges", spread(graphs, " ms", 1000))


def authoring(bench: Bench) -> None:
    problems = Path(__file__).parents[2] / "problems"
    for problem, bug in ("sos", "fourteen"), ("ladder", "no_fives"), ("ladder", "never_resets"), ("childhood", "billion"):
        command = ["run", "--fresh", str(problems / problem), f"{problems / problem}/submissions/wrong_answer/{bug}.cpp"]
        (times,) = bench.side_by_side(lambda: bench.judge(*command, exit_code=1), rounds=bench.rounds + 1)
        row(f"judging and shrinking `{bug}.cpp`, once compiled", spread(times[1:], " ms", 1000))
    for problem in "sos", "childhood", "ladder":
        row(f"`judge mutate` on {problem}, empty cache, once", f"{bench.judge('mutate', str(problems / problem), cache=problem):.1f} s")


def main() -> None:
    parts = {"real": real_class, "class": perfect_class, "java": java_class, "python": python_class, "units": unit_tests,
             "catch2": catch2_tests, "pytest": pytest_class, "junit": junit_class, "test": one_test, "check": checking, "scale": scale,
             "grammar": grammar, "authoring": authoring, "server": server, "marking": marking, "similarity": similarity,
             "classics": classics, "scoreboard": scoreboard, "workers": workers}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judge", type=Path, required=True)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)} (default: all)")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}; use {', '.join(parts)}")
    print("| measure | figure | against |\n|---|---|---|")
    for name in arguments.parts or parts:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            parts[name](Bench(arguments.judge, arguments.rounds))


main()
