"""What an error means to a beginner, whatever the exercise.

A message often fits several slips, so the variables at the place of the error are looked at first.
"""

import builtins
import re
import traceback
from collections.abc import Mapping
from difflib import get_close_matches
from itertools import islice
from types import FrameType
from typing import Any

from handcraft.errors import listed, visible
from handcraft.tutor.findings import ERROR, HANG, MEMORY, Crash
from handcraft.tutor.running.calls import attempt, is_their_code, is_theirs, short, their_place

NO_RETURN = (
    "A function gives None if it reaches no return, or if what it returns is None. "
    "Printing a value does not return it."
)
NO_BRACKETS = (
    "A method or function does its work only when it has brackets after it, as in .values()."
)
WHOLE_DIVISION = "Dividing with / always gives a float, such as 2.0. Use // to get a whole number."
ENDLESS = (
    "A loop ends only if each round brings it nearer to its end. "
    "If yours all do, look for a way to do less work."
)
GROWING = "Look for a list or a string that grows in every round, or for a very large range."
WAVERING = (
    "Look for a set, whose order changes from run to run, for random numbers, and for a variable "
    "that keeps its value from one hand to the next."
)

_KEY = "To give a function as a key, write key= and then its name, with no brackets after it."
_MEANINGS = {  # the first that matches the error's message is taken
    r"between instances of 'function' and '(str|list)|sorted expected 1 argument": _KEY,
    r"missing \d required positional": "That call has too few arguments.",
    r"builtin_function_or_method|'(method|function)'|has no len\(\).*method": NO_BRACKETS,
    r"EOFError|NoSuchElementException|StdinNotImplemented": (
        "It waits for more input, and there is none. Take out any prompt, and stop reading where "
        "the input ends."
    ),
    r"'NoneType' and 'NoneType'": NO_RETURN,
    r"NoneType": (
        "Something is None. A function gives None when it reaches no return, and so do list.sort() "
        "and list.append(), which change the list itself."
    ),
    r"only integer scalar arrays|unhashable type: 'numpy.ndarray'": (
        "That is a whole array, and a list, a set or a dictionary takes one item at a time. "
        "Work on the array itself. If you are looking numbers up, make the table an np.array."
    ),
    r"(any|all)\(\) takes no keyword|'axis' is an invalid keyword|keyword argument 'axis'": (
        "Python's own function has no axis. Use the array's method, as in cards.sum(axis=1)."
    ),
    r"not '?float|'float' object cannot be|non-int of type 'float'|only integers": WHOLE_DIVISION,
    r"expected str instance": "join takes strings only. Turn each item into one with str().",
    r"concatenate str|'int' and 'str'|'str' and 'int'|not 'str'|not str\b|'str' object cannot be": (
        "Text and a number are mixed: '5' is not 5. Find out which value is text, and why."
    ),
    r"base 10: '[TJQKA]'": "int() reads digits only. Look a card's value up in a table.",
    r"base 10: '[0-9a-f]+'": "To read hex digits, name the base, as in int('a', 16).",
    r"base \d+: '(\\[nrt]| )*'": (
        "There is no digit in that text. .split() cuts a line into its words, and drops the spaces."
    ),
    r"base 10: '.*\S(\\[nrt]| )+\S": "int() reads one number. Cut the text up with .split() first.",
    r"invalid literal for int": "That text has a character which is not a digit in that base.",
    r"not enough values to unpack|too many values to unpack": (
        "The number of names before the = is not the number of values after it. For the lines of "
        "a text, loop over text.splitlines(): a loop over the text gives single characters, and "
        "split leaves an empty line at the end."
    ),
    r"UnboundLocalError": (
        "That variable has no value yet. Give it one at the start of the function, before any "
        "if or loop."
    ),
    r"empty (sequence|iterable)|iterable argument is empty": (
        "max or min was given no items. Find out why there are none for this input."
    ),
    r"axis \d+ is out of bounds|too many indices|could not be broadcast": (
        "The arrays' shapes do not fit. Look at each .shape."
    ),
    r"IndexError": "That place does not exist. Places start at 0, and an empty list has none.",
    r"KeyError": "That key is not in the dictionary. Print the key, and the dictionary's keys.",
    r"substring not found|not in (list|tuple)": (
        "index() did not find the item. Print it: it may be a space, a card with its suit, or a "
        "whole hand."
    ),
    r"unhashable": "A list cannot go in a set or be a dictionary's key. Make it a tuple.",
    r"item assignment": "A string or a tuple cannot be changed. Build a new one, or use a list.",
    r"'(dict_values|dict_keys|set|generator|map)' object is not subscriptable": (
        "It has no numbered places. Make it a list first, with list() or sorted()."
    ),
    r"between instances of '(dict_values|dict_keys|dict|generator|map)' and '\1'": (
        "< cannot compare those. Put the items in a list first, with sorted() or list()."
    ),
    r"not supported between": "< compares values of one type, such as two numbers or two lists.",
    r"object is not callable": (
        "Something that is not a function is used as one: it has round brackets after it, or it "
        "is given as a key."
    ),
    r"object is not (iterable|subscriptable)": "That is a single value, and not a list of them.",
    r"truth value of an array": (
        "An array has many truth values, so it cannot follow an if. Write & for “and”, and | for "
        "“or”, with round brackets on each comparison: (a == b) | (b == c)."
    ),
    r"RecursionError": "The calls go too deep. A function that calls itself needs a last case.",
    r"AttributeError": "Check the spelling after the dot, and the type of the value before it.",
    r"the text of an input, and not": "Read the text with your own code: .splitlines() is a start.",
    r"FileNotFoundError": "Work on the input that is given, and do not open a file of your own.",
}
_IMPORTS = {
    "Counter": "from collections import Counter",
    "np": "import numpy as np",
    **{name: f"from math import {name}" for name in ("comb", "factorial", "prod")},
    **{name: f"from itertools import {name}" for name in ("combinations", "product")},
}
_FILE_METHODS = {"read", "read_text", "readline", "readlines"}
_KEYS_SHOWN = 3


