import asyncio
import concurrent.futures
import datetime
import decimal
import io
import locale
import mmap
import os
import random
import resource
import signal
import sys
import threading
import time
import uuid

resource.setrlimit(resource.RLIMIT_STACK, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
sys.setrecursionlimit(10**6)
threading.stack_size(1 << 28)
locale.setlocale(locale.LC_ALL, "")
signal.alarm(100)
assert os.getpgid(0) and os.cpu_count() and uuid.uuid4() and random.SystemRandom().random() < 1
assert datetime.datetime.now() and time.process_time() >= 0
memory = mmap.mmap(-1, 1 << 20)
memory.write(io.BytesIO(os.read(0, os.fstat(0).st_size)).readline())
memory.seek(0)


async def double():
    await asyncio.sleep(0)
    with concurrent.futures.ThreadPoolExecutor() as pool:
        return 2 * await asyncio.get_running_loop().run_in_executor(pool, int, memory.readline())


with open(1, "w") as output:
    print(decimal.Decimal(asyncio.run(double())), file=output)
