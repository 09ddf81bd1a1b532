"""An exercise for students: its cases and their results, and none of the teacher's code.

Files that were handed out import `unsealed` from here, so its place and its format must last.
"""

import base64
import io
import pickle
import sys
import zlib
from functools import partial
from types import FunctionType
from typing import Any

from handcraft.errors import InputError
from handcraft.tutor.advice.wrong_results import Lazy
from handcraft.tutor.checking.exercise import Exercise
from handcraft.tutor.checking.keys import order_task
from handcraft.tutor.checking.results import AnswerKey, Slip, result_task
from handcraft.tutor.checking.task import Task
from handcraft.tutor.findings import Crash

FORMAT = 1
_EVERYBODY_HAS = {*sys.stdlib_module_names, "numpy", "handcraft"}


class _DataOnly(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        is_code = isinstance(value, type | FunctionType)
        if is_code and value.__module__.partition(".")[0] not in _EVERYBODY_HAS:
            raise InputError(f"its cases or results need your own {value.__name__}")
        return NotImplemented


def _stored(result: Any) -> tuple[Any, ...]:
    if isinstance(result, Crash):
        return ("crash",)
    return ("lazy", *result) if isinstance(result, Lazy) else ("value", result)


def _restored(kind: str, *parts: Any) -> Any:
    if kind == "crash":
        return Crash("")
    return Lazy(*parts) if kind == "lazy" else parts[0]


def sealed(exercise: Exercise) -> str:
    """All that `check` needs of an exercise, as text."""
    if exercise.methods:
        raise InputError("its methods are code")
    key = exercise.answer_key
    data = {
        "format": FORMAT,
        "by_order": exercise.by_order,
        "calls": key.calls,
        "right": [*map(_stored, key.expected)],
        "slips": [(advice, [*map(_stored, results())]) for advice, results in key.slips],
    }
    try:
        _DataOnly(stream := io.BytesIO(), protocol=4).dump(data)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise InputError(f"its cases or results cannot be stored ({error})") from None
    return base64.b64encode(zlib.compress(stream.getvalue())).decode()


def unsealed(text: str) -> Task:
    """The exercise again. Like any Python file, the text must come from someone who is trusted."""
    data = pickle.loads(zlib.decompress(base64.b64decode(text)))
    if data["format"] != FORMAT:
        raise InputError("this exercise was written by a newer Handcraft; update the course")

    def restored(stored: list[Any]) -> list[Any]:
        return [_restored(*each) for each in stored]

    slips = [Slip(advice, partial(restored, stored)) for advice, stored in data["slips"]]
    key = AnswerKey(calls=data["calls"], expected=restored(data["right"]), slips=slips)
    return order_task(lambda: key) if data["by_order"] else result_task(lambda: key)
