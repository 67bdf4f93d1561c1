"""The options that describe an experiment and its display, shared by the commands."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from tuiexplore.cli.streams import divert_prints, remark
from tuiexplore.core.analyses.own_code import misnamed_parameters
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.settings import SETTINGS, Setting, flag
from tuiexplore.engine.cache import Cache
from tuiexplore.engine.pools import Pool, choose_pool
from tuiexplore.files.last_experiment import read_last
from tuiexplore.files.named_presets import find_preset
from tuiexplore.files.plugin_files import PluginFile
from tuiexplore.files.presets import Preset
from tuiexplore.files.spec_paths import paths_in
from tuiexplore.views.display import DISPLAY_KEYS, Display
from tuiexplore.views.display_options import check_display, overriding, read_display
from tuiexplore.views.view import VIEWS

Command = Callable[..., None]


class Options(NamedTuple):
    """The shared options that were typed, merged over the preset if there is one."""

    settings: dict[str, Any]
    display: dict[str, Any]
    workers: str | None
    scheduler: str | None
    cache_folder: str | None
    given: list[str]
    """The names of the options that were typed."""
    inputs: list[Path]
    """The files that the command reads, which its output must not overwrite."""
    preset: Preset | None
    plugins: list[PluginFile]

    def pool(self, explorer: bool = False) -> Pool:
        """Return the pool of workers that `--workers` or `--scheduler` asks for.

        The explorer always computes in other processes, and says on its own screen why a cluster is
        waiting. A plugin runs in other processes too, since its C code could end this one with
        status 0. A plugin's workers are never forked, since they would share the files that it has
        open.
        """
        if self.workers is not None and self.scheduler is not None:
            raise InputError("--workers and --scheduler each say where to compute. Keep one.")
        return choose_pool(
            self.workers,
            self.scheduler,
            explorer,
            None if explorer else remark,
            apart="plugin" in self.given,
            fork=not self.plugins,
        )

    def cache(self, tell: Callable[[str], object] = remark) -> Cache | None:
        """Return the cache that `--cache` names, or None. `tell` receives its warnings."""
        if self.cache_folder == "":
            raise InputError("--cache needs the name of a folder.")
        return Cache(Path(self.cache_folder).expanduser(), tell) if self.cache_folder else None

    def checked(self, make: Callable[..., Experiment] = Experiment) -> tuple[Experiment, Display]:
        """Return the experiment and the display, or raise InputError if either is invalid.

        `make` builds the experiment from the settings.
        """
        try:
            experiment = make(**self.settings)
        except InputError as error:
            if (name := error.setting) not in self.settings or name in self.given:
                raise
            message = f"{error} Here {name} comes from the preset: override it with {flag(name)}."
            raise InputError(message, name) from None
        for message in misnamed_parameters(experiment):
            raise InputError(message)
        display = read_display(self.display)
        check_display(display, experiment.places, experiment.own_values)
        return experiment, display


def _described(setting: Setting) -> tuple[str, str]:
    """Return the metavar and the help text of a setting's option."""
    if setting.allowed is None:
        more = " Repeat it to compare." if setting.several else ""
        return "SPEC", f"{setting.help}{more} [default: {setting.default}]"
    return "LIST" if setting.several else "NUMBER", f"{setting.help} [default: {setting.default}]"


_OPTIONS = {
    "preset": ("NAME_OR_FILE", "Start from a preset; other options override it."),
    "last": ("", "Start from the experiment that was last open in the explorer."),
    "plugin": ("FILE.py", "Load your own learners, distributions, bounds and certificates."),
    **{name: _described(setting) for name, setting in SETTINGS.items()},
    "workers": ("NUMBER", "Processes to compute on. [default: usable cores, at most 8]"),
    "scheduler": ("ADDRESS", "Compute on this Dask cluster, as in tcp://host:8786."),
    "cache": ("DIR", "Keep finished work in this folder, and use it again."),
    "view": ("NAME", f"The chart: {', '.join(VIEWS)}. [default: gap; in the explorer, risk]"),
    "proof": ("ID", "The bound whose steps the proof view shows. [default: the headline bound]"),
    "against": ("NAME", "The x axis: m, n, noise, a parameter, ... [default: the swept option]"),
    "show": ("ID,...", "The curves, such as gap.mi.massey,gap.vc. [default: suit the learner]"),
    "unit": ("NAME", "bits or nats, for display only. [default: bits]"),
    "claim": ("TEXT", 'Draw your formula too, as in "gap <= sqrt(n/m)/2". Repeat it for more.'),
    "let": ("NAME=FORMULA", "Define a symbol of your claim, as in n=m. Repeat it for more."),
    "scale": ("NAME", "log or linear: the y axis. [default: suits the view]"),
    "label": ("ID=TEXT", "Rename a curve, as in gap.vc=VC. Repeat it for more."),
    "width": ("LENGTH", "Of a figure, in cm, in or pt, such as 8.5cm."),
    "glyphs": ("NAME", "braille, block or ascii. [default: as last chosen, or braille]"),
}


