"""Filters that every line passes through: colours for a light theme, and plain ASCII."""

from functools import lru_cache

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from tuiexplore.files.home import Look
from tuiexplore.render.terminal.glyphs import aligned_in_ascii
from tuiexplore.render.terminal.palette import ON_LIGHT


class OnLight(LineFilter):
    """A filter that replaces the palette's colours with ones that suit a light background."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _on_light(style)) for text, style, _ in segments]


@lru_cache(maxsize=1024)
def _on_light(style: Style) -> Style:
    def changed(colour: RichColor | None) -> RichColor | None:
        found = ON_LIGHT.get(colour.triplet) if colour and colour.triplet else None
        return found and RichColor.from_rgb(*found)

    return style + Style(color=changed(style.color), bgcolor=changed(style.bgcolor))


class InAscii(LineFilter):
    """A filter that converts a line to ASCII, and keeps its width."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        texts = aligned_in_ascii([segment.text for segment in segments])
        plain = [Segment(t, s.style) for t, s in zip(texts, segments, strict=True)]
        return Segment.adjust_line_length(plain, Segment.get_line_length(segments))


_ON_LIGHT, _IN_ASCII = OnLight(), InAscii()


def filters(look: Look) -> list[LineFilter]:
    """The line filters that this theme and set of glyphs need."""
    wanted = {_ON_LIGHT: look.theme == "light", _IN_ASCII: look.glyphs == "ascii"}
    return [each for each in wanted if wanted[each]]
