"""Usage: python -m benchmarks [PART...]"""

import subprocess
import sys

PARTS = ("engine", "sizes", "compare", "painting", "whatif", "load", "playable", "large_export")

for name in sys.argv[1:] or PARTS:
    print(f"\n== {name}", flush=True)
    # Each has a process of its own, or the memory that one took would count in the peaks of the next.
    subprocess.run([sys.executable, "-c", f"from benchmarks.{name} import main; main()"], check=True)
