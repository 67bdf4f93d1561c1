"""Lays out `--help`: the commands, then the options in groups, with the most used first."""

from typing import Any

from typer.core import TyperCommand, TyperGroup

MOST_USED = "Most used"
GROUPS = {
    MOST_USED: "--learner --target -n -m --preset --view --output --details",
    "The experiment": "--distribution --noise --epsilon --delta --trials --seed --plugin --last",
    "Your claim": "--claim --let --agnostic --worst",
    "What is shown": "--show --proof --against --at --draw --unit --format",
    "How it looks": "--scale --label --width --glyphs",
    "How much is computed": "--only --fits --exact-limit --selectors --supersamples",
    "Where it is computed": "--workers --scheduler --cache",
    "Constants of theorems": "--alpha --catoni-lambda",
    "Other": "--version --help",
}
"""An option that is in no group belongs to one command, and is listed first under MOST_USED."""

FEW_OPTIONS = 8
"""A command with no more options than this lists them under one heading."""


def _sections(command: TyperCommand | TyperGroup, context: Any) -> dict[str, list[tuple[str, str]]]:
    """Return the lines of help under each heading, as pairs of usage and description."""
    arguments, options = [], {}
    for parameter in command.get_params(context):
        if not (line := parameter.get_help_record(context)):
            continue
        if parameter.param_type_name == "argument":
            arguments.append(line)
        else:
            options[max(parameter.opts, key=len)] = line
    groups = {
        title: [options.pop(name) for name in names.split() if name in options]
        for title, names in GROUPS.items()
    }
    groups[MOST_USED] = [*options.values(), *groups[MOST_USED]]
    lines = [line for group in groups.values() for line in group]
    return {"Arguments": arguments} | (groups if len(lines) > FEW_OPTIONS else {"Options": lines})


def _write_options(command: TyperCommand | TyperGroup, context: Any, formatter: Any) -> None:
    for title, lines in _sections(command, context).items():
        if lines:
            with formatter.section(title):
                formatter.write_dl(lines)


class Command(TyperCommand):
    """A command whose help groups its options."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Write the options under their headings."""
        _write_options(self, ctx, formatter)


class Program(TyperGroup):
    """The whole program, whose help leads with its commands."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Write the commands, and then the explorer's options under their headings."""
        self.format_commands(ctx, formatter)
        _write_options(self, ctx, formatter)
