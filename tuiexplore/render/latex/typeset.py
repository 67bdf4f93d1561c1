"""A claim's formula as mathematics, in the part of LaTeX that matplotlib also sets."""

import ast

from tuiexplore.core.analyses.claims.reading.trees import called

_GREEK = ("alpha", "beta", "gamma", "delta", "eta", "lambda", "mu", "pi", "rho", "sigma", "tau")
_SYMBOLS = {name: rf"\{name} " for name in _GREEK} | {"epsilon": r"\varepsilon ", "size": "|H|"}
_SYMBOLS |= {name: rf"\mathrm{{{name.upper()}}}" for name in ("mi", "ismi", "cmi")}
_NAMED = {"log": r"\ln", "ln": r"\ln", "log2": r"\log_2", "log10": r"\log_{10}", "h": "h"}
_NAMED |= {name: rf"\{name}" for name in ("exp", "min", "max")}
_NAMED |= {"klinv": r"\mathrm{kl}^{-1}", "sum": r"\Sigma "}
_FENCED = {"abs": ("|", "|"), "floor": (r"\lfloor ", r"\rfloor "), "ceil": (r"\lceil ", r"\rceil ")}
_SIGNS = {ast.LtE: r"\leq ", ast.Lt: "<", ast.GtE: r"\geq ", ast.Gt: ">", ast.Eq: "="}
_SUM, _PRODUCT, _POWER, _ATOM = range(4)


def typeset(tree: ast.expr) -> str:
    """Convert a formula to LaTeX mathematics, without the dollar signs.

    A quotient is written with a slash, which stays legible in a legend.
    """
    return _with_precedence(tree)[0]


def _with_precedence(node: ast.expr) -> tuple[str, int]:
    """Return a node's LaTeX, and the precedence of its outermost operation."""
    if isinstance(node, ast.BinOp):
        return _operation(node)
    if isinstance(node, ast.Compare):
        rest = zip(node.ops, node.comparators, strict=True)
        return typeset(node.left) + "".join(_SIGNS[type(s)] + typeset(n) for s, n in rest), _SUM
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return rf"\neg {_operand(node.operand, _ATOM)}", _SUM
    if isinstance(node, ast.UnaryOp):
        return f"-{_operand(node.operand, _PRODUCT)}", _SUM
    if isinstance(node, ast.Call):
        return _call(called(node), [*map(typeset, node.args)])
    if isinstance(node, ast.Name):
        return _name(node.id), _ATOM
    digits, _, power = str(ast.literal_eval(node)).partition("e")
    if power:
        return rf"{digits}\times 10^{{{int(power)}}}".removeprefix(r"1\times "), _PRODUCT
    return digits, _ATOM


def _operand(node: ast.expr, least: int) -> str:
    """Return a node's LaTeX, in parentheses if its precedence is below `least`."""
    text, binding = _with_precedence(node)
    return text if binding >= least else rf"\left({text}\right)"


def _operation(node: ast.BinOp) -> tuple[str, int]:
    left, right = node.left, node.right
    if isinstance(node.op, ast.Pow):
        return f"{_operand(left, _ATOM)}^{{{typeset(right)}}}", _POWER
    if isinstance(node.op, ast.Div):
        return f"{_operand(left, _PRODUCT)}/{_operand(right, _POWER)}", _PRODUCT
    if isinstance(node.op, ast.Mult):
        # a/b c would be read as a/(bc).
        is_quotient = isinstance(left, ast.BinOp) and isinstance(left.op, ast.Div)
        second = _operand(right, _POWER)
        between = r"\cdot " if second[0].isdigit() else r"\,"
        return f"{_operand(left, _POWER if is_quotient else _PRODUCT)}{between}{second}", _PRODUCT
    return (
        f"{typeset(left)}{'+' if isinstance(node.op, ast.Add) else '-'}{_operand(right, _PRODUCT)}",
        _SUM,
    )


def _call(name: str, arguments: list[str]) -> tuple[str, int]:
    if name == "sqrt":
        return rf"\sqrt{{{arguments[0]}}}", _POWER
    if name == "E":
        return rf"\mathrm{{E}}\left[{arguments[0]}\right]", _POWER
    if name == "sum" and len(arguments) == 4:
        formula, index, first, last = arguments
        return rf"\sum_{{{index}={first}}}^{{{last}}}\left({formula}\right)", _PRODUCT
    if name in _FENCED:
        return rf"\left{_FENCED[name][0]}{arguments[0]}\right{_FENCED[name][1]}", _ATOM
    return rf"{_NAMED.get(name) or _name(name)}\left({', '.join(arguments)}\right)", _POWER


def _name(name: str) -> str:
    """Return a name's LaTeX. The parser allows only letters, digits, _ and . in a name."""
    plain = name.replace("_", r"\_")
    return _SYMBOLS.get(name) or (plain if len(name) == 1 else rf"\mathrm{{{plain}}}")
