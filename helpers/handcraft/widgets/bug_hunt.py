"""The bug hunt: find hands that expose solutions which pass the sample."""

from collections import defaultdict
from random import Random

from ipywidgets import Dropdown

from handcraft import show
from handcraft.drawing import charts
from handcraft.errors import listed
from handcraft.inputs import dealing
from handcraft.rulebooks import RULEBOOKS, judge
from handcraft.tutor import hunt
from handcraft.tutor.mistake import Mistake
from handcraft.widgets.fields import hand_field
from handcraft.widgets.panel import LABELLED, Panel, Scene, button, row


def bug_hunt() -> Panel:
    """Two hands against a line-up of wrong solutions, scored by the bugs caught."""
    caught: dict[str, set[Mistake]] = defaultdict(set)
    games = [(title, name) for name, title in show.RULEBOOK_TITLES.items()]
    game = Dropdown(description="Game", options=games[1:] + games[:1], style=LABELLED)
    fields = [hand_field(f"Player {seat}", suited) for suited in (False, True) for seat in (1, 2)]

    def stage(name: str, *texts: str) -> Scene:
        in_play = range(2, 4) if name == "poker" else range(2)
        for place, field in enumerate(fields):
            field.reveal(place in in_play)
        hands = [texts[place] for place in in_play]
        ruling, now = judge(RULEBOOKS[name], hands), hunt.exposed(name, hands)
        caught[name].update(now)
        bugs = list(enumerate(hunt.bugs(name), start=1))
        score = f"Caught {len(caught[name])} of {len(bugs)}"
        tiles = [
            (f"Bug {n} ✓ caught", bug.id, True)
            if bug in caught[name]
            else (f"Bug {n}", "at large", False)
            for n, bug in bugs
        ]
        found = listed(bug.id for bug in now) if now else "no bug"
        told = [(bug.id, bug.explanation) for _, bug in bugs if bug in caught[name]]
        return Scene(
            f"{ruling.sentence} These hands expose {found}. {score}.",
            [show.of_ruling(ruling, with_keys=False), charts.tiles(score, tiles)],
            [("Bug", "What it does"), *told] if told else (),
        )

    def deal(rng: Random) -> list[str | None]:
        suitless = [dealing.camel_hand(rng), dealing.camel_hand(rng)]
        return [None, *suitless, *dealing.from_one_deck(rng, 5, 5)]

    def start_again() -> None:
        caught.clear()
        panel.show(examples[opening], opening)

    opening = "Too easy: every bug gets this right"
    examples = {
        opening: (None, "99992", "23456", "9C 9D 9H 9S 2C", "7H 5D 4S 3C 2D"),
        "A start on Camel Cards: one type": ("camel", "33332", "2AAAA"),
        "A start on jokers: a joker against a 2": ("jokers", "J3345", "23334"),
        "A start on poker: equal pairs": ("poker", None, None, "9C 9D KH 3S 2C", "9H 9S QD JC 4D"),
    }
    above = [row(game, button("Start again", start_again)), *fields]
    panel = Panel([game, *fields], stage, examples, deal, above)
    return panel
