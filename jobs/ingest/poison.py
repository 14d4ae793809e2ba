"""Finds the file that kills or hangs its reader, which no `except` can catch.

A reader leaves a mark while it has a file open. After a crash, each marked file is tried alone.
"""

import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from jobs.ingest.discover import Source
from jobs.ingest.read import Outcome

_LONGEST_SECONDS_FOR_A_DOCUMENT = 3600
_TRIAL = (
    "import pickle, sys\nread, source = pickle.load(sys.stdin.buffer)\nfor _ in read(source): pass"
)


@dataclass(frozen=True)
class Watched:
    read: Callable[[Source], Iterator[Outcome]]
    marks: Path

    def __call__(self, source: Source) -> Iterator[Outcome]:
        (self.marks / source.id).touch()
        try:
            signal.alarm(_LONGEST_SECONDS_FOR_A_DOCUMENT)  # unhandled, it ends the process
            for outcome in self.read(source):
                signal.alarm(0)
                yield outcome
                signal.alarm(_LONGEST_SECONDS_FOR_A_DOCUMENT)
        finally:
            signal.alarm(0)
        (self.marks / source.id).unlink(missing_ok=True)

    def set_aside_crashers(self, sources: Sequence[Source]) -> bool:
        """Gives each file that crashes alone a `problem`. True if there was one."""
        marked, found = {mark.name for mark in self.marks.iterdir()}, False
        for source in sources:
            if source.id in marked and not source.problem:
                trial = subprocess.run(
                    [sys.executable, "-c", _TRIAL],
                    input=pickle.dumps((self, source)),
                    capture_output=True,
                    check=False,
                )
                if trial.returncode < 0:  # ended by a signal
                    source.problem, found = "reading it crashes or never ends; save it again", True
        return found
