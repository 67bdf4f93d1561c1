"""From the text of a claim to its formulas and the relations between them."""

import ast
import re
from typing import NamedTuple

from tuiexplore.core.analyses.claims.reading import latex, names, notation, symbols, syntax
from tuiexplore.core.analyses.claims.reading.over_class import for_every_member
from tuiexplore.core.analyses.claims.reading.symbols import FIRST_MARK, MARKS, Lets
from tuiexplore.core.analyses.claims.reading.syntax import RELATION, RELATIONS
from tuiexplore.core.analyses.claims.reading.trees import written_out
from tuiexplore.core.analyses.claims.reading.undefined_symbols import lets_for, undefined_symbols
from tuiexplore.core.specs.errors import InputError, quoted

MOST_CHARACTERS = 400
_MOST_NODES = 2000
_ORDER = re.compile(r"\b(O|Omega)\s*(?=[(\[])")


class Reading(NamedTuple):
    """The parsed parts of a claim's text, from which a `Claim` is made."""

    trees: list[ast.expr]
    texts: list[str]
    """Each formula as it was typed if that was plain, and else written out."""
    relations: list[str]
    failure: ast.expr | None
    """The chance that it may fail, if it says "with probability"."""
    delta: ast.expr | None = None
    """The formula that a let gives δ, if the claim names δ."""
    averaged: bool = False
    """Whether it takes a mean over the posterior."""


def read(typed: object, lets: Lets) -> Reading:
    """Parse a claim's text. Raise InputError if it cannot be read, or can be read in two ways."""
    if not isinstance(typed, str) or not 0 < len(typed.strip()) <= MOST_CHARACTERS:
        raise InputError(
            f"A claim is text of 1 to {MOST_CHARACTERS} characters, such as "
            f'"gap <= sqrt(n/m)/2", not {quoted(typed)}.'
        )
    if not latex.is_latex(typed) and _has_two_claims(typed):
        text = " ".join(typed.split())
        raise InputError(f"{quoted(text)} is two claims on two lines. Give one at a time.")
    return _read(typed, _parsed_lets(lets))


def _parsed_lets(lets: Lets) -> dict[str, ast.expr]:
    """Parse each let's formula, which may use an earlier symbol that is not a built-in name."""
    trees: dict[str, ast.expr] = {}
    for symbol, formula in lets:
        earlier = {name: tree for name, tree in trees.items() if not symbols.is_built_in(name)}
        try:
            found = _read(formula[:MOST_CHARACTERS], earlier)
            if found.relations or found.failure or len(formula) > MOST_CHARACTERS:
                raise InputError(f"It must be one formula of up to {MOST_CHARACTERS} characters.")
        except InputError as error:
            raise InputError(f"In the let for {quoted(symbol)}: {error}") from None
        trees[symbol] = found.trees[0]
    return trees


def _read(typed: str, lets: dict[str, ast.expr]) -> Reading:
    text, in_latex = " ".join(typed.split()), latex.is_latex(typed)
    if found := re.search(f"[{MARKS}]", text):
        raise InputError(f"A formula cannot hold {quoted(found[0])}.")
    stated = notation.stated(symbols.substituted(text, [*lets], in_latex))
    try:
        reading = _parsed(stated, in_latex, [*lets.values()])
    except InputError as error:
        unknown = undefined_symbols(stated.text)
        message = _needing_lets([_unmarked(u, [*lets]) for u in unknown]) if unknown else str(error)
        raise InputError(_unmarked(message, [*lets])) from None
    if any(sum(1 for _ in ast.walk(tree)) > _MOST_NODES for tree in reading.trees):
        raise InputError(f"With its symbols put in, {quoted(text)} is too long.")
    for place, (symbol, tree) in enumerate(lets.items()):
        if symbols.is_delta(symbol) and chr(FIRST_MARK + place) in stated.text:
            reading = reading._replace(delta=tree)
    reading = reading._replace(averaged=notation.POSTERIOR_MEAN in stated.text)
    if in_latex or stated.text != text:
        return reading._replace(texts=[*map(written_out, reading.trees)])
    return reading


