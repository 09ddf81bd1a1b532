"""A command's two streams: results that are written in full, and a line of progress."""

import errno
import io
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Self

__all__: list[str] = []


@contextmanager
def checked_output() -> Iterator[None]:
    """Give a command a stream that either takes all that is written, or raises an OSError.

    Python's own stream ignores a short write when it is unbuffered, and otherwise reports a
    failure again at exit.
    """
    stream = sys.stdout
    if stream is None:
        raise OSError(errno.EBADF, "standard output is closed")
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")  # a narrow terminal encoding is no crash
    is_the_process_s = stream is sys.__stdout__  # a notebook or a caller may have replaced it
    if stream.isatty() or not is_the_process_s:
        yield
        stream.flush()
        return
    with (
        open(stream.fileno(), "w", 1, stream.encoding, stream.errors, closefd=False) as checked,
        redirect_stdout(checked),
    ):
        yield


class Progress:
    """Speaks on standard error once work has taken `patience` seconds.

    On a terminal it rewrites one line and wipes it at the end. Elsewhere it keeps quiet, or,
    with `in_logs`, adds a line every `log_every` seconds.
    """

    def __init__(self, patience: float = 1.0, in_logs: bool = False, log_every: float = 3) -> None:
        self._log_every = log_every
        self._due, self._in_logs, self._width = time.monotonic() + patience, in_logs, 0

    def __call__(self, message: str) -> None:
        now = time.monotonic()
        if now < self._due:
            return
        if sys.stderr.isatty():
            print(f"\r{message:{self._width}}", end="", file=sys.stderr, flush=True)
            self._due, self._width = now + 0.1, max(self._width, len(message))
        elif self._in_logs:
            print(message, file=sys.stderr, flush=True)
            self._due = now + self._log_every

    def wipe(self) -> None:
        """Clear the line for something else."""
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
            self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.wipe()
