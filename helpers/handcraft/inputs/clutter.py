"""Telling data, even mistyped data, from the comments, fences and titles around it."""

import re

from handcraft.cards import DECK, HAND_SIZE, RANKS
from handcraft.inputs.formats import FIELD
from handcraft.spelling import capitals, plain, words

# A spreadsheet's #N/A stands where data should be, so it is no comment.
SHEET_ERROR = re.compile(r"#(?:N/A|(?:NAME|NULL|NUM|REF|VALUE|DIV/0)[?!])")
_COMMENT = re.compile(rf"""(?:^|(?<=[\s,;"']))(?!{SHEET_ERROR.pattern})(?:#|//).*""")
_FENCE = re.compile(r"(?:`{3,}|~{3,}) ?(?:[A-Za-z][A-Za-z+-]*)?")
_RULE = re.compile(r"[-=_*+|:\s]{3,}")
_DATE = re.compile(r"\b\d{4}-\d\d-\d\d|\b\d\d?[./]\d\d?[./]\d{4}|\b\d\d:\d\d(?::\d\d)?")
_HAND_SYMBOLS = RANKS + "01"


def content(line: str) -> str:
    """A line without its comment and margins; empty for a fence or a ruled line.

    >>> content("  32T3K 765  # my hand"), content("```text")
    ('32T3K 765', '')
    """
    line = plain(line).strip().lstrip("> ")
    if _FENCE.fullmatch(line) or _RULE.fullmatch(line):
        return ""
    return _COMMENT.sub("", line).strip()


def _pieces(line: str) -> list[str]:
    return re.findall(r"[^\W_]+", _DATE.sub("", line))


def _strays(piece: str) -> int:
    return sum(char not in RANKS for char in capitals(piece))


def _one_slip_from_a_hand(piece: str) -> bool:
    size = len(capitals(piece))
    return abs(size - HAND_SIZE) <= 1 and _strays(piece) <= (size >= HAND_SIZE)


def resembles_camel(line: str) -> bool:
    """Whether a line was meant as a hand and a bid.

    >>> resembles_camel("32X3K 765"), resembles_camel("Day 7")
    (True, False)
    """
    pieces = _pieces(line)
    if not pieces:
        return False
    first, has_bid = pieces[0], any(piece[0].isdigit() for piece in pieces[1:])
    if not capitals("".join(pieces)).strip(_HAND_SYMBOLS):
        return True
    if _one_slip_from_a_hand(first) and (has_bid or len(pieces) <= 2 or not first.istitle()):
        return True
    if any(map(_one_slip_from_a_hand, pieces[:-1])) and pieces[-1].isdigit():
        return True
    is_word = first.isalpha() and _strays(first) > 0 and not first.isupper()
    could_be_hand = len(first) == HAND_SIZE or _strays(first) < len(first) / 2
    return len(pieces) == 2 and has_bid and could_be_hand and not is_word


def resembles_poker(line: str) -> bool:
    """Whether a line was meant as a round of cards.

    >>> resembles_poker("8C TS KC 9H 4X"), resembles_poker("Saved as text")
    (True, False)
    """
    pieces = [capitals(word) for word in words(line)]
    cards = sum(piece in DECK for piece in pieces)
    near_cards = sum(len(piece) == 2 and piece[0] in RANKS for piece in pieces)
    run_together = re.search(f"(?:[{RANKS}][CDHS][^A-Z0-9]?){{4}}", capitals(line))
    many = max(HAND_SIZE, len(pieces) / 2)
    return bool(run_together) or cards >= len(pieces) / 2 or near_cards >= many


def resembles_full_house(line: str) -> bool:
    """Whether a line was meant as part of a case.

    >>> resembles_full_house("9 3x"), resembles_full_house("Example 1")
    (True, False)
    """
    pieces = _pieces(line)
    numbers = sum(piece[0].isdigit() for piece in pieces)
    has_word = any(piece.isalpha() and len(piece) > 2 for piece in pieces)
    return numbers > 0 and (bool(FIELD.search(line)) or not has_word or numbers > len(pieces) * 0.7)
