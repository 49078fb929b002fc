"""Runs a program with the wall clock set: `clock.py MOMENT (ticking | stopped) PROGRAM [ARGUMENT ...]`."""

import runpy
import sys
from datetime import datetime
from pathlib import Path

import time_machine

if __name__ == "__main__":
    _, moment, pace, *sys.argv = sys.argv
    sys.path[0] = str(Path(sys.argv[0]).parent)
    time_machine.travel(datetime.fromisoformat(moment).timestamp(), tick=pace == "ticking").start()
    runpy.run_path(sys.argv[0], run_name="__main__")