def _frames(error: BaseException) -> list[FrameType]:
    return [frame for frame, _ in traceback.walk_tb(error.__traceback__)]


def _in_reach(error: BaseException) -> dict[str, Any]:
    frame = _frames(error)[-1]
    return {**vars(builtins), **frame.f_globals, **frame.f_locals}


def inner_call(error: BaseException | None) -> str:
    """What another of the learner's functions was working on, if the error is in that one."""
    frames = _frames(error) if error else []
    theirs = [frame for frame in frames if is_their_code(frame.f_code)]
    inner = [frame for frame in theirs[1:] if frame.f_code.co_name.isidentifier()]
    if not inner:
        return ""
    code, values = inner[-1].f_code, inner[-1].f_locals
    names = [name for name in code.co_varnames[: code.co_argcount] if name in values]
    held = [f"{name} is {short(values[name])}" for name in names]
    return f"Inside {code.co_name}, {listed(held)}." if held else ""


def _unknown_name(error: NameError) -> str:
    name, known = error.name or "", list(_in_reach(error))
    if name in _IMPORTS:
        return f"{name} has to be imported first: {_IMPORTS[name]}"
    if close := get_close_matches(name, known, 1, 0.8) or [
        each for each in known if each.lower() == name.lower()
    ]:
        return f"Python does not know the name {name}. Did you mean {close[0]}?"
    return (
        f"Python does not know the name {name}. If it comes from an earlier cell, run that cell: "
        "Run ▸ Run All Above Selected Cell does it. If not, check the spelling."
    )


def _hidden_function(error: UnboundLocalError) -> str:
    found = re.search(r"variable '(\w+)'", str(error))
    if not found or not callable(_in_reach(error).get(found[1])):
        return ""
    return (
        f"{found[1]} is the name of a function, and your variable of that name hides it. "
        "Give the variable another name."
    )


def _the_dictionary(error: KeyError) -> tuple[str, Mapping[Any, Any]] | None:
    """The one that was asked, if the line that failed looks something up in just one."""
    line, known = traceback.extract_tb(error.__traceback__)[-1], _in_reach(error)
    names = set(re.findall(r"(?<![\w.])(\w+)\[", line.line or ""))
    tables = [(name, known[name]) for name in names if type(known.get(name)) is dict]
    has_others = re.search(r"[\])]\[|\.\w+\[", line.line or "")  # such as a[0][1], or self.a[0]
    return tables[0] if len(tables) == 1 and is_theirs(line.filename) and not has_others else None


def _missing_key(error: KeyError) -> str:
    if len(error.args) != 1 or not (found := _the_dictionary(error)):
        return ""
    (name, table), key = found, error.args[0]
    if key in table:
        return ""
    if not table:
        return f"{name} is still empty. {name}.get(key, 0) gives 0 for a key that is not there."
    keys = listed(map(short, islice(table, _KEYS_SHOWN)))
    advice = f"{name} has no key {short(key)}. It has keys such as {keys}."
    if any(type(each) is type(key) and each == key for each in table.values()):
        return f"{advice} {short(key)} is one of its values, and it looks up in one direction only."
    return advice


def _missing_attribute(error: AttributeError) -> str:
    if isinstance(error.obj, str) and error.name in _FILE_METHODS:
        return "That is text already, and not a file. .splitlines() gives its lines."
    close = get_close_matches(error.name or "", dir(error.obj), 1, 0.75)
    return f"Did you mean {visible(close[0])}?" if close else ""


def _from_the_variables(error: BaseException | None) -> str:
    """What the variables add to an error's message; nothing if they add nothing."""
    if isinstance(error, UnboundLocalError):
        return _hidden_function(error)
    if isinstance(error, NameError):
        return _unknown_name(error)
    if isinstance(error, KeyError):
        return _missing_key(error)
    if isinstance(error, AttributeError) and error.obj is not None and not callable(error.obj):
        return _missing_attribute(error)
    return ""


def advice_on(crash: Crash) -> str:
    """What to do about a crash; nothing if its message says all that can be said."""
    if crash.problem == HANG:
        return ENDLESS
    if crash.problem == MEMORY:
        return GROWING
    advice = attempt(_from_the_variables, crash.error)  # looking at values can run their code
    known = (meaning for sign, meaning in _MEANINGS.items() if re.search(sign, crash.message))
    return advice if advice and isinstance(advice, str) else next(known, "")


def describe(crash: Crash, who: str) -> str:
    """What happened, as a sentence."""
    if crash.problem != ERROR:
        return f"{who.capitalize()} {crash.message}."
    where = f" ({place})" if (place := their_place(crash.error)) else ""
    return f"{who.capitalize()} stops with {crash.message.rstrip('.')}{where}."
