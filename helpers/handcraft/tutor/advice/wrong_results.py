"""What the wrong results of any function have in common."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from handcraft.errors import listed
from handcraft.tutor.advice.errors import NO_BRACKETS, NO_RETURN, WHOLE_DIVISION
from handcraft.tutor.advice.traits import telling_trait
from handcraft.tutor.running.calls import Arguments, Function, attempt, short

_NOUNS = {str: "string", int: "number", float: "number", bool: "truth value", dict: "dictionary"}
_TELLING = 8  # right cases; fewer may have something in common by chance


class Lazy(NamedTuple):
    """A generator or the like, with the items that it gave."""

    kind: str
    items: list[Any]

    def __repr__(self) -> str:
        return f"a {self.kind} object"


class Trial(NamedTuple):
    """One call."""

    arguments: Arguments
    got: Any
    expected: Any


def settled(value: Any) -> Any:
    """A result that stays as it is: a function may fill the same list again on its next call."""
    if isinstance(value, Iterator):
        return Lazy(type(value).__name__, list(islice(value, 10_000)))
    return value.copy() if isinstance(value, list) else value


def plain(value: Any, levels: int = 8) -> Any:
    """Arrays and tuples as lists, since any of them is a fair way to return several values."""
    value = value.tolist() if hasattr(value, "tolist") else value
    is_several = isinstance(value, list | tuple) and not isinstance(value, Lazy)
    if is_several and not levels:  # it may hold itself, and then it has no end
        return ...
    return [plain(each, levels - 1) for each in value] if is_several else value


def _is_close(got: Any, expected: Any) -> bool:
    if isinstance(expected, list) and isinstance(got, list):
        return len(got) == len(expected) and all(map(_is_close, got, expected))
    if isinstance(expected, float) and isinstance(got, int | float):
        return math.isclose(got, expected, abs_tol=1e-12)
    return bool(got == expected)


def same(got: Any, expected: Any) -> bool:
    """Whether a result counts as equal. A right answer that is a float allows for rounding."""
    return attempt(lambda: _is_close(plain(got), plain(expected))) is True


class Expectation(NamedTuple):
    """One call or two, a test of their results, and the same in words."""

    calls: Sequence[Arguments]
    holds: Callable[..., bool]
    in_words: str

    def is_met_by(self, function: Function) -> bool:
        """Make the calls, and test the results."""
        return attempt(lambda: self.holds(*[function(*each) for each in self.calls])) is True


def expecting(arguments: Arguments, expected: Any) -> Expectation:
    """The expectation that one call gives one result."""
    return Expectation(
        [arguments], partial(same, expected=expected), f"It should give {short(expected)}."
    )


def _items(value: Any) -> list[Any]:
    return value.items if isinstance(value, Lazy) else list(value)


def _joined(value: Any) -> str:
    return "".join(map(str, _items(value)))


def _text_as_number(value: Any) -> Any:
    return [*map(_text_as_number, value)] if isinstance(value, list) else int(value.strip())


def _number_as_text(value: Any) -> Any:
    return [*map(_number_as_text, value)] if isinstance(value, list) else str(value + 0)


def _rounded(value: float) -> Any:
    return round(value) if abs(value - round(value)) < 1e-6 * abs(value) else int(value)


def _only_item(value: Any) -> Any:
    [item] = value
    return item


def _first_of(value: Any) -> Any:
    return value[0] if isinstance(value, list) else None


def _last_of(value: Any) -> Any:
    return value[-1] if isinstance(value, list) else None


def _backwards(value: Any) -> Any:
    return value[::-1]


def _opposite(value: Any) -> Any:
    return [not each for each in value] if isinstance(value, list) else not value


def _without_spaces(value: str) -> str:
    return "".join(value.split())


def _without_repeats(value: list[Any]) -> Any:
    return list({repr(each): each for each in value}.values())


# A repair that turns every result into the right one tells what is wrong with them.
_REPAIRS: list[tuple[Callable[[Any], Any], str, str]] = [
    (_text_as_number, "It gives text where a number is needed: '5' is not 5.", "Use int()."),
    (_number_as_text, "It gives a number where text is needed: 5 is not '5'.", "Use str()."),
    (_items, "The items are right, but they are not in a list.", "Put list() round the result."),
    (_joined, "The pieces are right, but they are not one string.", 'Use "".join(...).'),
    (_rounded, "It gives a fraction where a whole number is needed.", WHOLE_DIVISION),
    (_only_item, "The right value is there, but inside a list.", "Return the value itself."),
    (_first_of, "The right value is only the first part of the result.", "Take it out with [0]."),
    (_last_of, "The right value is only the last part of the result.", "Take it out with [-1]."),
    (len, "It gives the things themselves, and not how many there are.", "Use len()."),
    (sum, "It gives the parts, and not their total.", "Add them up with sum()."),
    (max, "It gives all the values, and not the largest.", "Use max()."),
    (min, "It gives all the values, and not the smallest.", "Use min()."),
    (_backwards, "The right items are there, but in the reverse order.", "Turn them round."),
    (str.upper, "The letters are right, but they should be capitals.", "Use .upper()."),
    (_without_spaces, "The characters are right, but there are spaces among them.", ""),
    (_without_repeats, "Some items are there more than once.", "A set keeps one of each."),
]


def _offset(trial: Trial) -> Any:
    got, expected = plain(trial.got), plain(trial.expected)
    if isinstance(expected, list):
        return _only_item({a - b for a, b in zip(got, expected, strict=True)})
    return got - expected


def _factor(trial: Trial) -> Fraction | None:
    return (
        None if trial.got == trial.expected == 0 else Fraction(trial.got) / Fraction(trial.expected)
    )


def _constant(measure: Callable[[Trial], Any], trials: Sequence[Trial]) -> Any:
    """What a measure gives, if it gives the same for trials with different right answers."""
    values = attempt(
        lambda: {measure(trial) for trial in trials if plain(trial.expected) != []} - {None}
    )
    is_telling = len({repr(trial.expected) for trial in trials}) > 1
    return values.pop() if isinstance(values, set) and len(values) == 1 and is_telling else None


def _tally(value: Any) -> Counter[str]:
    return Counter(repr(plain(item)) for item in _items(value))


def _by_items(wrong: Sequence[Trial]) -> tuple[str, str] | None:
    if not all(isinstance(plain(trial.expected), list | str) for trial in wrong):
        return None
    tallies = attempt(lambda: [(_tally(trial.got), _tally(trial.expected)) for trial in wrong])
    if not isinstance(tallies, list):
        return None
    item = "character" if isinstance(wrong[0].expected, str) else "item"
    if all(got == expected for got, expected in tallies):
        if isinstance(wrong[0].got, set):
            return "The right items are there, but a set has no order.", "Use sorted()."
        return f"The right {item}s are there, but in the wrong order.", "Check how they are sorted."
    if all(got < expected for got, expected in tallies):
        return f"Every {item} that it gives is right, but some are missing.", ""
    if all(got > expected for got, expected in tallies):
        return f"All the right {item}s are there, but so are some others.", ""
    return None


def wrong_form(wrong: Sequence[Trial]) -> tuple[str, str] | None:
    """A fault and its cure, if the results are right but for their form."""
    for repair, fault, advice in _REPAIRS:
        if all(same(attempt(repair, plain(trial.got)), trial.expected) for trial in wrong):
            return fault, advice
    return None


def pattern(trials: Sequence[Trial], wrong: Sequence[Trial]) -> tuple[str, str] | None:
    """A fault and its cure, if one simple thing is true of all the results."""
    if all(trial.got is None for trial in wrong):
        return f"It {'always' if len(wrong) == len(trials) else 'sometimes'} gives None.", NO_RETURN
    if all(callable(trial.got) for trial in wrong):
        return "It returns a function, and not that function's result.", NO_BRACKETS
    if found := wrong_form(wrong):
        return found
    if all(same(attempt(_opposite, plain(trial.got)), trial.expected) for trial in trials):
        return "True and False are the wrong way round.", ""
    if offset := _constant(_offset, trials):
        hint = "Places, and range(), start at 0." if abs(offset) == 1 else ""
        return f"It is always {abs(offset):g} too {'high' if offset > 0 else 'low'}.", hint
    if (factor := _constant(_factor, trials)) and factor != 1:
        return f"It is always {factor} times the right answer.", ""
    if trials[1:] and all(same(trial.got, trials[0].got) for trial in trials):
        advice = "Watch the call, and see where the result stops depending on the input."
        return f"It gives {short(wrong[0].got)} every time.", advice
    if found := _by_items(wrong):
        return found
    sorts = {(_sort_of(trial.got), _sort_of(trial.expected)) for trial in wrong}
    got, expected = min(sorts)
    if len(sorts) == 1 and got.replace("tuple", "list") != expected.replace("tuple", "list"):
        return f"It gives {got}, but the answer is {expected}.", ""
    return None


def _noun(value: Any) -> str:
    value = value.tolist() if hasattr(value, "tolist") else value
    return _NOUNS.get(type(value), value.kind if isinstance(value, Lazy) else type(value).__name__)


def _sort_of(value: Any) -> str:
    """A value's type in words, such as "a list of strings"."""
    noun = _noun(value)
    items = {_noun(item) for item in value} if noun in ("list", "tuple") else set()
    return f"a {noun} of {items.pop()}s" if len(items) == 1 else f"a {noun}"


