"""What the default test plan catches, and a scoreboard under load."""

import asyncio
import json
import random
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

from measure import Bench, require, row, write
from server import Browser, invite, serving

TEAMS = 1000
LETTERS = "abcdefghijklm"


def classics(bench: Bench) -> None:
    shutil.copytree(Path(__file__).parents[2] / "testdata/classics", "classics")
    verdicts = []
    for problem in sorted(path.parent for path in Path("classics").glob("*/judge.yaml")):
        bench.judge("generate", str(problem))
        slips = [path for path in problem.glob("submissions/*/*") if path.parent.name != "accepted"]
        ran = subprocess.run([bench.program, "run", problem, *slips, "--fail-fast", "--no-shrink", "--json"], capture_output=True, check=False)
        verdicts += [result["verdict"] for result in json.loads(ran.stdout)["results"]]
    require(not {"CE", "JE"} & set(verdicts), "a classic slip was not run")
    row("**the default test plan**: the classic slips that it catches, once", f"{len(verdicts) - verdicts.count('AC')} of {len(verdicts)}")


def program_printing(number: int) -> str:
    return f'#include <cstdio>\nint main() {{ puts("{number}"); }}'


def add_attempts(start: int) -> None:
    """Gives each team twenty copies of the two that were judged, of which the first is right."""
    chance = random.Random(1)
    with closing(sqlite3.connect("data/judge.db")) as database, database:
        for (person,) in database.execute("SELECT id FROM people WHERE role = 0").fetchall():
            for second in sorted(chance.sample(range(3 * 3600), 20)):
                original = chance.choice((1, 2))
                number = database.execute(
                    "INSERT INTO submissions SELECT NULL, ?, assignment, ?, kind, ?, utc_offset, digest, 0, verdict, score, version "
                    "FROM submissions WHERE id = ?", (person, chance.choice(("one", *LETTERS[1:])), start + second, original)).lastrowid
                database.execute("INSERT INTO uploads SELECT ?, name, content FROM uploads WHERE submission = ?", (number, original))
                database.execute("INSERT INTO judgings SELECT NULL, ?, made, is_error, version, files, json, machine FROM judgings "
                                 "WHERE submission = ?", (number, original))


async def judge_two(port: int, token: str) -> None:
    browser = Browser(port, token)
    for printed in 1, 0:
        number = await browser.submit(program_printing(printed))
        while json.loads(await browser.ask(f"/api/submissions/{number}"))["state"] != "done":
            await asyncio.sleep(0.1)


async def watch(port: int, tokens: list[str]) -> list[float]:
    """Each page asks every five seconds, as its script does, while somebody hands in every two."""
    await Browser(port, tokens[0]).ask("/assignments/hw/scoreboard")
    times = []

    async def page(place: int) -> None:
        browser = Browser(port, tokens[place])
        await asyncio.sleep(5 * place / len(tokens))
        for turn in range(6):
            if (place + turn) % 400 == 0:
                await browser.submit(program_printing(place + 2))
            start = time.perf_counter()
            require("tries" in await browser.ask("/assignments/hw/scoreboard?part=live"), "the scoreboard is empty")
            times.append(time.perf_counter() - start)
            await asyncio.sleep(5)

    await asyncio.gather(*(page(place) for place in range(len(tokens))))
    return sorted(times)


def scoreboard(bench: Bench) -> None:
    problems = ["one", *LETTERS[1:]]
    for problem in problems:
        for name, text in ("problem.yaml", "limits: {time_limit: 1}"), ("data/secret/1.in", "1"), ("data/secret/1.ans", "1"):
            write(f"{problem}/{name}", text + "\n")
    write("roster.csv", "id,name\n" + "".join(f"t{team},Sample Team {team}\n" for team in range(TEAMS)))
    start = int(time.time()) - 3 * 3600
    opens, due = (time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(start + later)) for later in (0, 5 * 3600))
    write("hw.yaml", f"problems: [{', '.join(problems)}]\nroster: roster.csv\ntimezone: UTC\nopens: {opens}\ndue: {due}\nscoreboard: {{style: icpc}}\n")
    tokens = invite(bench)
    with serving(bench, "data") as served:
        asyncio.run(judge_two(served.port, tokens[0]))
    add_attempts(start)
    with serving(bench, "data") as served:
        times = asyncio.run(watch(served.port, tokens))
    row("**a scoreboard** of 1,000 teams on 13 problems, with 1,000 pages open, once", f"{times[len(times) // 2] * 1000:.1f} ms",
        f"99% within {times[len(times) * 99 // 100] * 1000:.0f} ms")
