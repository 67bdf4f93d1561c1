"""From a formula as mathematicians type it to a tree. Nothing is ever run."""

import ast
import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tuiexplore.core.analyses.claims.reading import names, over_class
from tuiexplore.core.analyses.claims.reading.notation import POSTERIOR_MEAN
from tuiexplore.core.analyses.claims.reading.spans import FUNCTIONS
from tuiexplore.core.analyses.claims.reading.symbols import FIRST_MARK, MARKS
from tuiexplore.core.analyses.claims.reading.trees import (
    CHANCE,
    MEAN,
    call,
    called,
    comparison,
    parts,
)
from tuiexplore.core.specs.errors import InputError, quoted

_MOST_DEPTH = 40
_SYMBOLS = {"−": "-", "–": "-", "·": "*", "⋅": "*", "×": "*", "÷": "/", "√": " sqrt ", "‖": ","}
_SYMBOLS |= {"₂": "2", "½": "(1/2)", "{": "(", "}": ")", "]": ")"}
_SYMBOLS |= {"⌊": " floor(", "⌋": ")", "⌈": " ceil(", "⌉": ")"}
_GREEK = {"ε": "epsilon", "ϵ": "epsilon", "δ": "delta", "η": "noise", "π": "pi"}
_SPELLING = str.maketrans(_SYMBOLS | {letter: f" {name} " for letter, name in _GREEK.items()})
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_REWRITES = (
    (re.compile(r"\bkl\s*(\^\{-1\}|\^-1|⁻¹)", re.IGNORECASE), "klinv"),
    (re.compile(r"⁻?[⁰¹²³⁴-⁹]+"), lambda found: f"^({found[0].translate(_RAISED)})"),
    (re.compile(r"√\s*(\d+\.\d+|\w+)"), r"√(\1)"),
    (re.compile(r"(\bkl\s*\([^|]*)\|\|", re.IGNORECASE), r"\1,"),
    (re.compile(r"\blog\s*_\s*(?:\{\s*(2|10)\s*\}|(2|10)(?![\d.]))"), r"log\1\2 "),
    (re.compile(r"\blog\s*_\s*(\{[^{}]*\}|[\d.]+|[^\s({])"), r"log_base(\1) "),
    (re.compile(r"\|\s*H\s*\|"), " size "),
    (re.compile(r"\b(certificate\w*)\s*[(\[]\s*(\w+)\s*[)\]]"), r"\1.\2"),
    (re.compile(r"\*\*"), "^"),
)
_AMBIGUITIES = {
    re.compile(r"\^[\s+-]*1\s*/"): "a power can be read in two ways. Write m^(1/2)",
    re.compile(r"\d,\d{3}\b"): "a comma in a number can be read in two ways. Write 1000",
    re.compile(r"\d,0\d"): "a decimal takes a point. Write 0.05",
}
RELATIONS = dict.fromkeys(("<=", "=<", "≤", "⩽"), "<=") | dict.fromkeys(
    (">=", "=>", "≥", "⩾"), ">="
)
RELATIONS |= {"<": "<", ">": ">", "=": "=", "≲": "<=", "≳": ">="}
RELATION = re.compile("|".join(RELATIONS))
_TOKEN = re.compile(
    r"(?P<number>(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)|(?P<name>[a-z]\w*(\.[a-z_]\w*)*)"
    rf"|(?P<relation>{RELATION.pattern})|(?P<let>[{MARKS}])|(?P<operator>[∑⊔⊓{POSTERIOR_MEAN}])"
    r"|(?P<square>\[)|(?P<sign>[-+*/^(),|∀∃])|(?P<other>\S)",
    re.IGNORECASE | re.ASCII,
)
_OPERATORS = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div}
_LOGARITHMS = ("log", "ln", "log2", "log10", "log_base")
_ATOMS = ("number", "name", "let", "operator")
_OPERATOR_NAMES = ("E", "P", "Pr", "O", "Omega")


class _Token(NamedTuple):
    kind: str
    word: str
    glued: bool = False
    """Whether no space comes before it."""


def parse(text: str, latex: bool = False, lets: Sequence[ast.expr] = ()) -> ast.expr:
    """Parse a formula to a tree of numbers, the five operations, names and known functions.

    `latex` says that it came from LaTeX, where products such as nm have no space. `lets` are the
    formulas of the marks that stand for a user's symbols.
    """
    try:
        tree = _Parser(text, latex, lets).whole()
    except InputError:  # An unknown function is the likelier cause.
        for called_name in re.findall(r"(?<!\w)([A-Za-z][\w.]*)\s*[(\[]", text):
            if (
                called_name not in _OPERATOR_NAMES
                and not called_name.startswith("log_")
                and (
                    names.is_own(name := names.spelt(called_name))
                    and name not in names.parameter_names()
                )
            ):
                raise names.unknown_name(called_name) from None
        raise
    _check_indexed(tree, text)
    return tree


