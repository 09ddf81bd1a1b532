"""Running a learner's code inside this Python, for as long as it may still end.

Counting steps slows code down. So where there is a timer signal, a call runs freely at first, and
the count starts only if it is still running a little later. The timer decides nothing by itself.
"""

import builtins
import gc
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from copy import deepcopy
from types import FrameType
from typing import Any
from unittest.mock import patch

from handcraft.tutor.findings import FLOOD, HANG, MEMORY, Crash
from handcraft.tutor.running import limits
from handcraft.tutor.running.calls import Arguments, Function, attempt
from handcraft.tutor.running.hook import Hook, Listener
from handcraft.tutor.running.loops import Inspection
from handcraft.tutor.running.recording import Recorder, Step
from handcraft.tutor.running.runs import FLOODED, CapturedOutput, Run, typed

SLOW = 5  # seconds in one call, after which the learner would like to hear something
_LAST_LINES = 24  # that are recorded before a call is stopped
_LAST_LOOKS = 5  # that those lines may take
_LEAST_FREE, _MOST_FREE = 10, 200  # ticks for which a call runs without being counted
_OPEN: ContextVar["Runner | None"] = ContextVar("runner", default=None)


class Stopped(BaseException):
    """The runner ended a call. It is no Exception, so `except Exception` lets it through."""

    def __init__(self, message: str, problem: str, arguments: Arguments) -> None:
        self.crash, self.arguments = Crash(message, problem, self), arguments
        self.last_steps: list[Step] = []


