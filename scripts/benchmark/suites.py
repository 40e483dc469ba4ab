"""Made-up classes of 40 that are graded by 30 pytest tests or 20 JUnit tests."""

import itertools
import json
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from measure import Bench, ratio, require, row, spread, timed, write

PYTHON_TEST = """
def test_holds_{n}():
    stack = Stack()
    for i in range({n}):
        stack.push(i)
    assert stack.size() == {n}
    assert stack.pop() == {n} - 1
"""

PYTHON_STACK = """class Stack:
    def __init__(self):
        self.values{student} = []

    def push(self, value):
        self.values{student}.append(value)

    def pop(self):
        return self.values{student}.pop()

    def size(self):
        return min(len(self.values{student}), {most})
"""

JAVA_TEST = """  @Test
  void holds{n}() {{
    Stack stack = new Stack();
    for (int i = 0; i < {n}; i++) stack.push(i);
    assertEquals({n}, stack.size());
    assertEquals({n} - 1, stack.pop());
  }}
"""

JAVA_STACK = """public class Stack {{
  private final java.util.ArrayDeque<Integer> values{student} = new java.util.ArrayDeque<>();
  void push(int value) {{ values{student}.push(value); }}
  int pop() {{ return values{student}.pop(); }}
  int size() {{ return Math.min(values{student}.size(), {most}); }}
}}
"""

JARS = ":".join(f"/usr/share/java/{jar}.jar" for jar in """junit-jupiter-api junit-jupiter-engine junit-jupiter-params
    junit-platform-commons junit-platform-engine junit-platform-launcher junit-platform-console junit-platform-reporting
    opentest4j apiguardian-api picocli""".split())

# What a teacher would write, for one student. Each prints the student's folder if every test passes.
PYTEST_SCRIPT = f"""cp problem/test_stack.py "$1" && cd "$1" || exit 255
timeout 20 {sys.executable} -m pytest -q >out.txt && echo "$1"
exit 0
"""
JUNIT_SCRIPT = f"""javac -cp {JARS} -d "$1/out" problem/StackTest.java "$1/Stack.java" || exit 255
timeout 20 java -cp "{JARS}:$1/out" org.junit.platform.console.ConsoleLauncher -c StackTest >"$1/out.txt" && echo "$1"
exit 0
"""


def compare(bench: Bench, name: str, tests: int, file: str, source: Callable[..., str]) -> None:
    write("problem/problem.yaml", "limits: {time_limit: 1}\n")
    write(f"problem/submissions/accepted/{file}", source(student=0, most=tests))
    students = itertools.count(1)

    def measure(title: str, failing: int) -> None:
        def write_class() -> None:
            for folder in "class", "out":
                shutil.rmtree(folder, ignore_errors=True)
            for place, student in zip(range(40), students):
                write(f"class/s{place:02}/{file}", source(student=student, most=tests - (place < failing) * round(tests / 3)))

        def judged() -> float:
            write_class()
            seconds = bench.judge("grade", "problem", "class", "--out", "out", "--quiet")
            results = json.loads(Path("out/results.json").read_text())["results"]
            passed = sum(test["verdict"] == "AC" for result in results for test in result["tests"])
            require(passed == 40 * tests - failing * round(tests / 3), f"{passed} tests passed")
            return seconds

        def cold() -> float:
            shutil.rmtree("cache", ignore_errors=True)
            return judged()

        def script() -> float:
            write_class()
            seconds = timed(["sh", "-c", 'ls -d class/s?? | xargs -P "$(nproc)" -n 1 sh one.sh'])
            require(len(Path("stdout").read_text().split()) == 40 - failing, "the script passed other students")
            return seconds

        empty, warm, plain = bench.side_by_side(cold, judged, script)
        row(f"{title}: the script", spread(plain, " s"))
        row("the judge, on new submissions", spread(warm, " s"), ratio(plain, warm) + " the script's speed")
        row("the judge, with an empty cache", spread(empty, " s"), ratio(plain, empty) + " the script's speed")

    measure(f"**{tests} {name} tests**, all right", 0)
    measure("when a third of the class fails a third of them", 13)


def pytest_class(bench: Bench) -> None:
    write("problem/judge.yaml", "unit_tests: {python: {framework: pytest, tests: [test_stack.py], submit: [stack.py]}}\n")
    write("problem/test_stack.py", "from stack import Stack\n" + "".join(PYTHON_TEST.format(n=n) for n in range(1, 31)))
    write("one.sh", PYTEST_SCRIPT)
    write("languages.yaml", f"python: {{tool: {sys.executable}}}\n")
    os.environ["JUDGE_LANGUAGES"] = "languages.yaml"
    compare(bench, "pytest", 30, "stack.py", PYTHON_STACK.format)
    del os.environ["JUDGE_LANGUAGES"]


def junit_class(bench: Bench) -> None:
    write("problem/judge.yaml", "unit_tests: {java: {framework: junit, tests: [StackTest.java], submit: [Stack.java]}}\n")
    write("problem/StackTest.java",
          "import static org.junit.jupiter.api.Assertions.*;\nimport org.junit.jupiter.api.Test;\n"
          "class StackTest {\n" + "".join(JAVA_TEST.format(n=n) for n in range(1, 21)) + "}\n")
    write("one.sh", JUNIT_SCRIPT)
    compare(bench, "JUnit", 20, "Stack.java", JAVA_STACK.format)