def _traits_of_call(trial: Trial, names: Sequence[str]) -> set[str]:
    traits = {f"the right answer is {short(trial.expected)}"}
    for name, value in zip(names, map(plain, trial.arguments), strict=False):
        if isinstance(value, list) and len(value) == 1 and isinstance(value[0], list):
            name, value = "the row", value[0]
        if isinstance(value, str | list):
            items = [short(item) for item in value if not isinstance(item, list)]
            traits |= {f"{name} has {item} in it" for item in items}
            traits |= {f"{name} has a repeat in it"} if len(set(items)) < len(items) else set()
        traits.add(f"{name} is {short(value)}")
    if isinstance(trial.expected, str):
        traits |= {f"the right answer has {char!r} in it" for char in trial.expected}
    return traits


def _confusions(wrong: Sequence[Trial]) -> str:
    """If there are only a few different wrong answers, what each is given for."""
    pairs = sorted({(short(plain(trial.got)), short(plain(trial.expected))) for trial in wrong})
    told = listed(f"{got} where the answer is {expected}" for got, expected in pairs)
    return f" It gives {told}." if 1 < len(pairs) <= 3 and len(wrong) > 2 * len(pairs) else ""


def _wrong_places(wrong: Sequence[Trial]) -> str:
    """If the results have the right length, and go wrong in some of their places only."""
    results = [(plain(trial.got), plain(trial.expected)) for trial in wrong]
    if not all(
        isinstance(got, str | list) and type(got) is type(expected) and len(got) == len(expected)
        for got, expected in results
    ):
        return ""
    places = sorted(
        {
            n
            for got, expected in results
            for n in range(len(expected))
            if not same(got[n], expected[n])
        }
    )
    if len(places) != 1 or min(len(expected) for _, expected in results) < 2:
        return ""
    return f" Only place {places[0]} of the result is ever wrong, counting from 0."


def tendency(trials: Sequence[Trial], wrong: Sequence[Trial], names: Sequence[str]) -> str:
    """How often, which way and when the results go wrong. `names` are those of the parameters."""
    ways = attempt(lambda: {"high" if trial.got + 0 > trial.expected else "low" for trial in wrong})
    is_a_truth = repr(plain(wrong[0].expected)).strip("[").startswith(("True", "False"))
    is_one_way = isinstance(ways, set) and len(ways) == 1 and not is_a_truth
    did = f"too {ways.pop()}" if is_one_way else "wrong"
    more = _confusions(wrong) or _wrong_places(wrong)
    if len(wrong) == len(trials):
        return f"It is {did} in every case that was tried.{more}"
    failed = {id(trial) for trial in wrong}
    bad = [_traits_of_call(trial, names) for trial in wrong]
    good = [_traits_of_call(trial, names) for trial in trials if id(trial) not in failed]
    when = ""
    if trait := telling_trait(bad, good):
        when = f", and only when {trait}"
    elif len(good) >= _TELLING and (trait := telling_trait(good, bad)):
        when = f", and right only when {trait}"
    return (
        f"It is {did} in {len(wrong):,} of the {len(trials):,} cases that were tried{when}.{more}"
    )
