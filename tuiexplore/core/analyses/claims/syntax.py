"""From a formula as mathematicians type it to a tree. Python's parser builds it; nothing runs."""

import ast
import math
import re
from collections.abc import Iterator

from tuiexplore.core.analyses.claims.spans import FUNCTIONS
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.quantities import QUANTITIES
from tuiexplore.core.specs.errors import InputError, no_such, quoted

CONSTANTS = {"pi": math.pi, "e": math.e}
SETTING_NAMES = ("n", "m", "epsilon", "delta", "noise")
FACTS = {"N": "coefficient_count", "d": "vc"}
_INDEXED = ("coefficient", "coefficient_entropy", "measured", "worst_case_lower", "slope")

_SYMBOLS = {"−": "-", "–": "-", "·": "*", "⋅": "*", "×": "*", "÷": "/"}
_SYMBOLS |= {"₂": "2", "½": "(1/2)", "{": "(", "}": ")", "[": "(", "]": ")", "√": " sqrt "}
_GREEK = {"ε": "epsilon", "ϵ": "epsilon", "δ": "delta", "η": "noise", "π": "pi"}
_SPELLING = str.maketrans(_SYMBOLS | {letter: f" {name} " for letter, name in _GREEK.items()})
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_REWRITES = (
    (re.compile(r"⁻?[⁰¹²³⁴-⁹]+"), lambda found: f"^({found[0].translate(_RAISED)})"),
    (re.compile(r"√\s*(\w+)"), lambda found: f"√({found[1]})"),
    (re.compile(r"\blog_\{?(2|10)\}?"), lambda found: f"log{found[1]}"),
)
_DOUBTS = {
    re.compile(r"(\^|\*\*)[\s+-]*1\s*/"): "a power can be read in two ways. Write m^(1/2)",
    re.compile(r"\d,\d{3}\b"): "a comma in a number can be read in two ways. Write 1000",
    re.compile(r"\b(log\w*|ln)\s*\^"): "write a power of a logarithm as log(m)^2",
}
_TOKEN = re.compile(
    r"(?P<number>(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)|(?P<name>[a-z_]\w*(\.[a-z_]\w*)*)"
    r"|(?P<sign>\*\*|[-+*/^(),])|(?P<other>\S)",
    re.IGNORECASE | re.ASCII,
)


def parse(text: str) -> ast.expr:
    """A tree of numbers, the five operations, known names and known functions."""
    names: list[str] = []
    try:
        tree = ast.parse(" ".join(_tokens(text, names)), mode="eval").body
    except (SyntaxError, RecursionError):
        raise _unreadable(text) from None
    allowed = ast.BinOp, ast.UnaryOp, ast.Call, ast.Name, ast.Constant
    for node in ast.walk(tree):
        if isinstance(node, ast.expr | ast.keyword) and not isinstance(node, allowed):
            raise _unreadable(text)
        if isinstance(node, ast.Name):
            node.id = names[int(node.id[1:])]
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = ast.unparse(call.func)
        if not call.args or (len(call.args) > 1) != (name in ("min", "max")):
            wanted = "two or more arguments" if name in ("min", "max") else "one argument"
            raise InputError(f"In {quoted(text.strip())}, {name} takes {wanted}.")
    return tree


def _unreadable(text: str) -> InputError:
    return InputError(
        f"Cannot read {quoted(text.strip())} as a formula. Check its brackets and operators; "
        "decimals take a point. An example is sqrt(n*log(m)/m)/2."
    )


def _tokens(text: str, names: list[str]) -> Iterator[str]:
    """Python's spelling, with products written out and each name as its place in `names`."""
    spelt = text
    for pattern, rewrite in _REWRITES:
        spelt = pattern.sub(rewrite, spelt)
    spelt = spelt.translate(_SPELLING)
    for pattern, doubt in _DOUBTS.items():
        if pattern.search(spelt):
            raise InputError(f"In {quoted(text.strip())}, {doubt}.")
    found = list(_TOKEN.finditer(spelt))
    operators, before = [""], None  # The last operator inside each open bracket.
    for token, after in zip(found, [*(each[0] for each in found[1:]), ""], strict=False):
        kind, word = token.lastgroup, token[0]
        if kind == "other":
            hint = {"|": " Write abs(x).", "\\": " LaTeX is not read."}.get(word, "")
            raise InputError(
                f"A formula cannot hold {quoted(word)}, as {quoted(text.strip())} does.{hint}"
            )
        if before and (kind != "sign" or word == "("):
            # n^2 m is a product, but e^2m may be a power.
            glued = before != ")" and spelt[token.start() - 1] != " "
            if operators[-1] == "/" or (operators[-1] == "^" and glued) or kind == "number":
                raise InputError(
                    f"In {quoted(text.strip())}, {quoted(f'{before} {word}')} can be read in two "
                    "ways. Write the product with *, and brackets as in 1/(2*m)."
                )
            yield "*"
        unary, before = before is None, word if kind != "sign" or word == ")" else None
        if kind == "name":
            names.append(name := _known(word))
            if name in FUNCTIONS and after != "(":
                raise InputError(f"In {quoted(text.strip())}, {name} needs brackets: {name}(m).")
            before = None if name in FUNCTIONS else word
            yield f"_{len(names) - 1}"
        elif kind == "number":
            if math.isinf(float(word)):
                raise InputError(f"The number {quoted(word)} is too large. The limit is 1e308.")
            yield repr(float(word))
        else:
            if word == "(":
                operators.append("")
            elif word == ")":
                operators = operators[:-1] or [""]
            elif not unary and not (operators[-1] == "/" and word in ("^", "**")):
                operators[-1] = word.replace("**", "^")
            yield word.replace("^", "**")


def _known(word: str) -> str:
    letters = [*SETTING_NAMES, *FACTS, *CONSTANTS, *FUNCTIONS]
    name = word if len(word) == 1 else word.lower()
    name = {"eps": "epsilon", "eta": "noise"}.get(name, name)
    rows = [id for id in (*QUANTITIES, *BOUNDS) if id not in _INDEXED]
    if name in letters or name in rows:
        return name
    if word in ("C", "c", "K", "O"):
        raise InputError(
            f"A formula has no {word}. Leave the constant out: `check` finds the least."
        )
    if parts := re.fullmatch(r"([nmdNe]+)(log|ln|sqrt|exp|[nmdNe])", word):
        raise InputError(
            f"{quoted(word)} is no name. A product is written {'*'.join([*parts[1], parts[2]])}."
        )
    nearest = no_such("name", word, [*letters, *rows])
    raise InputError(
        f"{nearest} A formula takes {', '.join(letters)}, and the ids of `tuiexplore list`."
    )
