"""The findings about one solution: how each is put in words, and how they are merged at the end."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise, product

from handcraft.showdown import judge
from handcraft.tutor.advice.errors import advice_on, describe
from handcraft.tutor.diagnosis.faults import Advice, Catalogue, Fault, Steps, Suspect, Test, passing
from handcraft.tutor.diagnosis.ladder import Comparer, Hands, Ladder, Outcome, Pair, predicted
from handcraft.tutor.diagnosis.solution import ErraticError, OutOfRunsError
from handcraft.tutor.findings import CRASH, TIE_BREAK, Diagnosis, Finding
from handcraft.tutor.running.calls import attempt

BY_SEAT = "The result depends on which hand comes first."
SEATS_ADVICE = Advice(
    "Judge both hands with the same function, and then compare the two results. Print the hands "
    "as they are read, to see that each has its own five cards."
)


@dataclass
class Inquiry:
    """Each step of a diagnosis adds to these lists. They are kept if a program runs out of runs."""

    ladder: Ladder
    comparer: Comparer
    findings: list[Finding] = field(default_factory=list)
    right: list[str] = field(default_factory=list)
    fitted: list[Suspect] = field(default_factory=list)  # whose faults the findings quote

    def report(
        self,
        kind: str,
        levels: Iterable[int],
        sentence: str,
        pair: Pair,
        advice: Advice,
        *,
        which: str = "",
        more: str = "",
        name: str = "",
        still: Callable[[Pair], bool] = lambda pair: True,
    ) -> None:
        """Add a finding about some categories, if `pair` really goes wrong when it is tried alone.

        `which` narrows it to some hands, `more` is further evidence, and `name` is an id. The
        example is made simpler for as long as `still` is true of it. If the pair crashes, the
        finding is about that.
        """
        levels, outcome = list(levels), self.comparer.outcome(pair)
        if outcome == predicted(self.ladder.key, pair):
            return
        hands, crash, hint = self.comparer.example(pair, still), None, advice.text
        if outcome == Outcome.CRASH:
            crash = self.comparer.crash([pair]) or self.comparer.crash([pair[::-1]])
        if crash:
            kind, sentence = CRASH, describe(crash, self.comparer.who)
            seen = f"It happens on {' against '.join(hands)}."
            hint = hint if name else advice_on(crash) or hint
        else:
            seen = self._contrast(hands, outcome)
        finding = Finding(
            kind=kind,
            about=self.ladder.names(levels),
            heading=", ".join(filter(None, [self.ladder.in_words(levels).capitalize(), which])),
            fault=sentence,
            seen=" ".join(filter(None, [seen, self.comparer.aside(hands), more])),
            advice=hint,
            section=advice.section,
            example=hands,
            records=self.comparer.records(hands),
            crash=crash,
            name=name,
        )
        self.findings.append(finding)

    def _contrast(self, hands: Hands, outcome: Outcome) -> str:
        """What the rules make of two hands, and what the solution does."""
        ruling = judge(self.ladder.rulebook, hands)
        is_a_tie = len(ruling.winners) > 1
        rules = f"{hands[0]} and {hands[1]} tie" if is_a_tie else f"{hands[0]} beats {hands[1]}"
        did = {
            Outcome.FIRST: f"prefers {hands[0]}",
            Outcome.SECOND: f"prefers {hands[1]}" if is_a_tie else "puts them the other way round",
            Outcome.TIE: self.comparer.on_a_tie,
            Outcome.BOTH: "prefers whichever hand comes first",
            Outcome.CRASH: "gives no result",
        }
        return f"{rules}, because {ruling.reason}. But {self.comparer.who} {did[outcome]}."

    def conclude(self, catalogue: Catalogue, tests: Sequence[Test]) -> Diagnosis:
        """The diagnosis. `tests` say whether some steps do everything that the solution did.

        One fault can give several findings: a type that comes from the largest count mixes one
        pair with two pair, and also three of a kind with a full house. So if one or two faults
        explain every result, and one of them has an id, each gets one finding in place of those.
        """
        if not (suspect := self._culprit(catalogue.named, tests)):
            ids = catalogue.ids({finding.name for finding in self.findings})
            return Diagnosis(self.findings, self.right, ids)
        alone = {fault: catalogue.with_only(suspect, [fault]) for fault in suspect.faults}
        effects: dict[Fault | None, list[Finding]] = {}
        for finding in self.findings:
            effects.setdefault(self._cause(finding, alone), []).append(finding)
        findings = [replace(finding, name="") for finding in effects.pop(None, [])]
        for fault, steps in alone.items():
            if its_effects := effects.get(fault) or self._hidden_effect(steps):
                findings.append(self._as_one(fault, its_effects))
        return Diagnosis(findings, self.right, catalogue.ids([fault.id for fault in alone]))

    def _culprit(self, named: Catalogue, tests: Sequence[Test]) -> Suspect | None:
        """One or two faults with ids that pass the tests, or one beside a fault found before."""
        suspects = named.fit(tests)
        # If a fault that was found before explains everything, there is no sign of a second.
        if not suspects and not passing(self.fitted, tests):
            beside = (
                known.with_fault_of(single)
                for known, single in product(self.fitted, named.singles)
                if len(known.faults) == 1 and known.faults[0].step != single.faults[0].step
            )
            suspects = passing(beside, tests)
        return suspects[0] if suspects else None

    def _misjudges(self, steps: Steps, pair: Pair) -> bool:
        return bool(attempt(predicted, steps.key, pair) != predicted(self.ladder.key, pair))

    def _cause(self, finding: Finding, alone: dict[Fault, Steps]) -> Fault | None:
        """The fault behind a finding. `alone` has the steps of a solution with just that fault."""
        right, hands, causes = self.ladder.catalogue.right, finding.example, list(alone)
        if len(causes) > 1:
            in_the_loop = [fault for fault in alone if fault.step in right.LOOP_STEPS]
            pair = (hands[0], hands[-1]) if hands else None
            causes = [f for f in alone if pair and self._misjudges(alone[f], pair)] or in_the_loop
        is_a_tie_break = finding.kind == TIE_BREAK
        of_its_kind = [f for f in causes if (f.step in right.TIE_BREAK_STEPS) == is_a_tie_break]
        return next(iter(of_its_kind or causes), None)

    def _hidden_effect(self, steps: Steps) -> list[Finding]:
        """A finding for a faulty tie-break whose effects were all put down to the other fault."""
        ladder, search = self.ladder, Inquiry(self.ladder, self.comparer)
        by_level = ladder.by_level(ladder.probe()).values()
        close = (pair for own in by_level for pair in pairwise(own[::-1]))
        if pairs := [p for p in close if self._misjudges(steps, p) and self.comparer.can_meet(p)]:
            levels, pair = [ladder.level(hand) for hand, _ in pairs], min(pairs, key=ladder.size)
            with suppress(OutOfRunsError, ErraticError):
                search.report(TIE_BREAK, levels, "", pair, Advice(), still=pair.__eq__)
        return search.findings

    def _as_one(self, fault: Fault, effects: list[Finding]) -> Finding:
        """The first effect as the example, with the fault's own words."""
        ladder, first = self.ladder, effects[0]
        about = {name for each in effects if each.kind == first.kind for name in each.about}
        levels = [*map(ladder.categories.index, about)]
        heading = ladder.in_words(levels).capitalize() if about and effects[1:] else first.heading
        text, section = fault.advice or Advice(first.advice, first.section)
        return replace(
            first,
            about=ladder.names(levels),
            heading=heading,
            fault=first.fault if first.crash else fault.sentence,
            advice=fault.explanation if first.crash else text,
            section=section,
            name=fault.id,
        )
