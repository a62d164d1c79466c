"""Every speed figure, each beside its reference: `python benchmarks/speed.py [NAME]...`.

Run it on an idle machine that has a display (`xvfb-run` will do). Each benchmark has a process of
its own, so that none warms another's caches. It exits with 1 if any misses its target.
"""

import subprocess
import sys
from pathlib import Path

BENCHMARKS = ("compose", "startup", "export", "window", "editor", "large_library", "memory", "film")


def main(names: list[str]) -> int:
    if unknown := set(names).difference(BENCHMARKS):
        sys.exit(f"There is no benchmark {min(unknown)}. Choose from {', '.join(BENCHMARKS)}.")
    missed = []
    for name in names or BENCHMARKS:
        print(f"== {name}", flush=True)
        if subprocess.call([sys.executable, Path(__file__).with_name(f"{name}.py")]):
            missed.append(name)
    print(f"Missed a target: {', '.join(missed)}" if missed else "Every target is met.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
