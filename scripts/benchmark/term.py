"""Marking a large class, and looking for similar programs in one."""

import asyncio
import json
import random
import shutil
import time
from pathlib import Path

from measure import Bench, ratio, require, row, spread, write
from server import Browser, invite, serving
from students import solution, write_problem

MARKED = 1000
COPIES = 20


async def marking_times(port: int, students: list[str], teacher: str) -> list[float]:
    """From Enter to the answer with the next student's work, as the page's script asks for it."""
    for number, token in enumerate(students):
        await Browser(port, token).submit(solution(39, number % 6))
    marker = Browser(port, teacher)
    while "Nothing is waiting" not in await marker.ask("/queue"):
        await asyncio.sleep(0.5)
    shown = json.loads(await marker.post("/assignments/hw/marking/show", after=""))
    require(shown["left"] == f"{MARKED} of {MARKED} left", "some students have no work to mark")
    times = []
    for _ in range(100):
        start = time.perf_counter()
        await marker.post("/assignments/hw/marking/save", step="finish", person=shown["person"], seen=shown["seen"])
        shown = json.loads(await marker.post("/assignments/hw/marking/show", after=shown["person"]))
        times.append(time.perf_counter() - start)
    return times


def marking(bench: Bench) -> None:
    write_problem("one", 20)
    write("hw.yaml", "problems: [one]\nroster: roster.csv\nitems: [{name: style, points: 5, rubric: [{text: Untidy, points: -1}]}]\n")
    write("roster.csv", "id,name\n" + "".join(f"s{student},Sample {student}\n" for student in range(MARKED)))
    students, (teacher,) = invite(bench), invite(bench, "--staff", "teacher")
    with serving(bench, "data") as running:
        times = asyncio.run(marking_times(running.port, students, teacher))
    row(f"**marking** {MARKED:,} students: from Enter to the next one", spread(times, " ms", 1000))


def made_up_program(chance: random.Random) -> str:
    def statement() -> str:
        left, right = (chance.choice(["a", "b[i]", "f(a)", "b.size()", str(chance.randrange(50))]) for _ in range(2))
        return chance.choice(["if (a < {}) ", "while (i != {}) ", "for (int i = 0; i < {}; ++i) ", ""]).format(left) + (
            f"a {chance.choice('+-*^')}= {right} {chance.choice('+-*/%')} {left};\n")

    return "int main() {\n" + "".join(statement() for _ in range(80)) + "}\n"


def similarity(bench: Bench) -> None:
    """The many programs are an earlier term's, which are read and compared like any others, but not compiled."""
    write_problem("one", 1)
    chance = random.Random(1)
    programs = [made_up_program(chance) for _ in range(20_000)]
    for student in range(COPIES):
        write(f"class/s{student}.cpp", "// Mine.\n" + programs[student * 50].replace("b[", "list[") + made_up_program(chance)[:500])
    for size in 2000, 20_000:
        write(f"hw{size}.yaml", f"problems: [one]\nearlier_terms: [term{size}]\n")
        for number, program in enumerate(programs[:size]):
            write(f"term{size}/{number}.cpp", program)

    def run(size: int) -> float:
        shutil.rmtree("out", ignore_errors=True)
        seconds = bench.judge("grade", f"hw{size}.yaml", "class", "--out", "out", "--json")
        found = [pair for pair in json.loads(Path("stdout").read_text())["similar"] if pair["share"] > 0.7]
        require(len(found) == COPIES, f"{len(found)} pairs were found, for {COPIES} copies")
        return seconds

    run(2000)
    small, large = bench.side_by_side(lambda: run(2000), lambda: run(20_000))
    row("**similarity** among 2,000 programs of 80 lines", spread(small, " s"))
    row("among 20,000", spread(large, " s"), ratio(large, small) + " the time of 2,000")
