"""What a replay shows of a value: its cards, and the parts of a line that held it.

None of the learner's code is run to find a value, apart from a `__repr__` of their own.
"""

import ast
import inspect
import re
from collections.abc import Iterator
from functools import lru_cache
from types import FrameType
from typing import Any

from handcraft.cards import HAND_SIZE, RANKS, SUITS
from handcraft.drawing.stepper import Cards, Drawing, Grid
from handcraft.errors import listed, visible
from handcraft.tutor.findings import Crash
from handcraft.tutor.running.calls import attempt, value_text

_STRING = re.compile(r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")""")
_SUITED, _SUITLESS = f"[{RANKS}][{SUITS}]", f"[{RANKS}]{{1,13}}"
_WORDS = re.compile(rf"(?:(?:{_SUITED}|{_SUITLESS}|\d+|\.\.\.\w*)(?: |\\n|\.\.\.\w* ?|$))+")
_SPACE = re.compile(r"( |\\n)")
# A 7 may be a card or a digit, and only a variable's name can tell which.
_OF_CARDS = re.compile("card|hand|roll|dice")
_OF_DIGITS = re.compile("key|digit|sig|bid|size|type|kind|number|shape|pattern")
# Each of these only makes a new value, so a call is wasted unless something keeps that.
_NEW_STRINGS = {"replace", "upper", "lower", "strip", "split", "join", "translate"}
_NEW_VALUES = {"sorted", "reversed", "int", "str", "tuple", "set"}


def _word_as_cards(word: str, digits_too: bool, hands_too: bool) -> Cards | str:
    if re.fullmatch(_SUITED, word):
        return Cards([word])
    if word in ("22", "32"):  # the signatures that could also be cards
        return word
    is_hand = hands_too and len(word) == HAND_SIZE
    if re.fullmatch(_SUITLESS, word) and (digits_too or is_hand or not word.isdigit()):
        return Cards(list(word))
    return word


def _part_as_cards(part: str, digits_too: bool, hands_too: bool) -> Drawing:
    """A string in its quotation marks, or the text between two strings."""
    if _STRING.fullmatch(part) and _WORDS.fullmatch(part[1:-1]):
        words = [word for word in _SPACE.split(part[1:-1]) if word]
        if re.match(f"'{_SUITED}", part):  # cards with suits need no spaces between them
            words = [word for word in words if word != " "]
        drawn = [_word_as_cards(word, digits_too, hands_too) for word in words]
        if any(isinstance(each, Cards) for each in drawn):
            return ["'", *drawn, "'"]
    return [part] if part else []


def _as_grid(text: str) -> Grid | None:
    """A dictionary whose keys are pairs, with a row for each first item."""
    try:
        cells = ast.literal_eval(text) if text.startswith("{(") else None
    except (ValueError, SyntaxError, TypeError):
        return None
    if not (isinstance(cells, dict) and all(type(k) is tuple and len(k) == 2 for k in cells)):
        return None
    rows, columns = (list(dict.fromkeys(side)) for side in zip(*cells, strict=True))
    body = [[repr(row), *(visible(str(cells.get((row, c), ""))) for c in columns)] for row in rows]
    return Grid([["", *map(repr, columns)], *body])


@lru_cache(maxsize=512)
def drawing_of(name: str, text: str) -> Drawing:
    """A value's text in pieces, with the cards picked out.

    >>> drawing_of("entry", "('KT', '65')")
    ['(', "'", Cards(cards=['K', 'T']), "'", ', ', "'65'", ')']
    """
    if grid := _as_grid(text):
        return [grid]
    pieces: Drawing = []
    parts, of_digits = _STRING.split(text), bool(_OF_DIGITS.search(name))
    of_cards = bool(_OF_CARDS.search(name) or re.search("'[TJQKA]'", text)) and not of_digits
    for part, after in zip(parts, [*parts[1:], ""], strict=True):
        is_lone, is_one_word = len(part) == len("'7'"), not _SPACE.search(part)
        is_counted = is_lone and after.startswith(":") and not of_digits
        digits_too = is_counted or (of_cards and is_one_word and (is_lone or part == text))
        pieces += _part_as_cards(part, digits_too, hands_too=not of_digits)
    return pieces


def is_wasted(statement: ast.AST | None) -> bool:
    """Whether a statement makes a value, and then does nothing with it.

    >>> [is_wasted(each) for each in ast.parse("hand.replace('T', 'a'); cards.sort()").body]
    [True, False]
    """
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(attr=method))):
            return method in _NEW_STRINGS
        case ast.Expr(ast.Call(ast.Name(function))):
            return function in _NEW_VALUES
        case ast.Expr(ast.BinOp() | ast.Compare()):
            return True
    return False


def _evaluator(frame: FrameType) -> Any:
    from pure_eval import Evaluator

    return Evaluator.from_frame(frame)


def _value_of(expression: ast.expr, frame: FrameType) -> Any:
    """pure_eval calls no method, but a string's own are safe to call again."""
    evaluator = _evaluator(frame)
    match expression:
        case ast.Call(ast.Attribute(owner, method), given, []) if type(evaluator[owner]) is str:
            arguments = [evaluator[each] for each in given]
            if all(type(each) in (str, int, list, dict) for each in arguments):
                return getattr(evaluator[owner], method)(*arguments)
    return evaluator[expression]


def thrown_away(statement: ast.AST | None, frame: FrameType) -> str:
    """What to say of a statement that has just run, if nothing keeps its value."""
    if not (isinstance(statement, ast.Expr) and is_wasted(statement)):
        return ""
    if isinstance(value := attempt(_value_of, statement.value, frame), Crash):
        return "Nothing keeps its result."
    return f"It makes {value_text(value)}, but nothing keeps that."


def _operands(expression: ast.AST, evaluator: Any) -> Iterator[str]:
    """The largest parts of an expression whose values can be had without running any code."""
    for part in ast.iter_child_nodes(expression):
        if isinstance(part, ast.Lambda | ast.stmt):
            continue
        value = attempt(evaluator.__getitem__, part)
        if isinstance(value, Crash) or (callable(value) and isinstance(part, ast.Attribute)):
            yield from _operands(part, evaluator)
        elif not (callable(value) or inspect.ismodule(value) or isinstance(part, ast.Constant)):
            text, shown = ast.unparse(part), value_text(value)
            if text != shown:
                yield f"{text} is {shown}"


def failing_expression(frame: FrameType) -> str:
    """The expression that is raising an error, and what its parts hold; nothing if it is unknown.

    Ask while the error is being raised. A moment later, a comprehension's variable is gone.
    """
    import executing

    if not (node := executing.Source.executing(frame).node):
        return ""
    said = f", in {visible(ast.unparse(node).splitlines()[0])}"
    parts = list(dict.fromkeys(_operands(node, _evaluator(frame))))
    return f"{said}, where {listed(parts[:4])}" if parts else said
