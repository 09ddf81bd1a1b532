"""The widget for a reader's own input."""

from functools import lru_cache
from random import Random

from ipywidgets import HTML, BoundedIntText, Checkbox, Dropdown, FileUpload, Layout, Text, Textarea

from handcraft import show
from handcraft.errors import InputError, visible
from handcraft.inputs import DATA, generate
from handcraft.inputs.readers import READERS
from handcraft.reports import Report, report
from handcraft.tutor import explain
from handcraft.widgets.panel import LABELLED, YOUR_OWN, Panel, Scene, button, paragraph, row

MAX_BYTES = 5 * 2**20
PAGE = 10
PUZZLES = {
    "Camel Cards, part 1": ("camel", 1),
    "Camel Cards, part 2": ("camel", 2),
    "Poker": ("poker", 1),
    "Full house": ("full-house", 1),
}
_UNTIDY = 'hand;bid\n"32103k";765\n;\nt55j5\t684  # the second hand\nKK677, 28\n'


def _read(choice: str, name: str, content: bytes) -> tuple[Report, list[str]]:
    if len(content) > MAX_BYTES:
        raise InputError(
            f"{name} is over this widget's limit of 5 MB; use `handcraft solve` for it"
        )
    puzzle, part = PUZZLES[choice]
    warnings: list[str] = []
    return report(READERS[puzzle](content, warnings.append, name), part), warnings


class _OwnFile:
    """The controls. An upload takes the place of the pasted text until that is edited again."""

    def __init__(self) -> None:
        self.puzzle = Dropdown(description="Puzzle", options=list(PUZZLES), style=LABELLED)
        self.paste = Textarea(
            description="Paste", rows=5, style=LABELLED, layout=Layout(width="98%")
        )
        self.upload = FileUpload(description="Upload a file", layout=Layout(width="170px"))
        self.reveal = Checkbox(True, description="Show the answer", indent=False)
        self.reveal.layout.width = "auto"
        self.page = BoundedIntText(1, min=1, max=1, description="Page", style=LABELLED)
        self.page.layout.width = "180px"
        self.pages, self.advice = HTML(), HTML()
        self.guess = Text(description="Your answer", placeholder="a wrong number", style=LABELLED)
        self.uploaded: tuple[str, bytes] | None = None
        self.read = lru_cache(maxsize=1)(_read)
        self.draw = lru_cache(maxsize=1)(lambda title, kinds: show.bars(title, dict(kinds)))
        self.paste.observe(self._forget_upload, "value")
        self.upload.observe(self._take_upload, "value")
        examples = {
            "The Camel Cards sample": ("Camel Cards, part 1", "camel_sample.txt"),
            "1,000 Camel hands, with jokers": ("Camel Cards, part 2", "camel.txt"),
            "1,000 rounds of poker": ("Poker", "poker.txt"),
            "100 full-house cases": ("Full house", "full_house.txt"),
        }
        texts = {
            k: (puzzle, (DATA / name).read_text(), None, 1)
            for k, (puzzle, name) in examples.items()
        }
        texts["Saved untidily from a spreadsheet"] = ("Camel Cards, part 1", _UNTIDY, None, 1)
        turn = [button("Previous", lambda: self._turn(-1)), button("Next", lambda: self._turn(1))]
        self.panel = Panel(
            [self.puzzle, self.paste, self.reveal, self.page],
            self._stage,
            texts,
            self._deal,
            above=[row(self.puzzle, self.upload, self.reveal), self.paste],
            below=[
                row(self.page, self.pages, *turn),
                row(self.guess, button("Explain my answer", self._explain)),
                self.advice,
            ],
        )

    def _source(self) -> tuple[str, bytes]:
        return self.uploaded or ("the pasted text", self.paste.value.encode(errors="replace"))

    def _forget_upload(self, change: object) -> None:
        self.uploaded = None

    def _take_upload(self, change: object) -> None:
        for file in self.upload.value:
            self.uploaded = visible(file["name"][:100]), bytes(file["content"][: MAX_BYTES + 1])
            self.panel.show([None, None, None, 1])

    def _deal(self, rng: Random) -> list[object]:
        return [None, generate(PUZZLES[self.puzzle.value][0], rng.getrandbits(64), 100), None, 1]

    def _turn(self, pages: int) -> None:
        self.page.value += pages

    def _stage(self, choice: str, pasted: str, reveal: bool, page: int) -> Scene:
        if self.uploaded and self.panel.example.value != YOUR_OWN:
            self.uploaded = None  # an example was chosen whose text is in the box already
        self.advice.value = ""
        name, content = self._source()
        found, warnings = self.read(choice, name, content)
        self.page.max = -(-len(found.rows) // PAGE)
        self.pages.value = f"of {self.page.max:,}, strongest first&ensp;"
        start = (self.page.value - 1) * PAGE
        sentence = " ".join([f"Read {found.size} from {name}.", *[found.answer] * reveal])
        return Scene(
            "\n".join([sentence, *(f"Note: {warning}." for warning in warnings[:5])]),
            [self.draw(f"What is in the {found.size}", tuple(found.kinds.items()))],
            [found.columns, *found.rows[start : start + PAGE]],
        )

    def _explain(self) -> None:
        (puzzle, part), (name, content) = PUZZLES[self.puzzle.value], self._source()
        self.advice.value = paragraph("Trying every known mistake...")
        try:
            self.read(self.puzzle.value, name, content)
            if puzzle == "full-house":
                raise InputError("for this puzzle, give your function to check(), as in lesson 05")
            said = str(
                explain(puzzle, content, self.guess.value.strip(), part, warn=lambda _: None)
            )
        except InputError as error:
            said = f"Not ready yet: {error}."
        self.advice.value = f'<div role="status">{paragraph(said)}</div>'


def own_file() -> Panel:
    """Paste or upload an input of up to 5 MB, for its answer, a chart and a ranked table."""
    return _OwnFile().panel
