"""Replacing a file in one step: links, permissions, and what killed writers leave."""

import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from rampfire.components import RampfireError
from rampfire.systems.assets.files import write_whole

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX links, modes and signals")
STALLED_WRITER = """
import os, pathlib, sys
from rampfire.systems.assets.files import write_whole
os.fsync = lambda _: (print(flush=True), input())
write_whole(pathlib.Path(sys.argv[1]), b"theirs")
"""


def names(folder):
    return sorted(it.name for it in folder.iterdir())


def stalled_writer(path):
    """A process that is half way through a write, and finishes it when it is sent a line."""
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    writer = subprocess.Popen([sys.executable, "-c", STALLED_WRITER, path], **pipes)
    writer.stdout.readline()
    return writer


def test_the_next_write_clears_up_after_a_killed_writer_but_not_a_live_one(tmp_path):
    with stalled_writer(tmp_path / "live") as live, stalled_writer(tmp_path / "killed") as killed:
        killed.kill()
        killed.wait()
        assert len(list(tmp_path.glob("*.part"))) == 2
        write_whole(tmp_path / "ours", b"ours")
        assert len(list(tmp_path.glob("*.part"))) == 1
        live.communicate(b"\n")
    assert names(tmp_path) == ["live", "ours"] and (tmp_path / "live").read_bytes() == b"theirs"


@posix
def test_a_partial_file_of_0_2_1_goes_once_its_process_has(tmp_path):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as writer:
        for name in (partial := f".rampfire-{writer.pid}.part", "film.part"):
            (tmp_path / name).touch()
        write_whole(tmp_path / "ours", b"")
        assert names(tmp_path) == [partial, "film.part", "ours"]
        writer.communicate(b"\n")
    write_whole(tmp_path / "ours", b"")
    assert names(tmp_path) == ["film.part", "ours"]


def test_threads_may_write_in_one_folder_at_once(tmp_path):
    def write(name):
        for number in range(40):
            write_whole(tmp_path / name, data := f"{name}{number}".encode())
            assert (tmp_path / name).read_bytes() == data

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, "abcd"))
    assert names(tmp_path) == list("abcd")


@posix
def test_a_link_is_written_through_and_the_file_keeps_its_permissions(tmp_path):
    (real := tmp_path / "synced" / "real").parent.mkdir()
    (link := tmp_path / "link").symlink_to("synced/real")
    write_whole(link, b"first")
    assert link.is_symlink() and real.read_bytes() == b"first"
    real.chmod(0o640)
    write_whole(link, b"second")
    assert link.is_symlink() and real.read_bytes() == b"second" and stat.S_IMODE(real.stat().st_mode) == 0o640


@posix
@pytest.mark.parametrize("target", ["link", "unmounted/real", "pipe"])
def test_a_link_that_leads_to_no_file_is_refused_and_kept(tmp_path, target):
    os.mkfifo(tmp_path / "pipe")
    (link := tmp_path / "link").symlink_to(target)
    with pytest.raises(RampfireError, match="link: cannot write it"):
        write_whole(link, b"")
    assert link.is_symlink() and (tmp_path / "pipe").is_fifo() and names(tmp_path) == ["link", "pipe"]
