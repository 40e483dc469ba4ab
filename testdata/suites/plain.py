"""Runs a framework in the working folder as a teacher would, and prints the id of each test that passes."""

import glob
import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree


def run(*command: str) -> str:
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          check=False).stdout


def cases_in(report: str) -> list[tuple[str, str, bool]]:
    return [(case.get("classname", ""), case.get("name", ""),
             case.get("status") != "notrun" and not any(part.tag in ("failure", "error", "skipped") for part in case))
            for case in ElementTree.parse(report).iter("testcase")]


def pytest() -> list[tuple[str, bool]]:
    run(sys.executable, "-m", "pytest", "--continue-on-collection-errors", "--junitxml=report.xml")
    return [(f"{owner}.{name}", passed) for owner, name, passed in cases_in("report.xml")]


def unittest() -> list[tuple[str, bool]]:
    said = run(sys.executable, "-m", "unittest", "-v")
    return [(f"{owner}.{name}", True) for name, owner in re.findall(r"^(\w+) \(test_shop\.(\w+).* ok$", said, re.M)]


def gtest() -> list[tuple[str, bool]]:
    run("gcc", "-c", *glob.glob("*.c"))
    run("g++", "-std=gnu++20", *glob.glob("*.cpp"), *glob.glob("*.o"), "-lgmock", "-lgtest", "-lgtest_main", "-pthread")
    run("./a.out", "--gtest_output=xml:report.xml")
    return [(f"{owner}.{name}", passed) for owner, name, passed in cases_in("report.xml")]


def junit() -> list[tuple[str, bool]]:
    names = "junit-jupiter-* junit-platform-* opentest4j* open-test-reporting-* apiguardian-api univocity-parsers picocli"
    names += " junit-vintage-engine junit4 hamcrest assertj-core mockito-core byte-buddy byte-buddy-agent objenesis"
    jars = ":".join(jar for name in names.split() for jar in glob.glob(f"/usr/share/java/{name}.jar"))
    run("javac", "-cp", jars, "-d", "classes", *glob.glob("*.java"))
    run("java", "-ea", "-cp", jars + ":classes", "org.junit.platform.console.ConsoleLauncher", "--scan-classpath", "classes",
        "--reports-dir", ".")
    return [(owner.replace("$", ".") + "." + name.partition("(")[0], passed)
            for report in glob.glob("TEST-*.xml") for owner, name, passed in cases_in(report)]


def header_only(framework: str, *reporting: str) -> list[tuple[str, bool]]:
    libraries = ["-lCatch2Main", "-lCatch2"] if framework == "catch2" and glob.glob("/usr/lib/libCatch2.a") else []
    run("g++", "-std=gnu++20", *glob.glob("*.cpp"), *libraries)
    run("./a.out", *reporting)
    return [(name.partition("/")[0], passed) for _, name, passed in cases_in("report.xml")]


def in_c(passed: str, *libraries: str) -> list[tuple[str, bool]]:
    run("gcc", *glob.glob("*.c"), *libraries)
    return [(name, True) for name in re.findall(passed, run("./a.out"))]


def notebook() -> list[tuple[str, bool]]:
    with open("fare.ipynb") as saved, open("fare.py", "w") as program:
        for cell in json.load(saved)["cells"][1:]:
            print("".join(line for line in cell["source"] if not line.startswith("%")), file=program)
    return [(test.partition(".")[2], passed) for test, passed in pytest()]


def make() -> list[tuple[str, bool]]:
    run("make")
    return [("sample/children", run("./fare", "5") == "5\n"), ("secret/CANARY", run("./fare", "271828") == "10\n"),
            ("secret/usage", subprocess.run(["./fare"], capture_output=True, check=False).returncode == 2)]


def gradescope() -> list[tuple[str, bool]]:
    with open("metadata.json", "w") as metadata, open("grade.py") as script:
        json.dump({"users": [{}]}, metadata)
        text = script.read().replace("/autograder/submission_metadata.json", os.path.abspath(metadata.name))
    return [(test["name"], test["score"] == test["max_score"]) for test in json.loads(run(sys.executable, "-c", text))["tests"]]


results = {
    "pytest": pytest, "unittest": unittest, "gtest": gtest, "junit": junit, "gtest_c": gtest, "junit4": junit,
    "catch2": lambda: header_only("catch2", "--reporter", "junit", "--out", "report.xml"),
    "doctest": lambda: header_only("doctest", "--reporters=junit", "--out=report.xml"),
    "unity": lambda: in_c(r":(\w+):PASS"),
    "check": lambda: in_c(r":P:\w+:(\w+):", "-lcheck_pic", "-lsubunit", "-lm", "-pthread"),
    "cmocka": lambda: in_c(r"OK \] (\w+)", "-lcmocka"),
    "tap": lambda: [(name, True) for name in re.findall(r"^ok - (\w+)", run("sh", "grade.sh"), re.M)],
    "notebook": notebook, "make": make, "junit_xml": pytest, "gradescope": gradescope,
}[sys.argv[1]]()
print(*sorted({test for test, _ in results} - {test for test, passed in results if not passed}), sep="\n")
