"""The lessons' pictures: the rules decide what to mark, and `drawing` draws it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from handcraft import camel, full_house, poker
from handcraft.cards import (
    FACE_LETTERS,
    RANK,
    SUITS,
    Hand,
    camel_hand,
    face,
    suited_cards,
    suited_hand,
    suitless_cards,
)
from handcraft.drawing import charts, grids, table
from handcraft.drawing.picture import Described, Picture, stack
from handcraft.drawing.table import Row
from handcraft.errors import InputError, listed, one_of
from handcraft.games import GAMES, RULEBOOKS
from handcraft.showdown import ORDINALS, Rulebook, Ruling, judge
from handcraft.signatures import NAMES, by_groups, counts, signature
from handcraft.spelling import capitals

__all__ = [
    "bars",
    "described",
    "faces",
    "groups",
    "hands",
    "hold_em",
    "house_grid",
    "joining",
    "keys",
    "lookup",
    "promotion",
    "reordering",
    "showdown",
    "time_bars",
    "time_curves",
]

time_bars, time_curves = charts.time_bars, charts.time_curves

MAX_FACES_SHOWN = 26


def _cards(hand: str) -> Sequence[str]:
    has_suits = any(char in SUITS for char in capitals(hand))
    if cards := suited_cards(hand) if has_suits else suitless_cards(hand):
        return cards
    raise InputError("there are no cards to draw")


def hands(
    title: str, *plain: str, notes: Mapping[str, object] | None = None, wild: str = ""
) -> Picture:
    """Any cards, with suits or without. `notes` maps further hands to what to write beside them."""
    noted = [*((hand, "") for hand in plain), *(notes or {}).items()]
    if not noted:
        raise InputError("there are no hands to draw; give a title and then at least one hand")
    return table.hands(title, [Row(_cards(hand), note=str(n), wild=wild) for hand, n in noted])


def groups(title: str, *given: str) -> Picture:
    """Hands with their equal cards pushed together, each with its signature and type."""
    rows = []
    for hand in given:
        cards = camel_hand(hand)
        pattern = signature(cards)
        gaps = list(accumulate(counts(cards)))[:-1]
        note = f"{pattern}\n{NAMES[pattern]}"
        rows.append(Row(by_groups(cards, RANK.__getitem__), cards, note, gaps=gaps))
    return table.hands(title, rows)


def ruling_rows(ruling: Ruling) -> list[Row]:
    """The hands of a showdown, with the winners starred and the deciding cards raised."""
    badge = "wins" if len(ruling.winners) == 1 else "ties"
    return [
        Row(
            reading.cards,
            ruling.names[player],
            f"{reading.kind}\n{reading.key_text}",
            badge if player in ruling.winners else "",
            ruling.marked(player),
            reading.wild,
        )
        for player, reading in enumerate(ruling.readings)
    ]


def of_ruling(ruling: Ruling, title: str = "", with_keys: bool = True) -> Picture:
    """A showdown that has been judged already."""
    rows = ruling_rows(ruling)
    if not with_keys:
        rows = [replace(row, note=row.note.splitlines()[0]) for row in rows]
    return table.hands(title or ruling.outcome, rows)


def showdown(*given: Hand, rules: str = "poker", title: str = "") -> Picture:
    """Who wins under "poker", "camel" or "jokers". The cards lie in the order compared."""
    return of_ruling(judge(one_of(RULEBOOKS, rules, "rulebook"), given), title, with_keys=False)


def _where_keys_differ(ruling: Ruling) -> str:
    if ruling.place is None:
        return "The keys are equal"
    best, rival = (ruling.readings[players[0]] for players in (ruling.winners, ruling.rivals))
    part = f"{ORDINALS[ruling.place - 1]} card" if ruling.place else best.LEAD
    high, low = best.key_items[ruling.place], rival.key_items[ruling.place]
    return f"The {part} decides: {high} is more than {low}"


def keys(*given: Hand, rules: str = "camel", title: str = "") -> Picture:
    """Hands with their keys, digit by digit, and the deciding digit marked."""
    ruling = judge(one_of(RULEBOOKS, rules, "rulebook"), given)
    rows = []
    for row, reading in zip(ruling_rows(ruling), ruling.readings, strict=True):
        lead, *digits = reading.key_items
        deciding = None if ruling.place is None else ruling.place - 1
        row = replace(row, lead=lead, lead_name=reading.LEAD, digits=digits)
        rows.append(replace(row, note=reading.kind, deciding=deciding))
    return table.hands(title or _where_keys_differ(ruling), rows)


def promotion(hand: Hand, jokers: bool = True, with_key: bool = True) -> Picture:
    """A hand as dealt and, with jokers, as the hand that it imitates."""
    cards = camel_hand(hand)
    plain, promoted = RULEBOOKS["camel"](cards), RULEBOOKS["jokers"](cards)
    if not jokers:
        note = f"{plain.kind}\nkey {plain.key_text}" if with_key else plain.kind
        dealt = Row(cards, "J is a jack", note)
        return table.hands(f"Without jokers, {cards} is {plain.phrase}", [dealt])
    places = [place for place, card in enumerate(cards) if card == camel.JOKER]
    rows = [
        Row(cards, "As dealt", f"key {promoted.key_text}" if with_key else "", wild=camel.JOKER),
        Row(camel.promote(cards), "Plays as", promoted.kind, marked=places),
    ]
    change = "stays" if plain.kind == promoted.kind else f"rises from {plain.phrase} to"
    return table.hands(f"{cards} {change} {promoted.phrase}", rows)


def joining(title: str, hand: Hand) -> Picture:
    """The rule of promotion: the groups without the jokers, and then with them."""
    cards = camel_hand(hand)
    rest, jokers = (
        by_groups(cards.replace(camel.JOKER, ""), RANK.__getitem__),
        cards.count(camel.JOKER),
    )
    if not (rest and jokers):
        raise InputError(f"{cards} needs both jokers and other cards, to show how they join")
    sizes, wild = counts(rest), [camel.JOKER] * jokers
    edges, promoted = list(accumulate(sizes)), camel.promoted_signature(cards, camel.JOKER)
    apart = Row(
        [*rest, *wild],
        "Jokers apart",
        f"groups of {listed(sizes)}",
        wild=camel.JOKER,
        gaps=edges,
    )
    joined = Row(
        [*rest[: sizes[0]], *wild, *rest[sizes[0] :]],
        "Jokers joined",
        f"groups of {listed(promoted)}\n{NAMES[promoted]}",
        marked=range(sizes[0], sizes[0] + jokers),
        wild=camel.JOKER,
        gaps=[edge + jokers for edge in edges[:-1]],
    )
    return table.hands(title, [apart, joined])


def of_orders(title: str, entries: Iterable[camel.Entry], books: Mapping[str, Rulebook]) -> Picture:
    """The entries ranked under two rulebooks, strongest at the top."""
    entries, sides, orders = list(entries), [], []
    for heading, book in books.items():
        readings = [book(hand) for hand, _ in entries]
        order = sorted(range(len(entries)), key=[reading.key for reading in readings].__getitem__)
        rows = [
            Row(
                camel_hand(entries[line][0]),
                str(position),
                readings[line].kind,
                wild=readings[line].wild,
            )
            for position, line in enumerate(order, start=1)
        ]
        total = camel.total(entries[line][1] for line in order)
        sides.append((f"{heading}: winnings {total}", rows[::-1]))
        orders.append(order[::-1])
    return table.reordering(title, sides, [orders[1].index(line) for line in orders[0]])


def reordering(title: str, entries: Iterable[camel.Entry], jokers: bool = True) -> Picture:
    """A few (hand, bid) entries in their plain order, and in their order with jokers on or off."""
    after = {"Jokers on": RULEBOOKS["jokers"]} if jokers else {"Jokers off": RULEBOOKS["camel"]}
    return of_orders(title, entries, {"Part 1": RULEBOOKS["camel"], **after})


def _face_name(card: int) -> str:
    return FACE_LETTERS[card - 1].replace("T", "10")


def faces(title: str, cards: Iterable[int], house: Sequence[int] = full_house.NO_HOUSE) -> Picture:
    """Cards of the full-house puzzle with their costs. Those of `house` are raised."""
    numbers, (triple, pair) = [face(card) for card in cards], house
    chosen = [triple] * 3 + [pair] * 2
    if len(numbers) > MAX_FACES_SHOWN:  # a fourth copy of a face can never be used
        numbers = [card for n, card in enumerate(numbers) if numbers[:n].count(card) < 3]
    if not numbers:
        raise InputError("there are no cards to draw")
    rows, per_row = [], 13
    for start in range(0, len(numbers), per_row):
        part = numbers[start : start + per_row]
        marked = [
            place
            for place, card in enumerate(part)
            if numbers[: start + place].count(card) < chosen.count(card)
        ]
        rows.append(Row([*map(_face_name, part)], marked=marked, digits=[*map(str, part)]))
    return table.hands(title, rows, 0.6)


def house_grid(cards: Sequence[int], cap: int, title: str = "") -> Picture:
    """Every triple against every pair, strongest at the top left, with the cost of each."""
    case = full_house.checked_case(len(cards), cap, cards)
    present, best = full_house.houses(case.faces), tuple(full_house.solution(*case))
    order = sorted(range(1, 14), key=full_house.ace_high, reverse=True)

    def square(house: full_house.House) -> grids.Square:
        price = full_house.cost(*house)
        if house not in present:
            return grids.Square(grids.MISSING)
        state = grids.VALID if full_house.fits(price, case.cap) else grids.OVER
        return grids.Square(grids.WINNER if house == best else state, str(price))

    squares = [[square((triple, pair)) for pair in order] for triple in order]
    title = title or f"With a cap of {cap}, the answer is {list(best)}"
    return grids.grid(title, ("triple", "pair"), [*map(_face_name, order)], squares)


def hold_em_ruling(holes: Sequence[Hand], board: Hand) -> Ruling:
    """A hold'em showdown, in which each player shows their best five."""
    return judge(RULEBOOKS["poker"], [*map(poker.best_five, poker.hold_em_cards(holes, board))])


