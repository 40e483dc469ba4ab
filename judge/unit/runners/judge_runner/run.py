"""The judge's runner for pytest and unittest. unit/suite_run.h says what it reads and writes."""

import gc
import importlib

gc.disable()  # Loading the framework makes much that stays, and no garbage.

from judge_protocol import Order

order = Order()
importlib.import_module("judge_" + order.framework).run(order)
order.leave()
