"""Bounds on the steps, the depth and the memory of an edited copy.

The copy keeps them itself, by calls that are written into it. A trace hook would count differently
on each version of Python, and could not stop one huge step before it is taken.
"""

import __future__

import ast
import math
import operator
import sys
import warnings
from collections import deque
from collections.abc import Iterator
from copy import copy
from functools import lru_cache
from types import CodeType, GeneratorType
from typing import Any

from handcraft.tutor.running.calls import Function

MOST_ITEMS = 10_000  # in one value
_ITEMS_IN_A_STEP = 20
_MOST_BITS = 400  # in one number
_MOST_LEVELS = 10  # of collections inside each other
_MOST_FRAMES = 60  # deep recursion through compiled code kills a browser's Python
_SMALL = 1000  # the largest exponent, and the like
_NESTED = list, tuple, set, frozenset, dict, deque
# These operators can make a huge value from two small ones.
_GROWING = {ast.Mult: "mul", ast.Pow: "pow", ast.LShift: "lshift"}
_NEW_VALUES = ast.Call, ast.BinOp, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.JoinedStr
_NEW_VALUES += ast.ListComp, ast.SetComp, ast.DictComp  # type: ignore[assignment]


class TooMuch(BaseException):
    """A copy has passed a bound. Then it is neither right nor wrong."""


def weight(value: Any, most: int = MOST_ITEMS) -> float:
    """How many items a value has, at all its levels; infinity if that is more than `most`.

    >>> weight([[1, 2], [3]]), weight("KTJJT"), weight(range(10**30))
    (5, 5, inf)
    """
    if isinstance(value, int):
        return 1 if value.bit_length() <= _MOST_BITS else math.inf
    if not isinstance(value, _NESTED):
        if isinstance(value, str | range):
            size = len(value[: most + 1])
        else:
            size = value.size if type(value).__module__ == "numpy" and hasattr(value, "T") else 1
        return size if size <= most else math.inf
    total, level = 0, [value]
    for _ in range(_MOST_LEVELS):
        total += sum(map(len, level))
        if total > most:
            break
        items = [each.values() if isinstance(each, dict) else each for each in level]
        level = [item for each in items for item in each if isinstance(item, _NESTED)]
        if not level:
            return total
    return math.inf


def with_small_numbers(tool: Function) -> Function:
    """Wrap a tool, so that it stops the copy if it is given a large number."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        numbers = [each for each in (*arguments, *keywords.values()) if isinstance(each, int)]
        if any(abs(number) > _SMALL for number in numbers):
            raise TooMuch
        return tool(*arguments, **keywords)

    return call


class Meter:
    """The steps that a copy has left. Once they are spent, every later step raises `TooMuch`."""

    def __init__(self) -> None:
        self.left = 0.0
        self._deepest = 0

    def start(self, steps: int) -> None:
        """Allow some steps, and some more depth than there is here."""
        self.left = steps
        if not self._deepest:
            frame, self._deepest = sys._getframe(), _MOST_FRAMES
            while frame := frame.f_back:  # type: ignore[assignment]
                self._deepest += 1

    def tools(self) -> dict[str, Function]:
        """What compiled code calls, under names that no learner can use."""
        tools: list[Function] = [self.step, self.enter, self.weigh, self.grow]
        return {f"<{each.__name__}>": each for each in tools}

    def step(self, work: float = 1) -> bool:
        """A round of a loop begins."""
        self.left -= work
        if self.left < 0:
            self.left = -1
            raise TooMuch
        return True

    def enter(self) -> bool:
        """A call of one of the learner's functions begins."""
        try:
            sys._getframe(self._deepest)
        except ValueError:  # the stack is not so deep
            return self.step()
        return self.step(math.inf)

    def weigh(self, value: Any) -> Any:
        """A value is made or handed over. An iterator is charged for each item that it gives."""
        if isinstance(value, Iterator) and not isinstance(value, GeneratorType):
            return (item for item in value if self.step())
        self.step(1 + weight(value) / _ITEMS_IN_A_STEP)
        return value

    def grow(self, name: str, left: Any, right: Any) -> Any:
        """Work out `*`, `**` or `<<`, unless the result would be huge."""
        if not name.endswith("mul"):
            is_huge = isinstance(right, int) and right > _SMALL
        else:
            items, times = (right, left) if isinstance(left, int) else (left, right)
            repeats = isinstance(items, str | list | tuple | deque) and hasattr(times, "__index__")
            is_huge = repeats and len(items) * times > MOST_ITEMS
        self.step(math.inf if is_huge else 0)
        return getattr(operator, name)(left, right)


def _call(tool: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(f"<{tool}>", ast.Load()), list(arguments), [])


class _Metered(ast.NodeTransformer):
    """Writes the meter's calls into a syntax tree."""

    def __init__(self, weighs: bool) -> None:
        self._weighs = weighs

    def _weighed(self, node: ast.expr) -> ast.expr:
        return _call("weigh", node) if self._weighs else node

    def visit(self, node: Any) -> Any:
        self.generic_visit(node)
        is_new = isinstance(node, _NEW_VALUES) and not isinstance(
            getattr(node, "ctx", None), ast.Store | ast.Del
        )
        match node:
            case ast.Import() | ast.ImportFrom():
                return ast.Pass()  # the closed world has those names already
            case ast.FunctionDef():
                node.body.insert(0, ast.Expr(_call("enter")))
            case ast.Lambda():
                node.body = ast.BoolOp(ast.And(), [_call("enter"), node.body])
            case ast.For() | ast.While():
                node.body.insert(0, ast.Expr(_call("step")))
            case ast.comprehension():
                node.ifs.insert(0, _call("step"))
            case ast.Call():
                node.args = [self._weighed(n) if type(n) is ast.Name else n for n in node.args]
            case ast.BinOp(left, sign, right) if type(sign) in _GROWING:
                node = _call("grow", ast.Constant(_GROWING[type(sign)]), left, right)
            case ast.AugAssign(target, sign, right) if type(sign) in _GROWING:
                left = copy(target)
                left.ctx = ast.Load()
                grown = _call("grow", ast.Constant(f"i{_GROWING[type(sign)]}"), left, right)
                node = ast.Assign([target], self._weighed(grown))
            case ast.AugAssign():
                node.value = self._weighed(node.value)
        return self._weighed(node) if is_new else node


@lru_cache(maxsize=64)
def compiled(text: str, weighs: bool) -> CodeType:
    """Some source, as code that reports its steps to a meter and, if it `weighs`, its values."""
    with warnings.catch_warnings(action="ignore"):
        tree = ast.fix_missing_locations(_Metered(weighs).visit(ast.parse(text)))
        code: CodeType = compile(tree, "<copy>", "exec", __future__.annotations.compiler_flag)
    return code
