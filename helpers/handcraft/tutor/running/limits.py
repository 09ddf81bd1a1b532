"""How much work and memory a learner's code may use.

Work is counted in steps, which are the same on every computer. A timer says when to look at both.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from types import FrameType

from handcraft.tutor.running.hook import LOOK_EVERY
from handcraft.tutor.running.loops import open_ended

MB = 2**20
MOST_MEMORY = 500 * MB  # more than Python had at the start
TOO_MUCH_MEMORY = f"asked for more than {MOST_MEMORY // MB} MB of memory, and was stopped"
_PYTHON_ITSELF = 50 * MB  # in a browser
# Makes a browser's Python fail to grow past a size, until `undo` is called.
_REFUSE_TO_GROW = """(most) => {
    const memory = WebAssembly.Memory.prototype, grow = memory.grow;
    const guard = { hasRefused: false, undo: () => { memory.grow = grow; } };
    memory.grow = function (pages) {
        if (this.buffer.byteLength + pages * 65536 <= most) return grow.call(this, pages);
        guard.hasRefused = true;
        throw new RangeError("too much memory");
    };
    return guard;
}"""

MOST_STEPS = 20_000_000  # in one `while` loop or recursion, with a small input
_CHARACTERS = 1000  # of input, for which as many steps again are allowed
_SURE_TO_END = 20  # times as many, for other work
# One step can be a large job, such as sorting a list that keeps growing. So time counts too,
# once there is a lot of it, at a rate that even a browser beats.
_STEPS_A_SECOND, _A_LOT = 300_000, 10
_LONGEST_GAP = 5.0  # seconds; a browser's clock also runs while the computer sleeps

TICK = 0.1  # seconds
# A browser has no signals. But Pyodide often reads place 0 of its "interrupt buffer", and takes
# what it finds there for the number of one.
_BUFFER = """(number, milliseconds) => {
    let due = Date.now() + milliseconds;
    return {
        get 0() { return Date.now() < due ? 0 : (due = Date.now() + milliseconds, number); },
        set 0(nothing) {},
    };
}"""


class Budget:
    """What one call has used. `share` is the part of the usual limit that it gets."""

    def __init__(self, characters: int, share: float) -> None:
        self._limit = MOST_STEPS * (1 + characters / _CHARACTERS) * share
        self.steps, self.ticks, self.seconds = 0, 0, 0.0
        self._clock, self._next_inspection = time.process_time(), 2
        self._suspect: FrameType | None = None
        self._since = 0.0

    def add(self, is_tick: bool) -> None:
        """Add the work since the last look. A call that only waits is charged for its ticks."""
        before, self._clock = self._clock, time.process_time()
        seconds = min(self._clock - before, _LONGEST_GAP)
        self.seconds += TICK if is_tick and seconds < TICK / 100 else seconds
        self.ticks += is_tick
        self.steps += 0 if is_tick else LOOK_EVERY

    def lines_to_inspect(self) -> int:
        """Some, each time that the call has become four times as long; otherwise none."""
        if self.steps / LOOK_EVERY + self.ticks * TICK < self._next_inspection:
            return 0
        self._next_inspection *= 4
        return 200 * self._next_inspection

    def why_it_is_spent(self, frames: Sequence[FrameType]) -> str:
        """What to say of a call that has had enough; nothing if it may go on."""
        used = max(self.steps, self.seconds * _STEPS_A_SECOND if self.seconds > _A_LOT else 0)
        if used < self._limit / 10:
            return ""
        if (suspect := open_ended(frames)) and suspect is not self._suspect:
            self._suspect, self._since = suspect, used if self._suspect else 0
        if used - self._since < self._limit * (1 if suspect else _SURE_TO_END):
            return ""
        work = (
            f"{int(self._limit):,} steps" if used == self.steps else f"{self.seconds:.0f} seconds"
        )
        return (
            f"was still running after {work}, and was stopped. "
            f"It was in {(suspect or frames[-1]).f_code.co_name}, and was not seen to be stuck, "
            "so it may only be very slow"
        )


def memory_in_use() -> int:
    """The bytes that this Python holds. In a browser, that is the most that it has ever needed."""
    if sys.platform == "emscripten":
        import pyodide_js

        return int(pyodide_js._module.HEAPU8.length)
    import psutil

    return int(psutil.Process().memory_info().rss)


def memory_limit() -> int:
    """How much this Python may hold, if a learner's code starts now."""
    if sys.platform == "emscripten":  # what an earlier call took and gave back is used first
        return max(memory_in_use(), MOST_MEMORY + _PYTHON_ITSELF)
    return memory_in_use() + MOST_MEMORY


@contextmanager
def refusing_huge_requests() -> Iterator[Callable[[], bool]]:
    """Answer with MemoryError if a few steps ask for gigabytes, as `[0] * 10**9` does.

    That is over before the next tick, so it takes the help of the system: a browser, or Linux.
    A browser's Python may raise some other error, so this gives a test of whether it has refused.
    """
    with ExitStack() as afterwards:
        if sys.platform == "emscripten":
            from pyodide.code import run_js

            guard = run_js(_REFUSE_TO_GROW)(memory_limit() + MOST_MEMORY // 2)
            afterwards.callback(guard.undo)
            yield lambda: guard.hasRefused
            return
        if sys.platform == "linux":
            import resource

            import psutil

            before = usual, highest = resource.getrlimit(resource.RLIMIT_DATA)
            if usual == resource.RLIM_INFINITY:
                reserved = 64 * MB * (os.cpu_count() or 1)  # by NumPy, which never fills it
                limit = psutil.Process().memory_info().data + 2 * MOST_MEMORY + reserved
                resource.setrlimit(resource.RLIMIT_DATA, (limit, highest))
                afterwards.callback(resource.setrlimit, resource.RLIMIT_DATA, before)
        yield lambda: False


def _set_timer(seconds: float) -> None:
    """Send SIGALRM at this interval or, with 0, no longer."""
    if sys.platform == "emscripten":
        import pyodide_js
        from pyodide.code import run_js

        buffer = run_js(_BUFFER)(int(signal.SIGALRM), 1000 * seconds) if seconds else None
        pyodide_js.setInterruptBuffer(buffer)
    else:
        signal.setitimer(signal.ITIMER_REAL, seconds, seconds)


@contextmanager
def ticking(handler: Callable[[int, FrameType | None], None]) -> Iterator[bool]:
    """Call a handler at each tick, and say whether there will be any."""
    try:
        is_free = sys.platform == "emscripten" or not any(signal.getitimer(signal.ITIMER_REAL))
        before = signal.signal(signal.SIGALRM, handler) if is_free else None
    except (AttributeError, ValueError, OSError):  # Windows, or not the main thread
        is_free = False
    if not is_free:
        yield False
        return
    try:
        _set_timer(TICK)
        yield True
    finally:
        _set_timer(0)
        signal.signal(signal.SIGALRM, before or signal.SIG_DFL)


@contextmanager
def in_the_background(action: Callable[[], None]) -> Iterator[None]:
    """Have a thread do something ten times a second, for where there can be no ticks."""
    is_over = threading.Event()

    def repeat() -> None:
        while not is_over.wait(TICK):
            action()

    (thread := threading.Thread(target=repeat)).start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()