class Runner:
    """One stretch of running, which ends for good when a call has been stopped."""

    def __init__(self, base: FrameType) -> None:
        self.hook, self.has_timer = Hook(self._look, base), False
        self.out, self.err = CapturedOutput(self._flooded), CapturedOutput(self._flooded)
        self.share, self.characters, self.stops_a_flood = 1.0, 0, False
        self.on_slow: Callable[[], None] = lambda: None
        self.was_refused_memory: Callable[[], bool] = lambda: False
        self.stopped: Stopped | None = None
        self._call: list[Arguments] = [()]  # a new list for each call
        self._charged: object = None  # the call that the budget is for
        self._budget, self._free_ticks = limits.Budget(0, 1), _LEAST_FREE
        self._most_memory = limits.memory_limit()
        self._is_busy = False  # with the runner's own work, which a tick must not interrupt
        self._listener: Listener | None = None
        self._everywhere = False
        self._inspection: Inspection | None = None
        self._ending: Recorder | None = None  # of the last lines before a stop
        self._lines_left, self._looks_left = _LAST_LINES, _LAST_LOOKS

    def _attend(self, function: Function, arguments: Arguments, to_quote: Arguments) -> Any:
        """Call with a new budget. What their code does until the next call is charged to it too."""
        self._call = [to_quote]
        try:
            return function(*arguments)
        except Exception as error:
            if isinstance(error, MemoryError) or self.was_refused_memory():
                self._stop_now(limits.TOO_MUCH_MEMORY, MEMORY)
            raise
        finally:
            if self.stopped:  # whatever their code has made of that
                raise self.stopped

    def guarded(self, function: Function) -> Function:
        """Wrap a function, so that it runs within the limits, on copies of its arguments."""

        def call(*arguments: Any) -> Any:
            if len(arguments) == 1 and type(arguments[0]) is str:  # a hand needs no copy
                return self._attend(function, arguments, arguments)
            return self._attend(function, deepcopy(arguments), arguments)

        setattr(call, "__wrapped__", function)  # noqa: B010
        return call

    def run(
        self,
        function: Function,
        arguments: Arguments = (),
        listener: Listener | None = None,
        everywhere: bool = False,
    ) -> Run:
        """One call, and all that came of it. A listener that returns True has heard enough."""
        starts = self.out.size, self.err.size
        self._listener, self._everywhere = listener, everywhere
        try:
            self._listen()
            value = attempt(self._attend, function, arguments, arguments)
        except Stopped as stop:
            value = stop.crash
        finally:
            self._listener, self._everywhere = None, False
            self._listen()
        printed, complaint = self.out.text(starts[0]), self.err.text(starts[1])
        if isinstance(value, Crash):
            return Run(printed, complaint, value)
        return Run(printed, complaint, value=value)

    def _listen(self) -> None:
        is_wanted = self._listener or self._inspection or self._ending
        self.hook.listen(self._hear if is_wanted else None, self._everywhere)

    def _hear(self, frame: FrameType, event: str, argument: Any) -> None:
        self._is_busy = True
        try:
            if self._ending:
                self._ending(frame, event, argument)
                self._lines_left -= event == "line"
                if not self._lines_left:
                    self._halt()
                return
            if self._listener and self._listener(frame, event, argument):
                self._listener = None
                self._listen()
            if inspection := self._inspection:
                inspection(frame, event, argument)
                if inspection.stuck:
                    self._end(f"did not end, and was stopped. {inspection.stuck}")
                elif inspection.is_over:
                    self._inspection = None
                    self._listen()
        finally:
            self._is_busy = False

    def tick(self, number: int, frame: FrameType | None) -> None:
        """The handler of the timer's signal."""
        if frame and not self._is_busy:
            self._look(frame, is_tick=True)

    def _look(self, frame: FrameType, is_tick: bool = False) -> None:
        self._is_busy = True
        try:
            if frames := self.hook.frames(frame):
                self._charge(frames, is_tick)
        finally:
            self._is_busy = False

    def _charge(self, frames: list[FrameType], is_tick: bool) -> None:
        if self.stopped:  # it should be over in a few lines, unless one of them is waiting
            self._looks_left -= 1
            if self._looks_left < 0 and is_tick:
                self._halt()
                raise self.stopped
            return
        if self._has_too_much_memory():
            self._stop_now(limits.TOO_MUCH_MEMORY, MEMORY)
            return
        if self._call is not self._charged:
            self._start_a_budget()
        budget = self._budget
        budget.add(is_tick)
        if budget.seconds > SLOW:
            self.on_slow()
        if is_tick and budget.ticks == self._free_ticks:
            self.hook.count(True)
        if reason := budget.why_it_is_spent(frames):
            self._end(reason)
        elif lines := budget.lines_to_inspect():
            self._inspection = Inspection(frames, lines)
            self._listen()

    def _start_a_budget(self) -> None:
        if self.has_timer:  # the last call did end, so the next may take as long without a count
            self._free_ticks = min(max(self._free_ticks, self._budget.ticks + 1), _MOST_FREE)
            self.hook.count(False)
        texts = [each for each in self._call[0] if isinstance(each, str)]
        self._charged = self._call
        self._budget = limits.Budget(self.characters + sum(map(len, texts)), self.share)

    def _end(self, reason: str) -> None:
        """Record a few more lines, to show what the call was doing, and then halt it."""
        self.stopped = Stopped(reason, HANG, self._call[0])
        self._inspection, self._ending = None, Recorder(self.out)
        self.stopped.last_steps = self._ending.steps
        self._listen()

    def _halt(self) -> None:
        assert self.stopped
        self._ending = self._listener = self._inspection = None
        self.hook.halt(self.stopped)

    def _stop_now(self, reason: str, problem: str) -> None:
        if not self.stopped:
            self.stopped = Stopped(reason, problem, self._call[0])
            self._halt()

    def _flooded(self) -> None:
        if self.stops_a_flood:
            self._stop_now(FLOODED, FLOOD)

    def _has_too_much_memory(self) -> bool:
        return limits.memory_in_use() > self._most_memory

    def watch_the_memory(self) -> None:
        """With no timer, the next look may be thousands of steps away, and that is too late."""
        if self._has_too_much_memory():
            self.hook.look_soon()

    def close(self) -> None:
        """Leave Python as it was, and let go of all that a stopped call held."""
        self.hook.close()
        if self.stopped:
            self.stopped.__traceback__ = self.stopped.__context__ = None
            if self.stopped.crash.problem == MEMORY:
                gc.collect()  # a halted frame and its trace function hold each other


def _go_on(*arguments: Any, **keywords: Any) -> None:
    """Takes the place of `breakpoint()`, which would wait for a keyboard."""


@contextmanager
def running() -> Iterator[Runner]:
    """A runner, with its own streams and no keyboard. Inside another, it is that same one."""
    if runner := _OPEN.get():
        yield runner
        return
    runner = Runner(base=sys._getframe(2))  # the frame that has the `with`
    streams: Any = {"stdout": runner.out.stream, "stderr": runner.err.stream}
    with ExitStack() as stack:
        stack.callback(runner.close)
        stack.callback(_OPEN.reset, _OPEN.set(runner))
        stack.enter_context(patch.multiple(sys, stdin=io.TextIOWrapper(io.BytesIO()), **streams))
        stack.enter_context(patch.object(builtins, "input", typed))
        stack.enter_context(patch.object(sys, "breakpointhook", _go_on))
        runner.was_refused_memory = stack.enter_context(limits.refusing_huge_requests())
        runner.has_timer = stack.enter_context(limits.ticking(runner.tick))
        if not runner.has_timer:
            stack.enter_context(limits.in_the_background(runner.watch_the_memory))
            runner.hook.count(True)
        yield runner
