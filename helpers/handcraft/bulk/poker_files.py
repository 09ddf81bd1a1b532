"""A large poker file, read straight from its bytes in constant memory."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from handcraft.bulk import hands, stretches, tables
from handcraft.bulk.tables import Array
from handcraft.cards import DECK, HAND_SIZE
from handcraft.inputs.readers import PokerReader
from handcraft.poker import Tally

CARD_WIDTH = 3  # a rank, a suit and a separator


@cache
def _weight_of_bytes() -> Array:
    """From two bytes, read as one number, to the weight of the card that they spell, or 0."""
    table = np.zeros(1 << 16, np.uint32)
    table[np.frombuffer("".join(DECK).encode(), "<u2")] = tables.card_weights(HAND_SIZE)
    return table


def _weigh(reader: PokerReader, text: bytes, width: int) -> tuple[Array, Array]:
    """For rows of `width` bytes: each player's sum of weights, and which rows hold sound cards."""
    rows, cards = len(text) // width, reader.players * HAND_SIZE
    codes = np.ndarray((cards, rows), "<u2", text, strides=(CARD_WIDTH, width)).copy()
    weights = _weight_of_bytes().take(codes, mode="wrap")
    by_hand = (reader.players, HAND_SIZE, rows)
    if reader.several_decks:
        sound = ~np.asarray(hands.repeats(codes.reshape(by_hand).swapaxes(0, 1)).any(axis=0))
    else:  # the first card in two hands earns a warning, which is the general reader's to give
        sound = ~hands.repeats(codes)
    if not weights.min():
        sound &= weights.all(axis=0)
    return weights.reshape(by_hand).sum(axis=1, dtype=np.uint32), sound


def _count(tally: Tally, sums: Array) -> None:
    strength = hands.of_five(sums, tally.wheel)
    best = strength == strength.max(axis=0)
    alone = best.sum(axis=0, dtype=np.min_scalar_type(len(best))) == 1
    tally.ties += len(alone) - int(np.count_nonzero(alone))
    for player, won in enumerate(best & alone):
        tally.wins[player] += int(np.count_nonzero(won))


def _play_if_all_tidy(reader: PokerReader, block: bytes, length: int, tally: Tally) -> bool:
    """Play a block in place if its lines are all alike, as is usual. Return whether they were."""
    ending = b"\r\n" if block.endswith(b"\r\n") else b"\n"
    width = length + len(ending)
    rows, spare = divmod(len(block), width)
    if spare or block[2] not in stretches.SEPARATORS:
        return False
    # If the cards and the endings are in place, the right number of separators must be too.
    separators = np.count_nonzero(np.frombuffer(block, np.uint8) == block[2])
    if separators != rows * (length // CARD_WIDTH):
        return False
    if not all(
        block[place::width].count(byte) == rows for place, byte in enumerate(ending, length)
    ):
        return False
    sums, sound = _weigh(reader, block, width)
    if not sound.all():
        return False
    _count(tally, sums)
    reader.pass_over(rows)
    return True


def _play_line_by_line(reader: PokerReader, block: bytes, length: int, tally: Tally) -> None:
    lines = stretches.find_lines(block)
    tidy = (lines.stops - lines.starts == length) & reader.is_plain
    if tidy.any():
        windows = np.ndarray(len(block) - length + 1, f"V{length}", block, strides=(1,))
        text = windows[lines.starts[tidy]].tobytes().upper()
        sums, sound = _weigh(reader, text, length)
        gaps = np.frombuffer(text, np.uint8).reshape(-1, length)[:, 2::CARD_WIDTH].T.copy()
        sound &= (gaps == gaps[0]).all(axis=0) & np.isin(gaps[0], list(stretches.SEPARATORS))
        _count(tally, sums[:, sound])
        tidy[tidy] = sound
    for _, rounds in stretches.share(reader, block, lines, tidy):
        for one_round in rounds:
            tally.add(one_round)


def play(reader: PokerReader, blocks: Iterable[bytes], wheel: bool = True) -> Tally:
    """Play every round in the blocks."""
    tally = Tally(wheel)
    for block in stretches.after_the_title(reader, blocks):
        # Until data starts there are no players, and so no line has this length.
        length = reader.players * HAND_SIZE * CARD_WIDTH - 1
        if not (reader.is_plain and _play_if_all_tidy(reader, block, length, tally)):
            _play_line_by_line(reader, block, length, tally)
    reader.finish()
    return tally
