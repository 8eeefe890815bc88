"""Runs a command and prints its seconds, and the peak memory in MB of its largest process.

A process's peak starts at its parent's, so this small one stands between the benchmark and the command.
"""

import resource
import subprocess
import sys
import time

started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000)
