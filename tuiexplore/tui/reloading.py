"""The explorer's state once a plugin's file has changed."""

from dataclasses import replace

from tuiexplore.core.analyses.own_code import misnamed_parameters
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.plugin_files import PluginFile
from tuiexplore.tui.changes import Change
from tuiexplore.tui.state import State

POLL_SECONDS = 0.5


def reload_changed(plugins: list[PluginFile]) -> str:
    """Reload the plugins whose files have changed, and return their names.

    This may take long, so call it on a thread.
    """
    changed = [plugin for plugin in plugins if plugin.has_changed()]
    for plugin in changed:
        plugin.load()
    return ", ".join(plugin.path.name for plugin in changed)


def check_new_code(state: State) -> None:
    """Raise InputError if a plugin's bound reads an unknown name.

    This may fit a learner, so call it on a thread.
    """
    for message in () if state.saved else misnamed_parameters(Experiment(**state.settings)):
        raise InputError(message)


def with_new_code(state: State, names: str) -> Change:
    """Rebuild the experiment with the reloaded plugins, whose names go in the notice."""
    if state.saved:
        return Change(state)
    experiment = Experiment(**state.settings)
    proof = state.display.proof if state.display.proof in BOUNDS else None
    display = replace(state.display, proof=proof)
    return Change(replace(state, experiment=experiment, display=display), f"Reloaded {names}.")