def runs_over_index(node: ast.AST) -> bool:
    """Return whether a node is a sum, a max or a min over all the indices of a row."""
    return (
        isinstance(node, ast.Call) and called(node) in ("sum", "max", "min") and not node.args[1:]
    )


def loose_indexed(node: ast.AST) -> set[str]:
    """Return the indexed rows in a formula that nothing in it sums over or looks up."""
    if isinstance(node, ast.Name):
        return {node.id} & {*names.INDEXED}
    if runs_over_index(node):
        return set()
    return {name for each in parts(node) for name in loose_indexed(each)}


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
    for pattern, doubt in _AMBIGUITIES.items():
        if pattern.search(spelt):
            raise InputError(f"In {quoted(text)}, {doubt}.")
    for found in _TOKEN.finditer(spelt):
        kind, word, glued = found.lastgroup or "", found[0], spelt[found.start() - 1] != " "
        if kind == "other":
            raise InputError(f"A formula cannot hold {quoted(word)}, as {quoted(text)} does.")
        if kind != "name":
            yield _Token(kind, "(" if kind == "square" else word, glued)
        elif word in _OPERATOR_NAMES:
            yield _Token("operator", word, glued)
        elif latex and len({*word} & {*names.LETTERS}) == len(word):
            yield from (_Token(kind, letter, glued) for letter in word)
        else:
            yield _Token(kind, names.spelt(word), glued)


