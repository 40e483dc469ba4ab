"""A server with workers, over a real NATS server on this machine."""

import asyncio
import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from measure import Bench, require, row, spread, write
from server import Browser, invite, serving

salts = count()


@contextmanager
def started(command: list[str], variables: dict[str, str]) -> Iterator[int]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=os.environ | variables) as process:
        try:
            yield process.pid
        finally:
            process.terminate()


@contextmanager
def broker() -> Iterator[str]:
    program = shutil.which("nats-server") or "/usr/sbin/nats-server"
    with started([program, "--jetstream", "--addr=127.0.0.1", "--port=-1", "--store_dir=nats", "--ports_file_dir=."], {}) as pid:
        ports = Path(f"nats-server_{pid}.ports")
        while not ports.exists() or not ports.read_text():
            time.sleep(0.05)
        yield str(json.loads(ports.read_text())["nats"][0])


async def submit_sleeper(browser: Browser, seconds: int) -> int:
    source = f'#include <stdio.h>\n#include <unistd.h>\nint salt = {next(salts)};\nint main() {{ sleep({seconds}); puts("1"); }}'
    return await browser.submit(source, "a.c")


async def time_to_verdict(browser: Browser) -> float:
    start = time.perf_counter()
    number = await submit_sleeper(browser, 0)
    while not (result := json.loads(await browser.ask(f"/api/submissions/{number}"))["result"]):
        await asyncio.sleep(0.005)
    require(result["verdict"] == "AC", "a right solution was not accepted")
    return time.perf_counter() - start


async def jobs_a_second(port: int, tokens: list[str], administrator: str, jobs: int) -> float:
    start = time.perf_counter()
    for job in range(jobs):
        await submit_sleeper(Browser(port, tokens[job % len(tokens)]), 5)
    operator = Browser(port, administrator)
    while "judge_queue_jobs 0" not in (metrics := await operator.ask("/metrics")):
        require("judge_judge_errors 0" in metrics, "there was a judge error")
        await asyncio.sleep(0.2)
    return jobs / (time.perf_counter() - start)


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def workers(bench: Bench) -> None:
    for name, text in ("problem.yaml", "limits: {time_limit: 10}"), ("data/secret/1.in", "1"), ("data/secret/1.ans", "1"):
        write(f"one/{name}", text + "\n")
    write("hw.yaml", "problems: [one]\nroster: roster.csv\n")
    write("roster.csv", "id,name\n" + "".join(f"s{student},Sample {student}\n" for student in range(480)))
    tokens, (administrator,) = invite(bench), invite(bench, "--administrator", "operator")
    bench.judge("invite", "--data", "data", "--worker", "bench")
    variables = {"JUDGE_TOKEN": Path("stdout").read_text(), "JUDGE_CACHE_DIR": "worker-cache"}

    def idle_verdicts(port: int) -> list[float]:
        return [asyncio.run(time_to_verdict(Browser(port, tokens[0]))) for _ in range(24)][3:]

    with serving(bench, "data") as served:
        local = idle_verdicts(served.port)
    with broker() as nats, serving(bench, "data", flags=["--nats", nats, "--only-workers"]) as served:
        def join(stack: ExitStack, processes: int, slots: int) -> None:
            command = [str(bench.program), "worker", f"http://127.0.0.1:{served.port}", "--nats", nats, f"-j{slots}"]
            for _ in range(processes):
                stack.enter_context(started(command, variables))
            while f"judge_slots {processes * slots}\n" not in asyncio.run(Browser(served.port, administrator).ask("/metrics")):
                time.sleep(0.2)

        with ExitStack() as stack:
            join(stack, 1, 1)
            remote = idle_verdicts(served.port)
            one = asyncio.run(jobs_a_second(served.port, tokens[:1], administrator, 5))
        with ExitStack() as stack:
            join(stack, 4, 8)
            before = cpu_seconds(served.pid)
            many = asyncio.run(jobs_a_second(served.port, tokens, administrator, len(tokens)))
            spent = cpu_seconds(served.pid) - before
    row("**workers**: from an upload to its verdict, when idle", spread(remote, " ms", 1000), spread(local, " ms", 1000) + " on the server itself")
    row("32 slots on programs that sleep for 5 s, once", f"{many:.1f} jobs a second", f"{many / one:.1f}x one slot")
    row("the server's CPU time for each of those, with its upload", f"{spent / len(tokens) * 1000:.1f} ms")
