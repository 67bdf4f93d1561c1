"""Finds the symbols in a claim that are undefined, and suggests a `--let` for each."""

import re
import shlex
from collections.abc import Iterable, Iterator

from tuiexplore.core.analyses.claims.reading import latex, names
from tuiexplore.core.analyses.claims.reading.notation import GROUP
from tuiexplore.core.analyses.claims.reading.symbols import MARKS

_FONT = r"(?:\\(?:math[a-z]+|operatorname|text[a-z]*|boldsymbol)\s*)"
_WORD = r"\\[A-Za-z]+|[A-Za-z]{2,}[\w.]*|[A-Za-zα-ωΑ-Ωℓ]\u0302?"
_ACCENT = r"\\(?:wide)?(?:hat|tilde|bar|overline)\s*"
_BASE = rf"(?:{_FONT}\{{\s*(?:{_WORD})\s*\}}|{_FONT}?(?:{_WORD}))"
_SYMBOL = re.compile(
    rf"(?:(?=\\)|(?<![A-Za-z_.]))(?:(?P<accent>{_ACCENT}(?:{GROUP}|{_BASE}|[{MARKS}]))"
    rf"|(?P<base>{_BASE}))(?P<script>\s*_\s*(?:{GROUP}|{_BASE}|\d)|\^\*|\^\{{\*\}})*"
    r"(?P<of>\s*(?:\\left)?\((?:[^()+*/^-]{1,24}?)(?:\\right)?\))?"
)
_KNOWN_LETTERS = {*names.LETTERS, *"hEPOHεϵδηπΩ"}
_LOSSES = ("L", "R", "err", "er", "error", "ell", "ℓ")


def undefined_symbols(text: str) -> list[str]:
    """Return the unknown macros, and unknown letters with an accent, subscript or argument."""
    return list(dict.fromkeys(_undefined(latex.rewritten(text))))


def _undefined(text: str) -> Iterator[str]:
    place = 0
    while found := _SYMBOL.search(text, place):
        core, end = _core(found["base"] or ""), found.end()
        if found["of"] and not _is_argument(found["of"]):
            end = found.start("of")
        is_marked = bool(found["script"]) or end == found.end("of")
        if found["accent"] or _is_unknown(core, is_marked, bool(found["script"])):
            yield " ".join(text[found.start() : end].split())
            place = end
        else:
            place = found.end("base")
        if text[place - 1 : place].isalpha():  # So that the next symbol may follow at once.
            text = f"{text[:place]} {text[place:]}"


def _core(base: str) -> str:
    return re.sub(rf"{_FONT}|[{{}}\s]", "", base)


def _is_argument(brackets: str) -> bool:
    """Return whether brackets hold a hypothesis or a sample, as in L(h), and not a factor."""
    words = re.findall(r"[A-Za-z]+", re.sub(rf"\\left|\\right|{_FONT}", " ", brackets))
    return any(word == "h" or names.is_own(word) for word in words)


def _is_unknown(core: str, is_marked: bool, has_script: bool) -> bool:
    if core.startswith("\\"):
        return not latex.knows(core[1:]) or (has_script and core[1:] in names.SETTING_NAMES)
    if core in _KNOWN_LETTERS:
        return has_script and core not in "EP"
    return not core.isascii() or (is_marked and names.is_own(core.lower()) and core != "Pr")


def lets_for(symbols: Iterable[str]) -> str:
    """Return the `--let` options that would define these symbols, guessing where it can.

    No row is guessed twice, since the claim could then hold by comparing it with itself.
    """
    guesses: dict[str, str] = {}
    for symbol in symbols:
        guess = _guess(symbol)
        guesses[symbol] = "FORMULA" if guess in guesses.values() else guess
    return " ".join(f"--let {shlex.quote(f'{each}={guess}')}" for each, guess in guesses.items())


def _guess(symbol: str) -> str:
    letters = re.findall(r"[^\W\d_]+", re.sub(rf"{_FONT}|\\(wide)?hat|\(.*", " ", symbol))
    if not letters or letters[0] not in _LOSSES:
        return "FORMULA"
    if "*" in symbol:
        return "least_risk"
    head = symbol.partition("(")[0]  # A hat on the argument marks the output, and not the loss.
    is_empirical = "hat" in head or "\u0302" in head or {*letters[1:]} & {"S", "n", "m", "emp"}
    return "train" if is_empirical else "risk"
