import re
from dataclasses import replace
from itertools import chain, combinations_with_replacement, pairwise

import nbformat
import pytest

from handcraft import full_house
from handcraft.cards import HAND_SIZE, RANKS
from handcraft.inputs import DATA
from handcraft.tutor import debug, hunt, sections
from handcraft.tutor.diagnosis.faults import answer_or_crash
from handcraft.tutor.diagnosis.ladder import predicted
from handcraft.tutor.exercises.puzzles import every_poker_strength
from handcraft.tutor.findings import Crash
from handcraft.tutor.games import EXAMINERS, house_examiner
from handcraft.tutor.running.calls import attempt
from handcraft.tutor.running.command import Command
from handcraft.tutor.running.runs import Run
from slips import KEY_TASK, judged
from support import LESSONS, ROOT


def test_every_id_is_in_the_docs_and_stands_for_one_step():
    page = (ROOT / "docs" / "tutor.md").read_text(encoding="utf-8")
    for examiner in EXAMINERS.values():
        steps = {(fault.id, fault.step) for fault in examiner.catalogue.named.faults}
        assert len(steps) == len(dict(steps))
        assert all(f"`{name}`" in page for name, _ in steps)


@pytest.mark.parametrize("name", EXAMINERS)
def test_no_fault_is_written_twice(name):
    faults = [each for each in EXAMINERS[name].catalogue.faults if not (each.id and each.is_rare)]
    assert len({fault.sentence for fault in faults}) == len(faults)


@pytest.mark.parametrize("game", ["camel", "jokers", "poker"])
def test_the_right_steps_give_the_order_of_the_rules(game):
    """On every choice of five ranks. The probe has them in many orders."""
    ladder = EXAMINERS[game].ladder
    choices = map("".join, combinations_with_replacement(RANKS, HAND_SIZE))
    hands = [
        *ladder.probe(),
        *(chain(*every_poker_strength()) if game == "poker" else choices),
    ]
    right = ladder.catalogue.right
    assert ladder.rungs(hands, right.key) == ladder.rungs(hands, ladder.key)
    assert all(right.level(hand) == ladder.key(hand)[0] - (game != "poker") for hand in hands)


def test_the_right_steps_solve_every_full_house():
    right = EXAMINERS["full-house"].catalogue.right
    for case in house_examiner.everything():
        assert right.solution(*case) == full_house.solution(*case), case


def test_a_slow_program_is_tried_on_every_known_fault_of_the_full_house():
    cases, known = house_examiner.for_a_slow_program(), EXAMINERS["full-house"].catalogue
    shown = {
        suspect.faults[0]
        for suspect in known.singles
        if any(suspect.steps.solution(*case) != full_house.solution(*case) for case in cases)
    }
    assert shown == set(known.faults)


@pytest.mark.parametrize("game", ["camel", "jokers", "poker"])
def test_the_probe_exposes_every_fault_that_a_key_can_have(game):
    ladder = EXAMINERS[game].ladder
    pairs = [*pairwise(sorted(ladder.probe(), key=ladder.key))]
    for suspect in ladder.catalogue.in_a_key.singles:
        outcomes = (
            (attempt(predicted, suspect.steps.key, p), predicted(ladder.key, p)) for p in pairs
        )
        assert any(got != expected for got, expected in outcomes), suspect.faults[0].sentence


@pytest.mark.parametrize(
    "section", [v for v in vars(sections).values() if isinstance(v, sections.Section)], ids=str
)
def test_every_section_that_the_tutor_names_exists(section):
    [path] = [path for path in LESSONS if path.name.startswith(section.lesson)]
    text = "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)
    assert section.title in re.findall("(?m)^###? (.*)", text)


@pytest.mark.parametrize("name", EXAMINERS)
def test_the_shipped_data_exposes_every_form_of_every_mistake(name):
    game, known = EXAMINERS[name].game, EXAMINERS[name].catalogue
    records = list(game.reader(DATA / game.sample.name.replace("_sample", "")))
    files = [[case] for case in records] if name == "full-house" else [records]
    right = [game.answer(records) for records in files]
    assert [known.right.answer(records) for records in files] == right
    for suspect in known.named.singles:
        answers = [answer_or_crash(suspect.steps, records) for records in files]
        assert answers != right, suspect.faults[0].id


@pytest.mark.parametrize("game", ["camel", "jokers", "poker"])
def test_every_bug_of_a_hunt_can_be_caught(game):
    ladder = EXAMINERS[game].ladder
    hands = sorted(ladder.probe(), key=ladder.key)
    caught = {catch.fault for pair in pairwise(hands) for catch in hunt.exposed(game, pair)}
    assert len(caught) == len(hunt.bugs(game)) >= 4


@pytest.mark.slow
@pytest.mark.parametrize("game", EXAMINERS)
def test_every_form_of_every_mistake_is_caught_and_named(game):
    for number, suspect in enumerate(EXAMINERS[game].catalogue.named.singles):
        [fault], steps = suspect.faults, suspect.steps
        # The suit mistake has each of its styles in 24 suit orders; one in 23 meets every style.
        is_in_a_key = fault.step not in getattr(steps, "LOOP_STEPS", ())
        if is_in_a_key and (not fault.is_rare or number % 23 == 0):
            task = KEY_TASK.get(game, "full_house")
            verdict = judged(task, steps.key if game in KEY_TASK else steps.solution)
            assert verdict.mistakes == [each.name for each in verdict.findings] == [fault.id]


UNUSUAL = {"duplicate-overwritten", "wheel-missed", "wheel-ace-high", "ties-to-player-one"}


def records_in(game, text):
    """The tutor's inputs are tidy, so the long ones are read in the quickest way."""
    if game.name == "full-house":
        return list(game.reader(text.encode(), pytest.fail))
    lines = text.splitlines()
    return [(x[:14], x[15:]) if game.suited else (x[:5], int(x[6:])) for x in lines]


def simulated(monkeypatch, game, steps):
    """`debug` on a program that is made of these steps, without the cost of a process."""

    def run(self, text, presses_enter=False):
        answer = answer_or_crash(steps, records_in(game, text))
        return Run(crash=Crash("an error")) if answer is None else Run(str(answer))

    monkeypatch.setattr(Command, "run", run)
    return debug(game.puzzle, ["simulated"], part=game.part)


@pytest.mark.slow
@pytest.mark.usefixtures("elsewhere")
@pytest.mark.parametrize("name", EXAMINERS)
def test_every_mistake_is_named_on_a_small_input(name, monkeypatch):
    game, known = EXAMINERS[name].game, EXAMINERS[name].catalogue
    for mistake in {each.id: each for each in known.named.faults[::-1]}.values():
        steps = replace(known.right, **{mistake.step: mistake.forms[0]})
        result = simulated(monkeypatch, game, steps).as_json()
        assert result["status"] == ("passed" if mistake.id in UNUSUAL else "failed")
        [finding] = result["notes"] or [result]
        assert finding["mistakes"] == [mistake.id]
        assert len(finding["input"].splitlines()) <= 2
        assert finding["got"] != finding["expected"]
        assert len(result["findings"]) == (mistake.id not in UNUSUAL)


@pytest.mark.slow
@pytest.mark.usefixtures("elsewhere")
def test_a_pair_that_outweighs_a_better_triple_is_caught(monkeypatch):
    examiner = EXAMINERS["full-house"]
    steps = replace(
        examiner.catalogue.right, prefer=lambda house: 10 * house.ranks[0] + house.ranks[1]
    )
    found = simulated(monkeypatch, examiner.game, steps)
    assert (found.status, found.mistakes) == ("failed", [])
