"""Runs a framework in the working folder as a teacher would, and prints the id of each test that passes."""

import glob
import re
import subprocess
import sys
from xml.etree import ElementTree


def run(*command: str) -> str:
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False).stderr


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
    run("g++", "-std=gnu++20", *glob.glob("*.cpp"), "-lgmock", "-lgtest", "-pthread")
    run("./a.out", "--gtest_output=xml:report.xml")
    return [(f"{owner}.{name}", passed) for owner, name, passed in cases_in("report.xml")]


def junit() -> list[tuple[str, bool]]:
    names = "junit-jupiter-* junit-platform-* opentest4j* open-test-reporting-* apiguardian-api univocity-parsers picocli"
    jars = ":".join(jar for name in names.split() for jar in glob.glob(f"/usr/share/java/{name}.jar"))
    run("javac", "-cp", jars, "-d", "classes", *glob.glob("*.java"))
    run("java", "-ea", "-cp", jars + ":classes", "org.junit.platform.console.ConsoleLauncher", "--scan-classpath", "classes",
        "--reports-dir", ".")
    return [(owner.replace("$", ".") + "." + name.partition("(")[0], passed)
            for owner, name, passed in cases_in("TEST-junit-jupiter.xml")]


results = {"pytest": pytest, "unittest": unittest, "gtest": gtest, "junit": junit}[sys.argv[1]]()
print(*sorted({test for test, _ in results} - {test for test, passed in results if not passed}), sep="\n")
