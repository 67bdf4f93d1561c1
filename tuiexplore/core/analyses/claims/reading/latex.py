"""From LaTeX, as it is pasted from a draft, to the plain spelling of a formula."""

import re
from collections.abc import Sequence
from typing import Any

from tuiexplore.core.specs.errors import InputError, quoted

FONTS: tuple[str, ...] = (
    "mathrm",
    "mathit",
    "mathsf",
    "mathtt",
    "mathbf",
    "mathcal",
    "operatorname",
)
FONTS += ("text", "textrm", "textit", "textsf", "texttt")
_FRACTION = " (({})/({})) "
_WITH_ARGUMENTS = {
    **dict.fromkeys((*FONTS, "boxed"), " {} "),
    **dict.fromkeys(("frac", "dfrac", "tfrac", "nicefrac"), _FRACTION),
    **dict.fromkeys(("binom", "dbinom", "tbinom"), " binom({}, {}) "),
    **dict.fromkeys(("label", "tag"), ""),
    **dict.fromkeys(("overset", "stackrel", "underset"), " {} "),
    "abs": " abs({}) ",
}
_INFIX = {"over": _FRACTION, "choose": " binom({}, {}) "}
_BREAK = "¶"
"""Stands for a new line or a wide space, either of which may end the formula."""
_STRAY_BREAK = re.compile(rf"[^-+*/<>=,\s{_BREAK}]\s*{_BREAK}[\s{_BREAK}]*[^-+*/<>=,.\s{_BREAK}]")
_THOUSANDS = re.compile(r"(?<![\d.])(?<!\{,\})[1-9]\d{0,2}(\{,\}\d{3})+(?!\d|\{,\})")
_REWRITES = (
    (re.compile(r"\\\\\*?\[[^]]*\]"), r"\\\\"),
    (re.compile(r"\\(left|right)\."), ""),
    # {,} parts thousands in 10{,}000, and is a decimal comma in 0{,}05.
    (_THOUSANDS, lambda found: found[0].replace("{,}", "")),
    (re.compile(r"(?<=\d)\{,\}(?=\d)"), "."),
    (re.compile(r"\{,\}"), ","),
    (re.compile(r"\\(overset|stackrel|underset)\s*\{(?:[^{}]|\{[^{}]*\})*\}"), r"\\\1"),
    (re.compile(r"\^\s*([A-Za-z\d\ue000-\ue0ff])"), r"^{\1}"),
    (re.compile(r"\bd_\{?(\\\w+\s*)?\{?VC\}*"), "d"),
)
_SIZES = [size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")]
LAYOUT = [*_SIZES, "left", "middle", "right", "displaystyle", "textstyle"]
LAYOUT += ["nonumber", "notag", "rm", "it", "sf"]
_SAME = ("log", "ln", "exp", "min", "max", "epsilon", "delta", "eta", "pi", "rho")
_SYMBOLS = {
    **dict.fromkeys([*LAYOUT, *",;:! "], " "),
    **dict.fromkeys(("quad", "qquad", "\\"), _BREAK),
    **dict.fromkeys(("|", "Vert", "parallel", "mid"), ","),
    **{name: f" {name} " for name in _SAME},
    **dict.fromkeys(("le", "leq", "leqslant"), " <= "),
    **dict.fromkeys(("ge", "geq", "geqslant"), " >= "),
    **dict.fromkeys(("lvert", "rvert", "vert"), "|"),
    **dict.fromkeys(("rfloor", "rceil", "}"), ")"),
    **{"lfloor": " floor(", "lceil": " ceil(", "{": "(", "lt": "<", "gt": ">", "_": "_"},
    **{"cdot": "*", "times": "*", "varepsilon": " epsilon "},
    **{"lesssim": "≲", "gtrsim": "≳", "lbrack": "[", "rbrack": "]"},
}
_HINTS = {
    "sum": r"Write \sum_{i=0}^d, or sum(coefficient_entropy) over a row that has an index.",
    **dict.fromkeys(("sup", "forall"), r"Over a class, write \sup_h or \forall h."),
    **dict.fromkeys(("wedge", "vee"), "Write min(a, b) or max(a, b)."),
    **dict.fromkeys(("Theta", "asymp"), r"Check O(…) and \Omega(…) one at a time."),
    **dict.fromkeys(("in", "ne", "neq", "sim", "approx", "to", "land", "lor"), r"Use \le or \ge."),
}
# In LaTeX, m^12 is m to the first power, and then a 2.
_BARE_POWER = re.compile(r"\^\s*(\d[\d.]|-)")


def is_latex(text: str) -> bool:
    """Return whether the text looks like LaTeX: it has a backslash, a $ or a {,}."""
    return any(mark in text for mark in ("\\", "$", "{,}"))


def knows(macro: str) -> bool:
    """Return whether a macro can be read, or has an error message of its own."""
    known = _SYMBOLS, _WITH_ARGUMENTS, _INFIX, _HINTS, ("sqrt", "begin", "end")
    return any(macro in each for each in known)


def rewritten(text: str) -> str:
    """Replace the spellings that the LaTeX parser cannot read by those that it can."""
    for pattern, rewrite in _REWRITES:
        text = pattern.sub(rewrite, text)
    return text


def plain(text: str) -> str:
    """Convert LaTeX to a plain formula. Raise InputError if it is unreadable or ambiguous."""
    from pylatexenc import latexwalker, macrospec  # Only a claim in LaTeX pays for the import.

    if found := _BARE_POWER.search(text):
        raise InputError(f"In LaTeX, {quoted(found[0])} can be read in two ways. Write ^{{…}}.")
    macros = [macrospec.MacroSpec(k, "{" * v.count("{}")) for k, v in _WITH_ARGUMENTS.items()]
    macros += [macrospec.MacroSpec("label", "{"), macrospec.MacroSpec("tag", "{")]
    context = macrospec.LatexContextDb()
    macros.append(macrospec.MacroSpec("sqrt", "[{"))
    counted = [macrospec.EnvironmentSpec(name, "{") for name in ("alignat", "alignat*", "array")]
    context.add_context_category("claim", macros=macros, environments=counted)
    source = rewritten(text)
    context.set_unknown_macro_spec(macrospec.MacroSpec(""))
    context.set_unknown_environment_spec(macrospec.EnvironmentSpec(""))
    try:
        nodes = latexwalker.LatexWalker(source, context, tolerant_parsing=False).get_latex_nodes()[
            0
        ]
        spelt = _nodes_text(nodes)
    except (latexwalker.LatexWalkerError, RecursionError, AttributeError, IndexError):
        raise InputError(
            f"Cannot read {quoted(text)} as LaTeX. Check its braces and dollar signs, and in a "
            "shell put it in single quotes."
        ) from None
    if _STRAY_BREAK.search(spelt := re.sub("[&~]", " ", spelt)):
        raise InputError(
            f"In {quoted(text)}, a new line or a \\quad is followed by more than an operator. "
            "Give one claim, with no remark or number after it."
        )
    return " ".join(spelt.replace(_BREAK, " ").split()).rstrip(" .,")


def _nodes_text(nodes: Sequence[Any]) -> str:
    """Convert a list of parsed LaTeX nodes to plain text."""
    for place, node in enumerate(nodes):
        if form := _INFIX.get(getattr(node, "macroname", "")):
            return form.format(_nodes_text(nodes[:place]), _nodes_text(nodes[place + 1 :]))
    return "".join(map(_node_text, nodes))


def _node_text(node: Any) -> str:
    if hasattr(node, "chars"):
        return str(node.chars)
    if hasattr(node, "macroname"):
        return _macro_text(node)
    if getattr(node, "delimiters", None) == ("{", "}"):
        return f"{{{_nodes_text(node.nodelist)}}}"
    return _nodes_text(getattr(node, "nodelist", ()))  # Math mode, an environment or a comment.


def _macro_text(node: Any) -> str:
    name = node.macroname
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    if name != "sqrt" and name not in _WITH_ARGUMENTS:
        raise InputError(f"A claim cannot hold \\{name[:30]}. {_HINTS.get(name, '')}".strip())
    arguments = [
        each and _nodes_text(getattr(each, "nodelist", [each])) for each in node.nodeargd.argnlist
    ]
    if name != "sqrt":
        return _WITH_ARGUMENTS[name].format(*arguments)
    order, inside = arguments
    return f" (({inside})^(1/({order}))) " if order else f" sqrt({inside}) "
