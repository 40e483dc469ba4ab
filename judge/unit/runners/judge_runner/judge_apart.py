"""Runs each test in a copy of this process, which spares starting the framework again."""

import os

from judge_loading import Loading
from judge_protocol import ROOT, Order


def state_of_files() -> list[tuple[str, int, int]]:
    found = []
    for top in (ROOT, "/tmp"):
        for folder, folders, files in os.walk(top):
            for path in (os.path.join(folder, name) for name in folders + files):
                status = os.lstat(path)
                found.append((path, status.st_mtime_ns, status.st_size))
    return found


def split_up(order: Order, loading: Loading) -> None:
    """Returns in each copy, with an order for one test. The judge gives a test that is left out a run of its own."""
    if order.mode != "apart":
        return
    if loading.has_reached_submission():  # A copy would lack its threads.
        order.leave()
    before = state_of_files()
    for key in order.keys:
        order.flush()
        child = os.fork()
        if child == 0:
            order.keys = [key]
            loading.seed()
            return
        os.waitpid(child, 0)
        if state_of_files() != before:
            break
    order.leave()
