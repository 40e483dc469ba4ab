"""A made-up class whose stacks are graded by 20 GoogleTest or Catch2 tests."""

import itertools
import json
import shutil
from pathlib import Path

from measure import Bench, ratio, require, row, spread, timed, write

# What a teacher would write, for one student.
SCRIPT = """g++ -O2 -std=gnu++20 -I "$1" problem/stack_test.cpp "$1/stack.cpp" {libraries} -o "$1.exe" || exit 255
timeout 20 "$1.exe" >"$1.out" || exit 255
rm "$1.exe" "$1.out"
"""

HEADER = """// By student {student}.
#pragma once
#include <vector>
class Stack {{
 public:
  void push(int value);
  int pop();
  int size() const;
 private:
  std::vector<int> {member};
}};
"""

SOURCE = """#include "stack.h"
int made_by_{student};
void Stack::push(int value) {{ {member}.push_back(value); }}
int Stack::pop() {{ int top = {member}.back(); {member}.pop_back(); return top; }}
int Stack::size() const {{ return {member}.size(); }}
"""

TEST = """TEST(Stack, Holds{n}) {{
  Stack stack;
  for (int i = 0; i < {n}; ++i) stack.push(i);
  EXPECT_EQ(stack.size(), {n});
  ASSERT_EQ(stack.pop(), {n} - 1);
  EXPECT_LT(stack.size(), {n});
}}
"""

CATCH2_TEST = """TEST_CASE("holds {n}") {{
  Stack stack;
  for (int i = 0; i < {n}; ++i) stack.push(i);
  CHECK(stack.size() == {n});
  REQUIRE(stack.pop() == {n} - 1);
  CHECK(stack.size() < {n});
}}
"""


def write_stack(folder: str, student: int, member: str) -> None:
    write(f"{folder}/stack.h", HEADER.format(student=student, member=member))
    write(f"{folder}/stack.cpp", SOURCE.format(student=student, member=member))


def unit_tests(bench: Bench) -> None:
    compare(bench, "gtest", "GoogleTest", "gtest/gtest.h", TEST, "-lgtest -lgtest_main -pthread")


def catch2_tests(bench: Bench) -> None:
    """Version 2 has no library, so the script and the judge each get it ready compiled, as after any other problem."""
    if Path("/usr/include/catch2/catch_test_macros.hpp").exists():
        return compare(bench, "catch2", "Catch2", "catch2/catch_test_macros.hpp", CATCH2_TEST, "-lCatch2Main -lCatch2")
    write("main.cpp", "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
    seconds = timed(["g++", "-std=gnu++20", "-c", "main.cpp"])
    write("other/problem.yaml", "limits: {time_limit: 1}\n")
    write("other/judge.yaml", "unit_tests: {cpp: {framework: catch2, tests: [other_test.cpp], submit: [other.cpp]}}\n")
    write("other/other_test.cpp", '#include <catch2/catch.hpp>\nTEST_CASE("passes") {}\n')
    write("other.cpp", "int other;\n")
    row("compiling Catch2 itself, once for all problems", f"{bench.judge('run', 'other', 'other.cpp', cache='first'):.1f} s",
        f"{seconds:.1f} s for the script")
    compare(bench, "catch2", "Catch2", "catch2/catch.hpp", CATCH2_TEST, "main.o")


def compare(bench: Bench, framework: str, name: str, header: str, test: str, libraries: str) -> None:
    write("problem/problem.yaml", "limits: {time_limit: 1}\n")
    write("problem/judge.yaml", "unit_tests: {cpp: {framework: %s, tests: [stack_test.cpp], submit: [stack.h, stack.cpp]}}\n" % framework)
    write("problem/stack_test.cpp", f'#include <{header}>\n#include "stack.h"\n' + "".join(test.format(n=n) for n in range(1, 21)))
    write_stack("problem/submissions/accepted/own", 0, "values_")
    write("one.sh", SCRIPT.format(libraries=libraries))
    students = itertools.count(1)

    def judged(own_headers: bool) -> float:
        for place, student in zip(range(40), students):
            write_stack(f"class/s{place:02}", student, f"values_{student}" if own_headers else "values_")
        for folder in "out", "cache":
            shutil.rmtree(folder, ignore_errors=True)
        if Path("first").exists():
            shutil.copytree("first", "cache")
        seconds = bench.judge("grade", "problem", "class", "--out", "out")
        results = json.loads(Path("out/results.json").read_text())["results"]
        require(sum(test["verdict"] == "AC" for result in results for test in result["tests"]) == 800, "tests failed")
        return seconds

    def script() -> float:
        return timed(["sh", "-c", 'ls -d class/s?? | xargs -P "$(nproc)" -n 1 sh one.sh'])

    shared, own, plain = bench.side_by_side(lambda: judged(False), lambda: judged(True), script)
    row(f"a script on 40 students and 20 {name} tests", spread(plain, " s"))
    row("the judge, if they keep the given header", spread(shared, " s"), ratio(shared, plain) + " the script's time")
    row("the same if every header differs", spread(own, " s"), ratio(own, plain) + " the script's time")
