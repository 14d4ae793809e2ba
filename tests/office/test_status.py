import subprocess
import sys
from datetime import timedelta

from jobs import status
from nightclerk import Nightclerk


def exit_code(home):
    return subprocess.run(
        [sys.executable, "-m", "nightclerk", "status", "--home", home], check=False
    ).returncode


def test_a_sound_workspace_exits_0(answered):
    (library,) = answered.status().scopes
    assert (library.last_night, library.queued, library.unindexed) == (
        {"answered": 3, "refused": 1},
        0,
        0,
    )
    assert exit_code(answered.workspace.home) == 0


def test_what_is_missing_is_named_and_exits_1(tmp_path, monkeypatch):
    monkeypatch.setenv("NIGHTCLERK_TOOLS", str(tmp_path / "tools"))
    assert "Java 21" in Nightclerk(tmp_path / "home").status().missing
    assert (exit_code(tmp_path / "home"), list(tmp_path.iterdir())) == (1, [])


def test_a_neglected_queue_is_a_problem(clerk, monkeypatch):
    clerk.ask("Is a ferry liable?", forum="us.ca9")
    assert clerk.status().problems == []
    monkeypatch.setattr(status, "_QUESTION_MAY_WAIT", timedelta())
    assert clerk.status().problems == ["library: a question has waited over 36 hours"]
