"""The widget for the largest full house under a cap."""

from random import Random

from ipywidgets import BoundedIntText, IntSlider, Layout, link

from handcraft import full_house, show
from handcraft.errors import InputError
from handcraft.inputs import dealing
from handcraft.widgets.fields import faces_field, read_faces
from handcraft.widgets.panel import LABELLED, Panel, Scene, row

MAX_CAP = 70  # a little more than the dearest full house


def full_house_grid() -> Panel:
    """Some faces and a cap, over the grid of every triple against every pair."""

    def stage(text: str, cap: int) -> Scene:
        if not (faces := read_faces(text)):
            raise InputError("there are no faces; type some, such as 6 6 6 K K")
        answer = full_house.solution(len(faces), cap, faces)
        pictures = [
            show.faces("The cards and their costs", faces, answer),
            show.house_grid(faces, cap),
        ]
        return Scene(full_house.reason(cap, faces), pictures)

    def deal(rng: Random) -> tuple[str, int]:
        case = dealing.full_house_case(rng)
        return " ".join(map(str, sorted(case.faces))), case.cap

    examples = {
        "Exactly at the cap": ("6 6 6 8 8 8 5 5 A", 34),
        "The best triple has no pair that fits": ("9 9 9 9 6 6 6 6 K", 37),
        "The ace: strongest and cheapest": ("K K K A A A", 50),
        "Five of a face are no full house": ("7 7 7 7 7 2", 60),
        "Plenty to choose from": ("Q Q Q 9 9 9 4 4 4 K K A A", 44),
    }
    # ipywidgets gives a slider no name that a screen reader can find, so a box goes with it.
    cap = BoundedIntText(
        max=MAX_CAP, description="Cap", style=LABELLED, layout=Layout(width="170px")
    )
    slider = IntSlider(
        max=MAX_CAP, description="or slide", readout=False, layout=Layout(width="510px")
    )
    link((cap, "value"), (slider, "value"))
    faces = faces_field()
    return Panel([faces, cap], stage, examples, deal, above=[faces, row(cap, slider)])
