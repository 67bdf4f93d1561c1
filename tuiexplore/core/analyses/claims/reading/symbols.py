"""Authors' own symbols, and those that papers share. They are put in before anything is read.

A symbol matches in any font and with any spacing, and `\\sigma`, `σ` and `sigma` are one.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from tuiexplore.core.analyses.claims.reading import latex, names
from tuiexplore.core.specs.errors import InputError, quoted

Lets = tuple[tuple[str, str], ...]
"""Each symbol as it was typed, and its formula."""
MOST_LETS = 20
FIRST_MARK = 0xE000
"""A user's symbol is replaced by one private character, counted from this one."""
MARKS = "\ue000-\ue0ff"

_SHARED = {
    "mi": ("I(S;W)", "I(W;S)", "I(S,W)", "I(W,S)"),
    "ismi": ("I(W;Z_i)", "I(Z_i;W)"),
    "posterior_kl": tuple(
        f"{name}({posterior}{between}{prior})"
        for name in ("KL", "D_KL")
        for posterior, prior in ("QP", "ρπ")
        for between in "‖|,"
    ),
    "gap": ("gap(h)", "gen(h)", "gen(S,W)", "gen(W,S)"),
    "E[gap]": (r"\bar gen", r"gen(\mu,P_{W|S})", r"\bar gen(\mu,P_{W|S})"),
    "risk": ("risk(h)",),
    "train": ("train(h)",),
}
_PIECE = re.compile(
    r"\\[a-zA-Z]+|\\.|\d+\.?\d*(?:[eE][+-]?\d+)?|[A-Za-z]\u0302|[A-Za-z]+\d*|\|\||\S", re.DOTALL
)
_SAME = {"widehat": "hat", "overline": "bar", "widetilde": "tilde", "varepsilon": "epsilon"}
_SAME |= dict.fromkeys(("\\|", "||", "Vert", "parallel"), "‖") | {"mid": "|", "vert": "|"}
_SAME |= {"\\_": "_", "ℓ": "ell", "lamda": "lambda"}
_UNSEEN = {
    *latex.FONTS,
    *latex.LAYOUT,
    "mathbb",
    "boldsymbol",
    *"{}$~",
    *(f"\\{s}" for s in ",;:! "),
}
_INSIDE_A_NAME = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{2,}\w*(\\?_|\.)$")
_NAME_GOES_ON = re.compile(r"\\?_|\.[A-Za-z]")


class _Piece(NamedTuple):
    word: str
    start: int
    end: int


def read_lets(typed: object) -> Lets:
    """Read definitions of symbols from a mapping, or from texts such as "sigma=1/2"."""
    if isinstance(typed, Mapping):
        pairs = [(str(name), str(formula)) for name, formula in typed.items()]
    else:
        pairs = [*map(_split_let, typed if isinstance(typed, list | tuple) else [typed])]
    if len(pairs) > MOST_LETS:
        raise InputError(f"At most {MOST_LETS} symbols can be defined, not {len(pairs)}.")
    lets = tuple(dict.fromkeys((name.strip(), formula.strip()) for name, formula in pairs))
    for name, formula in lets:
        if not (formula and re.search(r"[^\W\d_]", name) and _words(name) and len(name) <= 80):
            raise _not_a_let(f"{name}={formula}")
        if sum(_words(name) == _words(other) for other, _ in lets) > 1:
            raise InputError(f"The symbol {quoted(name)} is defined twice. Keep one.")
    return lets


def _split_let(typed: object) -> tuple[str, str]:
    """Split a definition at the first = that is outside any brackets."""
    text = typed if isinstance(typed, str) else ""
    for found in outside_brackets(re.compile("="), text):
        return text[: found.start()], text[found.end() :]
    raise _not_a_let(typed)


def _not_a_let(typed: object) -> InputError:
    return InputError(f"A let is NAME=FORMULA, as in sigma=1/2 or n=m, not {quoted(typed)}.")


