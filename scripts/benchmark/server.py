"""The online judge: a rush before a deadline, one verdict when it is idle, and its pages as the data grows."""

import asyncio
import csv
import json
import os
import random
import re
import shutil
import sqlite3
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from measure import Bench, ratio, require, row, spread, write
from students import solution, write_problem

STUDENTS = 500
PROBLEMS = "one", "two", "three"


@dataclass
class Server:
    pid: int
    port: int

    def peak_mb(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


@contextmanager
def serving(bench: Bench, data: str, file: str = "hw.yaml", flags: Sequence[str] = ()) -> Iterator[Server]:
    command = [str(bench.program), "serve", file, "--data", data, "--listen", "127.0.0.1:0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | {"JUDGE_CACHE_DIR": "cache"}) as process:
        try:
            assert process.stdout
            yield Server(process.pid, int(process.stdout.readline().rsplit(":", 1)[1]))
        finally:
            process.terminate()


def invite(bench: Bench, *flags: str) -> list[str]:
    bench.judge("invite", "hw.yaml", "--data", "data", *flags)
    return [link["token"] for link in csv.DictReader(Path("stdout").read_text().splitlines())]


class Browser:
    """One person, with one connection that is kept open."""

    def __init__(self, port: int, token: str) -> None:
        self.port, self.token = port, token
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, form: str = "") -> str:
        self.streams = reader, writer = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        writer.write((f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\nHost: judge\r\nAuthorization: Bearer {self.token}\r\n"
                      f"Content-Type: multipart/form-data; boundary=cut\r\nContent-Length: {len(form)}\r\n\r\n{form}").encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        body = (await reader.readexactly(int(head.split("Content-Length:")[1].split()[0]))).decode()
        require(head.split()[1] in ("200", "202"), f"{path} was answered with {head}{body}")
        return body

    async def post(self, path: str, **fields: object) -> str:
        parts = (f'--cut\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n' for name, value in fields.items())
        return await self.ask(path, "".join(parts) + "--cut--\r\n")

    async def submit(self, source: str, name: str = "a.cpp") -> int:
        form = f'--cut\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n{source}\r\n--cut--\r\n'
        return int(json.loads(await self.ask("/api/assignments/hw/problems/one/submissions", form))["id"])


async def verdict_time(browser: Browser, source: str) -> float:
    start = time.perf_counter()
    number = await browser.submit(source)
    while not (result := json.loads(await browser.ask(f"/api/submissions/{number}"))["result"]):
        await asyncio.sleep(0.01)
    require(result["verdict"] == "AC", "a right solution was not accepted")
    return time.perf_counter() - start


async def take_part(port: int, token: str, source: str, delay: float) -> float:
    """Keeps a page open, uploads on a new connection, and follows the result as the page's script does."""
    page = Browser(port, token)
    start = time.perf_counter()
    while (left := start + delay - time.perf_counter()) > 0:
        await asyncio.sleep(min(left, delay % 3 + 2))
        await page.ask("/assignments/hw/problems/one")
    sent = time.perf_counter()
    number = await Browser(port, token).submit(source)
    acknowledged = time.perf_counter() - sent
    text = await page.ask(f"/submissions/{number}")
    while pause := re.search(r'data-pause="(\d+)"', text):
        await asyncio.sleep(int(pause[1]) / 1000)
        text = await page.ask(f"/submissions/{number}?part=live")
    require("Accepted" in text, "a right solution was not accepted")
    return acknowledged


async def rush(port: int, tokens: list[str]) -> list[float]:
    chance = random.Random(1)
    return list(await asyncio.gather(*(
        take_part(port, token, solution(student % 40, 1000 + student), chance.uniform(0, 60))
        for student, token in enumerate(tokens))))


def grow(data: str, size: int) -> None:
    """Copies each student's stored submission to each problem, again and again."""
    shutil.copytree("data", data)
    with closing(sqlite3.connect(f"{data}/judge.db")) as database, database:
        firsts = [number for (number,) in database.execute("SELECT max(id) FROM submissions GROUP BY person")]
        for copy in range(database.execute("SELECT count(*) FROM submissions").fetchone()[0], size):
            first = firsts[copy % len(firsts)]
            number = database.execute(
                "INSERT INTO submissions SELECT NULL, person, assignment, ?, kind, arrived, utc_offset, digest, stage, verdict, "
                "score, version FROM submissions WHERE id = ?", (PROBLEMS[copy // len(firsts) % 3], first)).lastrowid
            database.execute("INSERT INTO uploads SELECT ?, name, content FROM uploads WHERE submission = ?", (number, first))
            database.execute("INSERT INTO judgings SELECT NULL, ?, made, is_error, version, files, json, machine FROM judgings "
                             "WHERE submission = ?", (number, first))


async def page_times(ports: list[int], token: str, path: str) -> list[float]:
    browsers = [Browser(port, token) for port in ports]
    times: list[list[float]] = [[] for _ in ports]
    for _ in range(15):
        for browser, own in zip(browsers, times):
            start = time.perf_counter()
            await browser.ask(path)
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]


def pages(bench: Bench, student: str, teacher: str) -> None:
    grow("small", 10_000)
    grow("large", 100_000)
    with serving(bench, "small") as small, serving(bench, "large") as large:
        for name, token, path in [("a student's home page", student, "/"),
                                  ("a problem's page", student, "/assignments/hw/problems/one"),
                                  ("a submission's page", student, "/submissions/1"),
                                  ("the staff's page of one student", teacher, "/assignments/hw/student?student=s0"),
                                  ("the gradebook", teacher, "/assignments/hw"),
                                  ("the class report", teacher, "/assignments/hw/report")]:
            fewer, more = asyncio.run(page_times([small.port, large.port], token, path))
            row(f"{name}, with 100,000 submissions stored", f"{more * 1000:.1f} ms", f"{more / fewer:.2f}x the time with 10,000")
        row("the database of 100,000 submissions", f"{Path('large/judge.db').stat().st_size / 1e6:.0f} MB",
            f"its server takes {large.peak_mb():.0f} MB of memory")


def start_of_a_term(bench: Bench) -> None:
    names = [f"week{number}.yaml" for number in range(30)]
    for name in names:
        write(name, f"problems: [{', '.join(PROBLEMS)}]\n")
    write("term.yaml", f"roster: term.csv\nassignments: [{', '.join(names)}]\n")
    write("term.csv", "id,name\n" + "".join(f"s{student},Sample {student}\n" for student in range(5000)))
    bench.judge("invite", "term.yaml", "--data", "term")
    start = time.perf_counter()
    with serving(bench, "term", "term.yaml") as running:
        row("starting with 30 assignments and 5,000 students, once", f"{time.perf_counter() - start:.1f} s",
            f"the server takes {running.peak_mb():.0f} MB of memory")


def server(bench: Bench) -> None:
    for problem in PROBLEMS:
        write_problem(problem, 20)
    write("hw.yaml", f"problems: [{', '.join(PROBLEMS)}]\nroster: roster.csv\nsubmissions: {{max: 1000}}\n")
    write("roster.csv", "id,name\n" + "".join(f"s{student},Sample {student}\n" for student in range(STUDENTS)))

    tokens, (teacher,) = invite(bench), invite(bench, "--staff", "teacher")
    salts = count()

    def run() -> float:
        write("a.cpp", solution(0, next(salts)))
        return bench.judge("run", "one", "a.cpp")

    with serving(bench, "data") as running:
        def submit() -> float:
            return asyncio.run(verdict_time(Browser(running.port, tokens[0]), solution(0, next(salts))))

        bench.side_by_side(submit, run, rounds=5)
        online, local = bench.side_by_side(submit, run, rounds=11)
        row("**the server**, when idle: from an upload to its verdict", spread(online, " s"), ratio(online, local) + " `judge run`'s time")
        start = time.perf_counter()
        times = sorted(asyncio.run(rush(running.port, tokens)))
        row(f"{STUDENTS} uploads in a minute, with {STUDENTS} pages open, once: 99% are acknowledged within",
            f"{times[len(times) * 99 // 100 - 1] * 1000:.0f} ms", f"the slowest takes {times[-1] * 1000:.0f} ms, and none fails")
        row("the last of their verdicts is seen after", f"{time.perf_counter() - start:.0f} s",
            f"the server takes {running.peak_mb():.0f} MB of memory")
    pages(bench, tokens[0], teacher)
    start_of_a_term(bench)
