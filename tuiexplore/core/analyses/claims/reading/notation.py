"""The words and operators round a formula in a paper: "with probability", ∀, sup, Σ, E and Pr."""

import re
from fractions import Fraction
from typing import NamedTuple

from tuiexplore.core.analyses.claims.reading.symbols import MARKS
from tuiexplore.core.specs.errors import InputError, quoted


def _group(depth: int) -> str:
    inside = f"[^{{}}]|{_group(depth - 1)}" if depth else "[^{}]"
    return rf"\{{(?:{inside})*\}}"


GROUP = _group(6)
"""A pattern for braces and all that they hold."""
_SCRIPT = rf"(?:{GROUP}|\\[A-Za-z]+(?:\s*{GROUP})?|[^\s\\{{])"
_BELOW = rf"(?:\s*\\(?:no)?limits)?\s*_\s*{_SCRIPT}"
_SPACE = r"(?:\s|[~$&]|\\[,;:! ()]|\\q?quad)*+"
_PAUSE = rf"{_SPACE}(?:[,:]{_SPACE})?"
_WORDS = re.compile(
    r"\\(?:text|textrm|textit|mbox|mathrm)\s*\{([^{}]*(?:with|w\.p|for |over )[^{}]*)\}", re.I
)
_DELTA = rf"(?:[\d.]+\s*\*?\s*)?(?:\\delta|delta|δ|[{MARKS}])(?:\s*/\s*\d+)?"
_LIKELY = (
    rf"(?:with\s+prob(?:ability|\.)?|w\.\s?p\.){_SPACE}"
    rf"(?:(?:of\s+)?at\s+least|greater\s+than|≥|>=?|\\geq?)?{_SPACE}"
    rf"(?:\(?1{_SPACE}[-−–]{_SPACE}"
    rf"(?P<failure>{_DELTA}|0?\.\d+|\d+e-\d+|\d+\s*/\s*(?:m|\d+|[{MARKS}]))\)?"
    r"|(?P<chance>0?\.\d+|\d+/[1-9]\d*)|(?P<percent>\d\d(?:\.\d+)?)\s*\\?%)"
)
_EVERY = r"(?:\\forall|∀|\bfor\s*(?:all|every|any))"
_OVER = rf"{_SPACE}over\s(?:(?!{_EVERY}|simultaneous|\band\b)[^,:<>≤≥])*"
_ANY_DELTA = (
    rf"{_EVERY}{_SPACE}(?:0\s*<\s*)?{_DELTA}\s*"
    rf"(?:>\s*0|<\s*1|(?:\\in|∈|in)\s*[(\[]0,\s*1[)\]])?{_PAUSE}"
)
_FILLER = (
    r"(?:we\s+have|it\s+holds|the\s+following(?:\s+\w+)?\s+holds|that|and|simultaneously)\b"
    + _PAUSE
)
_BEFORE = re.compile(
    rf"^{_SPACE}(?:{_ANY_DELTA})?{_LIKELY}"
    # Without a comma, only a δ shows where the chance ends.
    rf"(?:{_OVER}(?:[,:]|(?=and\b|simultaneous|{_EVERY}))|{_SPACE}[,:]"
    rf"|(?<=[aδ%{MARKS}])(?=[\s$]+[^-+*/\s])){_SPACE}(?:{_FILLER})*",
    re.I,
)
_AFTER = re.compile(rf"(?<=\S){_PAUSE}\(?{_LIKELY}(?:{_OVER})?\)?{_SPACE}\.?{_SPACE}$", re.I)
_CLASS = rf"(?:\\math\w+\s*)?(?:{GROUP}|\\?[A-Z]\w*|ℋ)"
_MEMBER = rf"{_SPACE}[hfgw]\b(?:{_SPACE}(?:\\in\b|∈|in\b){_SPACE}{_CLASS})?"
_ONE_MEMBER = rf"(?:\s*\\limits)?\s*_\s*(?:\{{{_MEMBER}\s*\}}|[hfgw]\b(?=\s*[|(\[{{\\a-z{MARKS}]))"
_POSTERIOR = r"(?:(?:\\math\w+\s*)?\{?\s*Q\s*\}?|(?:\\hat\s*)?\{?\\rho\}?|ρ)"
_OF_POSTERIOR = re.compile(
    rf"[{{\s]*(?:[^,]*(?:\\sim|~)\s*)?{_POSTERIOR}(?:_\{{?\w\}}?|\(S\))?[\s}}]*"
)
_OF_SAMPLES = re.compile(r"\^|(?<![A-Za-z\\])[SWA](?![A-Za-z])|Z_")
_OPERATOR = re.compile(
    r"(?:(?P<mean>\\math(?:bb|bf|sf|rm)\s*(?:\{\s*E\s*\}|E)|\\E(?![A-Za-z])|𝔼|(?<![\w\\])E(?=\s*_))"
    r"|\\math(?:bb|bf|sf|rm)\s*(?:\{\s*Pr?\s*\}|P)|\\P(?:r|rob)?(?![A-Za-z])|ℙ"
    rf"|(?<![\w\\])Pr?(?={_BELOW}\s*(?:[\[(]|\\left|\\[bB]ig)))(?P<below>{_BELOW})?"
)
POSTERIOR_MEAN = "⊙"
"""Stands for a mean over the posterior, within one trial."""
_SUM = r"(?:\\sum|\bsum|∑|Σ)(?:\s*\\(?:no)?limits)?\s*"
_FROM = r"_\s*\{\s*(?P<index>[a-z])\s*=(?P<start>(?:[^{}]|\{[^{}]*\})*)\}\s*"
_TO = rf"\^\s*(?P<stop>{_SCRIPT})\s*"
_REWRITES = (
    (r"(?<![_^])\{\s*([-+=<>]|\\(?:leq?|geq?|cdot|times))\s*\}", r" \1 "),
    (rf"\\(?:under|over)brace\s*({GROUP})(?:\s*[_^]\s*{_SCRIPT})?", r"\1"),
    (r"\\sqrt\s*(\\[dt]?frac\s*" + GROUP + r"\s*" + GROUP + ")", r"\\sqrt{\1}"),
    # A claim is only ever tried on the learner's own posterior.
    (rf"{_PAUSE}{_EVERY}{_SPACE}(?:posteriors?{_SPACE})?{_POSTERIOR}{_SPACE}[,:.]?{_SPACE}", " "),
    (
        rf"{_PAUSE}(?:simultaneously\s+)?{_EVERY}{_MEMBER}{_SPACE}[,:.]?{_SPACE}(?:{_FILLER})*",
        " ∀ ",
    ),
    (rf"(?:\\exists|∃){_MEMBER}{_SPACE}[,:.]?", " ∃ "),
    (rf"(?:\\|(?<![\w.]))(?:sup|max){_ONE_MEMBER}", " ⊔ "),
    (rf"(?:\\|(?<![\w.]))(?:inf|min){_ONE_MEMBER}", " ⊓ "),
    (_SUM + _FROM + _TO, r" ∑(\g<index>, \g<start>, \g<stop>) "),
    (_SUM + _TO + _FROM, r" ∑(\g<index>, \g<start>, \g<stop>) "),
    (_SUM + r"_\s*\{\s*([a-z])\s*(?:\\leq?|<=|≤)([^{}]*)\}", r" ∑(\1, 0, \2) "),
    (r"\\mathcal\s*(?:\{\s*O\s*\}|O)", " O"),
    (r"\\Omega(?![A-Za-z])|Ω", " Omega"),
)
_HIDDEN_LOGS = re.compile(r"Õ|\\(?:wide)?tilde\s*\{?\s*O")


