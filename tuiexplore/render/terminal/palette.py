"""The colours of series. They stay distinct on a terminal with only 16."""

Colour = tuple[int, int, int] | None
"""An RGB colour, or None for the terminal's own foreground."""

GREY = (128, 128, 128)
_SERIES = (
    (255, 210, 63),
    (79, 216, 255),
    (85, 224, 96),
    (255, 102, 224),
    (255, 95, 85),
    (107, 123, 255),
)
SELECTED = (58, 58, 58)
ON_LIGHT = {
    **dict(
        zip(
            _SERIES,
            ((0, 0, 215), (0, 135, 135), (0, 135, 0), (175, 0, 175), (215, 0, 0), (135, 95, 0)),
            strict=True,
        )
    ),
    SELECTED: (200, 200, 200),
}
"""What each colour becomes on a light background."""


def colour_of(index: int | None) -> Colour:
    """The colour of a series' palette index. 0 and None give the terminal's foreground."""
    return _SERIES[(index - 1) % len(_SERIES)] if index else None


def style_of(index: int | None) -> str:
    """The Rich style for a series' palette index."""
    colour = colour_of(index)
    return "rgb({},{},{})".format(*colour) if colour else ""