def hold_em(holes: Sequence[Hand], board: Hand) -> Picture:
    """The board, then each player's own two cards and best five."""
    ruling, rows = hold_em_ruling(holes, board), []
    for hole, row, reading in zip(holes, ruling_rows(ruling), ruling.readings, strict=True):
        own, marked = suited_cards(hole), [poker.HOLE_SIZE + place for place in row.marked]
        row = replace(row, cards=[*own, *row.cards], note=reading.kind, marked=marked)
        rows.append(replace(row, gaps=[poker.HOLE_SIZE] * 2))
    top = table.hands("The board, which everyone shares", [Row(suited_cards(board))], 0.5)
    return stack(top, table.hands(f"Own two, then best five: {ruling.outcome}", rows))


def three_rulebooks(first: Hand, second: Hand) -> tuple[Picture, dict[str, Ruling]]:
    """Two suited hands under poker, Camel Cards and jokers, and the ruling under each."""
    suited = [suited_hand(first), suited_hand(second)]
    bare = [[card[0] for card in hand] for hand in suited]
    rulings = {
        GAMES[name].title: judge(rulebook, suited if GAMES[name].suited else bare, ["A", "B"])
        for name, rulebook in RULEBOOKS.items()
    }
    contests = [(title, ruling_rows(ruling)) for title, ruling in rulings.items()]
    return table.panels("One pair of hands, three rulebooks", contests), rulings