class _Parser:
    """A recursive descent parser, which refuses what mathematicians might read in two ways."""

    def __init__(self, text: str, latex: bool, lets: Sequence[ast.expr]) -> None:
        self._lets = lets
        self._text, self._tokens = text, [*_tokens(text, latex), _Token("end", "")]
        self._latex, self._place, self._depth = latex, 0, 0
        self._closers = [""]

    def whole(self) -> ast.expr:
        """Parse all of the text as one formula."""
        tree = self._sum()
        if self._next.kind != "end":
            raise self._unreadable()
        return tree

    @property
    def _next(self) -> _Token:
        return self._tokens[self._place]

    def _take(self, *words: str) -> str | None:
        """Consume and return the next token if it is one of these words, or else return None."""
        if self._next.word not in words:
            return None
        self._place += 1
        return self._tokens[self._place - 1].word

    @property
    def _factor_follows(self) -> bool:
        opens = self._next.word in ("(", "|") and self._next.word != self._closers[-1]
        return opens or self._next.kind in _ATOMS

    def _sum(self) -> ast.expr:
        tree = self._product()
        while sign := self._take("+", "-"):
            tree = ast.BinOp(tree, _OPERATORS[sign](), self._product())
        return tree

    def _product(self) -> ast.expr:
        tree, sign = self._signed(), None
        while (typed := self._take("*", "/")) or self._factor_follows:
            if not typed and (sign == "/" or self._next.kind == "number"):
                raise self._ambiguous()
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
                raise self._ambiguous()
        return tree

    def _atom(self) -> ast.expr:
        if self._take("("):
            return self._only(self._list(")"))
        if self._take("|"):
            return call("abs", self._only(self._list("|")))
        kind, word, _ = self._next
        if kind not in _ATOMS:
            raise self._unreadable()
        self._place += 1
        if kind == "let":
            return self._lets[ord(word) - FIRST_MARK]
        if kind == "operator":
            return self._operator(word)
        if kind == "number":
            if math.isinf(value := float(word)):
                raise InputError(f"The number {quoted(word)} is too large. The limit is 1e308.")
            return ast.Constant(int(value) if value.is_integer() and value < 1e15 else value)
        if word in _LOGARITHMS:
            return self._logarithm(word)
        if word in names.INDEXED and self._next.word != "(":
            return ast.Name(word)
        return self._function(word) if word in (*FUNCTIONS, *names.LOOKED_UP) else ast.Name(word)

    def _operator(self, word: str) -> ast.expr:
        if word == "∑":
            return self._counted_sum()
        if word == "⊔":
            return over_class.supremum(self._signed())
        if word == "⊓":
            return over_class.infimum(self._signed())
        if word == POSTERIOR_MEAN:
            return over_class.posterior_mean(self._signed())
        if word == "E":
            return self._mean()
        if word == "Pr" or (word == "P" and self._event_follows()):
            return self._chance()
        if word == "P" or not self._take("("):  # It is a parameter's name, in capitals.
            return ast.Name(word.lower())
        return ast.BinOp(ast.Name(names.FREE_CONSTANT), ast.Mult(), self._only(self._list(")")))

    def _counted_sum(self) -> ast.expr:
        """Parse a ∑ with limits, whose summand runs to the end of the product that follows."""
        limits = self._list(")") if self._take("(") else []
        return self._checked_sum([self._product(), *limits])

    def _checked_sum(self, arguments: list[ast.expr]) -> ast.expr:
        index = arguments[1] if len(arguments) == 4 else None
        if not (isinstance(index, ast.Name) and names.is_own(index.id)):
            raise InputError(
                "A sum needs an index of its own and two limits, as in \\sum_{i=0}^d binom(m, i) "
                "or sum(binom(m, i), i, 0, d)."
            )
        return call("sum", *arguments)

    def _mean(self) -> ast.expr:
        """Parse a mean. A name or a |…| needs no brackets, unless what follows is ambiguous."""
        is_square, is_bracketed = self._next.kind == "square", self._next.word == "("
        tree = call(MEAN, self._atom())
        more = self._factor_follows or self._next.word in ("*", "/")
        if not is_square and (self._next.word == "^" or (more and not is_bracketed)):
            raise InputError(
                f"In {quoted(self._text)}, the E can be read in two ways. Put square brackets "
                "round what it takes, as in E[gap^2] or E[gap]^2."
            )
        return tree

    def _event_follows(self) -> bool:
        """Return whether the next brackets hold an inequality."""
        depth = 0
        for token in self._tokens[self._place :]:
            depth += (token.word == "(") - (token.word == ")")
            if not depth or token.kind == "relation":
                return bool(depth)
        return False

    def _chance(self) -> ast.expr:
        if not (self._event_follows() and self._take("(")):
            raise InputError("A chance takes an inequality in brackets, as in P(gap > epsilon).")
        self._closers.append(")")
        quantifier, formulas, relations = self._take("∀", "∃"), [self._sum()], []
        while sign := self._take(*(sign for sign in RELATIONS if sign not in "≲≳")):
            formulas.append(self._sum())
            relations.append(RELATIONS[sign])
        quantifier = quantifier or self._take("∀")
        if not (relations and self._take(self._closers.pop())):
            raise self._unreadable()
        if quantifier:  # Some member has a gap above ε just when not all have one below it.
            at_most = relations[0].startswith("<") == (quantifier == "∀")
            formulas = over_class.for_every_member(formulas, at_most)
        return call(CHANCE, comparison(formulas, relations))

    def _function(self, name: str) -> ast.expr:
        if not self._take("("):
            raise InputError(f"In {quoted(self._text)}, {name} needs brackets: {name}(…).")
        arguments = self._list(")")
        if name == "sum" and arguments[1:]:
            return self._checked_sum(arguments)
        wanted = FUNCTIONS[name].arguments if name in FUNCTIONS else 1
        if wanted not in (None, len(arguments)):
            count = "one argument" if wanted == 1 else "two arguments"
            raise InputError(f"In {quoted(self._text)}, {name} takes {count}.")
        return call(name, *arguments)

    def _logarithm(self, name: str) -> ast.expr:
        """Parse a logarithm, with any base and power.

        One name or number needs no brackets, unless what follows could also be part of the
        argument.
        """
        base, power = None, None
        if name == "log_base":
            name, base = "log", self._atom()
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
            tree = call(name, self._atom())
            more = self._factor_follows and self._next.word not in _LOGARITHMS
            if more or self._next.word in ("*", "/", "^"):
                raise InputError(
                    f"In {quoted(self._text)}, the {name} can be read in two ways. Put brackets "
                    f"round what it takes, as in {name}(m)/m."
                )
        tree = ast.BinOp(tree, ast.Div(), call("log", base)) if base else tree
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

    def _ambiguous(self) -> InputError:
        return InputError(
            f"In {quoted(self._text)}, {quoted(f'{self._last} {self._next.word}')} can be read in "
            "two ways. Write the product with *, and brackets as in 1/(2*m)."
        )

    def _unreadable(self) -> InputError:
        return InputError(
            f"Cannot read {quoted(self._text)} as a formula. Check its brackets and operators; "
            "decimals take a point. An example is sqrt(n*log(m)/m)/2."
        )
