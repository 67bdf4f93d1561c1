"""Which characters draw a chart, and plain ASCII for a terminal that has no others."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

_MARKERS = {"braille": "braille", "block": "hd", "ascii": "."}
_chosen = ContextVar("glyphs", default="braille")

_SINGLE = {
    "-": "─━┈−–—▔▁╌",
    "|": "│┃▏▕▎▊",
    "+": "┌┐└┘╭╮╰╯┤├┬┴┼",
    ":": "┊▒",
    "#": "█▉▌▐▄▀▂▃▅▆▇■",
    ".": "░·…",
    "o": "●•",
    "O": "○",
    "@": "⊕",
    "Q": "⊖",
    "P": "¶",
    "x": "×◆✗◇",
    "v": "▽↓▾",
    "^": "▲△↑",
    "~": "≈",
    "0": "□",
    "'": "‘’′",
    '"': "“”",
}
_WORDS = {"ε": "eps", "δ": "delta", "η": "eta", "ρ": "rho", "γ": "gamma", "α": "alpha", "μ": "mu"}
_WORDS |= {
    "β": "beta",
    "π": "pi",
    "χ": "chi",
    "ψ": "psi",
    "λ": "lambda",
    "τ": "tau",
    "Σ": "sum",
    "Φ": "Phi",
    "∞": "inf",
}
_WORDS |= {"≤": "<=", "≥": ">=", "≠": "!=", "±": "+/-", "√": "sqrt ", "½": "1/2", "‖": "||"}
_WORDS |= {"←": "<-", "→": "->", "\u0302": "_hat", "∈": "in", "ξ": "xi", "σ": "sigma", "Δ": "Delta"}
_WORDS |= {"⌊": "floor(", "⌈": "ceil(", "⌋": ")", "⌉": ")"}
# These depend on their neighbours.
_PHRASES = {" ± ": "+/-", "√(": "sqrt(", "←→": "Left/Right", "↑↓": "Up/Down"}
_POWER = re.compile("[⁻⁰¹²³⁴-⁹ⁿ]+")
_PRODUCT = re.compile(r"(?<=[\w)\u0302])( ?)·(?= ?[\w(√])")
_TABLE = str.maketrans({c: plain for plain, group in _SINGLE.items() for c in group} | _WORDS)
_SLACK = re.compile(r"(?<= ) +|(?<=-)-+")


@contextmanager
def drawing_with(glyphs: str) -> Iterator[None]:
    """Draw charts with this set of glyphs inside the `with` block."""
    token = _chosen.set(glyphs)
    try:
        yield
    finally:
        _chosen.reset(token)


def line_marker() -> str:
    """plotext's name for the marker that draws lines in the current set of glyphs."""
    return _MARKERS[_chosen.get()]


def in_ascii(text: str) -> str:
    """Spell text in ASCII, as in "eps" for ε. A character with no spelling becomes "?"."""
    for phrase, words in _PHRASES.items():
        text = text.replace(phrase, words)
    text = _POWER.sub(lambda power: f"^{unicodedata.normalize('NFKD', power[0])}", text)
    spelt = unicodedata.normalize("NFKD", _PRODUCT.sub(r"\1*", text).translate(_TABLE))
    return "".join(c if c.isascii() else "?" * cell_len(c) for c in spelt)


def aligned_in_ascii(pieces: Sequence[str]) -> list[str]:
    """Convert the pieces of one line to ASCII, keeping its columns aligned where possible.

    Where a word replaces a symbol, later spaces and rules shrink to make up for it.
    """
    debt = 0

    def shortened(slack: re.Match[str]) -> str:
        nonlocal debt
        paid = min(debt, len(slack[0]))
        debt -= paid
        return slack[0][paid:]

    def converted(word: str) -> str:
        nonlocal debt
        plain = _SLACK.sub(shortened, in_ascii(word))
        debt += len(in_ascii(word)) - cell_len(word)
        return plain

    return ["".join(map(converted, re.split(r"( {2,}|─{2,})", piece))) for piece in pieces]


def ascii_text(line: Text) -> Text:
    """Convert a styled line to ASCII, keeping its styles and alignment."""
    segments = list(line.render(Console()))
    texts = aligned_in_ascii([segment.text for segment in segments])
    return Text.assemble(
        *((t, s.style or "") for t, s in zip(texts, segments, strict=True)), style=line.style
    )