def lookup(
    title: str, array: Any, places: Sequence[int], rows: Sequence[int] | None = None
) -> Picture:
    """How a small array is read: `array[places]` or, with two dimensions, `array[rows, places]`."""
    if rows is None:
        array, rows = [array], [0] * len(places)
    cells = [[*map(str, row)] for row in array]
    picks = list(zip(rows, places, strict=True))
    if not all(0 <= row < len(cells) and 0 <= place < len(cells[0]) for row, place in picks):
        raise InputError("a row or a place is outside the array")
    return grids.lookup(title, cells, picks)


def bars(title: str, values: Mapping[str, float] | Mapping[str, Mapping[str, float]]) -> Picture:
    """A bar for each label. Give a dictionary of two such dictionaries to compare them."""
    nested = {name: each for name, each in values.items() if isinstance(each, Mapping)}
    flat = {name: each for name, each in values.items() if not isinstance(each, Mapping)}
    if not values or len(nested) > 2:
        raise InputError("bars needs a dictionary of numbers, or a dictionary of two of those")
    return charts.bars(title, nested or {"": flat})


def described(figure: Any, description: str) -> Described:
    """Your own matplotlib figure, with alt text for a reader who cannot see it."""
    if not hasattr(figure, "savefig"):
        raise InputError(f"described needs a matplotlib figure, and not {type(figure).__name__}")
    from matplotlib import pyplot

    pyplot.close(figure)  # or the notebook would show it a second time
    return Described(figure, description)
