"""From a formula as mathematicians type it to a tree, and back. Nothing is ever run."""

import ast
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from tuiexplore.core.analyses.claims.reading import names
from tuiexplore.core.analyses.claims.reading.spans import FUNCTIONS
from tuiexplore.core.specs.errors import InputError, quoted

_MOST_DEPTH = 40
_SYMBOLS = {"−": "-", "–": "-", "·": "*", "⋅": "*", "×": "*", "÷": "/", "√": " sqrt ", "‖": ","}
_SYMBOLS |= {"₂": "2", "½": "(1/2)", "{": "(", "}": ")", "[": "(", "]": ")"}
_SYMBOLS |= {"⌊": " floor(", "⌋": ")", "⌈": " ceil(", "⌉": ")"}
_GREEK = {"ε": "epsilon", "ϵ": "epsilon", "δ": "delta", "η": "noise", "π": "pi"}
_SPELLING = str.maketrans(_SYMBOLS | {letter: f" {name} " for letter, name in _GREEK.items()})
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_REWRITES = (
    (re.compile(r"\bkl\s*(\^\{-1\}|\^-1|⁻¹)", re.IGNORECASE), "klinv"),
    (re.compile(r"⁻?[⁰¹²³⁴-⁹]+"), lambda found: f"^({found[0].translate(_RAISED)})"),
    (re.compile(r"√\s*(\d+\.\d+|\w+)"), r"√(\1)"),
    (re.compile(r"(\bkl\s*\([^|]*)\|\|", re.IGNORECASE), r"\1,"),
    (re.compile(r"\blog\s*_\s*(?:\{\s*(2|10)\s*\}|(2|10))"), r"log\1\2 "),
    (re.compile(r"\|\s*H\s*\|"), " size "),
    (re.compile(r"\b(certificate\w*)\s*[(\[]\s*(\w+)\s*[)\]]"), r"\1.\2"),
    (re.compile(r"\*\*"), "^"),
)
_DOUBTS = {
    re.compile(r"\^[\s+-]*1\s*/"): "a power can be read in two ways. Write m^(1/2)",
    re.compile(r"\d,\d{3}\b"): "a comma in a number can be read in two ways. Write 1000",
    re.compile(r"\d,0\d"): "a decimal takes a point. Write 0.05",
}
_TOKEN = re.compile(
    r"(?P<number>(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)|(?P<name>[a-z_]\w*(\.[a-z_]\w*)*)"
    r"|(?P<sign>[-+*/^(),|])|(?P<other>\S)",
    re.IGNORECASE | re.ASCII,
)
_OPERATORS = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div}
_LOGARITHMS = ("log", "ln", "log2", "log10")


class _Token(NamedTuple):
    kind: str
    word: str
    glued: bool = False
    """Whether no space comes before it."""


def parse(text: str, latex: bool = False) -> ast.expr:
    """A tree of numbers, the five operations, known names and known functions.

    What came from LaTeX has products such as nm without a space.
    """
    try:
        tree = _Parser(text, latex).whole()
    except InputError:  # An unknown function is the likelier cause.
        for called_name in re.findall(r"([A-Za-z_][\w.]*)\s*[(\[]", text):
            if (
                names.is_own(name := names.spelt(called_name))
                and name not in names.parameter_names()
            ):
                raise names.unknown_name(called_name) from None
        raise
    _check_indexed(tree, text)
    return tree


def written_out(tree: ast.expr) -> str:
    """With every product and every bracket that matters. It parses to the same tree."""
    return ast.unparse(tree).replace(" ** ", "^").replace(" * ", "*").replace(" / ", "/")


def called(node: ast.Call) -> str:
    assert isinstance(node.func, ast.Name)
    return node.func.id


def runs_over_index(node: ast.AST) -> bool:
    """Whether it is a sum, a max or a min over the rows that have one id."""
    return (
        isinstance(node, ast.Call) and called(node) in ("sum", "max", "min") and not node.args[1:]
    )


