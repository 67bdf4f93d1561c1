"""A program in a pseudo-terminal, for the benchmarks that time what a user sees."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import tempfile
import termios
import time


class Terminal:
    def __init__(self, *arguments):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 40, 140, 0, 0))
        self.home, self.seen = tempfile.TemporaryDirectory(), b""
        folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_STATE_HOME"), self.home.name)
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            **dict.fromkeys(("stdin", "stdout", "stderr"), slave),
            env=os.environ | folders | {"TERM": "xterm-256color"},
            start_new_session=True,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.home.cleanup()

    def until(self, pattern):
        """The seconds from the start, or from the last key, until this has been written."""
        while not re.search(pattern.encode(), re.sub(rb"\x1b\[[\d;]*m", b"", self.seen)):
            if not select.select([self.master], [], [], 60)[0]:
                raise TimeoutError(f"The screen is idle, and has not shown {pattern!r}.")
            self.seen = self.seen[-300:] + os.read(self.master, 1 << 16)
        return time.perf_counter() - self.began

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        while select.select([self.master], [], [], max(end - time.perf_counter(), 0))[0]:
            os.read(self.master, 1 << 16)

    def press(self, keys):
        self.seen, self.began = b"", time.perf_counter()
        os.write(self.master, keys.encode())
