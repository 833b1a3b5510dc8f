"""Drives the real command in a real window, under Xvfb."""

import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
from PIL import ImageGrab
from support import user_environment


class Desktop:
    def __init__(self, display, folder):
        self.display, self.folder = display, folder
        self.environment = user_environment(DISPLAY=display, XDG_DATA_HOME=str(folder))

    def do(self, *arguments):
        return subprocess.check_output(list(map(str, arguments)), env=self.environment, text=True, timeout=60)

    def keys(self, *keys):
        self.do("xdotool", "key", "--delay", 0, *keys)

    def wait_for(self, color, box=None, shows=True):
        """Until a color shows, or no longer does, in a part of the screen."""
        deadline = time.monotonic() + 60
        while (np.array(ImageGrab.grab(box, xdisplay=self.display).convert("RGB")) == color).all(-1).any() != shows:
            assert time.monotonic() < deadline, f"{color} never {'showed' if shows else 'went'}"
            time.sleep(0.05)

    @contextmanager
    def running(self, title, first_color, *arguments):
        """Inside, its window is drawn and has the focus. By the end, it must have been told to quit."""
        command, pipes = (
            [sys.executable, "-m", "rampfire.tools.cli", *arguments],
            dict.fromkeys(("stdout", "stderr"), subprocess.PIPE),
        )
        with subprocess.Popen(command, cwd=self.folder, env=self.environment, text=True, **pipes) as program:
            try:
                # A window has its name before it is mapped, and X refuses focus until then.
                handle = self.do("xdotool", "search", "--sync", "--onlyvisible", "--name", f"^{title}$").split()[0]
                self.do("xdotool", "windowmove", handle, 0, 0, "windowfocus", "--sync", handle)
                self.wait_for(first_color)
                yield
                self.printed, errors = program.communicate(timeout=60)
            finally:
                program.kill()
        assert (program.returncode, errors) == (0, "")