def loose_indexed(node: ast.AST) -> set[str]:
    """The indexed rows in it that nothing in it sums over or looks up."""
    if isinstance(node, ast.Name):
        return {node.id} & {*names.INDEXED}
    if runs_over_index(node):
        return set()
    inside = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
    return {name for each in inside for name in loose_indexed(each)}


def _check_indexed(tree: ast.expr, text: str) -> None:
    for name in loose_indexed(tree):
        raise InputError(f"{name} has a value for each index. Write sum({name}) or max({name}).")
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and runs_over_index(node):
            kinds = {name.startswith("coefficient") or name for name in loose_indexed(node.args[0])}
            if len(kinds) != 1:
                other = "" if called(node) == "sum" else "two or more arguments, or "
                raise InputError(
                    f"In {quoted(text)}, {called(node)} takes {other}a formula in one indexed row: "
                    f"{', '.join(names.INDEXED)}."
                )


def _tokens(text: str, latex: bool) -> Iterator[_Token]:
    spelt = text
    for pattern, rewrite in _REWRITES:
        spelt = pattern.sub(rewrite, spelt)
    spelt = spelt.translate(_SPELLING)
    for pattern, doubt in _DOUBTS.items():
        if pattern.search(spelt):
            raise InputError(f"In {quoted(text)}, {doubt}.")
    for found in _TOKEN.finditer(spelt):
        kind, word, glued = found.lastgroup or "", found[0], spelt[found.start() - 1] != " "
        if kind == "other":
            raise InputError(f"A formula cannot hold {quoted(word)}, as {quoted(text)} does.")
        if kind != "name":
            yield _Token(kind, word, glued)
        elif latex and len({*word} & {*names.LETTERS}) == len(word):
            yield from (_Token(kind, letter, glued) for letter in word)
        else:
            yield _Token(kind, names.spelt(word), glued)