def _value(name: str, typed: list[str] | bool) -> object:
    """Combine the values of an option that may have been repeated.

    Repeating an option adds to its list. If it takes one value, different values are an error.
    """
    if isinstance(typed, bool):
        return typed
    setting = SETTINGS.get(name)
    if name in ("plugin", "claim", "let", "label") or (
        setting and setting.several and setting.allowed is None
    ):
        return typed
    if name == "show" or (setting and setting.several):
        return ",".join(typed)
    if len(set(typed)) > 1:
        raise InputError(f"{flag(name)} takes one value, and was given {len(typed)}. Keep one.")
    return typed[0]


def _preset(given: dict[str, Any]) -> Preset | None:
    if "last" not in given:
        return find_preset(given["preset"]) if "preset" in given else None
    if "preset" in given:
        raise InputError("--last and --preset each say where to start. Keep one.")
    return read_last()


def _gathered(typed: dict[str, Any]) -> Options:
    """Build the Options from what was typed, loading any plugins and preset."""
    given: dict[str, Any] = {name: _value(name, values) for name, values in typed.items() if values}
    settings = {name: given[name] for name in SETTINGS if name in given}
    display = {name: given[name] for name in DISPLAY_KEYS if name in given}
    if "plugin" in given:
        divert_prints()
    plugins = [*map(PluginFile, given.get("plugin", ()))]
    for plugin in plugins:
        plugin.load()
    if preset := _preset(given):
        settings, display = preset.settings | settings, overriding(preset.display, display)
    inputs = [plugin.path for plugin in plugins]
    inputs += [*paths_in(settings), *(preset.files if preset else ())]
    computing = given.get("workers"), given.get("scheduler"), given.get("cache")
    settings = _plugin_defaults(settings, plugins) | settings
    return Options(settings, display, *computing, list(given), inputs, preset, plugins)


def _plugin_defaults(settings: dict[str, Any], plugins: list[PluginFile]) -> dict[str, str]:
    """Return the defaults that plugins set: their first learner, and their first distribution.

    The distribution is left out if it does not suit a learner or target that the user chose.
    """
    learners = [name for plugin in plugins for name in plugin.defines.learners]
    distributions = [name for plugin in plugins for name in plugin.defines.distributions]
    defaults = {"learner": learners[0]} if learners else {}
    if distributions and "distribution" not in settings:
        try:
            Experiment(**defaults | settings, distribution=distributions[0])
        except InputError:
            if settings.keys() & {"learner", "target"}:
                return defaults
        defaults["distribution"] = distributions[0]
    return defaults


def taking(*names: str) -> Callable[[Command], Command]:
    """Return a decorator that adds these shared options to a command.

    The command receives them together, in its parameter `options`.
    """
    return functools.partial(_with_options, names)


def _with_options(names: tuple[str, ...], command: Command) -> Command:
    """Wrap a command so that its signature, which Typer reads, has the named options."""
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "options"]
    shared = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[
                (list[str] if metavar else bool) | None,
                typer.Option(flag(name), metavar=metavar, help=help),
            ],
        )
        for name, (metavar, help) in _OPTIONS.items()
        if name in names
    ]

    @functools.wraps(command)
    def gathered(**arguments: Any) -> None:
        typed = {name: arguments.pop(name) for name in names}
        command(options=_gathered(typed), **arguments)

    parameters = [p.replace(kind=inspect.Parameter.KEYWORD_ONLY) for p in own] + shared
    gathered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathered.__annotations__ = {p.name: p.annotation for p in parameters}
    return gathered


with_all_options = taking(*_OPTIONS)
RUNNING = ("preset", "last", "plugin", *SETTINGS, "workers", "scheduler", "cache")
"""The options that say what to compute and where, without those of the display."""
