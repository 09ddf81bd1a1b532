"""Watching and stopping another process. psutil is imported late, since a browser has none."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NoReturn

_EVERY = 0.25  # seconds between looks at a process
_IDLE = 0.02  # with a smaller share of a core than this, it is waiting and not working


def _family(pid: int) -> list[Any]:
    import psutil

    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    return []


def kill(pid: int) -> None:
    """Stop a process that leads its own session, and whatever it started."""
    import psutil

    family = _family(pid) if psutil.pid_exists(pid) else []
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)  # its children too, if it has died before them
    for process in family:
        with suppress(psutil.Error):
            process.kill()


class Stopwatch:
    """The time that a process spends working, or waiting by its own choice.

    It leaves out the time that other programs take, and that in which the computer sleeps.
    """

    def __init__(self, pid: int) -> None:
        self._pid, self._seconds, self._looked = pid, 0.0, time.monotonic()
        self._worked: float | None = None

    def _look(self) -> tuple[float, bool]:
        """The process's time on a core so far, and whether it has been paused."""
        import psutil

        worked, is_paused = 0.0, False
        for process in _family(self._pid):
            with suppress(psutil.Error):
                worked += sum(process.cpu_times()[:4])
                is_paused |= process.status() == psutil.STATUS_STOPPED
        return worked, is_paused

    def read(self) -> float:
        """The seconds so far. Read it often, since a long gap is taken for a pause."""
        if (gap := time.monotonic() - self._looked) >= _EVERY:
            worked, is_paused = self._look()
            self._looked, gap = time.monotonic(), min(gap, 2 * _EVERY)
            if self._worked is not None and not is_paused:
                work = worked - self._worked
                self._seconds += gap if work < _IDLE * gap else min(work, gap)
            self._worked = worked
        return self._seconds


class MemoryGauge:
    """The memory of a process, or of the largest one that it has started."""

    def __init__(self, pid: int) -> None:
        self._pid, self._family, self._next_search = pid, list[Any](), time.monotonic() + _EVERY / 2

    def read(self) -> int:
        """The bytes in use now. New processes are looked for only now and then, to be quick."""
        import psutil

        if time.monotonic() > self._next_search:
            self._family, self._next_search = _family(self._pid), time.monotonic() + _EVERY / 2
        largest = 0
        for process in self._family:
            with suppress(psutil.Error):
                largest = max(largest, process.memory_info().rss)
        return largest


def _leave(number: int, frame: object) -> NoReturn:
    raise SystemExit(128 + number)


@contextmanager
def tidying_up_on_signals() -> Iterator[None]:
    """By default these end Python at once, and a process in a session of its own lives on."""
    with ExitStack() as stack:
        for name in "SIGTERM", "SIGHUP", "SIGQUIT":
            with suppress(AttributeError, ValueError):  # Windows, or not the main thread
                number = getattr(signal, name)
                if signal.getsignal(number) == signal.SIG_DFL:
                    stack.callback(signal.signal, number, signal.signal(number, _leave))
        yield
