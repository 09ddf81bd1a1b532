"""A finished picture, with the words that stand in for it."""

import base64
import html
import io
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from handcraft.drawing import svg
from handcraft.drawing.marks import Group, Mark

if TYPE_CHECKING:
    from PIL import Image

WIDTH = 420  # narrow, so that the lettering can still be read on a phone
ZOOM = 1.3  # how much larger a picture is shown where there is room


def can_paint() -> bool:
    """Whether matplotlib is installed. In a browser it is not."""
    try:
        return find_spec("matplotlib") is not None
    except ImportError:
        return False


@dataclass(frozen=True, repr=False)
class Picture:
    """Marks that show themselves in a notebook.

    nbval cannot compare images, so the description, which is made from the same data, goes with
    them as plain text. Measurements that differ from run to run join only the alt text.
    """

    marks: tuple[Mark, ...]
    height: int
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
        return round(WIDTH * ZOOM)

    @cached_property
    def image(self) -> "Image.Image":
        """The picture in pixels. This needs matplotlib."""
        from handcraft.drawing import raster

        return raster.paint(self.marks, WIDTH, self.height)

    @cached_property
    def html(self) -> str:
        """The picture as an SVG element, which shrinks to fit a narrow page."""
        return svg.write(self.marks, WIDTH, self.height, self.alt, self.width)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if can_paint():
            from handcraft.drawing import raster

            return _as_png(raster.as_png(self.image), self.description, self.alt, width=self.width)
        # An untrusted notebook drops an SVG output, but keeps an <img>.
        element = (
            f'<img src="data:image/svg+xml;base64,{_base64(self.html.encode())}" '
            f'alt="{html.escape(self.alt)}" width="{self.width}" style="max-width:100%">'
        )
        data = {"text/html": element, "image/svg+xml": self.html, "text/plain": self.description}
        return data, {}


@dataclass(frozen=True, repr=False)
class Described:
    """A matplotlib figure, with the words that stand in for it."""

    figure: Any
    description: str

    def __repr__(self) -> str:
        return self.description

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        self.figure.savefig(png := io.BytesIO(), format="png", bbox_inches="tight")
        return _as_png(png.getvalue(), self.description, self.description)


def _as_png(png: bytes, text: str, alt: str, **size: int) -> tuple[dict[str, Any], dict[str, Any]]:
    """An output and its metadata. VS Code takes alt text from `text`, or from its own key."""
    data = {"image/png": _base64(png), "text/plain": text}
    return data, {"image/png": {**size, "alt": alt}, "vscode_altText": alt}


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def stack(*pictures: Picture) -> Picture:
    """Several pictures as one, top to bottom."""
    groups, top = [], 0
    for picture in pictures:
        groups.append(Group(picture.marks, 0, top))
        top += picture.height
    return Picture(
        tuple(groups),
        top,
        " ".join(picture.description for picture in pictures),
        " ".join(picture.measurements for picture in pictures).strip(),
    )