class Stated(NamedTuple):
    """A claim's text, with its operators in one spelling, and without the words round it."""

    text: str
    failure: str | None
    """The chance that it may fail, if it says "with probability"."""
    for_all: bool
    """Whether it is said of every hypothesis."""


def stated(typed: str) -> Stated:
    """Strip the words from round a claim, and respell its operators for the parser."""
    text, failure = _WORDS.sub(r" \1 ", typed), None
    if found := _BEFORE.search(text) or _AFTER.search(text):
        text, failure = text[: found.start()] + text[found.end() :], _failure(found)
    if re.search(r"with\s.*prob|w\.\s?(h\.)?p\.", text, re.I):
        raise InputError(
            'Write "with probability 1 - delta" first or last, once, with a comma between it and '
            "the claim. For any other chance, write P(…) >= that chance."
        )
    for pattern, rewrite in _REWRITES:
        text = re.sub(pattern, rewrite, text)
    text = _OPERATOR.sub(_operator, text)
    if _HIDDEN_LOGS.search(text):
        raise InputError("Õ hides logarithms. Write them out, as in O(log(m)/m).")
    text, for_all = re.subn(rf"^{_SPACE}∀|∀{_SPACE}$", "", text)
    if failure or for_all:  # The words may have stood between two pieces of mathematics.
        text = re.sub(r"\$|\\[()]", " ", text)
    return Stated(text.strip(), failure, bool(for_all))


def _operator(found: re.Match[str]) -> str:
    """Respell a matched mean or chance. Its subscript says what it is taken over."""
    below = (found["below"] or "").partition("_")[2]
    if found["mean"] and _OF_POSTERIOR.fullmatch(below):
        return f" {POSTERIOR_MEAN} "
    if below and (_OF_POSTERIOR.fullmatch(below) or not _OF_SAMPLES.search(below)):
        raise InputError(
            f"A claim cannot take a mean or a chance over {quoted(below)}, but only over samples "
            "S, or a mean over the posterior Q. The mean loss on a new example is risk."
        )
    return " E " if found["mean"] else " Pr "


def _failure(found: re.Match[str]) -> str:
    """Return the chance of failure, as text, from a matched "with probability" clause."""
    if found["failure"]:
        return found["failure"]
    chance = Fraction(found["chance"]) if found["chance"] else Fraction(found["percent"]) / 100
    if not 0 < chance < 1:
        raise InputError(f"A probability must be between 0 and 1, not {found['chance'] or 0}.")
    return f"{float(1 - chance):.12g}"
