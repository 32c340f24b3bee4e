"""Showing a figure as large as a slide allows. The sizes are in pixels, and follow templates/slides.html."""

import base64
import re
from copy import copy

from bs4 import Tag

from workbook.commands.handout.fitting import Room

UNDER_THE_HEADING = Room(1152, 531)
BESIDE_THE_HEADING = Room(912, 660)
LEAST_SCALE = 1.25
"""A figure's text is 16 pixels high, and must be 20 on a slide."""
CLOSE_UP = 0.6
"""How much of a figure's height a close-up shows. The two overlap, so that each box is whole in one of them."""
VIEW_BOX = re.compile(rb'viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"')


def views_of(image: Tag) -> list[str]:
    """The HTML of each slide. A figure that is still too small is followed by its upper and its lower part."""
    found = VIEW_BOX.search(base64.b64decode(str(image["src"]).partition(",")[2]))
    if not found:  # It is not an SVG drawing.
        return [str(image)]
    size = Room(float(found[1]), float(found[2]))
    if _scale(size, UNDER_THE_HEADING) >= _scale(size, BESIDE_THE_HEADING):
        return [str(image)]
    whole = _with(image, {"class": "tall"})
    if _scale(size, BESIDE_THE_HEADING) >= LEAST_SCALE:
        return [whole]
    shape = f"aspect-ratio: {size.width / (size.height * CLOSE_UP):.3f}"
    return [whole, *(_with(image, {"class": part, "style": shape}) for part in ("upper", "lower"))]


def _scale(size: Room, room: Room) -> float:
    return min(room.width / size.width, room.height / size.height)


def _with(image: Tag, attributes: dict[str, str]) -> str:
    changed = copy(image)
    changed.attrs.update(attributes)
    return str(changed)
