"""The explorer follows a plugin's file."""

import pytest
from helpers import explorer, finished, piloted, screen_text, until

from tuiexplore.files.plugin_files import PluginFile
from tuiexplore.tui import reloading

PLUGIN = """import numpy as np, tuiexplore
import told
@tuiexplore.learner
def mine(x, y, rng):
    return lambda points: told.SIGN * points[:, 0]
"""


@pytest.mark.slow
@piloted
async def test_an_edit_is_run_again_and_a_broken_one_keeps_the_last_result(tmp_path, monkeypatch):
    monkeypatch.setattr(reloading, "POLL_SECONDS", 0.02)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "told.py").write_text("SIGN = 1")
    (file := tmp_path / "p.py").write_text(PLUGIN)
    (plugin := PluginFile("p.py")).load()
    app = explorer("risk", plugins=[plugin], learner="mine", target="dictator", m=30, trials=3)

    def risk():
        return app.session.settled and app.session.grid().number("risk").value

    async with app.run_test(size=(80, 24)) as pilot:
        await finished(pilot)
        assert risk() == 0
        (tmp_path / "told.py").write_text("SIGN = -1")
        await until(pilot, lambda: risk() == 1)
        for broken, says in (("= = ", "line 5: SyntaxError"), ("nope", "line 5: NameError")):
            file.write_text(PLUGIN.replace("told.SIGN", broken))
            await until(pilot, lambda says=says: says in screen_text(app))
            assert risk() == 1 and "last good result" in " ".join(screen_text(app).split())
        file.write_text(PLUGIN.replace("told.SIGN", "1"))
        await until(pilot, lambda: risk() is not False and risk() == 0)
        assert "Error" not in screen_text(app)
