"""Jobs that are shared out among processes give what they would give in one."""

import subprocess
import sys

import pytest

PROGRAM = """\
import os
from tdgen.support.workers import shared_out

parent = os.getpid()
started, told = os.pipe()

def work(job):
    # The first process waits until the second has a job.
    if os.getpid() != parent:
        os.write(told, b"." * 100)
        {in_copy}
    os.read(started, 1)
    {anywhere}
    return job * job

try:
    print(shared_out(work, range(6), lambda job: job, 2))
except ValueError as error:
    print(error)
"""
SQUARES = "[0, 1, 4, 9, 16, 25]\n"


@pytest.mark.parametrize(
    ("in_copy", "anywhere", "printed"),
    [
        ("pass", "pass", SQUARES),
        ("os.kill(os.getpid(), 9)", "pass", SQUARES),
        ("return lambda: 'unfit for pickle'", "pass", SQUARES),
        ("pass", "if job > 1: raise ValueError(job)", "2\n"),
    ],
)
def test_results_and_mistakes_come_in_order(in_copy, anywhere, printed):
    program = PROGRAM.format(in_copy=in_copy, anywhere=anywhere)
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=60
    )
    assert (done.stdout, done.stderr) == (printed, "")
