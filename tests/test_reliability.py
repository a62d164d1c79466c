import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARK = Path(__file__).parents[1] / "benchmarks" / "reliability.py"


@pytest.mark.skipif(sys.platform != "linux", reason="it forks, and limits the size of files")
def test_kills_and_full_disks_lose_nothing_and_leave_no_litter():
    ended = subprocess.run([sys.executable, BENCHMARK, "--short"], capture_output=True, text=True)
    jobs = ("saving", "autosaving", "importing", "exporting")
    expected = [f"{job}: 3 kills, 2 full disks, 0 faults" for job in jobs]
    assert (ended.stdout.splitlines(), ended.returncode) == (expected, 0), ended.stderr
