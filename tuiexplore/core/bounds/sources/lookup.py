"""Lookup of the citations that match what a user typed."""

import re

from tuiexplore.core.bounds.sources.citation import NOTES, TAN, Citation
from tuiexplore.core.bounds.sources.notes import LECTURE_NOTES
from tuiexplore.core.bounds.sources.thesis import THESIS

CITATIONS = (*THESIS, *LECTURE_NOTES)
_KINDS = {
    "Theorem": "thm|theorem",
    "Lemma": "lem|lemma",
    "Algorithm": "alg|algo|algorithm",
    "Exercise": "ex|exercise",
    "Definition": "def|defn|definition",
    "Equation": "eq|eqn|eqs|equation",
    "Section": "§|sec|section",
    "Chapter": "ch|chap|chapter",
}
_NUMBER = r"[\s._(-]*0*((?:a\.)?\d+(?:\.\d+)*)\b"
_SOURCES = {TAN: r"tan|thesis|\bt\b", NOTES: r"yehuda|notes|\by\b"}


def cited(text: str) -> list[Citation] | None:
    """Return the citations that match a reference such as "thm 14" or "notes ch 4 ex 7".

    Return None if the text is not a reference, and an empty list if it is one but nothing matches.
    """
    text = text.lower()
    matches = {
        k: re.search(rf"(?<![a-z])(?:{words}){_NUMBER}", text) for k, words in _KINDS.items()
    }
    if not (numbers := {kind: found[1].upper() for kind, found in matches.items() if found}):
        return None
    (kind, number), *_ = numbers.items()
    chapter = numbers.get("Chapter")
    if kind == "Exercise" and "." in number:  # As in "exercise 4.7".
        chapter, _, number = number.partition(".")
    kind = "Chapter" if kind == "Section" and "." not in number else kind
    sources = [source for source, words in _SOURCES.items() if re.search(words, text)] or _SOURCES
    return [
        each
        for each in CITATIONS
        if each.label == f"{kind} {number}"
        and each.source in sources
        and (not (chapter and each.chapter) or str(each.chapter) == chapter)
    ]


def by_term(text: str) -> list[Citation]:
    """Return the citations that define a term, such as "information cost", or have that title."""

    def plain(words: str) -> str:
        return re.sub(r"[\W_]+", " ", words.lower().replace("é", "e").replace("iz", "is")).strip()

    def term(each: Citation) -> str:
        return each.label.partition(": ")[2] or each.subject * each.label.startswith("Definition")

    def names(each: Citation) -> tuple[str, ...]:
        return (term(each), each.label, f"{each.source}, {each.label}") if term(each) else ()

    return [each for each in CITATIONS if plain(text) in map(plain, names(each))]