def outside_brackets(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Yield the matches of a pattern that no bracket or brace encloses."""
    for found in pattern.finditer(text):
        before = text[: found.start()]
        if sum(map(before.count, "([{")) <= sum(map(before.count, ")]}")):
            yield found


def split_outside_brackets(pattern: re.Pattern[str], text: str) -> list[str]:
    """Split at the matches outside brackets, and return parts and matches alternately."""
    cuts = [end for found in outside_brackets(pattern, text) for end in found.span()]
    return [text[a:b].strip() for a, b in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def is_built_in(symbol: str) -> bool:
    """Return whether a formula knows this symbol without any let."""
    words = _words(symbol)
    return len(words) == 1 and not names.is_own(words[0])


def is_delta(symbol: str) -> bool:
    """Return whether a symbol is δ, in any spelling."""
    return _words(symbol) == ("delta",)


def substituted(text: str, symbols: Sequence[str], in_latex: bool) -> str:
    """Replace each of the user's symbols by its mark, and each standard one by its row's name.

    All are put in at once, so that n=m and d=n can be given together. The longest match wins.
    """
    patterns = {_words(symbol): f" {row} " for row in _SHARED for symbol in _SHARED[row]}
    patterns |= {_words(symbol): chr(FIRST_MARK + place) for place, symbol in enumerate(symbols)}
    letters = names.LETTERS + "".join(p[0] for p in patterns if len(p) == len(p[0]) == 1)
    pieces, parts, done = [*_pieces(text, letters if in_latex else "")], [], 0
    for place, first in enumerate(pieces):
        for pattern in sorted(patterns, key=len, reverse=True) if first.start >= done else ():
            matched = pieces[place : place + len(pattern)]
            if tuple(piece.word for piece in matched) != pattern:
                continue
            if (
                put := _replacement(text, first.start, matched[-1].end, patterns[pattern])
            ) is not None:
                parts += [text[done : first.start], put]
                done = matched[-1].end
                break
    return "".join([*parts, text[done:]])


def _replacement(text: str, start: int, end: int, put: str) -> str | None:
    """Return the replacement for text[start:end], or None if that is part of another symbol."""
    if _INSIDE_A_NAME.search(text[:start]) or _NAME_GOES_ON.match(text, end):
        return None
    braces = "".join(re.findall(r"(?<!\\)[{}]", text[start:end]))
    while "{}" in braces:
        braces = braces.replace("{}", "")
    if "}{" in braces:
        return None
    return "{" * braces.count("{") + put + "}" * braces.count("}")


@cache
def _words(symbol: str) -> tuple[str, ...]:
    return tuple(piece.word for piece in _pieces(symbol, ""))


def _pieces(text: str, letters: str) -> Iterator[_Piece]:
    """Yield the text's macros, words, numbers and signs.

    A product of these `letters`, such as nm, is split into its factors.
    """
    for found in _PIECE.finditer(text):
        word, (start, end) = _plain(found[0]), found.span()
        is_product = found[0].isalpha() and len({*found[0]} & {*letters}) == end - start
        if word.endswith("\u0302"):
            yield from (_Piece(each, start, end) for each in ("hat", word[0]))
        elif is_product and names.is_own(word) and word not in ("at", "in", "of"):
            yield from (_Piece(each, at, at + 1) for at, each in enumerate(word, start))
        elif word not in _UNSEEN:
            yield _Piece(word, start, end)


def _plain(piece: str) -> str:
    """Return one standard spelling for a macro, a Greek letter and its name."""
    word = piece[1:] if piece[1:].isalpha() and piece[0] == "\\" else piece
    if len(word) == 1 and (about := unicodedata.name(word, "")).startswith("GREEK"):
        letter = about.removesuffix(" SYMBOL").split()[-1]
        word = letter.title() if word.isupper() else letter.lower()
    return _SAME.get(word, word)