def check_defined(text: str, lets: Lets) -> None:
    """Raise InputError for an undefined symbol such as L(w), which would pass for a product."""
    put = symbols.substituted(text, [symbol for symbol, _ in lets], latex.is_latex(text))
    if unknown := undefined_symbols(notation.stated(put).text):
        raise InputError(_unmarked(_needing_lets(unknown), [symbol for symbol, _ in lets]))


def _unmarked(message: str, typed: list[str]) -> str:
    """Put the user's symbols back in a message, in place of their marks."""
    for place, symbol in enumerate(typed):
        mark = chr(FIRST_MARK + place)
        message = message.replace(mark, symbol).replace(ascii(mark)[1:-1], symbol)
    return message


def _needing_lets(unknown: list[str]) -> str:
    return (
        f"A claim cannot hold {' or '.join(unknown)} until you say what "
        f"{'they mean' if unknown[1:] else 'it means'}, as in {lets_for(unknown)}"
    )


def _parsed(stated: notation.Stated, in_latex: bool, lets: list[ast.expr]) -> Reading:
    text = stated.text
    if in_latex and re.search(r"(?<!\\)%", text):
        raise InputError("A claim cannot hold %, which starts a comment in LaTeX. Remove it.")
    parts = symbols.split_outside_brackets(RELATION, latex.plain(text) if in_latex else text)
    texts, signs = parts[::2], parts[1::2]
    relations = [_relation(sign, after) for sign, after in zip(signs, texts[1:], strict=True)]
    if not all(texts) or {*relations} == {"="}:
        raise InputError(f"{quoted(text)} must be formulas with <= or >= between them.")
    _check_orders(texts)
    trees = [syntax.parse(each, in_latex, lets) for each in texts]
    for place in (place for place, sign in enumerate(signs, 1) if sign in "≲≳"):
        trees[place] = ast.BinOp(ast.Name(names.FREE_CONSTANT), ast.Mult(), trees[place])
        texts[place] = written_out(trees[place])
    if stated.for_all:
        trees = for_every_member(trees, at_most=not any(">" in each for each in relations))
    failure = stated.failure and stated.failure.replace("\\", " ")
    return Reading(trees, texts, relations, syntax.parse(failure, False, lets) if failure else None)


def _relation(sign: str, after: str) -> str:
    """Return a relation in its standard spelling. In `gap = O(1/m)`, the = means at most."""
    if sign != "=" or not (orders := _ORDER.findall(after)):
        return RELATIONS[sign]
    if _added_orders(after) != len(orders):
        raise InputError(f"In = {after}, the = could mean <= or >=. Write the one that you mean.")
    return "<=" if orders[0] == "O" else ">="


def _check_orders(texts: list[str]) -> None:
    """Raise InputError if the O(…) and Ω(…) need more than one free constant.

    Every O(…) has the one constant C, which serves for several only if they are added.
    """
    orders = [order for text in texts for order in _ORDER.findall(text)]
    if orders[1:] and (len({*orders}) > 1 or max(map(_added_orders, texts)) < len(orders)):
        raise InputError(
            "A claim has one free constant, and these O(…) or Ω(…) need one each. Put a number in "
            "place of all but one."
        )


def _added_orders(text: str) -> int:
    """Count the O(…) and Ω(…) that are terms of a sum, each with a plus sign."""
    before = (text[: found.start()].strip() for found in symbols.outside_brackets(_ORDER, text))
    return sum(not each or each.endswith("+") for each in before)


def _has_two_claims(typed: str) -> bool:
    """Return whether a line break, with no operator beside it, has an inequality on each side."""
    breaks = re.finditer(r"[\w)\]|}]\s*\n\s*(?=[\w(\[|{])", typed)
    halves = ((typed[: each.end()], typed[each.end() :]) for each in breaks)
    return any(all(map(RELATION.search, pair)) for pair in halves)
