"""A finished picture, with the words that stand in for it."""

import base64
import html
import io
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from PIL import Image

SHARPNESS = 1.5  # image pixels for each pixel of the page; more is slower, and swells the lessons


@dataclass(frozen=True, repr=False)
class Picture:
    """An image that shows itself in a notebook.

    nbval cannot compare images, so the description, which is made from the same data, goes with
    it as plain text. Measurements that differ from run to run join only the alt text.
    """

    image: Image.Image
    description: str
    measurements: str = ""

    def __repr__(self) -> str:
        return self.description

    @property
    def alt(self) -> str:
        """All that the picture shows, in words."""
        return f"{self.description} {self.measurements}".strip()

    @property
    def width(self) -> int:
        """How wide the picture is on the page."""
        return round(self.image.width / SHARPNESS)

    def _base64(self, effort: int) -> str:
        """The image as a PNG file. A palette makes it a third of the size."""
        file = io.BytesIO()
        self.image.quantize(40, Image.Quantize.FASTOCTREE).save(file, "png", compress_level=effort)
        return base64.b64encode(file.getvalue()).decode()

    @cached_property
    def html(self) -> str:
        """The picture as an element of a live page, where speed matters more than size."""
        return (
            f'<img src="data:image/png;base64,{self._base64(effort=3)}" '
            f'alt="{html.escape(self.alt)}" width="{self.width}" '
            'style="max-width:100%;border-radius:8px;display:block">'
        )

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": self._base64(effort=9), "text/plain": self.description}
        return data, {"image/png": {"width": self.width, "alt": self.alt}}


def stack(*pictures: Picture) -> Picture:
    """Several pictures as one, top to bottom."""
    image = Image.new("RGB", (pictures[0].image.width, sum(p.image.height for p in pictures)))
    top = 0
    for picture in pictures:
        image.paste(picture.image, (0, top))
        top += picture.image.height
    return Picture(
        image,
        " ".join(picture.description for picture in pictures),
        " ".join(picture.measurements for picture in pictures).strip(),
    )
