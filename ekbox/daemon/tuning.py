"""Settings of the interpreter that keep the main loop prompt."""

import gc
import sys

# By default a thread that is drawing may keep the main loop waiting for 5 ms.
SWITCH_SECONDS = 0.0005


def tune_interpreter() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # or a full collection would walk every imported module, in mid-turn