class _Parser:
    """By recursive descent. Where mathematicians would differ on a reading, it refuses."""

    def __init__(self, text: str, latex: bool) -> None:
        self._text, self._tokens = text, [*_tokens(text, latex), _Token("end", "")]
        self._latex, self._place, self._depth = latex, 0, 0
        self._closers = [""]

    def whole(self) -> ast.expr:
        tree = self._sum()
        if self._next.kind != "end":
            raise self._unreadable()
        return tree

    @property
    def _next(self) -> _Token:
        return self._tokens[self._place]

    def _take(self, *words: str) -> str | None:
        if self._next.word not in words:
            return None
        self._place += 1
        return self._tokens[self._place - 1].word

    @property
    def _factor_follows(self) -> bool:
        opens = self._next.word in ("(", "|") and self._next.word != self._closers[-1]
        return opens or self._next.kind in ("number", "name")

    def _sum(self) -> ast.expr:
        tree = self._product()
        while sign := self._take("+", "-"):
            tree = ast.BinOp(tree, _OPERATORS[sign](), self._product())
        return tree

    def _product(self) -> ast.expr:
        tree, sign = self._signed(), None
        while (typed := self._take("*", "/")) or self._factor_follows:
            if not typed and (sign == "/" or self._next.kind == "number"):
                raise self._two_ways()
            sign = typed or "*"
            tree = ast.BinOp(tree, _OPERATORS[sign](), self._signed())
        return tree

    def _signed(self) -> ast.expr:
        self._depth += 1
        if self._depth > _MOST_DEPTH:
            raise InputError(f"{quoted(self._text)} is nested more than {_MOST_DEPTH} deep.")
        if sign := self._take("+", "-"):
            tree = ast.UnaryOp(ast.USub(), self._signed()) if sign == "-" else self._signed()
        else:
            tree = self._power()
        self._depth -= 1
        return tree

    def _power(self) -> ast.expr:
        tree = self._atom()
        if self._take("^"):
            tree = ast.BinOp(tree, ast.Pow(), self._signed())
            # n^2 m is a product, but e^2m may be a power.
            if self._factor_follows and self._next.glued and self._last != ")":
                raise self._two_ways()
        return tree

    def _atom(self) -> ast.expr:
        if self._take("("):
            return self._only(self._list(")"))
        if self._take("|"):
            return _call("abs", [self._only(self._list("|"))])
        kind, word, _ = self._next
        if kind not in ("name", "number"):
            raise self._unreadable()
        self._place += 1
        if kind == "number":
            if math.isinf(value := float(word)):
                raise InputError(f"The number {quoted(word)} is too large. The limit is 1e308.")
            return ast.Constant(int(value) if value.is_integer() and value < 1e15 else value)
        if word in _LOGARITHMS:
            return self._logarithm(word)
        if word in names.INDEXED and self._next.word != "(":
            return ast.Name(word)
        return self._function(word) if word in (*FUNCTIONS, *names.LOOKED_UP) else ast.Name(word)

    def _function(self, name: str) -> ast.expr:
        if not self._take("("):
            raise InputError(f"In {quoted(self._text)}, {name} needs brackets: {name}(…).")
        arguments = self._list(")")
        wanted = FUNCTIONS[name].arguments if name in FUNCTIONS else 1
        if wanted not in (None, len(arguments)):
            count = "one argument" if wanted == 1 else "two arguments"
            raise InputError(f"In {quoted(self._text)}, {name} takes {count}.")
        return _call(name, arguments)

    def _logarithm(self, name: str) -> ast.expr:
        """It needs no brackets round one name or number, if nothing after could be meant too."""
        power = None
        if self._take("^"):
            power = self._only(self._list(")")) if self._take("(") else self._lone_number()
            if not power or any(isinstance(n, ast.Name | ast.UnaryOp) for n in ast.walk(power)):
                raise InputError(f"In {quoted(self._text)}, write a power as log(m)^2.")
        if self._next.word == "(":
            tree = self._function(name)
            if self._latex and self._next.word == "^":
                raise InputError(
                    f"In LaTeX, \\{name}(x)^k can be read in two ways. Write \\{name}^k(x) or "
                    f"\\{name}(x^k)."
                )
        else:
            tree = _call(name, [self._atom()])
            more = self._factor_follows and self._next.word not in _LOGARITHMS
            if more or self._next.word in ("*", "/", "^"):
                raise InputError(
                    f"In {quoted(self._text)}, the {name} can be read in two ways. Put brackets "
                    f"round what it takes, as in {name}(m)/m."
                )
        return ast.BinOp(tree, ast.Pow(), power) if power else tree

    def _lone_number(self) -> ast.expr | None:
        return self._atom() if self._next.kind == "number" else None

    def _list(self, closer: str) -> list[ast.expr]:
        self._closers.append(closer)
        found = [self._sum()]
        while self._take(","):
            found.append(self._sum())
        if not self._take(self._closers.pop()):
            raise self._unreadable()
        return found

    def _only(self, found: list[ast.expr]) -> ast.expr:
        if found[1:]:
            raise self._unreadable()
        return found[0]

    @property
    def _last(self) -> str:
        return self._tokens[self._place - 1].word

    def _two_ways(self) -> InputError:
        return InputError(
            f"In {quoted(self._text)}, {quoted(f'{self._last} {self._next.word}')} can be read in "
            "two ways. Write the product with *, and brackets as in 1/(2*m)."
        )

    def _unreadable(self) -> InputError:
        return InputError(
            f"Cannot read {quoted(self._text)} as a formula. Check its brackets and operators; "
            "decimals take a point. An example is sqrt(n*log(m)/m)/2."
        )


def _call(name: str, arguments: list[ast.expr]) -> ast.expr:
    return ast.Call(ast.Name(name), arguments, [])
